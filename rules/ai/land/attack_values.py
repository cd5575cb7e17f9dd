"""Estimates of what a shot or a charge on land will achieve."""

from rules.board.unit_positions import placed_units
from rules.combat.attack_numbers import Attack, attack_numbers
from rules.combat.combat_round import rank_bonus, strikers_of
from rules.combat.contact import engaged_with
from rules.combat.missile_fire import Aiming
from rules.combat.wounds import monster_under
from rules.core.characters import characters_with
from rules.core.state import State
from rules.core.units import Face, Unit
from rules.data.core import CORE, Machine, Missile
from rules.land.shot_odds import odds_of_shot
from rules.units.effects import own_effects

DEFAULT_MODEL_POINTS = 10  # for a unit that has no price


def points_per_wound(unit: Unit) -> float:
    """Return the points that one of this unit's wounds is worth, or one of its ridden monster's."""
    monster = monster_under(unit)
    wounds = unit.profile.wounds + (monster.profile.wounds if monster else 0)
    return (unit.points / unit.full_strength or DEFAULT_MODEL_POINTS) / wounds


def likely_wounds(state: State, aiming: Aiming, weapon: Missile | Machine) -> float:
    """Return the wounds that a unit's shooting causes to its target on average."""
    return odds_of_shot(state, aiming, weapon).wounds


def shot_worth(state: State, aiming: Aiming, weapon: Missile | Machine) -> float:
    """Return a shot's average value in points, less that of the friends whom it may hit.

    Terrain is worth the victory points for burning it, and the enemies in or beside it.
    """
    side, target, odds = aiming.unit.side, aiming.target, odds_of_shot(state, aiming, weapon)
    hurt = ((state.units[unit_id], wounds) for unit_id, wounds in odds.by_unit.items())
    worth = sum(
        wounds * points_per_wound(unit) * (-1 if unit.side == side else 1) for unit, wounds in hurt
    )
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
    """Estimate by how much a charging unit would win the combat. A loss is negative."""
    friends = engaged_with(state, target)
    dealt = sum(
        _likely_melee_wounds(state, ally, target, ally is unit) for ally in (unit, *friends)
    )
    share_striking_back = max(0.0, 1 - dealt / (target.files * target.profile.wounds))
    taken = _likely_melee_wounds(state, target, unit, False) * share_striking_back
    bonus_lead = _rank_and_standard_bonus(unit) - (
        _rank_and_standard_bonus(target) if face == "front" else 0
    )
    outnumbers = (
        sum(ally.models * ally.size for ally in (unit, *friends)) > target.models * target.size
    )
    return dealt - taken + bonus_lead + (1 if outnumbers else -1) + CORE.melee.bonuses.get(face, 0)


def _likely_melee_wounds(state: State, host: Unit, foe: Unit, charging: bool) -> float:
    total = 0.0
    for unit in (
        host,
        *(character for character in characters_with(state, host) if character.models),
    ):
        for striker in strikers_of(unit, charging, None):
            extra = own_effects(striker.unit, striker.situation).total("attacks")
            numbers = attack_numbers(state, Attack(0, True, striker.unit, striker.situation), foe)
            total += striker.models * (striker.unit.profile.attacks + extra) * numbers.mean_wounds
    return total


def _rank_and_standard_bonus(unit: Unit) -> int:
    return rank_bonus(unit, []) + ("standard" in unit.traits)
