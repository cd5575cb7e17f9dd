"""An army as it is mustered."""

from collections.abc import Iterator

from bot.ui.markup import bold, small
from bot.ui.narration import MOST_NAMES, changes, tell
from rules.armies.importing import ArmyMustered, Mustered
from rules.core.words import count, quoted, series


def totals(units: int, points: int) -> str:
    return f"{count(units, 'unit')}, {count(points, 'point')}"


def mustered_line(unit: Mustered) -> str:
    price = f" ({unit.points})" if unit.points else ""
    about = ", ".join((*unit.arms, *(["profile guessed"] if unit.guessed else [])))
    return f"• {unit.models} {bold(unit.name)}{price}{f': {about}' if about else ''}."


def army_in_brief(army: ArmyMustered) -> str:
    points = sum(unit.points for unit in army.units)
    return f"{bold(f'{army.side}:')} {totals(len(army.units), points)}."


def _headline(event: ArmyMustered) -> str:
    points = sum(unit.points for unit in event.units)
    limit = f", in a game of {event.limit}" if event.limit else ""
    instead = f", in place of the {count(event.replaced, 'unit')} that it had"
    whose = f"for {event.side}{limit}{instead if event.replaced else ''}"
    return f"{bold(totals(len(event.units), points))} {whose}."


@tell.register
def _mustered(event: ArmyMustered) -> Iterator[str]:
    """What needs checking is summed up first, since a long list goes on behind a button."""
    yield _headline(event)
    if guessed := sum(unit.guessed for unit in event.units):
        yield (
            f"The list gives no profile for {count(guessed, 'unit')}, so the usual one is "
            f"guessed. {bold('Profiles')} asks for them all in one box."
        )
    if event.guesses:
        yield small(f"Guesses about {count(len(event.guesses), 'unit')} follow the list.")
    yield from map(mustered_line, event.units)
    if event.renamed:
        yield small(f"Named so as to tell them apart: {series(event.renamed, most=MOST_NAMES)}.")
    alike: dict[str, list[str]] = {}
    for name, guesses in event.guesses:
        for guess in guesses:
            alike.setdefault(guess, []).append(name)
    for guess, names in alike.items():
        yield small(f"Guessed for {series(names, most=MOST_NAMES)}: {guess}.")
    if event.notes:
        notes = series(map(quoted, event.notes), most=MOST_NAMES)
        yield small(f"Kept as notes, and not applied: {notes}. `/unit show` has each unit's.")
    if event.skipped:
        yield small(f"Passed over: {series(map(quoted, event.skipped), most=MOST_NAMES)}.")


@changes.register
def _in_brief(event: ArmyMustered) -> Iterator[str]:
    names = series((unit.name for unit in event.units), most=MOST_NAMES)
    yield f"{_headline(event).removesuffix('.')}: {names}"
