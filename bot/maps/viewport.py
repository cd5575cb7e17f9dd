"""Chooses the part of the table that a picture shows, and converts inches to pixels.

On the table, y runs north. In the picture, y runs down.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from rules.board.shapes import HEIGHT, WIDTH
from rules.core.pieces import Point, Pose

PIXELS_PER_INCH = 15
# The edges of the table in the picture, in pixels. The margins lie outside them.
LEFT, TOP = 72, 104
RIGHT, BOTTOM = LEFT + WIDTH * PIXELS_PER_INCH, TOP + HEIGHT * PIXELS_PER_INCH
CLOSE_UP_SCALES = (36, 30, 24, 20, 18)  # in pixels to the inch
CLOSE_UP_MARGIN = 2  # inches left around the subject of a close-up


class View(NamedTuple):
    """The part of the table that is shown, given by its south-west corner and its scale."""

    west: float = 0
    south: float = 0
    inch: float = PIXELS_PER_INCH  # the pixels in one inch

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
        """Return the pixel that shows a point on the table."""
        west, south, inch = self
        return LEFT + (point[0] - west) * inch, BOTTOM - (point[1] - south) * inch

    def pixels(self, points: Iterable[Point]) -> list[Point]:
        west, south, inch = self
        return [(LEFT + (x - west) * inch, BOTTOM - (y - south) * inch) for x, y in points]

    def pixels_from(
        self, pose: Pose, points: Iterable[Point], length: float = 1, width: float = 1
    ) -> list[Point]:
        """Return the pixels of a shape that is placed at a pose.

        Each point is (ahead, right), measured in multiples of `length` and `width` inches.
        """
        (x, y), angle = self.pixel(pose.centre), math.radians(pose.heading)
        sin, cos = math.sin(angle) * self.inch, math.cos(angle) * self.inch
        return [
            (
                x + ahead * length * sin + right * width * cos,
                y - ahead * length * cos + right * width * sin,
            )
            for ahead, right in points
        ]


WHOLE_TABLE = View()
pixel, pixels = WHOLE_TABLE.pixel, WHOLE_TABLE.pixels


def close_up(subject: BaseGeometry) -> View:
    """Return the closest view that shows all of the subject and nothing beyond the table."""
    west, south, east, north = (
        subject.buffer(CLOSE_UP_MARGIN).intersection(WHOLE_TABLE.shape).bounds
    )
    for inch in CLOSE_UP_SCALES:
        width, height = (RIGHT - LEFT) / inch, (BOTTOM - TOP) / inch
        if east - west <= width and north - south <= height:
            left = min(max((west + east - width) / 2, 0), WIDTH - width)
            bottom = min(max((south + north - height) / 2, 0), HEIGHT - height)
            return View(left, bottom, inch)
    return WHOLE_TABLE
