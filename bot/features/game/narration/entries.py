"""One order's events as lines."""

from collections.abc import Iterator, Sequence

from bot.features.combat.close_combat import boarding_lines, boarding_outcome, split_assault
from bot.features.fire.narration import summarise_fires
from bot.features.game.narration.entries_changes import Item, changes, is_uneventful
from bot.ui.markup import BOLD, SMALL
from bot.ui.narration import MOST_NAMES, tell
from rules.combat.wounds import RiderSlain
from rules.core.orders import Event
from rules.core.words import series
from rules.fire.spreading import NoNeighbours
from rules.sea.boarding import BoardingFought
from rules.table.ending import GameEnded
from rules.table.turns import TurnBegan
from rules.units.profiles import CharacteristicRolled


def headline_first(events: Sequence[Event]) -> list[Event]:
    """A new turn is the headline, whatever led to it, unless the game ends in it."""
    if len(events) == 1:
        return list(events)
    over = any(isinstance(event, GameEnded) for event in events)
    outcomes = sorted(
        events, key=lambda event: isinstance(event, CharacteristicRolled | RiderSlain)
    )
    return sorted(outcomes, key=lambda event: over or not isinstance(event, TurnBegan))


def lines_of(events: Sequence[Event], fights_in_brief: bool = False) -> list[str]:
    assault, told = split_assault(headline_first(events))
    lines: list[str] = []
    for event in told:
        if not isinstance(event, BoardingFought):
            lines += tell(event)
        elif fights_in_brief:
            lines.append(boarding_outcome(event, assault))
        else:
            lines += boarding_lines(event, assault)
    return [*lines[:1], *summarise_fires(events), *lines[1:]]


def attributed(name: str, events: Sequence[Event]) -> str:
    text = gist(events)
    return text if text.startswith(f"{name} ") else f"{name}: {text}"


def gist(events: Sequence[Event]) -> str:
    """Everything that changed, on one line. A turn's start leaves out what stayed as it was."""
    assault, told = split_assault(headline_first(events))
    if any(isinstance(event, TurnBegan) for event in told):
        told = [event for event in told if not is_uneventful(event)]
    notes: list[str | Item] = []
    for event in [event for event in told if not isinstance(event, NoNeighbours)] or told:
        if isinstance(event, BoardingFought):
            notes.append(boarding_outcome(event, assault))
        else:
            notes += changes(event)
    plain = (each.replace(BOLD, "").replace(SMALL, "").rstrip(".:") for each in _gathered(notes))
    return f"{'. '.join(plain)}."


def _gathered(notes: Sequence[str | Item]) -> Iterator[str]:
    """Items of one kind become a count and their names, where the first of them stood."""
    lists: dict[str, list[Item]] = {}
    for note in notes:
        if isinstance(note, Item):
            lists.setdefault(note.heading, []).append(note)
    for note in notes:
        if isinstance(note, str):
            yield note
        elif items := lists.pop(note.heading, None):
            names = series((item.name for item in items), most=MOST_NAMES)
            yield f"{note.heading.format(len(items))}: {names}" if items[1:] else note.alone
