"""Generates a ship's possible moves in arrays. Each is a wheel, a straight run and a wheel.

A point is a complex number, x + yj, and a heading is a complex number of length 1, so multiplying
by a heading rotates a point.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from rules.board.courses import WIDEST_WHEEL, Course, Leg, course_of
from rules.board.geometry import step
from rules.board.shapes import HEIGHT, WIDTH, Placed, land_shapes, obstacles, pose_of
from rules.core.pieces import Extent, Facing, Pose, Ship
from rules.core.state import State
from rules.data.sea import BEARINGS, WARSHIP
from rules.sea.gunnery.range_and_arc import FACING_BEARINGS
from rules.sea.movement import allowance

Numbers = NDArray[np.float64]
Points = NDArray[np.complex128]
Flags = NDArray[np.bool_]
STARBOARD = -1j  # multiplying a heading by this turns it 90° to starboard
KEEL = np.linspace(-1, 1, 5)  # five points from stern to bow
WHEELS = np.array([0, *(way * w for w in (15, 30, 50, 70, 90, 120, 150, 180) for way in (1, -1))])
# Shares of the movement that is left after the first wheel.
STRIDES = np.array([0, 0.15, 0.3, 0.4, 0.5, 0.58, 0.66, 0.74, 0.82, 0.9, 1])


def heading_of(bearing: float) -> complex:
    """Convert a compass bearing in degrees to a complex heading."""
    return complex(*step((0, 0), bearing, 1))


def clockwise(start: Points | complex, end: Points | complex) -> Numbers:
    """Return the degrees clockwise from one direction to another, from -180 to 180."""
    return np.asarray(np.angle(start * np.conj(end), deg=True))


def is_within(degrees: Numbers | float, first: Points | complex, second: Points) -> Flags:
    """Return whether two headings are within this angle. It is quicker than finding the angle."""
    limit = np.cos(np.radians(np.minimum(degrees, 180)))
    return np.asarray((second * np.conj(first)).real >= limit - 1e-9)


class Poses(NamedTuple):
    """Many possible positions and headings of one piece."""

    centres: Points
    headings: Points
    extent: Extent

    @classmethod
    def of(cls, piece: Placed, poses: Sequence[Pose] = ()) -> "Poses":
        """Convert these poses of a piece to arrays. The default is its present pose."""
        poses = poses or [pose_of(piece)]
        centres = np.array([complex(pose.x, pose.y) for pose in poses])
        return cls(centres, np.array([heading_of(pose.heading) for pose in poses]), piece.extent)

    def at(self, forward: float, right: Numbers | float = 0) -> Points:
        """Return the point at this offset from each pose's centre."""
        return self.centres + self.headings * (forward + STARBOARD * right)

    @property
    def bows(self) -> Points:
        return self.at(self.extent.length / 2)

    @property
    def keels(self) -> Points:
        """A row of points for each pose. The hull is taken as all within half a beam of them."""
        spread = KEEL * max(0, self.extent.length - self.extent.width) / 2
        return self.centres[:, None] + self.headings[:, None] * spread

    @property
    def corners(self) -> Points:
        length, width = self.extent
        signs = ((1, -1), (1, 1), (-1, 1), (-1, -1))
        return np.stack([self.at(a * length / 2, b * width / 2) for a, b in signs], axis=1)

    def only(self, which: Flags | NDArray[np.intp]) -> "Poses":
        """Return the poses selected by a mask or by indexes."""
        return Poses(self.centres[which], self.headings[which], self.extent)

    def ahead(self, inches: Numbers) -> "Poses":
        return self._replace(centres=self.centres + self.headings * inches)

    def wheeled(self, degrees: Numbers) -> "Poses":
        """Return the poses after wheeling about a front corner. Positive is to starboard."""
        pivots = self.at(self.extent.length / 2, np.copysign(self.extent.width / 2, degrees))
        turns = np.exp(-1j * np.radians(degrees))
        return Poses(pivots + turns * (self.centres - pivots), self.headings * turns, self.extent)

    def gaps(self, other: Placed) -> Numbers:
        """Estimate the inches between the hull at each pose and another piece."""
        theirs = Poses.of(other).keels[0]
        apart = np.abs(self.keels[:, :, None] - theirs).min(axis=(1, 2))
        return np.asarray(apart - (self.extent.width + other.extent.width) / 2)


def _as_xy(points: Points) -> Numbers:
    return np.stack([points.real, points.imag], axis=-1)


def is_crossed(shape: BaseGeometry, starts: Points, ends: Points) -> Flags:
    """Return whether each line from a start to its end touches the shape."""
    lines = shapely.linestrings(_as_xy(np.stack([starts, ends], axis=1)))
    return np.asarray(shapely.intersects(shape, lines))


def prepared_union(shapes: Iterable[BaseGeometry]) -> BaseGeometry:
    """Join shapes into one, prepared for many quick intersection tests."""
    shape = shapely.union_all(list(shapes))
    shapely.prepare(shape)
    return shape


