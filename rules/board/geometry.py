"""Points, bearings and rectangles. Bearings are degrees clockwise from north."""

import math
from functools import lru_cache

from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from rules.core.pieces import Point, Pose

# Shapes are shrunk by this before asking whether they overlap, so that touching is not.
SKIN = 0.005
ARC_STEP = 7.5
HAIR = 1e-5  # the allowance for what lies exactly on a line


def measured(value: float) -> float:
    """To 0.01, first shedding the noise that could tip an exact half either way."""
    return round(round(float(value), 6), 2) + 0.0


def step(point: Point, bearing: float, distance: float) -> Point:
    angle = math.radians(bearing)
    return point[0] + distance * math.sin(angle), point[1] + distance * math.cos(angle)


def bearing_to(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], end[1] - start[1])) % 360


def turn_between(start: float, end: float) -> float:
    """The shorter way round, clockwise being positive."""
    return (end - start + 180) % 360 - 180


def offset(pose: Pose, forward: float, right: float = 0) -> Point:
    angle = math.radians(pose.heading)
    sin, cos = math.sin(angle), math.cos(angle)
    return pose.x + forward * sin + right * cos, pose.y + forward * cos - right * sin


def corners(pose: Pose, length: float, width: float) -> list[Point]:
    signs = ((1, -1), (1, 1), (-1, 1), (-1, -1))
    return [offset(pose, ahead * length / 2, right * width / 2) for ahead, right in signs]


@lru_cache(maxsize=2048)
def rectangle(pose: Pose, length: float, width: float) -> Polygon:
    return Polygon(corners(pose, length, width))


def sector(centre: Point, radius: float, start: float, sweep: float) -> Polygon:
    parts = max(1, math.ceil(abs(sweep) / ARC_STEP))
    rim = (step(centre, start + sweep * part / parts, radius) for part in range(parts + 1))
    return Polygon([centre, *rim])


def gap(first: BaseGeometry, second: BaseGeometry) -> float:
    return measured(first.distance(second))


def settled(pose: Pose) -> Pose:
    """Short enough to store, and far finer than anything that is measured."""
    return Pose(round(pose.x, 6), round(pose.y, 6), round(pose.heading, 6) % 360)
