"""Works out where a unit stands after a turn, a change of width or a reform.

None of them puts its front further forward than the ground that it stood on.
"""

import math

import shapely

from rules.board.geometry import corners, offset
from rules.board.shapes import footprint, pose_of
from rules.board.unit_positions import standing_at
from rules.core.pieces import Pose
from rules.core.units import Unit
from rules.record import replace

QUARTER_TURN, HALF_TURN = 90, 180  # turns, in degrees


def pivoted(unit: Unit, angle: float) -> Unit:
    """Return the unit after it has turned about its centre, keeping its shape."""
    pose = pose_of(unit)
    return standing_at(unit, replace(pose, heading=(pose.heading + angle) % 360))


def turned(unit: Unit, angle: int) -> Unit:
    """Return the unit after each model has turned where it stands. A flank becomes its front."""
    if angle == HALF_TURN:
        return pivoted(unit, angle)
    length, width = unit.extent
    return reformed(unit, max(1, round(length * unit.files / width)), angle)


def with_width(unit: Unit, width: int) -> Unit:
    """Return the unit with a new width. The middle of its front stays where it is."""
    return replace(unit, width=width)


def reformed(unit: Unit, width: int, angle: float) -> Unit:
    """Return the unit reformed about its centre, and set back if its front would gain ground."""
    pose = pose_of(unit)
    pose = replace(pose, heading=(pose.heading + angle) % 360)
    centred = standing_at(replace(unit, width=width), pose)
    gained = max(0, _reach(centred, pose.heading) - _reach(unit, pose.heading))
    return standing_at(centred, Pose(*offset(pose, -gained), pose.heading))


def ground_gained(start: Unit, end: Unit) -> float:
    """Return how far the furthest corner of a unit now is from the ground that it stood on."""
    ground = footprint(start)
    return max(ground.distance(shapely.Point(spot)) for spot in corners(pose_of(end), *end.extent))


def _reach(unit: Unit, bearing: float) -> float:
    """Return how far along a bearing the unit's furthest corner is, from the table's origin."""
    east, north = math.sin(math.radians(bearing)), math.cos(math.radians(bearing))
    return max(x * east + y * north for x, y in corners(pose_of(unit), *unit.extent))
