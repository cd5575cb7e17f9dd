"""Carrying a piece in a straight line until something stops it."""

from typing import NamedTuple

import shapely
from shapely import MultiPoint

from rules.board.geometry import SKIN, corners, measured, settled, step
from rules.board.shapes import (
    HEIGHT,
    TABLE,
    WIDTH,
    Obstacle,
    Placed,
    fires_ahead,
    footprint,
    land,
    obstacles,
    pose_of,
    solid,
)
from rules.core.pieces import Pose
from rules.core.state import State
from rules.data.fire import FIRE
from rules.data.warship import Direction

CLEARANCE = 0.02  # left at a stop, so that the next move does not start in contact


class Slide(NamedTuple):
    end: Pose
    distance: float
    stopped_by: Obstacle | None
    left: bool


def nearest_edge(state: State, piece: Placed) -> Direction:
    """The nearest edge that a piece could leave by: not one that is a coast just there."""
    x, y = pose_of(piece).centre
    exits: dict[Direction, tuple[float, float]] = {
        "north": (x, HEIGHT),
        "east": (WIDTH, y),
        "south": (x, 0),
        "west": (0, y),
    }

    def effort(edge: Direction) -> tuple[bool, float]:
        point = shapely.Point(exits[edge])
        coast = any(shape.distance(point) < piece.extent.width / 2 for shape in land(state))
        return coast, measured(point.distance(shapely.Point(x, y)))

    return min(exits, key=effort)


def slide(state: State, piece: Placed, bearing: float, distance: float, steered: bool) -> Slide:
    """Carry a piece along a bearing. A steered one turns first, if it can, and shuns fires."""
    blocking, start = list(obstacles(state, piece)), pose_of(piece)
    if steered:
        blocking += [
            Obstacle("terrain", fire.label, footprint(fire).buffer(FIRE.reach))
            for fire in fires_ahead(state, piece)
        ]
        turned = Pose(start.x, start.y, bearing)
        if not any(solid(piece, turned).intersects(each.shape) for each in blocking):
            start = turned

    def at(run: float) -> Pose:
        return settled(Pose(*step(start.centre, bearing, run), start.heading))

    def met(run: float) -> tuple[Obstacle | None, bool]:
        length, width = [side - 2 * SKIN for side in piece.extent]
        swept = MultiPoint(
            [*corners(start, length, width), *corners(at(run), length, width)]
        ).convex_hull
        struck = next((each for each in blocking if swept.intersects(each.shape)), None)
        return struck, not TABLE.covers(swept)

    if not any(met(distance)):
        return Slide(at(distance), distance, None, left=False)
    clear, blocked = 0.0, distance
    while blocked - clear > SKIN / 4:
        middle = (clear + blocked) / 2
        clear, blocked = (clear, middle) if any(met(middle)) else (middle, blocked)
    struck, _ = met(blocked)
    run = max(0, clear - CLEARANCE) if struck else clear
    return Slide(at(run), round(run, 1), struck, left=not struck)
