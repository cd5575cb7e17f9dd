"""Works out the victory points that ships and batteries score, and for which side."""

from typing import NamedTuple

from rules.core.pieces import Platform, Ship, Side, enemy_of
from rules.core.state import State
from rules.data.sea import WARSHIP
from rules.sea.fleets.limits import ships_bought_by
from rules.sea.prices import ship_points


class ShipScore(NamedTuple):
    """The victory points that one ship or battery gives to a side."""

    side: Side
    why: str
    points: float


def score_ship(state: State, ship: Platform) -> ShipScore | None:
    """Return what a ship or battery scores as the game stands, or None if it scores nothing.

    The enemy scores all the points of a lost ship, and a share of a badly damaged one's. A
    merchantman scores for its own side if it has reached safety, or is unharmed when every raider
    is lost. Otherwise the enemy scores a share if it is still on the table after the last round.
    """
    enemy = enemy_of(ship.side)
    if ship.fate == "safe":
        return ShipScore(ship.side, "safe", ship_points(state, ship))
    if ship.fate:
        return ShipScore(enemy, ship.fate, ship_points(state, ship))
    why = scoring_damage(ship)
    if not why and ship.is_merchantman and state.turn:
        raiders = ships_bought_by(state, enemy)
        if raiders and all(raider.fate for raider in raiders):
            return ShipScore(ship.side, "safe", ship_points(state, ship))
        if state.result and state.result.how == "rounds":
            why = "too late"
    if not why:
        return None
    return ShipScore(enemy, why, ship_points(state, ship) * WARSHIP.damaged_share)


def scoring_damage(ship: Platform) -> str | None:
    """Return the damage, such as "crippled", for which a ship in play scores a share of points."""
    if not isinstance(ship, Ship):
        return None
    if ship.crippled:
        return "crippled"
    if ship.aground:
        return "aground"
    if ship.dismasted:
        return "dismasted" if ship.sails else "disabled"
    return None
