"""What a game remembers about the review of its armies."""

from rules.core.pieces import Side
from rules.record import Record


class ReviewRecord(Record):
    """What imports guessed, and what players have answered. None of it changes a battle."""

    guessed_generals: tuple[int, ...] = ()  # the ids of those who are not confirmed yet
    not_generals: tuple[int, ...] = ()  # the ids of those whose army chose to have no general
    left_rules: tuple[tuple[Side, str], ...] = ()  # rules that a side agreed to apply by hand
    # Each is a side, the name of one of its rules, and the effects that its list's text states.
    suggested: tuple[tuple[Side, str, str], ...] = ()
