"""Which part of the table a picture shows, and where that puts things."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from rules.board.shapes import HEIGHT, WIDTH
from rules.core.pieces import Point, Pose

INCH = 15
LEFT, TOP = 72, 104
RIGHT, BOTTOM = LEFT + WIDTH * INCH, TOP + HEIGHT * INCH
CLOSE_UPS = (36, 30, 24, 20, 18)  # in pixels to the inch
ELBOW_ROOM = 2  # inches about what a close-up is of


class View(NamedTuple):
    west: float = 0
    south: float = 0
    inch: float = INCH

    @property
    def east(self) -> float:
        return self.west + (RIGHT - LEFT) / self.inch

    @property
    def north(self) -> float:
        return self.south + (BOTTOM - TOP) / self.inch

    @property
    def shape(self) -> shapely.Polygon:
        return shapely.box(self.west, self.south, self.east, self.north)

    def pixel(self, point: Point) -> Point:
        """Where a point on the table is in the picture."""
        west, south, inch = self
        return LEFT + (point[0] - west) * inch, BOTTOM - (point[1] - south) * inch

    def pixels(self, points: Iterable[Point]) -> list[Point]:
        west, south, inch = self
        return [(LEFT + (x - west) * inch, BOTTOM - (y - south) * inch) for x, y in points]

    def about(
        self, pose: Pose, points: Iterable[Point], length: float = 1, width: float = 1
    ) -> list[Point]:
        """The pixels of points so many lengths ahead of a pose, and widths to its right."""
        (x, y), angle = self.pixel(pose.centre), math.radians(pose.heading)
        sin, cos = math.sin(angle) * self.inch, math.cos(angle) * self.inch
        return [
            (
                x + ahead * length * sin + right * width * cos,
                y - ahead * length * cos + right * width * sin,
            )
            for ahead, right in points
        ]


WHOLE = View()
pixel, pixels = WHOLE.pixel, WHOLE.pixels


def close_up(subject: BaseGeometry) -> View:
    """The closest view that has all of this in it, and nothing beyond the table."""
    west, south, east, north = subject.buffer(ELBOW_ROOM).intersection(WHOLE.shape).bounds
    for inch in CLOSE_UPS:
        width, height = (RIGHT - LEFT) / inch, (BOTTOM - TOP) / inch
        if east - west <= width and north - south <= height:
            left = min(max((west + east - width) / 2, 0), WIDTH - width)
            bottom = min(max((south + north - height) / 2, 0), HEIGHT - height)
            return View(left, bottom, inch)
    return WHOLE
