"""Points, bearings and simple shapes. Bearings are degrees clockwise from north."""

import math
from functools import lru_cache

from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from rules.core.pieces import Point, Pose

# Shapes are shrunk by this many inches before a test for overlap, so that they may touch.
TOUCH_TOLERANCE = 0.005
ARC_STEP = 7.5  # the most degrees that one straight side of an arc covers
# Shapes are grown by this to include points that lie exactly on their edge.
ON_LINE_TOLERANCE = 1e-5


def round_measurement(value: float) -> float:
    """Round to 0.01, first removing the floating-point error that could tip an exact half."""
    return round(round(float(value), 6), 2) + 0.0  # adding zero turns -0.0 into 0.0


def step(point: Point, bearing: float, distance: float) -> Point:
    """Return the point that is this distance from another along a bearing."""
    angle = math.radians(bearing)
    return point[0] + distance * math.sin(angle), point[1] + distance * math.cos(angle)


def bearing_to(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], end[1] - start[1])) % 360


def turn_between(start: float, end: float) -> float:
    """Return the smaller turn from one bearing to another, in degrees. Clockwise is positive."""
    return (end - start + 180) % 360 - 180


def offset(pose: Pose, forward: float, right: float = 0) -> Point:
    """Return the point that is this far ahead of a pose, and this far to its right."""
    angle = math.radians(pose.heading)
    sin, cos = math.sin(angle), math.cos(angle)
    return pose.x + forward * sin + right * cos, pose.y + forward * cos - right * sin


def ahead_and_right(pose: Pose, point: Point) -> tuple[float, float]:
    """Return how far a point is ahead of a pose, and how far to its right."""
    away = math.dist(pose.centre, point)
    turn = math.radians(bearing_to(pose.centre, point) - pose.heading)
    return away * math.cos(turn), away * math.sin(turn)


def corners(pose: Pose, length: float, width: float) -> list[Point]:
    """Return a rectangle's corners: front left, front right, rear right and rear left."""
    signs = ((1, -1), (1, 1), (-1, 1), (-1, -1))
    return [offset(pose, ahead * length / 2, right * width / 2) for ahead, right in signs]


@lru_cache(maxsize=2048)
def rectangle(pose: Pose, length: float, width: float) -> Polygon:
    return Polygon(corners(pose, length, width))


def sector(centre: Point, radius: float, start: float, sweep: float) -> Polygon:
    """Return a slice of a circle, from the bearing `start` through `sweep` degrees clockwise."""
    parts = max(1, math.ceil(abs(sweep) / ARC_STEP))
    rim = (step(centre, start + sweep * part / parts, radius) for part in range(parts + 1))
    return Polygon([centre, *rim])


def gap(first: BaseGeometry, second: BaseGeometry) -> float:
    """Return the shortest distance between two shapes, rounded to 0.01 inches."""
    return round_measurement(first.distance(second))


def round_pose(pose: Pose) -> Pose:
    """Round a pose to six decimal places, which is short to store and finer than any rule."""
    return Pose(round(pose.x, 6), round(pose.y, 6), round(pose.heading, 6) % 360)
