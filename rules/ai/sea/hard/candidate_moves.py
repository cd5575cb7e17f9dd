"""A ship's possible moves, hundreds at a time: wheel, go ahead, and wheel again."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from rules.board.courses import WIDEST_WHEEL, Course, Leg, course_of
from rules.board.geometry import step
from rules.board.shapes import HEIGHT, WIDTH, Placed, land, obstacles, pose_of
from rules.core.pieces import Extent, Facing, Pose, Ship
from rules.core.state import State
from rules.data.warship import BEARINGS, WARSHIP
from rules.sea.gunnery.range_and_arc import OUTWARD
from rules.sea.movement import allowance

Numbers = NDArray[np.float64]
Points = NDArray[np.complex128]
Flags = NDArray[np.bool_]
STARBOARD = -1j  # multiplies a heading
KEEL = np.linspace(-1, 1, 5)
WHEELS = np.array([0, *(way * w for w in (15, 30, 50, 70, 90, 120, 150, 180) for way in (1, -1))])
STRIDES = np.array([0, 0.15, 0.3, 0.4, 0.5, 0.58, 0.66, 0.74, 0.82, 0.9, 1])


def heading_of(bearing: float) -> complex:
    return complex(*step((0, 0), bearing, 1))


def clockwise(start: Points | complex, end: Points | complex) -> Numbers:
    """The degrees from one direction to another, the shorter way round."""
    return np.asarray(np.angle(start * np.conj(end), deg=True))


def is_within(degrees: Numbers | float, first: Points | complex, second: Points) -> Flags:
    """Whether two directions, each of length 1, are this close. It is quicker than an angle."""
    limit = np.cos(np.radians(np.minimum(degrees, 180)))
    return np.asarray((second * np.conj(first)).real >= limit - 1e-9)


class Poses(NamedTuple):
    centres: Points
    headings: Points
    extent: Extent

    @classmethod
    def of(cls, piece: Placed, poses: Sequence[Pose] = ()) -> "Poses":
        poses = poses or [pose_of(piece)]
        centres = np.array([complex(pose.x, pose.y) for pose in poses])
        return cls(centres, np.array([heading_of(pose.heading) for pose in poses]), piece.extent)

    def at(self, forward: float, right: Numbers | float = 0) -> Points:
        return self.centres + self.headings * (forward + STARBOARD * right)

    @property
    def bows(self) -> Points:
        return self.at(self.extent.length / 2)

    @property
    def keels(self) -> Points:
        """A row of points for each pose. A hull is taken for all within half its beam of them."""
        spread = KEEL * max(0, self.extent.length - self.extent.width) / 2
        return self.centres[:, None] + self.headings[:, None] * spread

    @property
    def corners(self) -> Points:
        length, width = self.extent
        signs = ((1, -1), (1, 1), (-1, 1), (-1, -1))
        return np.stack([self.at(a * length / 2, b * width / 2) for a, b in signs], axis=1)

    def only(self, which: Flags | NDArray[np.intp]) -> "Poses":
        return Poses(self.centres[which], self.headings[which], self.extent)

    def ahead(self, inches: Numbers) -> "Poses":
        return self._replace(centres=self.centres + self.headings * inches)

    def wheeled(self, degrees: Numbers) -> "Poses":
        pivots = self.at(self.extent.length / 2, np.copysign(self.extent.width / 2, degrees))
        turns = np.exp(-1j * np.radians(degrees))
        return Poses(pivots + turns * (self.centres - pivots), self.headings * turns, self.extent)

    def gaps(self, other: Placed) -> Numbers:
        theirs = Poses.of(other).keels[0]
        apart = np.abs(self.keels[:, :, None] - theirs).min(axis=(1, 2))
        return np.asarray(apart - (self.extent.width + other.extent.width) / 2)


def as_pairs(points: Points) -> Numbers:
    return np.stack([points.real, points.imag], axis=-1)


def is_crossed(shape: BaseGeometry, starts: Points, ends: Points) -> Flags:
    lines = shapely.linestrings(as_pairs(np.stack([starts, ends], axis=1)))
    return np.asarray(shapely.intersects(shape, lines))


def merged(shapes: Iterable[BaseGeometry]) -> BaseGeometry:
    """One shape that is quick to ask many questions of."""
    shape = shapely.union_all(list(shapes))
    shapely.prepare(shape)
    return shape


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