class Runs(NamedTuple):
    """Moves as far as the end of their straight run, before any last wheel."""

    wheels: Numbers
    inches: Numbers
    spare: Numbers  # inches left for a last wheel
    ends: Poses

    @property
    def spare_degrees(self) -> Numbers:
        return np.minimum(np.floor(np.degrees(self.spare / self.ends.extent.width)), WIDEST_WHEEL)


class CandidateMoves(NamedTuple):
    """Complete moves, and where each ends."""

    legs: Numbers  # a row for each move: first wheel, inches ahead, last wheel
    ends: Poses
    hurried: Flags  # true where a crippled ship has gone too far to fire

    def course(self, index: int) -> Course:
        first, ahead, last = map(float, self.legs[index])
        return course_of(Leg(wheel=first), Leg(ahead), Leg(wheel=last))


def wind_bonuses(state: State, ship: Ship, headings: Points) -> Numbers:
    """Return the inches that the wind adds to, or takes from, a move on each heading."""
    if not (ship.sails and state.wind):
        return np.zeros(headings.shape)
    off = np.abs(clockwise(heading_of(BEARINGS[state.wind]), headings)).round(2)
    return WARSHIP.wind_speed * ((off <= WARSHIP.wind_arc) * 1.0 - (off >= 180 - WARSHIP.wind_arc))


def clear_runs(state: State, ship: Ship, speed: float, blocking: BaseGeometry) -> Runs:
    """Return the runs whose bow stays in clear water. The first is to hold position."""
    wheels, strides = (grid.ravel() for grid in np.meshgrid(WHEELS * 1.0, STRIDES))
    turned = Poses.of(ship).wheeled(wheels)
    wind = wind_bonuses(state, ship, turned.headings) * (strides > 0)
    left = speed + wind - np.radians(np.abs(wheels)) * ship.extent.width
    inches = np.floor(left * strides * 10) / 10
    ends = turned.ahead(inches)
    clear = (left >= 0) & _on_table(ends.bows) & ~is_crossed(blocking, turned.bows, ends.bows)
    clear[0] = True
    return Runs(wheels[clear], inches[clear], (left - inches)[clear], ends.only(clear))


def candidate_moves(
    state: State, ship: Ship, facings: Collection[Facing], targets: Sequence[Placed]
) -> CandidateMoves:
    """Return each clear run as it ends, and also with each facing wheeled toward each target."""
    blocking = prepared_union(obstacle.shape for obstacle in obstacles(state, ship))
    runs = clear_runs(state, ship, allowance(ship), blocking)
    most = runs.spare_degrees
    centres = [complex(*pose_of(target).centre) for target in targets]
    aimed = (wheels_onto(runs.ends, facing, at) for facing in facings for at in centres)
    last_wheels = [0 * most, *(np.clip(wheels, -most, most) for wheels in aimed)]
    legs = np.unique(
        np.vstack([np.c_[runs.wheels, runs.inches, last] for last in last_wheels]), axis=0
    )
    first, inches, last = legs.T
    straight = Poses.of(ship).wheeled(first).ahead(inches)
    ends = straight.wheeled(last)
    cost = inches + np.radians(np.abs(first) + np.abs(last)) * ship.extent.width
    wind = wind_bonuses(state, ship, straight.headings) * (inches > 0)
    hurried = ship.crippled & (cost > allowance(ship, firing=True) + wind)
    hulls = shapely.polygons(_as_xy(ends.corners))
    clear = (_on_table(ends.corners).all(axis=1) & ~shapely.intersects(blocking, hulls)) | (
        cost == 0
    )
    return CandidateMoves(legs[clear], ends.only(clear), hurried[clear])


def wheels_onto(poses: Poses, facing: Facing, at: complex) -> Numbers:
    """Return the wheel from each pose, in whole degrees, that points this facing at a point."""
    wheels = np.zeros(len(poses.centres))
    for _ in range(3):  # wheeling moves the ship too, which changes the bearing
        ends = poses.wheeled(wheels)
        wheels += clockwise(outward(ends, facing), at - ends.centres)
    return wheels.round()


def outward(poses: Poses, facing: Facing) -> Points:
    """Return the direction in which this facing fires from each pose."""
    return poses.headings * heading_of(FACING_BEARINGS[facing]) / heading_of(0)


def gun_positions(poses: Poses, facing: Facing) -> Points:
    """Return the middle of this facing's row of guns at each pose."""
    across = poses.extent.width if facing in ("port", "starboard") else poses.extent.length
    return poses.centres + outward(poses, facing) * across / 2


def has_sea_room(state: State, poses: Poses) -> Flags:
    """Return whether each pose has room to wheel: open water just ahead, and on the table."""
    length, width = poses.extent
    ahead = poses.at(length / 2 + width)
    return _on_table(ahead) & ~shapely.intersects_xy(
        shores(land_shapes(state)), ahead.real, ahead.imag
    )


@lru_cache(maxsize=16)
def shores(islands: tuple[BaseGeometry, ...]) -> BaseGeometry:
    """Return all the land as one shape."""
    return prepared_union(islands)


def _on_table(points: Points) -> Flags:
    x, y = points.real, points.imag
    return (x >= 0) & (x <= WIDTH) & (y >= 0) & (y <= HEIGHT)
