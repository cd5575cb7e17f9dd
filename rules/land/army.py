"""An army is a side's units ashore, less those that an ally has listed."""

from rules.core.permissions import Actor, check_set_up, own_side, owner_for
from rules.core.pieces import SIDES, Side
from rules.core.players import Seat
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE


def units_of(state: State, side: Side) -> list[Unit]:
    return [unit for unit in state.units.values() if unit.side == side and not unit.serves_ship]


def army_of(state: State, side: Side, owner: str | None) -> list[Unit]:
    """What no player of the side has listed falls to its first."""
    players = [player.id for player in state.players(side)]
    first = next(iter(players), None)
    units = units_of(state, side)
    return [unit for unit in units if (unit.owner if unit.owner in players else first) == owner]


def army_points(units: list[Unit]) -> int:
    return sum(unit.points for unit in units)


def army_limit(state: State) -> int | None:
    """A sea game's points are for its fleets."""
    return None if state.kind == "sea" else state.points


def lacks_army(state: State, seat: Seat) -> bool:
    """Only a game with a limit on points expects its units to be listed."""
    expected = state.kind == "land" and state.points
    return bool(expected and not army_of(state, seat.side, seat.player.id))


def usual_width(models: int) -> int:
    return min(models, CORE.formation.usual_width)


def must_name_side(actor: Actor) -> bool:
    """Whether a new army would replace one, and there is no telling which."""
    state = actor.state
    chosen = state.turn or state.result or state.seat_of(actor.player)
    return not chosen and all(units_of(state, side) for side in SIDES)


def army_for(actor: Actor, stated: Side | None) -> tuple[Side, str | None]:
    """The side and the owner that this player's new army gets."""
    check_set_up(actor, "Armies are")
    if not stated and must_name_side(actor):
        raise Refusal("Both sides have an army. Say with `side` which one this replaces.")
    fewer = min(SIDES, key=lambda side: len(units_of(actor.state, side)))
    side = own_side(actor, stated, fewer)
    return side, owner_for(actor, side)
