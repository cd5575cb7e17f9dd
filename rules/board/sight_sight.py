"""What can be seen from a point, past whatever is in the way."""

import itertools
from collections.abc import Iterable

import shapely
from shapely.geometry.base import BaseGeometry

from rules.board.geometry import bearing_to, step
from rules.board.shapes import Obstacle
from rules.core.pieces import Point

HORIZON = 1000
HAIR = 1e-5  # the allowance for what lies exactly on a line


def in_sight(
    origin: Point, seen: BaseGeometry, screens: Iterable[Obstacle]
) -> tuple[BaseGeometry, str | None]:
    """What is left of `seen` from here, and the last thing to hide any of it."""
    cone = shapely.union(seen, shapely.Point(origin)).convex_hull
    blocker = None
    for obstacle in screens:
        if not seen.is_empty and cone.intersects(obstacle.shape):
            seen, blocker = seen.difference(_shadow(origin, obstacle)), obstacle.name
    return seen, blocker


def _shadow(origin: Point, obstacle: Obstacle) -> BaseGeometry:
    def far(point: Point) -> Point:
        return step(origin, bearing_to(origin, point), HORIZON)

    outline = [(x, y) for x, y in shapely.get_coordinates(obstacle.shape).tolist()]
    edges = [
        (a, b, far(a), far(b), far(((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)))
        for a, b in itertools.pairwise(outline)
    ]
    # A footprint is convex, so its shadow is one piece. Land's lies behind each of its edges.
    pieces = edges if obstacle.kind == "land" else [list(itertools.chain(*edges))]
    hulls = shapely.convex_hull(shapely.multipoints(pieces))
    return shapely.union_all(hulls).buffer(HAIR, join_style="bevel")


def nearest_point(start: BaseGeometry, on: BaseGeometry) -> Point:
    x, y = shapely.shortest_line(start, on).coords[1]
    return x, y
