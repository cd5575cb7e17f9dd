"""Gives each table quarter to a unit that can be in it when the battle ends."""

from itertools import product
from typing import NamedTuple

import numpy as np

from rules.ai.land.hard.boxes import Boxes, Floats, bearings
from rules.ai.land.hard.stakes import Stakes
from rules.board.shapes import HEIGHT, WIDTH
from rules.board.unit_positions import placed_units
from rules.core.pieces import Extent, Pose
from rules.core.units import Unit
from rules.data.victory import VICTORY
from rules.land.move_rates import movement_of
from rules.land.table_quarters import quarters_score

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
COST_PER_POINT = 0.03  # so that the cheaper of two units is sent
SHORTLIST = 3  # units that are considered for each quarter


class Duty(NamedTuple):
    """A unit's task of ending the battle in one quarter."""

    quarter: int  # its index in `QUARTERS`
    points: float

    def worth(self, unit: Unit, places: Boxes, moves: int) -> Floats:
        """Return the points that the unit can expect from each place, with this many moves left."""
        return self.points * _chances(unit, places, moves)[:, self.quarter]


def progress_per_turn(unit: Unit) -> float:
    """Return the inches that a unit can count on covering in a turn."""
    walks = unit.flies or unit.has_machine or unit.is_chariot or unit.has_effect("never marches")
    return max(1, movement_of(unit) * (1 if walks else MARCHING))


def _chances(unit: Unit, places: Boxes, moves: int) -> Floats:
    """Return a unit's chance to reach each quarter from each place."""
    away = QUARTERS.distance_to(places.front[:, None])
    if not moves:
        return np.where(away == 0, 1.0, 0.0)
    turning = 0 if unit.pivots_freely else bearings(places.column, QUARTERS).wheel / np.pi
    spare = moves - away / progress_per_turn(unit) - (away > 0) * turning
    return np.asarray(1 / (1 + np.exp(np.minimum(50, -0.5 - spare / SURE_WITHIN))))


def assign_quarters(stakes: Stakes) -> dict[int, Duty]:
    """Return the duties that promise the most points, by unit id. A quarter needs only one unit."""
    state = stakes.state
    steady = [unit for unit in placed_units(state) if not unit.fleeing]
    if not quarters_score(state):
        return {}
    holders = Boxes.of(one for one in steady if one.side != stakes.side and _can_hold(one))
    is_contested = (QUARTERS.distance_to(holders.front[:, None]) <= 2 * INSIDE).any(axis=0)
    offers: list[list[tuple[float, int, float]]] = [[] for _ in QUARTERS.centre]
    for unit in (one for one in steady if one.side == stakes.side):
        place, done = Boxes.of([unit]), unit.this_turn
        moves = stakes.own_turns + (not (done.pace or done.charged))
        if unit.contacts:
            chances = STAYS_IN_FIGHT * _chances(unit, place, max(0, moves - 2))[0]
        else:
            chances = _chances(unit, place, moves)[0]
        points = VICTORY.quarter * np.where(is_contested | _can_hold(unit), 1, UNCONTESTED)
        costs = QUARTERS.distance_to(place.front) * COST_PER_INCH + unit.points * COST_PER_POINT
        for quarter, gain in enumerate(points * chances - costs):
            offers[quarter].append((float(gain), unit.id, float(points[quarter])))
    shortlists = ([*sorted(each, reverse=True)[:SHORTLIST], (0, 0, 0)] for each in offers)
    plans = (plan for plan in product(*shortlists) if _all_differ([key for _, key, _ in plan]))
    best = max(plans, key=lambda plan: sum(gain for gain, *_ in plan))
    return {key: Duty(quarter, points) for quarter, (_, key, points) in enumerate(best) if key}


def _can_hold(unit: Unit) -> bool:
    return unit.unit_strength >= VICTORY.quarter_strength


def _all_differ(ids: list[int]) -> bool:
    sent = [key for key in ids if key]
    return len(sent) == len(set(sent))
