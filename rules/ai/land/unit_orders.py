"""Chooses each unit's order on the land map, for the computer and for suggested plans."""

import math
from collections.abc import Iterator
from operator import itemgetter

from rules.ai.land.attack_values import likely_combat_margin, shot_worth
from rules.ai.land.careful_moves import with_support
from rules.ai.land.detours import way_round
from rules.ai.land.pathfinding import Steering, route_to
from rules.ai.land.quarters import assign_quarters, turns_left
from rules.board.shapes import distance, placed_terrain
from rules.board.unit_positions import as_placed_on_map, nearest_enemy, placed_units
from rules.combat.missile_fire import Aiming
from rules.core.characters import is_with_unit
from rules.core.orders import Order
from rules.core.pieces import Section, Side
from rules.core.players import Phase
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import Missile
from rules.land.charges import Approach, UnitCharge, longest_charge, measure_charge
from rules.land.move_rates import movement_of, turns_freely
from rules.land.movement import MoveUnit
from rules.land.routes import Route
from rules.land.rule_attacks import AimedRule, odds_of_attack
from rules.land.shooting import UnitShoot, why_not_shoot
from rules.land.steps import Step, write_steps
from rules.land.unit_choices import UnitChoices, army_choices, fights_to_roll
from rules.land.wound_values import wounds_worth
from rules.magic.kinds.wall import walls_crossed, walls_in_charge
from rules.magic.planning import MagicChoices
from rules.table.magic_orders import order_for_step
from rules.table.phases import side_open_phases
from rules.weather.shooting import permission_to_shoot

LEAST_CHARGE_MARGIN = 0  # a unit charges if its likely combat margin is this or more
LEAST_IF_THREATENED = -2  # the same, if it would do worse by waiting for the target's charge
LEAST_FOR_SHOOTERS = 2  # the margin that missile troops need
LEAST_MOVE = 0.5  # inches: a shorter one is not worth an order
WAITING_BAND = 1.5  # inches outside an enemy's reach, within which a unit has waited already
TURNS_FOR_QUARTERS = 4  # with fewer player turns left than this, units go for table quarters
MARGIN_PER_INCH = 0.5  # a unit walks an inch further to gain this much combat margin


def next_land_order(state: State, side: Side) -> Order | None:
    """Return a side's next order, from the earliest open phase that has one, if any."""
    phases = phases_to_play(state)
    return next((order for phase in phases for order in phase_orders(state, side, phase)), None)


def phases_to_play(state: State) -> list[Phase]:
    """Return the phases that are open. While a decision waits, only more charges may be given."""
    return [one for one in side_open_phases(state) if one == "charges" or not state.decision]


def fight_orders(state: State) -> Iterator[Order]:
    """Yield the order for each fight on the map that has yet to be rolled."""
    return (order for unit, _, order in fights_to_roll(state) if unit.front)


def magic_orders_by_plan(state: State, side: Side) -> Iterator[Order]:
    """Yield the first cast or dispel of the best plan for the magic phase, if it has one."""
    return map(order_for_step, MagicChoices(state, side).plan[:1])


def phase_orders(state: State, side: Side, phase: Phase) -> Iterator[Order]:
    """Yield a side's orders for one phase. Each is computed on demand, from this same state."""
    if phase == "fights":
        yield from fight_orders(state)
        return
    if phase == "magic":
        yield from magic_orders_by_plan(state, side)
        return
    yield from filter(
        None,
        (suggested_order(choices, phase) for choices in units_in_acting_order(state, side, phase)),
    )


def units_in_acting_order(state: State, side: Side, phase: Phase) -> list[UnitChoices]:
    """Return each unit's choices. Units nearest the enemy move first, to make room for the rest."""
    army = [
        choices for choices in army_choices(state, side) if as_placed_on_map(state, choices.unit)
    ]
    if phase == "shots":
        return sorted(army, key=lambda choices: not choices.guesses_range)
    return sorted(army, key=distance_to_enemy) if phase == "moves" else army


