"""A fleet is one player's ships, or a side's where nobody owns them."""

from rules.naval.ships import ship_points
from rules.pieces import SIDES, Ship, Side
from rules.refusal import Refusal
from rules.state import State
from rules.words import number


def fleet_of(state: State, side: Side, owner: str | None) -> list[Ship]:
    return [ship for ship in state.ships.values() if (ship.side, ship.owner) == (side, owner)]


def fleet_points(state: State, side: Side, owner: str | None) -> float:
    return sum(ship_points(state, ship) for ship in fleet_of(state, side, owner))


def points_limit(state: State) -> int | None:
    return state.points


def points_left(state: State, side: Side, owner: str | None) -> float | None:
    limit = points_limit(state)
    return None if limit is None else limit - fleet_points(state, side, owner)


def check_points(state: State, ship: Ship) -> None:
    """Of the fleet that this ship has just joined, or changed in."""
    left = points_left(state, ship.side, ship.owner)
    if left is not None and left < 0:
        raise Refusal(
            f"That makes the fleet {number(fleet_points(state, ship.side, ship.owner))} points, "
            f"and this game allows {points_limit(state)}. Take off {number(-left)} points' worth: "
            "`/fleet show` gives each ship's."
        )


def side_with_fewer(state: State) -> Side:
    return min(SIDES, key=lambda side: sum(ship.side == side for ship in state.ships.values()))
