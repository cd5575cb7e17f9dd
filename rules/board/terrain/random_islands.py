"""Islands and reefs, in pairs that are alike from either side."""

from collections.abc import Iterator, Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from rules.board.geometry import rectangle, step
from rules.board.shapes import HEIGHT, TABLE, WIDTH
from rules.board.terrain.random_layout import CENTRE, TRIES, Chance, opposite
from rules.core.pieces import Point, Pose
from rules.data.battlefields import BATTLEFIELDS
from rules.data.fire import FIRE

SEA = BATTLEFIELDS.sea
CORNERS = 10
ROUGHEST = 0.65  # a shore's nearest point to its island's middle, as a share of the furthest

Shore = tuple[Point, ...]


def seascape(
    chance: Chance, zones: Sequence[BaseGeometry], pieces: Sequence[BaseGeometry]
) -> tuple[Shore, ...]:
    closed = shapely.union_all([*zones, *(each.buffer(SEA.fairway) for each in pieces)])
    shores: list[Shore] = []
    least, most = SEA.radius
    for number in range(SEA.pairs):  # the largest first, while there is room
        radius = most - (most - least) * (number + chance.between(0, 1)) / SEA.pairs
        for _ in range(TRIES):
            shore = _shore(chance, radius)
            pair = shore, tuple(map(opposite, shore))
            both = shapely.MultiPolygon([shapely.Polygon(each) for each in pair])
            central = both.dwithin(shapely.Point(CENTRE), SEA.open_water)
            if TABLE.covers(both) and not (central or closed.intersects(both)):
                shores += pair
                closed = closed.union(both.buffer(SEA.channel))
                break
    return tuple(tuple((round(x, 1), round(y, 1)) for x, y in shore) for shore in shores)


def reefs(
    chance: Chance, zones: Sequence[BaseGeometry], pieces: Sequence[BaseGeometry]
) -> Iterator[tuple[str, float, Pose]]:
    """Each one's name, length and place."""
    centre = shapely.Point(CENTRE).buffer(SEA.reef_water)
    closed = shapely.union_all([centre, *(each.buffer(SEA.fairway) for each in (*zones, *pieces))])
    for names in SEA.reefs[: chance.pick(range(len(SEA.reefs))) + 1]:
        for _ in range(TRIES):
            length = round(chance.between(*SEA.reef_length))
            heading = chance.pick(range(0, 180, 15))
            x, y = round(chance.between(0, WIDTH)), round(chance.between(HEIGHT / 2, HEIGHT))
            poses = Pose(x, y, heading), Pose(*opposite((x, y)), heading)
            both = shapely.union_all(
                [rectangle(pose, length, FIRE.kinds["reef"].width) for pose in poses]
            )
            around = both.buffer(SEA.fairway)
            if TABLE.covers(around) and not closed.intersects(both):
                yield from ((name, length, pose) for name, pose in zip(names, poses, strict=True))
                closed = closed.union(around)
                break


def _shore(chance: Chance, radius: float) -> Shore:
    middle = chance.between(0, WIDTH), chance.between(0, HEIGHT / 2)
    corners = (
        step(middle, 360 * corner / CORNERS, radius * chance.between(ROUGHEST, 1))
        for corner in range(CORNERS)
    )
    return tuple((round(x, 1), round(y, 1)) for x, y in corners)
