"""A sound order for each unit on the map: the computer's own, and a player's suggested plan."""

import math
from collections.abc import Iterator
from operator import itemgetter

from rules.ai.land.attack_values import likely_margin, shot_worth
from rules.ai.land.pathfinding import route_to
from rules.board.shapes import distance, placed_terrain
from rules.board.unit_positions import nearest_enemy, on_field, placed_units
from rules.combat.missile_fire import Aiming
from rules.core.characters import host_of
from rules.core.orders import PHASES, Order, Phase
from rules.core.pieces import Section, Side
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import Missile
from rules.land.charges import Approach, UnitCharge, longest_charge
from rules.land.movement import MoveUnit, Route, movement_of, write_steps
from rules.land.shooting import UnitShoot, why_not_shoot
from rules.land.unit_choices import UnitChoices, army_choices, fights_to_roll
from rules.weather.shooting import permission_to_shoot

WORST_MARGIN = -1  # at which it still charges
# Missile troops charge only when it is this much surer than that.
SHOOTERS_CAUTION = 3
LEAST_MOVE = 0.5  # inches: a shorter one is not worth an order
POINTS_AN_INCH = 0.5  # of likely margin, for which it walks one inch further


def next_land_order(state: State, side: Side) -> Order | None:
    """It is asked again after each, so it sees how the last one fell."""
    return next((order for phase in PHASES for order in planned(state, side, phase)), None)


def planned(state: State, side: Side, phase: Phase) -> Iterator[Order]:
    """Each order is worked out only when it is asked for, and all from this one state."""
    if phase == "fights":
        yield from (order for unit, _, order in fights_to_roll(state) if unit.front)
        return
    yield from filter(None, (order_of(each, phase) for each in in_order(state, side, phase)))


def in_order(state: State, side: Side, phase: Phase) -> list[UnitChoices]:
    """Those in front move first, and make room for the rest."""
    army = [each for each in army_choices(state, side) if on_field(state, each.unit)]
    return sorted(army, key=_from_the_enemy) if phase == "moves" else army


def order_of(choices: UnitChoices, phase: Phase) -> Order | None:
    unit = choices.unit
    if phase == "charges" and (approach := best_charge(choices)):
        return UnitCharge(unit.id, approach.target.id)
    if phase == "moves" and (route := best_move(choices)):
        return MoveUnit(unit.id, write_steps(route.steps))
    if phase == "shots" and (aiming := best_volley(choices)):
        return UnitShoot(unit.id, aiming.target.id)
    due = fights_to_roll(choices.state) if phase == "fights" else ()
    return next((order for each, _, order in due if each.id == unit.id), None)


def _from_the_enemy(choices: UnitChoices) -> float:
    unit = choices.unit
    enemy = nearest_enemy(choices.state, unit) if unit.pose else None
    return distance(unit, enemy) if enemy else math.inf


def best_charge(choices: UnitChoices) -> Approach | None:
    def margin(approach: Approach) -> float:
        if approach.target.fleeing:
            return SHOOTERS_CAUTION
        return likely_margin(choices.state, choices.unit, approach.target, approach.face)

    if choices.unit.this_turn.pace:  # it has been told to hold
        return None
    best = max(choices.charges, key=margin, default=None)
    least = WORST_MARGIN + (SHOOTERS_CAUTION if _shoots(choices) else 0)
    return best if best and margin(best) >= least else None


def best_volley(choices: UnitChoices) -> Aiming | None:
    if not (weapon := choices.weapon):
        return None
    worths = [(shot_worth(choices.state, each, weapon), each) for each in choices.shots]
    worth, best = max(worths, key=itemgetter(0), default=(0, None))
    return best if worth > 0 else None


def best_move(choices: UnitChoices) -> Route | None:
    """None if it does best to stay. A character stays with his unit."""
    state, unit = choices.state, choices.mover
    if not unit or unit.this_turn.pace or host_of(state, unit).id != unit.id:
        return None
    if (shoots := _shoots(choices)) and best_volley(choices):
        return None
    if not (goal := _goal(choices, unit, shoots)):
        return None
    weapon, apart = choices.weapon, distance(unit, goal)
    in_range_soon = shoots and weapon and apart - movement_of(unit) <= weapon.range
    if unit.artillery and why_not_shoot(state, unit):  # it waits to be cleared
        return None
    route = route_to(state, unit, goal, march=not in_range_soon)
    return route if route.cost >= LEAST_MOVE or (route.steps and not unit.is_nimble) else None


def _shoots(choices: UnitChoices) -> bool:
    """Whether it is missile troops, in weather that lets it be."""
    weapon = choices.weapon
    if not weapon or (isinstance(weapon, Missile) and weapon.kind == "thrown"):
        return False
    return not permission_to_shoot(choices.state, weapon, None).barred


def _goal(choices: UnitChoices, unit: Unit, shoots: bool) -> Unit | Section | None:
    state = choices.state
    if unit.artillery and not shoots:
        return None
    enemies = [
        each
        for each in placed_units(state)
        if each.side != unit.side and each.position != "flying-high"
    ]
    if shoots:
        raiding = choices.weapon and choices.weapon.flaming and unit.side != state.defender
        prizes = (s for s in placed_terrain(state) if raiding and s.worth and s.fire == "unburnt")
        marks: list[Unit | Section] = [*(e for e in enemies if not e.contacts), *prizes]
        return min(marks, key=lambda mark: distance(unit, mark), default=None)

    def effort(enemy: Unit) -> float:
        edge = min(0, likely_margin(state, unit, enemy))
        return distance(unit, enemy) - edge / POINTS_AN_INCH + enemy.fleeing * longest_charge(unit)

    best = min(enemies, key=effort, default=None)
    # A lone man who can beat nobody keeps out of the way.
    hopeless = best and unit.models == 1 and likely_margin(state, unit, best) < WORST_MARGIN
    return None if hopeless else best
