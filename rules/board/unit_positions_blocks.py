"""Where a unit's models stand, and which of them a ball or a template touches."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from rules.board.geometry import gap, measured, offset, rectangle, step, turn_between
from rules.board.shapes import footprint, solid
from rules.board.sight_sight import HAIR
from rules.core.limits import LIMITS
from rules.core.pieces import Extent, Point, Pose, Section
from rules.core.units import Unit
from rules.data.core import CORE
from rules.data.fire import FIRE

# The straight sides of a template's curves fall short of the true ones by under 0.002″.
CURVE_STEPS = 32


class Block(NamedTuple):
    """A unit where it stands. A short rear rank is in the middle."""

    unit: Unit
    pose: Pose

    @property
    def shape(self) -> Polygon:
        return rectangle(self.pose, *self.unit.extent)

    def bases(self) -> list[tuple[int, int, Pose]]:
        """Each model's rank, its place in it, and its centre."""
        unit, (depth, frontage) = self.unit, self.base
        found = []
        for rank in range(unit.ranks):
            abreast = min(unit.files, unit.models - rank * unit.files)
            forward = (unit.extent.length - depth) / 2 - rank * depth
            for place in range(abreast):
                centre = offset(self.pose, forward, (place - (abreast - 1) / 2) * frontage)
                file = place + (unit.files - abreast) // 2
                found.append((rank, file, Pose(*centre, self.pose.heading)))
        return found

    @property
    def base(self) -> Extent:
        length, width = self.unit.extent
        return Extent(length / self.unit.ranks, width / self.unit.files)

    def under(self, template: BaseGeometry) -> int:
        return sum(not gap(template, shapely.Point(at.centre)) for *_, at in self.bases())

    def near(self, fires: Sequence[Section]) -> tuple[int, int]:
        """How many of its bases are in these fires, and how many more are within their reach."""
        flames = shapely.union_all([footprint(each) for each in fires])
        heart = shapely.union_all([solid(each) for each in fires])
        bases = [rectangle(at, *self.base) for *_, at in self.bases()] if fires else []
        inside = sum(heart.intersects(base) for base in bases)
        return inside, sum(gap(flames, base) <= FIRE.reach for base in bases) - inside

    def is_at(self, point: Point) -> bool:
        """Whether a model's base is on this very spot."""
        spot = shapely.Point(point)
        return any(not gap(spot, rectangle(at, *self.base)) for *_, at in self.bases())

    def rows_on(self, origin: Point, bearing: float) -> list[tuple[float, float]]:
        """The ranges at which a line of fire enters and leaves each rank, nearest first.

        From the side, its files are its ranks.
        """
        line = LineString([origin, step(origin, bearing, LIMITS.inches * 2)])
        if gap(line, self.shape):
            return []
        sideways = 45 < abs(turn_between(self.pose.heading, bearing)) < 135
        rows: dict[int, list[float]] = {}
        for rank, file, at in self.bases():
            base = rectangle(at, self.base.length + HAIR, self.base.width + HAIR)
            for point in shapely.get_coordinates(line.intersection(base)).tolist():
                rows.setdefault(file if sideways else rank, []).append(math.dist(origin, point))
        return sorted((measured(min(each)), measured(max(each))) for each in rows.values())


def blast(centre: Point) -> Polygon:
    return shapely.Point(centre).buffer(CORE.gunnery.blast / 2, CURVE_STEPS)


def teardrop(point: Point, bearing: float) -> BaseGeometry:
    radius = CORE.gunnery.jet_width / 2
    head = shapely.Point(step(point, bearing, CORE.gunnery.jet_flame - radius))
    return shapely.union(head.buffer(radius, CURVE_STEPS), shapely.Point(point)).convex_hull
