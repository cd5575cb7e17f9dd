"""Estimates of what a shot or a charge on land will achieve."""

from rules.board.unit_positions import placed_units
from rules.combat.fight_odds import fight_odds
from rules.combat.missile_fire import Aiming
from rules.core.pieces import Side
from rules.core.state import State
from rules.core.units import Face, Unit
from rules.data.core import Machine, Missile
from rules.land.charge_forecast import fight_after_charge
from rules.land.charges import Approach
from rules.land.machine_odds import WoundsById
from rules.land.shot_odds import odds_of_shot
from rules.land.wound_values import points_per_wound

ROUGH_ODDS = 0.02  # the computer weighs many fights, and ignores outcomes rarer than this


def likely_wounds(state: State, aiming: Aiming, weapon: Missile | Machine) -> float:
    """Return the wounds that a unit's shooting causes to its target on average."""
    return odds_of_shot(state, aiming, weapon).wounds


def wounds_worth(state: State, side: Side, by_unit: WoundsById) -> float:
    """Return the points that these wounds gain a side, less those for wounds on its own units."""
    hurt = ((state.units[unit_id], wounds) for unit_id, wounds in by_unit.items())
    return sum(
        wounds * points_per_wound(unit) * (-1 if unit.side == side else 1) for unit, wounds in hurt
    )


def shot_worth(state: State, aiming: Aiming, weapon: Missile | Machine) -> float:
    """Return a shot's average value in points, less that of the friends whom it may hit.

    Terrain is worth the victory points for burning it, and the enemies in or beside it.
    """
    side, target, odds = aiming.unit.side, aiming.target, odds_of_shot(state, aiming, weapon)
    worth = wounds_worth(state, side, odds.by_unit)
    if isinstance(target, Unit):
        return worth
    occupants = (
        other for other in placed_units(state) if target.id in (other.inside, *other.beside)
    )
    troops = sum(
        other.models * points_per_wound(other) * (-1 if other.side == side else 0.5)
        for other in occupants
    )
    scores = target.worth if target.fire == "unburnt" else 0
    return worth + odds.alight * (troops + (-scores if side == state.defender else scores))


def likely_combat_margin(state: State, unit: Unit, target: Unit, face: Face = "front") -> float:
    """Return by how much a charging unit would win the combat on average. A loss is negative."""
    fight = fight_after_charge(state, Approach(unit, target, None, face))
    return fight_odds(fight, ROUGH_ODDS).margin
