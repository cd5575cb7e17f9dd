"""The shapes of the table, its land and its pieces, and the distances between them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Literal, NamedTuple, Protocol, TypeVar

import shapely
from shapely import Polygon, box
from shapely.geometry.base import BaseGeometry

from rules.board.geometry import TOUCH_TOLERANCE, ahead_and_right, gap, rectangle, round_measurement
from rules.core.permissions import Actor
from rules.core.pieces import Extent, Point, Pose, Section, Side
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.data.fire import FIRE
from rules.data.sea import WARSHIP

WIDTH, HEIGHT = WARSHIP.table
TABLE = box(0, 0, WIDTH, HEIGHT)
ROUNDING = 0.01  # a rounded distance is never this much shorter than the true one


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
    """A shape that can stop a ship or block a line of sight."""

    kind: Literal["ship", "land", "terrain"]
    name: str
    shape: BaseGeometry


def pose_of(piece: Placed) -> Pose:
    """Return the pose of a piece that is known to be on the map."""
    assert piece.pose
    return piece.pose


def footprint(piece: Placed, pose: Pose | None = None) -> Polygon:
    """Return the rectangle that a piece covers, where it is or at another pose."""
    return rectangle(pose or pose_of(piece), *piece.extent)


def inner_footprint(piece: Placed, pose: Pose | None = None) -> Polygon:
    """Return the footprint shrunk very slightly, so that pieces which touch do not overlap."""
    length, width = piece.extent
    return rectangle(
        pose or pose_of(piece), length - 2 * TOUCH_TOLERANCE, width - 2 * TOUCH_TOLERANCE
    )


def distance(first: Placed, second: Placed) -> float:
    """Return the inches between the nearest points of two pieces."""
    return gap(footprint(first), footprint(second))


def distance_from_point(point: Point, piece: Placed) -> float:
    """Return the inches from a point to the nearest part of a piece."""
    (ahead, right), (length, width) = ahead_and_right(pose_of(piece), point), piece.extent
    beyond = max(0, abs(ahead) - length / 2), max(0, abs(right) - width / 2)
    return round_measurement(math.hypot(*beyond))


def sorted_by_distance(piece: Placed, others: Sequence[P]) -> list[P]:
    """Sort pieces by their distance from this one.

    It makes one call to shapely, since thousands of short ones keep the event loop from the GIL.
    """
    gaps = shapely.distance(footprint(piece), [footprint(other) for other in others])
    pairs = zip(map(round_measurement, gaps), others, strict=True)
    return [other for _, other in sorted(pairs, key=itemgetter(0))]


def pieces_within(reach: float, piece: Placed, others: Iterable[P]) -> Iterator[P]:
    """Yield those of the `others` that are on the map and within `reach` inches of the piece."""
    if not piece.pose:
        return
    x, y = piece.pose.centre
    furthest = reach + math.hypot(*piece.extent) / 2 + ROUNDING
    for other in others:
        if pose := other.pose:
            # Comparing centres rules out most pieces far more cheaply than measuring shapes.
            nearest_possible = math.hypot(pose.x - x, pose.y - y) - math.hypot(*other.extent) / 2
            if nearest_possible <= furthest and distance(piece, other) <= reach:
                yield other


def land_shapes(state: State) -> tuple[BaseGeometry, ...]:
    """Return the shapes of the scenario's coasts and islands, if the game has a map."""
    return _land_shapes(state.scenario.land) if state.scenario and state.mapped else ()


@lru_cache(maxsize=16)
def _land_shapes(outlines: tuple[tuple[Point, ...], ...]) -> tuple[BaseGeometry, ...]:
    return tuple(
        Polygon(outline).buffer(-TOUCH_TOLERANCE, join_style="mitre") for outline in outlines
    )


def placed_terrain(state: State) -> list[Section]:
    """Return the sections of terrain that have a position on the map."""
    return [section for section in state.sections.values() if section.pose]


def placed_fires(state: State) -> list[Section]:
    """Return the burning sections that have a position on the map."""
    return [section for section in placed_terrain(state) if section.fire == "burning"]


def obstacles(state: State, mover: Placed | None = None) -> Iterator[Obstacle]:
    """Yield every ship, battery, piece of land and section on the map, except the `mover`."""
    for ship in state.in_play():
        if ship.pose and not (mover and ship.id == mover.id):
            yield Obstacle("ship", ship.label, inner_footprint(ship))
    for shape in land_shapes(state):
        yield Obstacle("land", "land", shape)
    for section in placed_terrain(state):
        yield Obstacle("terrain", section.label, inner_footprint(section))


def terrain_in_fire_reach(state: State, piece: Placed) -> list[Section]:
    """Return the terrain on the map that a fire on this piece could reach."""
    others = (section for section in placed_terrain(state) if section.id != piece.id)
    return list(pieces_within(FIRE.reach, piece, others))


def fires_to_avoid(state: State, mover: Placed) -> list[Section]:
    """Return the fires that a moving piece must avoid. It may leave one that it is beside."""
    return [fire for fire in placed_fires(state) if distance(mover, fire) > FIRE.reach]


def check_mapped(state: State) -> None:
    """Refuse unless the game is played on the bot's map."""
    if not state.mapped:
        raise Refusal("This game has no map.", remedy=Remedy.NEW_SEA_GAME)


def check_sees_deployment(actor: Actor, side: Side) -> None:
    """Refuse to let a referee deploy a side whose other pieces they cannot see."""
    if actor.state.hides_places(side) and not actor.state.seat_of(actor.player):
        raise Refusal(f"{side}'s deployment is hidden, so only its players can change it.")
