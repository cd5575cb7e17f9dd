"""One order's events as lines."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from bot.features.combat.close_combat import boarding_lines, boarding_outcome, split_assault
from bot.features.fire.narration import summarise_fires
from bot.features.game.narration.game import score_line
from bot.features.sea.narration import count_hulls
from bot.records import Entry
from bot.ui.markup import BOLD, SMALL, bold
from bot.ui.narration import MOST_NAMES, Item, changes, tell
from rules.combat.leadership import PanicTested, UnitFled
from rules.combat.lightning import LightningRolled
from rules.combat.missile_fire import UnitShot
from rules.combat.wounds import RiderSlain
from rules.core.orders import Event
from rules.core.words import number, series
from rules.fire.spreading import BurnTested, IgnitionTested, NoNeighbours
from rules.land.close_combat import Pursued
from rules.land.movement import UnitMoved
from rules.sea.boarding import BoardingFought, Grappled
from rules.sea.damage import ShipLost
from rules.sea.fleets.deployment import Deployed
from rules.sea.fleets.importing import FleetMustered
from rules.sea.gunnery.broadside import ShipStands, Volley
from rules.sea.movement import Sailed
from rules.sea.ship_fires import ShipBurned
from rules.table.ending import GameEnded
from rules.table.seats import Left, Readied
from rules.table.turns import RolledOff, TurnBegan
from rules.units.profiles import CharacteristicRolled
from rules.weather.rolling import ChangeTested, FlurriesRolled, WeatherStands


def is_uneventful(event: Event) -> bool:
    """Whether it left everything as it was."""
    match event:
        case BurnTested():
            return event.test.passed
        case IgnitionTested() | ShipBurned() | ChangeTested():
            return not event.test.passed
        case FlurriesRolled():
            return not event.becomes
        case LightningRolled():
            return not event.blows
    return isinstance(event, WeatherStands)


@changes.register
def _without_small_print(event: Left | Sailed | UnitMoved) -> Iterator[str]:
    yield from (line for line in tell(event) if not line.startswith(SMALL))


@changes.register
def _rolled_off(event: RolledOff) -> Iterator[str]:
    yield f"{event.first} goes first"


@changes.register
def _ended(event: GameEnded) -> Iterator[str]:
    yield next(tell(event))
    if event.prizes:
        yield f"Score: {score_line(event.prizes)}"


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


def moves_in_brief(events: Iterable[Event]) -> list[str]:
    """Say in one line which ships moved. The map shows where to."""
    moved = [
        event.tag for event in events if isinstance(event, Sailed) and (event.cost or event.warped)
    ]
    return [f"• {series(dict.fromkeys(moved))} moved."] if moved else []


def troops_in_brief(entries: Sequence[Entry]) -> Iterator[str]:
    """A run of plain moves shares a line, since the map shows where to."""
    for moving, run in groupby(entries, _is_plain_move):
        if moving:
            yield _marches([entry.events[0] for entry in run])
        else:
            yield from (
                f"• {gist(list(filter(_is_news, entry.events)) or entry.events)}" for entry in run
            )


def _is_news(event: Event) -> bool:
    """The map shows how far a unit ran or pursued."""
    match event:
        case PanicTested():
            return not event.test.passed
        case UnitFled():
            return event.gone
    return not isinstance(event, Pursued)


def _is_plain_move(entry: Entry) -> bool:
    first, *others = entry.events
    return isinstance(first, UnitMoved) and not (others or first.special)


def _marches(events: Sequence[Event]) -> str:
    deeds: dict[str, list[str]] = {"Marched": [], "Moved": [], "Held": []}
    for move in (each for each in events if isinstance(each, UnitMoved)):
        deed = "Held" if move.steps == "hold" else "Marched" if move.marched else "Moved"
        deeds[deed].append(move.unit)
    told = (f"{deed}: {series(names, most=MOST_NAMES)}." for deed, names in deeds.items() if names)
    return f"• {' '.join(told)}"


def fleet_in_brief(fleet: FleetMustered) -> str:
    hulls = count_hulls(ship.kind for ship in fleet.ships)
    return f"{bold(f'{fleet.side}:')} {hulls} ({number(fleet.points)} points)."


def in_brief(events: Sequence[Event]) -> list[str]:
    told = [event for event in events if not isinstance(event, Deployed | Readied | Sailed)]
    if any(isinstance(event, TurnBegan | FleetMustered) for event in told):
        return lines_of(told, fights_in_brief=True)
    harmless = any(isinstance(e, Volley) and not any(gun.damage for gun in e.guns) for e in told)
    if harmless or any(isinstance(event, ShipLost) for event in told):
        told = [event for event in told if not isinstance(event, ShipStands)]
    ending = [event for event in told if isinstance(event, GameEnded)]
    assault, told = split_assault(told)
    parts = [_outcome(event, assault) for event in told if event not in ending]
    return [*([f"• {' '.join(parts)}"] if parts else []), *lines_of(ending)]


def _outcome(event: Event, assault: Grappled | None) -> str:
    """An event's first line, with bold kept for what an attack led to."""
    if isinstance(event, BoardingFought):
        return boarding_outcome(event, assault).replace(BOLD, "")
    line = next(tell(event))
    return f"{line.replace(BOLD, '')}." if isinstance(event, Volley | UnitShot) else line
