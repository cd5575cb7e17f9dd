"""Estimates of what a shot or a charge on land will achieve."""

import shapely

from rules.board.geometry import bearing_to, step
from rules.board.shapes import footprint, pose_of
from rules.board.unit_positions import placed_units
from rules.combat.attack_numbers import Attack, attack_numbers
from rules.combat.combat_round import rank_bonus, strikers_of
from rules.combat.contact import engaged_with
from rules.combat.missile_fire import Aiming, count_shots, shot_attack
from rules.core.characters import characters_with
from rules.core.dice import d6_chance
from rules.core.pieces import Section
from rules.core.state import State
from rules.core.units import Face, Unit
from rules.data.core import CORE, Machine, Missile
from rules.fire.spreading import needs_to_catch
from rules.units.effects import own_effects

# Roughly how many models a machine's shot hits in a regiment, misfires and misses included.
MACHINE_HITS = {"ball": 2.5, "bolt": 0.8, "lob": 2.0, "volley": 5.0, "jet": 2.5}
LONE_TARGET_SHARE = 0.2  # the share of those hits that a single model takes
DEFAULT_MODEL_POINTS = 10  # for a unit that has no price
FRIENDLY_FIRE_DISTANCE = 2  # inches from where a shot may land
FRIENDLY_FIRE_WOUNDS = 2  # expected on each friendly unit within that distance


def points_per_wound(unit: Unit) -> float:
    """Return the points that one of this unit's wounds is worth."""
    return (unit.points / unit.full_strength or DEFAULT_MODEL_POINTS) / unit.profile.wounds


def likely_wounds(state: State, aiming: Aiming, weapon: Missile | Machine) -> float:
    """Estimate the wounds that a unit's shooting will cause.

    The estimate ignores weather and armour piercing, and is only a rough guess for a war machine.
    """
    target = aiming.target
    if isinstance(target, Section):
        return 0
    if isinstance(weapon, Machine):
        share = LONE_TARGET_SHARE if target.models == 1 and weapon.method != "volley" else 1
        hits = min(target.models, MACHINE_HITS[weapon.method]) * share
        if weapon.method == "jet":  # only the higher artillery dice carry it to its longest range
            hits *= min(1, (weapon.range - aiming.range) / CORE.gunnery.guess_short)
        return hits * attack_numbers(state, shot_attack(aiming, weapon), target).mean_wounds
    numbers = attack_numbers(state, shot_attack(aiming, weapon), target)
    return count_shots(aiming, weapon) * numbers.mean_wounds


def shot_worth(state: State, aiming: Aiming, weapon: Missile | Machine) -> float:
    """Estimate a shot's value in points, less the risk of hitting friends.

    Terrain is worth the victory points for burning it, and the enemies in or beside it.
    """
    side, target = aiming.unit.side, aiming.target
    risk = (
        sum(points_per_wound(friend) for friend in _friends_at_risk(state, aiming, weapon))
        * FRIENDLY_FIRE_WOUNDS
    )
    if isinstance(target, Unit):
        return likely_wounds(state, aiming, weapon) * points_per_wound(target) - risk
    occupants = (
        other for other in placed_units(state) if target.id in (other.inside, *other.beside)
    )
    troops = sum(
        other.models * points_per_wound(other) * (-1 if other.side == side else 0.5)
        for other in occupants
    )
    scores = target.worth if target.fire == "unburnt" else 0
    prize = troops + (-scores if side == state.defender else scores)
    return prize * float(d6_chance(needs_to_catch(state, target.category))) - risk


def _friends_at_risk(state: State, aiming: Aiming, weapon: Missile | Machine) -> list[Unit]:
    """Return the friends near a template's landing point, a flame's path or a ball's bounces."""
    if not isinstance(weapon, Machine) or weapon.method in ("bolt", "volley"):
        return []
    unit, aim_point = aiming.unit, pose_of(aiming.target).centre
    back = {"lob": 0, "ball": CORE.gunnery.guess_short, "jet": weapon.range}[weapon.method]
    start = step(aim_point, bearing_to(aim_point, pose_of(unit).centre), min(back, aiming.range))
    danger = shapely.MultiPoint([start, aim_point]).convex_hull.buffer(FRIENDLY_FIRE_DISTANCE)
    friends = (
        other for other in placed_units(state) if other.side == unit.side and other.id != unit.id
    )
    return [friend for friend in friends if danger.intersects(footprint(friend))]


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
