"""The computer's orders, a line each."""

from collections.abc import Iterable, Sequence

from bot.present.narration.entry import lines_of
from bot.present.narration.fighting import boarding_outcome, split_assault
from bot.present.narration.ships import count_hulls
from bot.present.narration.telling import tell
from bot.protocol.markup import BOLD, bold
from rules import Event
from rules.base.words import number, series
from rules.game.ending import GameEnded
from rules.game.seats import Readied
from rules.game.turn import TurnBegan
from rules.naval.boarding import BoardingFought, Grappled
from rules.naval.fleet.deployment import Deployed
from rules.naval.fleet.mustering import FleetMustered
from rules.naval.gunnery.broadside import ShipStands, Volley
from rules.naval.movement.sailing import Sailed
from rules.naval.ships.damage import ShipLost


def moves_in_brief(events: Iterable[Event]) -> list[str]:
    """Say in one line which ships moved. The map shows where to."""
    moved = [event.tag for event in events if isinstance(event, Sailed) and event.cost]
    return [f"• {series(dict.fromkeys(moved))} moved."] if moved else []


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
    return f"{line.replace(BOLD, '')}." if isinstance(event, Volley) else line
