"""What a game remembers about the review of its armies."""

from collections.abc import Container

from rules.core.pieces import Side
from rules.record import Record


class ReviewRecord(Record):
    """What imports guessed, and what players have answered. None of it changes a battle."""

    guessed_generals: tuple[int, ...] = ()  # the ids of those who are not confirmed yet
    not_generals: tuple[int, ...] = ()  # the ids of those whose army chose to have no general
    left_rules: tuple[tuple[Side, str], ...] = ()  # rules that a side agreed to apply by hand
    # Each is a side, the name of one of its rules, and the effects that its list's text states.
    suggested: tuple[tuple[Side, str, str], ...] = ()

    def __add__(self, more: "ReviewRecord") -> "ReviewRecord":
        return ReviewRecord(
            self.guessed_generals + more.guessed_generals,
            self.not_generals + more.not_generals,
            self.left_rules + more.left_rules,
            self.suggested + more.suggested,
        )

    def split(self, side: Side, units: Container[int]) -> tuple["ReviewRecord", "ReviewRecord"]:
        """Return the part that is about this side and the units with these ids, and the rest."""

        def part(is_own: bool) -> ReviewRecord:
            return ReviewRecord(
                tuple(unit for unit in self.guessed_generals if (unit in units) == is_own),
                tuple(unit for unit in self.not_generals if (unit in units) == is_own),
                tuple(rule for rule in self.left_rules if (rule[0] == side) == is_own),
                tuple(rule for rule in self.suggested if (rule[0] == side) == is_own),
            )

        return part(True), part(False)
