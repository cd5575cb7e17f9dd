"""A ship's possible moves, hundreds at a time: wheel, go ahead, and wheel again."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from rules.ai.sea.hard.candidate_moves_arrays import (
    Flags,
    Numbers,
    Points,
    Poses,
    as_pairs,
    clockwise,
    heading_of,
    is_crossed,
    merged,
)
from rules.board.courses import WIDEST_WHEEL, Course, Leg, course_of
from rules.board.shapes import HEIGHT, WIDTH, Placed, land, obstacles, pose_of
from rules.core.pieces import Facing, Ship
from rules.core.state import State
from rules.data.warship import BEARINGS, WARSHIP
from rules.sea.gunnery.range_and_arc import OUTWARD
from rules.sea.movement_speed import allowance

WHEELS = np.array([0, *(way * w for w in (15, 30, 50, 70, 90, 120, 150, 180) for way in (1, -1))])
STRIDES = np.array([0, 0.15, 0.3, 0.4, 0.5, 0.58, 0.66, 0.74, 0.82, 0.9, 1])


class Runs(NamedTuple):
    """Moves as far as the end of their straight leg."""

    wheels: Numbers
    inches: Numbers
    spare: Numbers  # inches left for a last wheel
    ends: Poses

    @property
    def spare_degrees(self) -> Numbers:
        return np.minimum(np.floor(np.degrees(self.spare / self.ends.extent.width)), WIDEST_WHEEL)


class Fan(NamedTuple):
    legs: Numbers  # a row for each move
    ends: Poses
    hurried: Flags

    def course(self, index: int) -> Course:
        first, ahead, last = map(float, self.legs[index])
        return course_of(Leg(wheel=first), Leg(ahead), Leg(wheel=last))


def wind_bonuses(state: State, ship: Ship, headings: Points) -> Numbers:
    if not (ship.sails and state.wind):
        return np.zeros(headings.shape)
    off = np.abs(clockwise(heading_of(BEARINGS[state.wind]), headings)).round(2)
    return WARSHIP.wind_speed * ((off <= WARSHIP.wind_arc) * 1.0 - (off >= 180 - WARSHIP.wind_arc))


def runs_of(state: State, ship: Ship, speed: float, taken: BaseGeometry) -> Runs:
    """Those whose bow stays in clear water. The first is to hold position."""
    wheels, strides = (each.ravel() for each in np.meshgrid(WHEELS * 1.0, STRIDES))
    turned = Poses.of(ship).wheeled(wheels)
    wind = wind_bonuses(state, ship, turned.headings) * (strides > 0)
    left = speed + wind - np.radians(np.abs(wheels)) * ship.extent.width
    inches = np.floor(left * strides * 10) / 10
    ends = turned.ahead(inches)
    clear = (left >= 0) & _on_table(ends.bows) & ~is_crossed(taken, turned.bows, ends.bows)
    clear[0] = True
    return Runs(wheels[clear], inches[clear], (left - inches)[clear], ends.only(clear))


def fan_of(state: State, ship: Ship, facings: Collection[Facing], marks: Sequence[Placed]) -> Fan:
    """Each run as it ends, and with each facing wheeled toward each mark."""
    taken = merged(each.shape for each in obstacles(state, ship))
    runs = runs_of(state, ship, allowance(ship), taken)
    most = runs.spare_degrees
    centres = [complex(*pose_of(mark).centre) for mark in marks]
    aimed = (wheels_onto(runs.ends, each, at) for each in facings for at in centres)
    lasts = [0 * most, *(np.clip(wheels, -most, most) for wheels in aimed)]
    legs = np.unique(np.vstack([np.c_[runs.wheels, runs.inches, last] for last in lasts]), axis=0)
    first, inches, last = legs.T
    straight = Poses.of(ship).wheeled(first).ahead(inches)
    ends = straight.wheeled(last)
    cost = inches + np.radians(np.abs(first) + np.abs(last)) * ship.extent.width
    wind = wind_bonuses(state, ship, straight.headings) * (inches > 0)
    hurried = ship.crippled & (cost > allowance(ship, firing=True) + wind)
    hulls = shapely.polygons(as_pairs(ends.corners))
    clear = (_on_table(ends.corners).all(axis=1) & ~shapely.intersects(taken, hulls)) | (cost == 0)
    return Fan(legs[clear], ends.only(clear), hurried[clear])


def wheels_onto(poses: Poses, facing: Facing, at: complex) -> Numbers:
    wheels = np.zeros(len(poses.centres))
    for _ in range(3):  # wheeling moves the ship too, which changes the bearing
        ends = poses.wheeled(wheels)
        wheels += clockwise(outward(ends, facing), at - ends.centres)
    return wheels.round()


def outward(poses: Poses, facing: Facing) -> Points:
    return poses.headings * heading_of(OUTWARD[facing]) / heading_of(0)


def ports(poses: Poses, facing: Facing) -> Points:
    """The middle of a facing's row of guns."""
    across = poses.extent.width if facing in ("port", "starboard") else poses.extent.length
    return poses.centres + outward(poses, facing) * across / 2


def has_sea_room(state: State, poses: Poses) -> Flags:
    """Whether the water that a wheel would sweep is on the table, and no shore."""
    length, width = poses.extent
    ahead = poses.at(length / 2 + width)
    return _on_table(ahead) & ~shapely.intersects_xy(shores(land(state)), ahead.real, ahead.imag)


@lru_cache(maxsize=16)
def shores(islands: tuple[BaseGeometry, ...]) -> BaseGeometry:
    return merged(islands)


def _on_table(points: Points) -> Flags:
    x, y = points.real, points.imag
    return (x >= 0) & (x <= WIDTH) & (y >= 0) & (y <= HEIGHT)
