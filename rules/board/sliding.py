"""Moves a drifting or fleeing ship in a straight line until something stops it."""

from typing import NamedTuple

import shapely
from shapely import MultiPoint

from rules.board.geometry import TOUCH_TOLERANCE, corners, round_measurement, round_pose, step
from rules.board.shapes import (
    HEIGHT,
    TABLE,
    WIDTH,
    Obstacle,
    Placed,
    fires_to_avoid,
    footprint,
    inner_footprint,
    land_shapes,
    obstacles,
    pose_of,
)
from rules.core.pieces import Pose
from rules.core.state import State
from rules.data.fire import FIRE
from rules.data.sea import Direction

CLEARANCE = 0.02  # inches left before an obstacle, so that the next move does not start in contact


class Slide(NamedTuple):
    """The outcome of a straight move."""

    end: Pose
    distance: float
    stopped_by: Obstacle | None
    left_table: bool  # the piece reached the table's edge, and so leaves the table


def nearest_edge(state: State, piece: Placed) -> Direction:
    """Return the nearest table edge, preferring those where no coast blocks the way out."""
    x, y = pose_of(piece).centre
    exits: dict[Direction, tuple[float, float]] = {
        "north": (x, HEIGHT),
        "east": (WIDTH, y),
        "south": (x, 0),
        "west": (0, y),
    }

    def sort_key(edge: Direction) -> tuple[bool, float]:
        point = shapely.Point(exits[edge])
        is_coast = any(
            shape.distance(point) < piece.extent.width / 2 for shape in land_shapes(state)
        )
        return is_coast, round_measurement(point.distance(shapely.Point(x, y)))

    return min(exits, key=sort_key)


def slide(state: State, piece: Placed, bearing: float, distance: float, steered: bool) -> Slide:
    """Return the outcome of moving a piece along a bearing until it meets something.

    A `steered` piece first turns to the bearing if it has room, and stops short of fires.
    """
    blocking, start = list(obstacles(state, piece)), pose_of(piece)
    if steered:
        blocking += [
            Obstacle("terrain", fire.label, footprint(fire).buffer(FIRE.reach))
            for fire in fires_to_avoid(state, piece)
        ]
        turned = Pose(start.x, start.y, bearing)
        if not any(
            inner_footprint(piece, turned).intersects(obstacle.shape) for obstacle in blocking
        ):
            start = turned

    def pose_after(run: float) -> Pose:
        return round_pose(Pose(*step(start.centre, bearing, run), start.heading))

    def collisions(run: float) -> tuple[Obstacle | None, bool]:
        """Return any obstacle that a move this long hits, and whether it crosses the edge."""
        length, width = [side - 2 * TOUCH_TOLERANCE for side in piece.extent]
        swept = MultiPoint(
            [*corners(start, length, width), *corners(pose_after(run), length, width)]
        ).convex_hull
        struck = next((obstacle for obstacle in blocking if swept.intersects(obstacle.shape)), None)
        return struck, not TABLE.covers(swept)

    if not any(collisions(distance)):
        return Slide(pose_after(distance), distance, None, left_table=False)
    # Find the longest clear move by bisection.
    clear, blocked = 0.0, distance
    while blocked - clear > TOUCH_TOLERANCE / 4:
        middle = (clear + blocked) / 2
        clear, blocked = (clear, middle) if any(collisions(middle)) else (middle, blocked)
    struck, _ = collisions(blocked)
    run = max(0, clear - CLEARANCE) if struck else clear
    return Slide(pose_after(run), round(run, 1), struck, left_table=not struck)
