"""Estimates how much the terrain lengthens the way from any point to each of some areas."""

from functools import lru_cache
from itertools import product
from math import hypot

import numpy as np

from rules.ai.land.boxes import Boxes, Floats, Indexes, Points
from rules.board.shapes import HEIGHT, WIDTH, placed_terrain, pose_of
from rules.core.pieces import Extent, Point, Pose, Section
from rules.core.state import State
from rules.core.units import Unit
from rules.data.land import FIELD
from rules.land.move_rates import ignores_terrain, movement_of

Area = tuple[Pose, Extent]

CELL = 1.5  # inches
CENTRES = np.add.outer(np.arange(CELL / 2, WIDTH, CELL), 1j * np.arange(CELL / 2, HEIGHT, CELL))
NEIGHBOURS = [step for step in product((-1, 0, 1), repeat=2) if any(step)]
BRUSHES = 0.45  # of a unit's width: the distance from its path at which terrain hinders it
BARRED = 8  # what an inch counts for beside ground that the unit cannot enter
NO_MARCH = 1.5  # what an inch counts for where the unit cannot march
WORTH_GOING_ROUND = 2.5  # inches that the terrain must add for a unit to look for a way round
KEPT = 256  # maps: enough for the shapes of unit in a few games


def is_slowed_by_terrain(unit: Unit) -> bool:
    return not (unit.flies or unit.skirmishes or ignores_terrain(unit))


def detours(state: State, unit: Unit, starts: Points, goals: tuple[Area, ...]) -> Floats:
    """Return the inches that terrain adds for a unit, with a row a start and a column a goal."""
    extra = _map_for(state, unit, goals) - _walking_map(goals, (), 0)
    x, y = _cells_of(starts)
    return np.asarray(extra[:, x, y].T)


def way_round(state: State, unit: Unit, goal: Unit, inches: float) -> Point | None:
    """Return a point this far along a unit's quickest way to a goal, or None to go straight."""
    start, goals = Boxes.of([unit]).centre, ((pose_of(goal), Extent(2 * CELL, 2 * CELL)),)
    if detours(state, unit, start, goals).item() < WORTH_GOING_ROUND:
        return None
    lengths = _map_for(state, unit, goals)[0]
    x, y = _cells_of(start)
    here = CENTRES[x[0], y[0]]
    for _ in range(round(inches / CELL)):
        here = CENTRES.flat[np.where(abs(CENTRES - here) < 1.5 * CELL, lengths, np.inf).argmin()]
    return float(here.real), float(here.imag)


def _cells_of(points: Points) -> tuple[Indexes, Indexes]:
    x, y = (
        np.clip(along // CELL, 0, cells - 1).astype(int)
        for along, cells in zip((points.real, points.imag), CENTRES.shape, strict=True)
    )
    return x, y


def _map_for(state: State, unit: Unit, goals: tuple[Area, ...]) -> Floats:
    margin = max(1, round(unit.extent.width * BRUSHES))
    hindrances = tuple(
        ((pose_of(section), section.extent), cost)
        for section in (() if unit.flies else placed_terrain(state))
        if (cost := _cost_per_inch(unit, section, margin)) > 1
    )
    return _walking_map(goals, hindrances, margin)


def _cost_per_inch(unit: Unit, section: Section, margin: int) -> float:
    if section.fire == "burning" or section.kind in FIELD.ground.impassable:
        return BARRED
    if not is_slowed_by_terrain(unit):
        return 1
    if section.kind in FIELD.ground.obstacles:
        return NO_MARCH + movement_of(unit) * FIELD.obstacle_cost / margin
    return FIELD.slow_cost * NO_MARCH if section.kind in FIELD.ground.slow else 1


@lru_cache(maxsize=KEPT)
def _walking_map(
    goals: tuple[Area, ...], hindrances: tuple[tuple[Area, float], ...], margin: int
) -> Floats:
    """Return the length of the cheapest way to each goal from each cell of the table."""
    is_near = Boxes.at(area for area, _ in hindrances).distance_to(CENTRES[..., None]) <= margin
    costs = CELL * (is_near * [cost for _, cost in hindrances]).max(axis=-1, initial=1)
    arrived = np.moveaxis(Boxes.at(goals).distance_to(CENTRES[..., None]) == 0, -1, 0)
    has_room = arrived & (costs < CELL * BARRED)
    arrived = np.where(has_room.any(axis=(1, 2), keepdims=True), has_room, arrived)
    padded = np.pad(np.where(arrived, 0, np.inf), ((0, 0), (1, 1), (1, 1)), constant_values=np.inf)
    lengths, (across, up) = padded[:, 1:-1, 1:-1], CENTRES.shape
    while True:
        before = lengths.copy()
        for x, y in NEIGHBOURS:
            onward = padded[:, 1 + x : 1 + x + across, 1 + y : 1 + y + up]
            np.minimum(lengths, onward + costs * hypot(x, y), out=lengths)
        if np.array_equal(before, lengths):
            return before
