"""What a shot or a charge on land is likely to be worth."""

import math

import shapely

from rules.board.geometry import bearing_to, step
from rules.board.shapes import footprint, pose_of
from rules.board.unit_positions import placed_units
from rules.combat.contact import engaged_with
from rules.combat.melee import rank_bonus, strikers_of, to_hit_in_melee
from rules.combat.missile_fire import Aiming, modifiers_for, shots_of
from rules.combat.wounds import chance_unsaved, to_hit
from rules.core.characters import characters_with
from rules.core.dice import chance
from rules.core.pieces import Section
from rules.core.state import State
from rules.core.units import Face, Unit
from rules.data.core import CORE, Machine, Missile
from rules.fire.spreading import needs_to_catch
from rules.parsing.numbers import read_amount

# Roughly how many models a machine's shot hits in a regiment, misfires and misses included.
MACHINE_HITS = {"ball": 2.5, "bolt": 0.8, "lob": 2.0, "volley": 5.0, "jet": 2.5}
LONE_SHARE = 0.2  # of those, against one model
UNPRICED = 10  # points a model, where a unit has none
FRIEND_AT_RISK = 2  # inches from where a shot may fall
FRIENDS_LOST = 2  # wounds, from each unit that is


def worth_of(unit: Unit) -> float:
    """Of one of its wounds."""
    return (unit.points / unit.full_strength or UNPRICED) / unit.profile.wounds


def likely_wounds(state: State, aiming: Aiming, weapon: Missile | Machine) -> float:
    """It leaves out the weather and armour piercing, and is a rough guess for a machine."""
    unit, target = aiming.unit, aiming.target
    if isinstance(target, Section):
        return 0
    if isinstance(weapon, Machine):
        lone = LONE_SHARE if target.models == 1 and weapon.method != "volley" else 1
        hits = min(target.models, MACHINE_HITS[weapon.method]) * lone
        if weapon.method == "jet":  # only the higher artillery dice carry it to its longest range
            hits *= min(1, (weapon.range - aiming.range) / CORE.gunnery.guess_short)
        each = min(read_amount(weapon.wounds).mean, target.profile.wounds)
        unsaved = chance_unsaved(weapon.strength, target, state.options, weapon.allows_armour)
        return hits * each * float(unsaved)
    scores = to_hit(unit.profile.ballistic_skill, sum(modifiers_for(aiming, weapon).values()))
    strength = weapon.strength + (unit.profile.strength if weapon.adds_strength else 0)
    hits = shots_of(aiming, weapon) * float(math.prod(map(chance, scores)))
    return hits * float(chance_unsaved(strength, target, state.options))


def shot_worth(state: State, aiming: Aiming, weapon: Missile | Machine) -> float:
    """In points. Terrain is worth what it scores, and the enemies who stand in it."""
    side, target = aiming.unit.side, aiming.target
    risk = sum(worth_of(each) for each in _friends_at_risk(state, aiming, weapon)) * FRIENDS_LOST
    if isinstance(target, Unit):
        return likely_wounds(state, aiming, weapon) * worth_of(target) - risk
    caught = (each for each in placed_units(state) if target.id in (each.inside, *each.beside))
    troops = sum(u.models * worth_of(u) * (-1 if u.side == side else 0.5) for u in caught)
    scores = target.worth if target.fire == "unburnt" else 0
    prize = troops + (-scores if side == state.defender else scores)
    return prize * float(chance(needs_to_catch(state, target.category))) - risk


def _friends_at_risk(state: State, aiming: Aiming, weapon: Missile | Machine) -> list[Unit]:
    """Those near where a template may fall, or near a flame's way or a ball's last bounces."""
    if not isinstance(weapon, Machine) or weapon.method in ("bolt", "volley"):
        return []
    unit, mark = aiming.unit, pose_of(aiming.target).centre
    back = {"lob": 0, "ball": CORE.gunnery.guess_short, "jet": weapon.range}[weapon.method]
    start = step(mark, bearing_to(mark, pose_of(unit).centre), min(back, aiming.range))
    danger = shapely.MultiPoint([start, mark]).convex_hull.buffer(FRIEND_AT_RISK)
    friends = (u for u in placed_units(state) if u.side == unit.side and u.id != unit.id)
    return [each for each in friends if danger.intersects(footprint(each))]


def likely_margin(state: State, unit: Unit, target: Unit, face: Face = "front") -> float:
    """By how much it might win the fight that its charge began."""
    friends = engaged_with(state, target)
    ours = sum(_blows(state, each, target, each is unit) for each in (unit, *friends))
    struck = max(0.0, 1 - ours / (target.files * target.profile.wounds))
    theirs = _blows(state, target, unit, False) * struck
    standing = _standing(unit) - (_standing(target) if face == "front" else 0)
    numbers = (
        sum(each.models * each.size for each in (unit, *friends)) > target.models * target.size
    )
    return ours - theirs + standing + (1 if numbers else -1) + CORE.melee.bonuses.get(face, 0)


def _blows(state: State, host: Unit, foe: Unit, charging: bool) -> float:
    total = 0.0
    for unit in (host, *(each for each in characters_with(state, host) if each.models)):
        for striker in strikers_of(unit, charging, None):
            profile, weapon = striker.unit.profile, striker.weapon
            attacks = striker.models * (profile.attacks + weapon.attacks)
            hits = attacks * chance(to_hit_in_melee(profile.weapon_skill, foe.profile.weapon_skill))
            strength = profile.strength + striker.more_strength
            total += float(hits) * float(chance_unsaved(strength, foe, state.options))
    return total


def _standing(unit: Unit) -> int:
    return rank_bonus(unit, []) + ("standard" in unit.traits)
