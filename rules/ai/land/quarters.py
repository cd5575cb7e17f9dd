"""Gives each table quarter to a unit that can be in it when the battle ends."""

from itertools import product
from typing import NamedTuple

import numpy as np

from rules.ai.land.boxes import Boxes, Floats, Points, bearings
from rules.board.shapes import HEIGHT, WIDTH
from rules.board.unit_positions import placed_units
from rules.core.pieces import SIDES, Extent, Point, Pose, Side
from rules.core.state import State
from rules.core.units import Unit
from rules.data.victory import VICTORY
from rules.land.move_rates import movement_of
from rules.land.table_quarters import quarters_score
from rules.units.effects import with_living_characters
from rules.units.shooting_weapons import weapon_of
from rules.weather.shooting import permission_to_shoot

MOST_TURNS_AHEAD = 11  # player turns
WELL_INSIDE = 4  # inches
INSIDE = 0.1  # inches by which a unit's front must be over a quarter's edge
QUARTERS = Boxes.at(
    (Pose(WIDTH * x, HEIGHT * y, 0), Extent(HEIGHT / 2 - 2 * INSIDE, WIDTH / 2 - 2 * INSIDE))
    for x, y in product((0.25, 0.75), repeat=2)
)
MARCHING = 1.5  # a unit's usual progress in a turn, in moves, since enemies and terrain slow it
SURE_WITHIN = 0.35  # in turns: the scale of the doubt about when a unit will arrive
STAYS_IN_FIGHT = 0.6  # the chance that a unit which is fighting ends in the quarter that it is in
UNCONTESTED = 0.25  # the worth of a unit that is too weak to hold a quarter with no enemy in it
COST_PER_INCH = 0.4  # points, so that the nearer of two units is sent
COST_PER_POINT = 0.05  # so that the cheaper of two units is sent
COST_PER_SHOT = 0.15  # of a war machine's points, for each turn that it would spend moving
SHORTLIST = 3  # units that are considered for each quarter


class Duty(NamedTuple):
    """A unit's task of ending the battle in one quarter."""

    quarter: int  # its index in `QUARTERS`
    points: float

    def way_in(self, unit: Unit) -> Point | None:
        """Return the nearest point well inside the quarter, or None if the unit is in it."""
        front = Boxes.of([unit]).front
        if not QUARTERS.distance_to(front)[self.quarter]:
            return None
        point = nearest_points(front, self.quarter, WELL_INSIDE).item()
        return point.real, point.imag


def nearest_points(points: Points, quarter: int, inside: float = 0) -> Points:
    """Return the nearest points that are at least this many inches inside a quarter."""
    centre, _, length, width = QUARTERS.shrunk(inside).only(np.array([quarter]))
    way = points - centre
    return np.asarray(centre + way.real.clip(-width, width) + 1j * way.imag.clip(-length, length))


def turns_left(state: State) -> int:
    """Return how many player turns follow this one, as far ahead as the computer looks."""
    if not state.rounds:
        return MOST_TURNS_AHEAD
    return min(MOST_TURNS_AHEAD, state.rounds * len(SIDES) - state.turn)


def progress_per_turn(unit: Unit) -> float:
    """Return the inches that a unit can count on covering in a turn."""
    walks = unit.flies or unit.has_machine or unit.is_chariot or unit.has_effect("never marches")
    return max(1, movement_of(unit) * (1 if walks else MARCHING))


def chances_to_reach(unit: Unit, places: Boxes, moves: int, detour: Floats | float = 0) -> Floats:
    """Return a unit's chance to reach each quarter from each place, with so many inches added."""
    away = QUARTERS.distance_to(places.front[:, None])
    if not moves:
        return np.where(away == 0, 1.0, 0.0)
    turning = 0 if unit.pivots_freely else bearings(places.column, QUARTERS).wheel / np.pi
    spare = moves - (away > 0) * ((away + detour) / progress_per_turn(unit) + turning)
    return np.asarray(1 / (1 + np.exp(np.minimum(50, -0.5 - spare / SURE_WITHIN))))


def assign_quarters(state: State, side: Side) -> dict[int, Duty]:
    """Return the duties that promise the most points, by unit id. A quarter needs only one unit."""
    steady = [unit for unit in placed_units(state) if not unit.fleeing]
    if not quarters_score(state):
        return {}
    holders = Boxes.of(one for one in steady if one.side != side and _can_hold(one))
    is_contested = (QUARTERS.distance_to(holders.front[:, None]) <= 2 * INSIDE).any(axis=0)
    offers: list[list[tuple[float, int, float]]] = [[] for _ in QUARTERS.centre]
    for unit in (one for one in steady if one.side == side):
        place, done = Boxes.of([unit]), unit.this_turn
        moves = turns_left(state) // 2 + (not (done.pace or done.charged))
        if unit.contacts:
            chances = STAYS_IN_FIGHT * chances_to_reach(unit, place, max(0, moves - 2))[0]
        else:
            chances = chances_to_reach(unit, place, moves)[0]
        points = VICTORY.quarter * np.where(is_contested | _can_hold(unit), 1, UNCONTESTED)
        away = QUARTERS.distance_to(place.front)
        price = sum(one.points for one in with_living_characters(state, unit))
        unfired = (
            _is_firing_machine(state, unit)
            * np.ceil(away / progress_per_turn(unit))
            * COST_PER_SHOT
        )
        costs = away * COST_PER_INCH + price * (COST_PER_POINT * (away > 0) + unfired)
        for quarter, gain in enumerate(points * chances - costs):
            offers[quarter].append((float(gain), unit.id, float(points[quarter])))
    shortlists = ([*sorted(each, reverse=True)[:SHORTLIST], (0, 0, 0)] for each in offers)
    plans = (plan for plan in product(*shortlists) if _all_differ([key for _, key, _ in plan]))
    best = max(plans, key=lambda plan: sum(gain for gain, *_ in plan))
    return {key: Duty(quarter, points) for quarter, (_, key, points) in enumerate(best) if key}


def _is_firing_machine(state: State, unit: Unit) -> bool:
    weapon = weapon_of(state, unit) if unit.has_machine else None
    return bool(weapon and not permission_to_shoot(state, weapon, None).barred)


def _can_hold(unit: Unit) -> bool:
    return unit.unit_strength >= VICTORY.quarter_strength


def _all_differ(ids: list[int]) -> bool:
    sent = [key for key in ids if key]
    return len(sent) == len(set(sent))
