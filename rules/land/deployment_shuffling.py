"""Small changes to where a unit is deployed. Each gives a place that it may have, or None."""

import math

from shapely.geometry.base import BaseGeometry

from rules.board.free_space import MARGIN, bars, nearest_room, why_no_room
from rules.board.geometry import step
from rules.board.shapes import pose_of
from rules.core.pieces import Pose
from rules.core.state import State
from rules.core.units import Unit

LEAST_MOVE = 0.1


def shifted(
    state: State, unit: Unit, bearing: float, pace: float, within: BaseGeometry
) -> Pose | None:
    """A pace this way, or as many as take it past what is in the way."""
    last, among, inside = pose_of(unit), bars(state, unit), within.buffer(-MARGIN)
    while True:
        wanted = Pose(*step(last.centre, bearing, pace), last.heading)
        pose = nearest_room(unit, wanted, (), inside)
        if not pose or math.dist(pose.centre, last.centre) < LEAST_MOVE:
            return None
        if not why_no_room(unit, pose, among):
            return pose
        last = pose


def turned(state: State, unit: Unit, degrees: float, within: BaseGeometry) -> Pose | None:
    pose = pose_of(unit)
    wanted = Pose(pose.x, pose.y, (pose.heading + degrees) % 360)
    return nearest_room(unit, wanted, bars(state, unit), within.buffer(-MARGIN))