def suggested_order(choices: UnitChoices, phase: Phase) -> Order | None:
    """Return the best order for this unit in this phase, or None if it should do nothing."""
    unit = choices.unit
    if phase == "charges" and (approach := best_charge(choices)):
        return UnitCharge(unit.id, approach.target.id)
    if phase == "moves" and (route := best_move(choices)):
        return MoveUnit(unit.id, write_steps(route.steps))
    if phase == "shots" and (breaths := breaths_by_worth(choices)) and breaths[0][0] > 0:
        return breaths[0][1].order
    if phase == "shots" and (aiming := best_volley(choices)):
        return UnitShoot(unit.id, aiming.target.id)
    return None


def distance_to_enemy(choices: UnitChoices) -> float:
    """Return how far a unit is from the nearest enemy on the map, or infinity if there is none."""
    unit = choices.unit
    enemy = nearest_enemy(choices.state, unit) if unit.pose else None
    return distance(unit, enemy) if enemy else math.inf


def best_charge(choices: UnitChoices) -> Approach | None:
    """Return the charge with the best likely result, or None if the unit had better make none."""

    def margin(approach: Approach) -> float:
        if approach.target.fleeing:
            return LEAST_FOR_SHOOTERS
        return likely_combat_margin(choices.state, choices.unit, approach.target, approach.face)

    if choices.unit.this_turn.pace:  # it has been told to hold
        return None
    clear = [one for one in choices.charges if not walls_in_charge(choices.state, one)]
    charges = choices.charges if choices.must_charge and not clear else clear
    margins = ((margin(approach), approach) for approach in charges)
    lead, best = max(margins, key=itemgetter(0), default=(0, None))
    if not best or choices.must_charge:
        return best
    if _is_missile_unit(choices):
        return best if lead >= LEAST_FOR_SHOOTERS else None
    return (
        best if lead >= LEAST_CHARGE_MARGIN or _beats_waiting(choices.state, best, lead) else None
    )


def _beats_waiting(state: State, approach: Approach, lead: float) -> bool:
    """Return whether a charge that should narrowly lose is better than taking the target's own."""
    unit, target = approach.unit, approach.target
    if lead < LEAST_IF_THREATENED or target.contacts or target.has_machine or target.weapon:
        return False
    reply = measure_charge(state, target, unit)
    return isinstance(reply, Approach) and lead > -likely_combat_margin(
        state, target, unit, reply.face
    )


def best_volley(choices: UnitChoices) -> Aiming | None:
    """Return the unit's most valuable shot, or None if every shot would do no good."""
    if not (weapon := choices.weapon):
        return None
    valued = [(shot_worth(choices.state, aiming, weapon), aiming) for aiming in choices.shots]
    worth, best = max(valued, key=itemgetter(0), default=(0, None))
    return best if worth > 0 else None


def _has_useful_shot(choices: UnitChoices) -> bool:
    weapon = choices.weapon
    return any(weapon and shot_worth(choices.state, aim, weapon) > 0 for aim in choices.shots)


def breaths_by_worth(choices: UnitChoices) -> list[tuple[float, AimedRule]]:
    """Return each breath and its worth in points, best first, unless a shot would do better."""
    state, side = choices.state, choices.unit.side
    valued = [
        (wounds_worth(state, side, odds_of_attack(state, aim)), aim) for aim in choices.breaths
    ]
    if valued and choices.weapon and (volley := best_volley(choices)):
        shot = shot_worth(state, volley, choices.weapon)
        valued = [(worth, aim) for worth, aim in valued if worth > shot]
    return sorted(valued, key=itemgetter(0), reverse=True)


