"""Estimates of what a shot or a charge on land will achieve."""

from rules.combat.fight_odds import fight_odds
from rules.combat.missile_fire import Aiming
from rules.core.state import State
from rules.core.units import Face, Unit
from rules.data.core import Machine, Missile
from rules.land.charge_forecast import fight_after_charge
from rules.land.charges import Approach
from rules.land.shot_odds import odds_of_shot
from rules.land.wound_values import burning_worth, wounds_worth

ROUGH_ODDS = 0.02  # the computer weighs many fights, and ignores outcomes rarer than this


def likely_wounds(state: State, aiming: Aiming, weapon: Missile | Machine) -> float:
    """Return the wounds that a unit's shooting causes to its target on average."""
    return odds_of_shot(state, aiming, weapon).wounds


def shot_worth(state: State, aiming: Aiming, weapon: Missile | Machine) -> float:
    """Return a shot's average value in points, less that of the friends whom it may hit.

    Terrain is worth the victory points for burning it, and the enemies in or beside it.
    """
    side, target, odds = aiming.unit.side, aiming.target, odds_of_shot(state, aiming, weapon)
    worth = wounds_worth(state, side, odds.by_unit)
    if isinstance(target, Unit):
        return worth
    return worth + odds.alight * burning_worth(state, side, target)


def likely_combat_margin(state: State, unit: Unit, target: Unit, face: Face = "front") -> float:
    """Return by how much a charging unit would win the combat on average. A loss is negative."""
    fight = fight_after_charge(state, Approach(unit, target, None, face))
    return fight_odds(fight, ROUGH_ODDS).margin
