"""The table's shapes: where each piece lies, and what is in the way."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, Protocol, TypeVar

from shapely import Polygon, box
from shapely.geometry.base import BaseGeometry

from rules.board.geometry import SKIN, gap, rectangle
from rules.core.pieces import Extent, Point, Pose, Section
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.data.fire import FIRE
from rules.data.warship import WARSHIP

WIDTH, HEIGHT = WARSHIP.table
TABLE = box(0, 0, WIDTH, HEIGHT)
ROUNDING = 0.01  # more than a measured distance can fall short of the true one


class Placed(Protocol):
    """Anything that has a footprint, and may be on the map."""

    @property
    def id(self) -> int: ...
    @property
    def label(self) -> str: ...
    @property
    def pose(self) -> Pose | None: ...
    @property
    def extent(self) -> Extent: ...


P = TypeVar("P", bound=Placed)


class Obstacle(NamedTuple):
    kind: Literal["ship", "land", "terrain"]
    name: str
    shape: BaseGeometry


def pose_of(piece: Placed) -> Pose:
    """The pose of a piece that is known to be on the map."""
    assert piece.pose
    return piece.pose


def footprint(piece: Placed, pose: Pose | None = None) -> Polygon:
    return rectangle(pose or pose_of(piece), *piece.extent)


def solid(piece: Placed, pose: Pose | None = None) -> Polygon:
    """The footprint less its skin, for asking about overlaps."""
    length, width = piece.extent
    return rectangle(pose or pose_of(piece), length - 2 * SKIN, width - 2 * SKIN)


def distance(first: Placed, second: Placed) -> float:
    return gap(footprint(first), footprint(second))


def within(reach: float, piece: Placed, others: Iterable[P]) -> Iterator[P]:
    """Those on the map that are no further from it. Most are ruled out by their centres alone."""
    if not piece.pose:
        return
    x, y = piece.pose.centre
    span = reach + math.hypot(*piece.extent) / 2 + ROUNDING
    for other in others:
        if pose := other.pose:
            apart = math.hypot(pose.x - x, pose.y - y) - math.hypot(*other.extent) / 2
            if apart <= span and distance(piece, other) <= reach:
                yield other


def land(state: State) -> tuple[BaseGeometry, ...]:
    return _land(state.scenario.land) if state.scenario and state.mapped else ()


@lru_cache(maxsize=16)
def _land(outlines: tuple[tuple[Point, ...], ...]) -> tuple[BaseGeometry, ...]:
    return tuple(Polygon(outline).buffer(-SKIN, join_style="mitre") for outline in outlines)


def placed_terrain(state: State) -> list[Section]:
    return [section for section in state.sections.values() if section.pose]


def placed_fires(state: State) -> list[Section]:
    return [section for section in placed_terrain(state) if section.fire == "burning"]


def obstacles(state: State, mover: Placed | None = None) -> Iterator[Obstacle]:
    for ship in state.in_play():
        if ship.pose and not (mover and ship.id == mover.id):
            yield Obstacle("ship", ship.label, solid(ship))
    for shape in land(state):
        yield Obstacle("land", "land", shape)
    for section in placed_terrain(state):
        yield Obstacle("terrain", section.label, solid(section))


def within_reach(state: State, piece: Placed) -> list[Section]:
    """The placed terrain that a fire on this piece could reach."""
    others = (section for section in placed_terrain(state) if section.id != piece.id)
    return list(within(FIRE.reach, piece, others))


def fires_ahead(state: State, mover: Placed) -> list[Section]:
    """Burning terrain that a piece must keep away from. It may leave one that it is beside."""
    return [fire for fire in placed_fires(state) if distance(mover, fire) > FIRE.reach]


def check_mapped(state: State) -> None:
    if not state.mapped:
        raise Refusal("This game has no map.", remedy=Remedy.NEW_SEA_GAME)
