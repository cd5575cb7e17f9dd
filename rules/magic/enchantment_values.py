"""Estimates what a spell's effects are worth, for the panel, the computer and dispels."""

import math

from rules.board.shapes import distance
from rules.board.unit_positions import as_placed_on_map
from rules.combat.challenges import find_challenge
from rules.combat.contact import engaged_with
from rules.combat.round_plan import RoundPlan
from rules.core.characters import host_of, units_on_land
from rules.core.magic import Enchantment
from rules.core.pieces import Side
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import Machine
from rules.data.special_rules import SPECIAL_RULES, Effect
from rules.land.close_combat import engagement_of
from rules.land.wound_values import points_left, points_per_wound
from rules.record import replace
from rules.units.shooting_weapons import weapon_of

# These are estimates, and not rules. Each share is of the points of the unit that is affected.
SHOOTING_SHARE = 0.15  # a turn of its shooting
MOVING_SHARE = 0.06  # a turn of its movement
FIGHTING_SHARE = 0.04  # one change to its fighting or its Leadership, with an enemy near
RALLY_SHARE = 0.4
WOUND_SHARE = 0.04  # one wound of difference in a round's result
TURNS_IN_PLAY, TURNS_IN_A_BATTLE = 1.5, 3  # that a spell with no last turn is counted for
NEAR = 20  # inches within which an enemy may be fought next turn


def with_enchantments(state: State, given: dict[int, Enchantment]) -> State:
    """Return the game as it would stand with these enchantments on the units with these ids."""
    changed = {
        key: replace(state.units[key], enchantments=(*state.units[key].enchantments, one))
        for key, one in given.items()
    }
    return replace(state, units=state.units | changed)


def change_in_fight(before: State, after: State, unit: Unit, side: Side) -> tuple[float, float]:
    """Return the points and the wounds that a side gains in the next round of a unit's fight."""
    host = host_of(before, unit)
    if not (enemies := engaged_with(before, host)):
        return 0, 0
    (old_points, old), (points, wounds) = (
        _round_balance(state, host, enemies[0], side) for state in (before, after)
    )
    stake = (points_left(host) + points_left(enemies[0])) / 2
    return points - old_points + (wounds - old) * WOUND_SHARE * stake, wounds - old


def _round_balance(state: State, unit: Unit, enemy: Unit, side: Side) -> tuple[float, float]:
    """Return the points and wounds that a side causes in a round, less those that it suffers."""
    fight = engagement_of(state, unit, enemy)
    plan, points, wounds = RoundPlan(fight, find_challenge(fight)), 0.0, 0.0
    for strike in plan.strikes:
        victim = plan.victims[strike.targets[0]]
        attacks = strike.models * (strike.impact.mean if strike.impact else strike.attacks_each)
        each = plan.numbers(strike.attack, strike.targets[0]).mean_wounds
        # This nears the wounds that the victim has left, so that overkill counts for little.
        left = max(1, victim.wounds_left)
        caused = left * (1 - math.exp(-attacks * each / left))
        caused *= 1 if strike.host.side == side else -1
        points += caused * points_per_wound(state.units[victim.unit.id])
        wounds += caused
    return points, wounds


def estimated_worth(state: State, unit: Unit, enchantment: Enchantment, is_in_play: bool) -> float:
    """Return the points that a unit gains by an enchantment, apart from any round that it is in."""
    rule = enchantment.rule
    granted = (effect for name in rule.grants for effect in SPECIAL_RULES[name].effects[:1])
    share = sum(_share(state, unit, effect) for effect in (*rule.effects, *granted))
    lasting = TURNS_IN_PLAY if is_in_play else TURNS_IN_A_BATTLE
    return share * points_left(unit) * (lasting if enchantment.last_turn is None else 1)


def _share(state: State, unit: Unit, effect: Effect) -> float:
    """Return the share of its own points that an effect gains a unit in a turn."""
    host, weapon = host_of(state, unit), weapon_of(state, unit)
    is_free = not (engaged_with(state, host) or host.fleeing)
    shooting = SHOOTING_SHARE if weapon and is_free and not unit.machine_lost else 0
    moving = MOVING_SHARE if is_free and not unit.has_machine else 0
    fighting = FIGHTING_SHARE if is_free and _is_near_enemy(state, unit) else 0
    uses_skill = not isinstance(weapon, Machine) or weapon.method == "bolt"
    match effect.does:
        case "cannot shoot":
            return -shooting
        case "fires on":
            return 0 if uses_skill else -shooting / 2
        case "ballistic_skill" | "to hit" if "fighting" not in effect.when:
            return shooting * uses_skill * (-2 if effect.sets else effect.amount) / 3
        case "cannot move" | "half speed":
            return -moving * (2 if effect.does == "cannot move" else 1)
        case "hit only on" | "stops shots":
            return SHOOTING_SHARE / 2 * is_free * _shooters_share(state, unit)
        case "passes test":
            return RALLY_SHARE * host.fleeing
        case "test bonus" | "leadership":
            return effect.amount * (FIGHTING_SHARE if host.fleeing else fighting / 2)
        case "causes fear" | "immune":
            return 0 if unit.has_effect(effect.does) else fighting
        case "no ordinary weapon":
            return -FIGHTING_SHARE if unit.melee else 0
        case "weapon_skill" if effect.sets:
            return -fighting
        case "attacks" | "strength" | "toughness" | "weapon_skill" | "to hit" | "armour":
            return fighting if effect.amount > 0 else -fighting
    return 0


def _enemies_of(state: State, unit: Unit) -> list[Unit]:
    return [other for other in units_on_land(state) if other.side != unit.side]


def _shooters_share(state: State, unit: Unit) -> float:
    """Return the points of the enemy's shooters as a share of a unit's own, up to 1."""
    shooters = (enemy for enemy in _enemies_of(state, unit) if enemy.weapon)
    return min(1, sum(map(points_left, shooters)) / points_left(unit))


def _is_near_enemy(state: State, unit: Unit) -> bool:
    """Return whether a unit may soon be in a fight. Off the map, any unit may."""
    if not (placed := as_placed_on_map(state, unit)):
        return True
    return any(enemy.pose and distance(placed, enemy) <= NEAR for enemy in _enemies_of(state, unit))
