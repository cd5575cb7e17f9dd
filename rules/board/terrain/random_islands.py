"""Plans random islands and reefs, in opposite pairs so that neither side is favoured."""

from collections.abc import Iterator, Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from rules.board.geometry import rectangle, step
from rules.board.shapes import HEIGHT, TABLE, WIDTH
from rules.board.terrain.random_layout import CENTRE, TRIES, LayoutRandom, opposite
from rules.core.pieces import Point, Pose
from rules.data.fire import FIRE
from rules.data.random_terrain import BATTLEFIELDS

SEA = BATTLEFIELDS.sea
CORNERS = 10
ROUGHEST = 0.65  # a shore's nearest point to its island's middle, as a share of the furthest

Shore = tuple[Point, ...]  # an island's outline


def plan_islands(
    chance: LayoutRandom, zones: Sequence[BaseGeometry], pieces: Sequence[BaseGeometry]
) -> tuple[Shore, ...]:
    """Return the outlines of random islands that keep clear of the zones and the pieces."""
    blocked = shapely.union_all([*zones, *(piece.buffer(SEA.fairway) for piece in pieces)])
    shores: list[Shore] = []
    least, most = SEA.radius
    for number in range(SEA.pairs):  # the largest first, while there is room
        radius = most - (most - least) * (number + chance.between(0, 1)) / SEA.pairs
        for _ in range(TRIES):
            shore = _random_shore(chance, radius)
            pair = shore, tuple(map(opposite, shore))
            both = shapely.MultiPolygon([shapely.Polygon(outline) for outline in pair])
            central = both.dwithin(shapely.Point(CENTRE), SEA.open_water)
            if TABLE.covers(both) and not (central or blocked.intersects(both)):
                shores += pair
                blocked = blocked.union(both.buffer(SEA.channel))
                break
    return tuple(tuple((round(x, 1), round(y, 1)) for x, y in shore) for shore in shores)


def plan_reefs(
    chance: LayoutRandom, zones: Sequence[BaseGeometry], pieces: Sequence[BaseGeometry]
) -> Iterator[tuple[str, float, Pose]]:
    """Yield the name, length and pose of random reefs that keep clear of the zones and pieces."""
    centre = shapely.Point(CENTRE).buffer(SEA.reef_water)
    blocked = shapely.union_all(
        [centre, *(shape.buffer(SEA.fairway) for shape in (*zones, *pieces))]
    )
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
            if TABLE.covers(around) and not blocked.intersects(both):
                yield from ((name, length, pose) for name, pose in zip(names, poses, strict=True))
                blocked = blocked.union(around)
                break


def _random_shore(chance: LayoutRandom, radius: float) -> Shore:
    middle = chance.between(0, WIDTH), chance.between(0, HEIGHT / 2)
    corners = (
        step(middle, 360 * corner / CORNERS, radius * chance.between(ROUGHEST, 1))
        for corner in range(CORNERS)
    )
    return tuple((round(x, 1), round(y, 1)) for x, y in corners)
