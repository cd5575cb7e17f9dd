"""The wording of a newly imported army."""

from collections.abc import Iterator

from bot.ui.markup import bold, small
from bot.ui.narration import MOST_NAMES, summarise, tell
from rules.armies.importing import ArmyMustered, Mustered
from rules.core.words import count, join_words, quoted


def army_totals(units: int, points: int) -> str:
    """Write an army's size, like "5 units, 500 points"."""
    return f"{count(units, 'unit')}, {count(points, 'point')}"


def army_list_line(unit: Mustered) -> str:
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


@tell.register
def _tell_army_mustered(event: ArmyMustered) -> Iterator[str]:
    """Yield the army's list, with warnings first because a long list runs on to later pages."""
    yield _headline(event)
    if guessed := sum(unit.guessed for unit in event.units):
        yield (
            f"The list gives no profile for {count(guessed, 'unit')}, so the usual one is "
            f"guessed. {bold('Profiles')} asks for them all in one box."
        )
    if event.guesses:
        yield small(f"Guesses about {count(len(event.guesses), 'unit')} follow the list.")
    yield from map(army_list_line, event.units)
    if event.renamed:
        yield small(
            f"Named so as to tell them apart: {join_words(event.renamed, most=MOST_NAMES)}."
        )
    names_by_guess: dict[str, list[str]] = {}
    for name, guesses in event.guesses:
        for guess in guesses:
            names_by_guess.setdefault(guess, []).append(name)
    for guess, names in names_by_guess.items():
        yield small(f"Guessed for {join_words(names, most=MOST_NAMES)}: {guess}.")
    if event.notes:
        notes = join_words(map(quoted, event.notes), most=MOST_NAMES)
        yield small(f"Kept as notes, and not applied: {notes}. `/unit show` has each unit's.")
    if event.skipped:
        yield small(f"Passed over: {join_words(map(quoted, event.skipped), most=MOST_NAMES)}.")


@summarise.register
def _summarise_army_mustered(event: ArmyMustered) -> Iterator[str]:
    names = join_words((unit.name for unit in event.units), most=MOST_NAMES)
    yield f"{_headline(event).removesuffix('.')}: {names}"
