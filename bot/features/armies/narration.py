"""The wording of a newly imported army, and of the answers in its review."""

from collections.abc import Iterator, Sequence

from bot.features.panel_page import MOST_CHARACTERS, shown_length
from bot.ui.markup import bold, small
from bot.ui.narration import MOST_NAMES, summarise, tell, units_with_rules_applied
from rules.armies.importing import ArmyMustered, CharactersJoined, UnitSummary
from rules.armies.review_answers import GeneralChosen, ProfilesAccepted, RulesLeftToPlayers
from rules.core.words import count, join_words, quoted

MOST_MISMATCHES = 2  # in a summary
NAMES_ROOM = 60  # characters


def army_totals(units: int, points: int) -> str:
    """Write an army's size, like "5 units, 500 points"."""
    return f"{count(units, 'unit')}, {count(points, 'point')}"


def army_list_line(unit: UnitSummary) -> str:
    """Write one unit of an army list, with its points and weapons."""
    price = f" ({unit.points})" if unit.points else ""
    about = ", ".join((*unit.arms, *(["profile guessed"] if unit.guessed else [])))
    return f"• {unit.models} {bold(unit.name)}{price}{f': {about}' if about else ''}."


def army_in_brief(army: ArmyMustered) -> str:
    """Write a new army's side and size on one line."""
    points = sum(unit.points for unit in army.units)
    return f"{bold(f'{army.side}:')} {army_totals(len(army.units), points)}."


def _headline(event: ArmyMustered) -> str:
    points = sum(unit.points for unit in event.units)
    limit = f", in a game of {event.limit}" if event.limit else ""
    instead = f", in place of the {count(event.replaced, 'unit')} that it had"
    whose = f"for {event.side}{limit}{instead if event.replaced else ''}"
    return f"{bold(army_totals(len(event.units), points))} {whose}."


def names_that_fit(names: Sequence[str], room: int) -> str:
    """Join as many names as fit in so many characters, and count the rest. One is always given."""
    shorter = (join_words(names, most=most) for most in range(min(len(names), room), 0, -1))
    return next((text for text in shorter if len(text) <= room), join_words(names, most=1))


def applied_sentence(applied: int, units: int) -> str:
    """Say how many of an army's units have no rule that is left to the players."""
    if applied == units:
        return "Every rule is applied."
    return units_with_rules_applied(applied, units)


def _mismatch_lines(event: ArmyMustered) -> list[str]:
    return [f"{mismatch.rstrip('.')}." for mismatch in event.mismatches]


def _unit_and_remark_lines(event: ArmyMustered) -> list[str]:
    return [*map(army_list_line, event.units), *_remark_lines(event)]


def _summary_lines(event: ArmyMustered) -> Iterator[str]:
    yield _headline(event)
    if event.edition:
        yield f"This list is for {event.edition}. It is played by sixth edition rules here."
    yield from _mismatch_lines(event)[:MOST_MISMATCHES]
    if more := len(event.mismatches[MOST_MISMATCHES:]):
        yield f"{count(more, 'more figure does', 'more figures do')} not add up."
    if event.applied is not None and (event.notes or event.applied < len(event.units)):
        yield applied_sentence(event.applied, len(event.units))
    if event.to_review:
        yield f"To review: {join_words(event.to_review)}."


def _remark_lines(event: ArmyMustered) -> Iterator[str]:
    """Yield all that an import renamed, guessed, did not apply or passed over."""
    if event.renamed:
        yield small(f"Named so as to tell them apart: {_all_of(event.renamed)}.")
    names_by_guess: dict[str, list[str]] = {}
    for name, guesses in event.guesses:
        for guess in guesses:
            names_by_guess.setdefault(guess, []).append(name)
    for guess, names in names_by_guess.items():
        yield small(f"Guessed for {_all_of(names)}: {guess}.")
    if event.notes:
        yield small(f"Left to the players: {_all_of([*map(quoted, event.notes)])}.")
    if event.skipped:
        yield small(f"Passed over: {_all_of([*map(quoted, event.skipped)])}.")


def _all_of(names: Sequence[str]) -> str:
    return join_words(names, most=len(names))


def import_detail_lines(event: ArmyMustered) -> list[str]:
    """Return an import's units, with everything that was guessed or passed over."""
    return [_headline(event), *_mismatch_lines(event), *_unit_and_remark_lines(event)]


def hides_details(event: ArmyMustered) -> bool:
    """Return whether an import's reply is only a summary, because the whole would be too long."""
    whole = [*_summary_lines(event), *_unit_and_remark_lines(event)]
    return len(event.mismatches) > MOST_MISMATCHES or shown_length(whole) > MOST_CHARACTERS


@tell.register
def _tell_army_mustered(event: ArmyMustered) -> Iterator[str]:
    yield from _summary_lines(event)
    if not hides_details(event):
        yield from _unit_and_remark_lines(event)
        return
    guesses = sum(len(guesses) for _, guesses in event.guesses)
    parts = (
        guesses and count(guesses, "guess", "guesses"),
        event.renamed and count(len(event.renamed), "new name"),
        event.skipped and f"{count(len(event.skipped), 'line')} passed over",
    )
    hidden = join_words(str(part) for part in parts if part)
    details = f" {bold('Details')} has {hidden}." if hidden else ""
    yield small(f"`/army show` has the units.{details}")


@tell.register
def _tell_characters_joined(event: CharactersJoined) -> Iterator[str]:
    pairs = (f"{character} with {unit}" for character, unit in event.pairs)
    yield f"Deployed in secret: {join_words(pairs, most=MOST_NAMES)}."


@tell.register
def _tell_profiles_accepted(event: ProfilesAccepted) -> Iterator[str]:
    profiles = "profiles" if event.units[1:] else "profile"
    names = names_that_fit(event.units, NAMES_ROOM)
    yield f"{event.by} accepted the guessed {profiles} of {names}."


@tell.register
def _tell_general_chosen(event: GeneralChosen) -> Iterator[str]:
    side, name = event.side, event.general
    yield f"{bold(name)} is {side}'s general." if name else f"{side} has no general."


@tell.register
def _tell_rules_left(event: RulesLeftToPlayers) -> Iterator[str]:
    yield f"{event.by} left {names_that_fit(event.names, NAMES_ROOM)} to the players."


@summarise.register
def _summarise_army_mustered(event: ArmyMustered) -> Iterator[str]:
    names = join_words((unit.name for unit in event.units), most=MOST_NAMES)
    yield f"{_headline(event).removesuffix('.')}: {names}"
