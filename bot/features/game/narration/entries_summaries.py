"""The computer's orders, or a whole plan's, a line each."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from bot.features.combat.close_combat import boarding_outcome, split_assault
from bot.features.game.narration.entries import gist, lines_of
from bot.features.sea.narration import count_hulls
from bot.records import Entry
from bot.ui.markup import BOLD, bold
from bot.ui.narration import MOST_NAMES, tell
from rules.combat.leadership import PanicTested
from rules.combat.leadership_flight import UnitFled
from rules.combat.missile_fire import UnitShot
from rules.core.orders import Event
from rules.core.words import number, series
from rules.land.close_combat import Pursued
from rules.land.movement import UnitMoved
from rules.sea.boarding import BoardingFought, Grappled
from rules.sea.damage import ShipLost
from rules.sea.fleets.deployment import Deployed
from rules.sea.fleets.importing import FleetMustered
from rules.sea.gunnery.broadside import ShipStands, Volley
from rules.sea.movement import Sailed
from rules.table.ending import GameEnded
from rules.table.seats import Readied
from rules.table.turns import TurnBegan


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