def best_move(choices: UnitChoices) -> Route | None:
    """Return the unit's best move, or None if it should stay. A character stays with his unit."""
    state, unit = choices.state, choices.mover
    if not unit or unit.this_turn.pace or is_with_unit(state, unit):
        return None
    if turns_left(state) < TURNS_FOR_QUARTERS and (
        duty := assign_quarters(state, unit.side).get(unit.id)
    ):
        point = duty.way_in(unit)
        return _if_worth_making(state, unit, route_to(state, unit, point)) if point else None
    if (shoots := _is_missile_unit(choices)) and _has_useful_shot(choices):
        return None
    if not (goal := _move_goal(choices, unit, shoots)):
        return None
    weapon, apart = choices.weapon, distance(unit, goal)
    in_range_soon = shoots and weapon and apart - movement_of(unit) <= weapon.range
    if unit.has_machine and why_not_shoot(state, unit):  # it waits to be cleared
        return None
    way = None
    if isinstance(goal, Unit) and not shoots and apart > 2 * longest_charge(unit):
        way = way_round(state, unit, goal, longest_charge(unit))
    route = route_to(state, unit, way or goal, march=not in_range_soon)
    if isinstance(goal, Unit) and not shoots:
        route = _short_of_its_charge(state, unit, route, goal)
    return _if_worth_making(state, unit, with_support(state, unit, route))


def _short_of_its_charge(state: State, unit: Unit, route: Route, enemy: Unit) -> Route:
    """Return the route, cut short if it would enter the reach of an enemy that may then charge.

    A unit that has already stopped at the edge of that reach goes on, so two never wait for ever.
    """
    edge = longest_charge(enemy) + LEAST_MOVE
    inside = edge - distance(route.end, enemy)
    is_harmless = enemy.fleeing or enemy.contacts or enemy.has_machine
    if is_harmless or inside <= 0 or distance(unit, enemy) < edge + WAITING_BAND:
        return route
    run = Step(max(0, route.steps[-1].ahead - inside))
    return Steering(state, unit, route).shortened((*route.steps[:-1], run)) or route


def _if_worth_making(state: State, unit: Unit, route: Route) -> Route | None:
    if walls_crossed(state, unit, route.end):
        return None
    return route if route.cost >= LEAST_MOVE or (route.steps and not turns_freely(unit)) else None


def _is_missile_unit(choices: UnitChoices) -> bool:
    """Return whether the unit has a missile weapon, not a thrown one, that the weather allows."""
    weapon = choices.weapon
    if not weapon or (isinstance(weapon, Missile) and weapon.kind == "thrown"):
        return False
    return not permission_to_shoot(choices.state, weapon, None).barred


def _move_goal(choices: UnitChoices, unit: Unit, shoots: bool) -> Unit | Section | None:
    """Return the enemy or terrain that the unit should move toward, if any."""
    state = choices.state
    if unit.has_machine and not shoots:
        return None
    enemies = [
        other
        for other in placed_units(state)
        if other.side != unit.side and other.position != "flying-high"
    ]
    if shoots:
        raiding = choices.weapon and choices.weapon.flaming and unit.side != state.defender
        prizes = (
            section
            for section in placed_terrain(state)
            if raiding and section.worth and section.fire == "unburnt"
        )
        targets: list[Unit | Section] = [
            *(enemy for enemy in enemies if not enemy.contacts),
            *prizes,
        ]
        return min(targets, key=lambda target: distance(unit, target), default=None)

    def effort(enemy: Unit) -> float:
        shortfall = min(0, likely_combat_margin(state, unit, enemy))
        return (
            distance(unit, enemy)
            - shortfall / MARGIN_PER_INCH
            + enemy.fleeing * longest_charge(unit)
        )

    best, least = None, math.inf
    for enemy in sorted(enemies, key=lambda enemy: distance(unit, enemy)):
        if distance(unit, enemy) < least and (needed := effort(enemy)) < least:
            best, least = enemy, needed
    # A single model that would lose even its best fight stays where it is.
    hopeless = (
        best and unit.models == 1 and likely_combat_margin(state, unit, best) < LEAST_CHARGE_MARGIN
    )
    return None if hopeless else best
