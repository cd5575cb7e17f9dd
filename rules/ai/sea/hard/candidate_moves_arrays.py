"""Many poses at once. A point is a complex number, and a heading is one of length 1."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from rules.board.geometry import step
from rules.board.shapes import Placed, pose_of
from rules.core.pieces import Extent, Pose

Numbers = NDArray[np.float64]
Points = NDArray[np.complex128]
Flags = NDArray[np.bool_]

STARBOARD = -1j  # multiplies a heading
KEEL = np.linspace(-1, 1, 5)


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
