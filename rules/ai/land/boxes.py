"""Rough geometry for many rectangles at once, so that hundreds of places can be compared quickly.

A point is a complex number, x + yj, and a direction is one of length 1. Arrays broadcast, so a
`column` of places against a row of enemies gives a result for every pair.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.board.shapes import HEIGHT, WIDTH, Placed, pose_of
from rules.core.pieces import Extent, Pose

Points = NDArray[np.complex128]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indexes = NDArray[np.intp]

TINY = 1e-9
TOUCHING = 0.01  # inches by which two boxes may seem to overlap when they only touch


class Boxes(NamedTuple):
    """Rectangles on the map."""

    centre: Points
    facing: Points
    half_length: Floats
    half_width: Floats

    @classmethod
    def of(cls, pieces: Iterable[Placed]) -> "Boxes":
        """Return the footprints of pieces that are on the map."""
        return cls.at((pose_of(piece), piece.extent) for piece in pieces)

    @classmethod
    def at(cls, places: Iterable[tuple[Pose, Extent]]) -> "Boxes":
        rows = [(pose.x, pose.y, pose.heading, *extent) for pose, extent in places]
        x, y, heading, length, width = np.array(rows, dtype=float).reshape(-1, 5).T
        return cls(x + 1j * y, 1j * np.exp(-1j * np.radians(heading)), length / 2, width / 2)

    def _indexed(self, index: object) -> "Boxes":
        return Boxes(*(part[index] for part in self))  # type: ignore[call-overload]

    @property
    def column(self) -> "Boxes":
        """Return these boxes with one more axis, to pair each with each of some others."""
        return self._indexed((..., None))

    def only(self, chosen: Flags | Indexes) -> "Boxes":
        return self._indexed(chosen)

    def shrunk(self, inches: float) -> "Boxes":
        """Return these boxes with each edge moved in, but by no more than half of the way."""
        halves = self.half_length, self.half_width
        length, width = (np.maximum(half - inches, half / 2) for half in halves)
        return Boxes(self.centre, self.facing, length, width)

    @property
    def front(self) -> Points:
        """Return the middle of each front edge."""
        return self.centre + self.facing * self.half_length

    @property
    def corners(self) -> list[Points]:
        """Return the two front corners, and then the two at the rear."""
        ahead, aside = self.facing * self.half_length, self.facing * self.half_width * 1j
        return [self.centre + one * ahead + other * aside for one in (1, -1) for other in (1, -1)]

    def local(self, points: Points) -> Points:
        """Return points as each box sees them: inches ahead of its centre, and to its left."""
        return (points - self.centre) * self.facing.conj()

    def beyond(self, points: Points) -> tuple[Floats, Floats]:
        """Return how far points lie beyond the ends and the sides. Inside, both are negative."""
        local = self.local(points)
        return abs(local.real) - self.half_length, abs(local.imag) - self.half_width

    def distance_to(self, points: Points) -> Floats:
        ends, sides = self.beyond(points)
        return np.hypot(np.maximum(ends, 0), np.maximum(sides, 0))

    def depth_along(self, start: Points, end: Points) -> Floats:
        """Return the inches of each line that lie inside each box."""
        origin, way = self.local(start), (end - start) * self.facing.conj() + TINY * (1 + 1j)
        enters, leaves = np.zeros(way.shape), np.ones(way.shape)
        for at, step, half in (
            (origin.real, way.real, self.half_length),
            (origin.imag, way.imag, self.half_width),
        ):
            middle, spread = -at / step, half / abs(step)
            enters, leaves = (
                np.maximum(enters, middle - spread),
                np.minimum(leaves, middle + spread),
            )
        return np.maximum(leaves - enters, 0) * abs(end - start)

    @property
    def are_on_table(self) -> Flags:
        corners = np.array(self.corners)
        within = (abs(corners.real - WIDTH / 2) <= WIDTH / 2) & (
            abs(corners.imag - HEIGHT / 2) <= HEIGHT / 2
        )
        return np.asarray(within.all(axis=0))


def gaps(first: Boxes, second: Boxes) -> Floats:
    """Return the inches between boxes that do not overlap."""
    pairs = ((first, second), (second, first))
    each = [one.distance_to(corner) for one, other in pairs for corner in other.corners]
    return np.asarray(np.min(each, axis=0))


def clearances(first: Boxes, second: Boxes) -> Floats:
    """Return the widest gap between boxes along any edge's direction. An overlap is negative."""
    turn = first.facing * second.facing.conj()
    along, across = abs(turn.real), abs(turn.imag)
    each = []
    for one, other in ((first, second), (second, first)):
        ends, sides = one.beyond(other.centre)
        each.append(ends - other.half_length * along - other.half_width * across)
        each.append(sides - other.half_length * across - other.half_width * along)
    return np.asarray(np.max(each, axis=0) + TOUCHING)


class Bearing(NamedTuple):
    """How targets lie from the fronts of some units."""

    in_arc: Flags
    wheel: Floats  # the radians that bring part of the target straight ahead


def bearings(units: Boxes, targets: Boxes) -> Bearing:
    corners = np.array([units.local(corner) for corner in targets.corners])
    ahead, aside = corners.real - units.half_length, abs(corners.imag) - units.half_width
    straddles = (corners.imag.min(axis=0) < 0) & (corners.imag.max(axis=0) > 0)
    angle = np.arctan2(np.where(straddles, 0, np.maximum(aside, 0)), ahead).min(axis=0)
    return Bearing(angle <= np.pi / 4, angle)


def faces_met(chargers: Boxes, targets: Boxes) -> Indexes:
    """Return the face of each target in whose zone a charger stands: 0 front, 1 flank, 2 rear."""
    ends, sides = targets.beyond(chargers.front)
    return np.where(sides > ends, 1, np.where(targets.local(chargers.front).real > 0, 0, 2))
