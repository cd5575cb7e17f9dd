"""Works out line of sight, range and cover on the map."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from rules.board.geometry import (
    ON_LINE_TOLERANCE,
    TOUCH_TOLERANCE,
    bearing_to,
    corners,
    offset,
    round_measurement,
    step,
    turn_between,
)
from rules.board.shapes import (
    Obstacle,
    distance,
    footprint,
    inner_footprint,
    pieces_within,
    placed_terrain,
    pose_of,
)
from rules.board.unit_positions import Block, placed_units, standing_at
from rules.core.characters import host_of
from rules.core.pieces import Extent, Point, Pose, Section
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.state_cache import cached_per_state
from rules.core.units import Unit
from rules.core.words import inches, join_words
from rules.data.core import Cover, Machine, Missile
from rules.data.land import FIELD

HORIZON = 1000  # inches; a line this long always runs off the table
COVERS: tuple[Cover | None, ...] = (None, "soft", "hard")  # weakest first


def visible_part(
    origin: Point, shape: BaseGeometry, screens: Iterable[Obstacle]
) -> tuple[BaseGeometry, str | None]:
    """Return the part of a shape that is visible from `origin`, and the last thing to hide any."""
    cone = shapely.union(shape, shapely.Point(origin)).convex_hull
    blocker = None
    for obstacle in screens:
        if not shape.is_empty and cone.intersects(obstacle.shape):
            shape, blocker = shape.difference(_shadow(origin, obstacle)), obstacle.name
    return shape, blocker


def _shadow(origin: Point, obstacle: Obstacle) -> BaseGeometry:
    """Return the area that an obstacle hides from `origin`."""

    def far(point: Point) -> Point:
        return step(origin, bearing_to(origin, point), HORIZON)

    outline = [(x, y) for x, y in shapely.get_coordinates(obstacle.shape).tolist()]
    edges = [
        (a, b, far(a), far(b), far(((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)))
        for a, b in itertools.pairwise(outline)
    ]
    # A footprint is convex, so its shadow is too. Land may not be, so each edge casts its own.
    pieces = edges if obstacle.kind == "land" else [list(itertools.chain(*edges))]
    hulls = shapely.convex_hull(shapely.multipoints(pieces))
    return shapely.union_all(hulls).buffer(ON_LINE_TOLERANCE, join_style="bevel")


def nearest_point(start: BaseGeometry, on: BaseGeometry) -> Point:
    """Return the point of the shape `on` that is nearest to `start`."""
    x, y = shapely.shortest_line(start, on).coords[1]
    return x, y


class Sighting(NamedTuple):
    """The range to a target that can be seen, and the cover that it has."""

    range: float
    cover: Cover | None


def sees_all_round(state: State, unit: Unit) -> bool:
    """Return whether a unit sees in every direction. A character sees as his unit does."""
    return host_of(state, unit).faces_all_ways


def shoots_all_round(state: State, unit: Unit) -> bool:
    """Return whether a unit may shoot in every direction, even if it charges only to its front."""
    return sees_all_round(state, unit) or unit.has_effect("shoots all round")


def sight_for_shot(
    state: State, unit: Unit, target: Unit | Section, weapon: Missile | Machine
) -> Sighting | Refusal:
    """Return the range and cover of a shot's target, or a refusal if it cannot be aimed at.

    A stone thrower may aim at a hidden target if it would see some enemy when facing that way.
    """
    seen = sight_target(state, unit, target, all_round=shoots_all_round(state, unit))
    if isinstance(seen, Sighting) or not (isinstance(weapon, Machine) and weapon.shoots_unseen):
        return seen
    centre = pose_of(unit).centre
    facing = standing_at(unit, Pose(*centre, bearing_to(centre, pose_of(target).centre)))
    arc = front_arc(facing)
    if any(
        isinstance(sight_target(state, unit, enemy), Sighting)
        for enemy in placed_units(state)
        if enemy.side != unit.side and enemy.id != target.id and arc.intersects(footprint(enemy))
    ):
        return Sighting(distance(unit, target), None)
    return Refusal(f"{seen} To lob a shot there, it must see some enemy in that direction.")


@cached_per_state
def sight_target(
    state: State,
    unit: Unit,
    target: Unit | Section,
    over_units: bool = True,
    all_round: bool = False,
) -> Sighting | Refusal:
    """Return the range and cover of a target, or a refusal if the unit cannot see it.

    Both must be on the map. With `over_units`, other units block nothing if either is on high
    ground or flying high. `all_round` frees the unit from its front arc.
    """
    all_round = all_round or sees_all_round(state, unit)
    target_shape = footprint(target)
    in_arc = target_shape if all_round else target_shape.intersection(front_arc(unit))
    if in_arc.is_empty:
        degrees = _degrees_outside_arc(unit, target)
        return Refusal(f"{target.label} is {degrees}° outside the front arc of {unit.name}.")
    apart = distance(unit, target)
    eyes = _eyes(unit, all_round)
    lines = _sight_lines(eyes, in_arc)
    fan = shapely.multilinestrings(lines).convex_hull
    shapely.prepare(fan)
    terrain = [section for section in placed_terrain(state) if section.id != target.id]
    ground = [section for section in terrain if fan.intersects(inner_footprint(section))]
    screens = Screens(
        [
            *_blocking_terrain(unit, target_shape, ground),
            *_blocking_hedges_and_walls(state, unit, target, ground),
        ],
        _blocking_units(state, unit, target, over_units),
        [section for section in ground if section.kind in FIELD.ground.thickets],
    )
    blocked = screens.blocked_lines(lines)
    if not (clear_lines := _unblocked(lines, blocked)):
        names = [name for name, blocks in blocked.items() if any(blocks)]
        return Refusal(f"{unit.name} cannot see {target.label} past {join_words(names, most=3)}.")
    if isinstance(target, Section) or not (shelter := _shelter(state, unit, target, ground)):
        return Sighting(apart, None)
    to_models = _lines_to_models(eyes, target, in_arc)
    clear_to_models = _unblocked(to_models, screens.blocked_lines(to_models))
    return Sighting(apart, _least_cover(shelter, clear_to_models or clear_lines))


class Screens(NamedTuple):
    """The pieces that may hide a target: those that block any line, and those with foliage."""

    solid: list[Section]
    units: list[Unit]
    thickets: list[Section]

    def blocked_lines(self, lines: list[LineString]) -> dict[str, list[bool]]:
        """Return which of the lines each thing blocks, by that thing's name."""
        shapes = [(first.piece, shape) for first, shape in _whole_pieces(self.solid)]
        shapes += [(unit.name, inner_footprint(unit)) for unit in self.units]
        blocked: dict[str, list[bool]] = {}
        for name, shape in shapes:  # a unit may have the same name as a piece of terrain
            earlier = blocked.get(name, False)
            blocked[name] = (shapely.intersects(lines, shape) | earlier).tolist()
        if self.thickets:
            foliage = shapely.union_all([footprint(thicket) for thicket in self.thickets])
            depths = shapely.length(shapely.intersection(lines, foliage))
            what = f"more than {inches(FIELD.thicket_sight)} of {self.thickets[0].piece}"
            blocked[what] = (depths.round(2) > FIELD.thicket_sight).tolist()
        return blocked


def _unblocked(lines: list[LineString], blocked: dict[str, list[bool]]) -> list[LineString]:
    """Return the lines that nothing blocks, given which of them each thing does."""
    return [line for line, *blocks in zip(lines, *blocked.values(), strict=True) if not any(blocks)]


def _whole_pieces(sections: list[Section]) -> Iterator[tuple[Section, BaseGeometry]]:
    """Yield each piece's first section and its shape, with no gaps left between its sections."""
    by_piece: dict[str, list[Section]] = {}
    for section in sections:
        by_piece.setdefault(section.piece, []).append(section)
    for parts in by_piece.values():
        yield parts[0], _joined(tuple(footprint(part) for part in parts))


@lru_cache(maxsize=256)
def _joined(parts: tuple[Polygon, ...]) -> BaseGeometry:
    """Return adjoining shapes as one, shrunk slightly so that what touches it is not inside it."""
    grown = shapely.buffer(parts, TOUCH_TOLERANCE, join_style="mitre")
    return shapely.union_all(grown).buffer(-2 * TOUCH_TOLERANCE, join_style="mitre")


def front_arc(unit: Unit) -> Polygon:
    """Return the area in the unit's front arc, which opens out from its front corners."""
    return _front_arc(pose_of(unit), unit.extent)


@lru_cache(maxsize=256)
def _front_arc(pose: Pose, extent: Extent) -> Polygon:
    half = FIELD.front_arc / 2
    left, right, *_ = corners(pose, *extent)
    far = (step(right, pose.heading + half, HORIZON), step(left, pose.heading - half, HORIZON))
    return Polygon([left, right, *far]).buffer(ON_LINE_TOLERANCE, join_style="bevel")


def _degrees_outside_arc(unit: Unit, target: Unit | Section) -> int:
    pose = pose_of(unit)
    left, right, *_ = corners(pose, *unit.extent)
    angles = (
        abs(turn_between(pose.heading, bearing_to(eye, corner)))
        for eye in (left, right)
        for corner in corners(pose_of(target), *target.extent)
    )
    return max(1, math.ceil(round_measurement(min(angles) - FIELD.front_arc / 2)))


def _eyes(unit: Unit, all_round: bool) -> list[Point]:
    """Return the points that a unit looks from: along its front, or on every side."""
    pose = pose_of(unit)
    outline = corners(pose, *unit.extent)
    front = offset(pose, unit.extent.length / 2)
    return [pose.centre, *outline] if all_round else [front, *outline[:2]]


def _lines_to_models(eyes: list[Point], target: Unit, in_arc: BaseGeometry) -> list[LineString]:
    """Return a line from each eye to the middle of each of the target's models in the arc."""
    centres = [pose.centre for *_, pose in Block(target, pose_of(target)).bases()]
    inside = itertools.compress(centres, shapely.intersects(in_arc, shapely.points(centres)))
    return _lines([(eye, centre) for centre in inside for eye in eyes])


def _sight_lines(eyes: list[Point], shape: BaseGeometry) -> list[LineString]:
    """Return sample lines from the eyes to the shape, which can be seen if any line is clear."""
    rim = shapely.get_coordinates(shape).tolist()
    midpoints = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in pairwise(rim)]
    aim_points = [shape.centroid.coords[0], *rim[1:], *midpoints]
    shortest = shapely.shortest_line(shapely.points(eyes), shape)
    return [*_lines(list(itertools.product(eyes, aim_points))), *shortest]


def _lines(ends: Sequence[Sequence[Sequence[float]]]) -> list[LineString]:
    """Return a line for each pair of points. Making them all in one call is much quicker."""
    return list(np.asarray(shapely.linestrings(np.reshape(ends, (-1, 2, 2)))))


def _blocking_terrain(unit: Unit, target: Polygon, ground: list[Section]) -> Iterator[Section]:
    """Yield the terrain that blocks sight. A hill does not if the unit or its target is on it."""
    for section in ground:
        is_stood_on = section.kind in FIELD.ground.high and any(
            inner_footprint(section).intersects(shape) for shape in (footprint(unit), target)
        )
        if section.kind in FIELD.ground.screens and not is_stood_on:
            yield section


def _is_large_target(state: State, unit: Unit) -> bool:
    """Return whether a unit is a large target, or is a character who is with one."""
    return unit.is_large_target or host_of(state, unit).is_large_target


def _is_right_behind(state: State, unit: Unit, section: Section) -> bool:
    """Return whether a unit stands at any section of the same piece of terrain as this one."""
    whole = (other for other in placed_terrain(state) if other.piece == section.piece)
    return any(pieces_within(FIELD.right_behind, unit, whole))


def _blocking_hedges_and_walls(
    state: State, unit: Unit, target: Unit | Section, ground: list[Section]
) -> list[Section]:
    """Return the hedges and walls that block sight, being too far from both units to look over.

    They hide nothing from high ground or a large target, and never hide those, or terrain.
    """
    if isinstance(target, Section):
        return []
    ends = (unit, target)
    if any(end.position != "ground" or _is_large_target(state, end) for end in ends):
        return []
    return [
        section
        for section in ground
        if section.kind in FIELD.ground.low_screens
        and not any(_is_right_behind(state, end, section) for end in ends)
    ]


def _blocking_units(
    state: State, unit: Unit, target: Unit | Section, over_units: bool
) -> list[Unit]:
    """Return the other units that stand between a unit and its target, and may block sight."""
    ends = [end for end in (unit, target) if isinstance(end, Unit)]
    if over_units and any(end.position != "ground" for end in ends):
        return []
    over_smaller = any(_is_large_target(state, end) for end in ends)
    end_ids = {host_of(state, end).id for end in ends}
    between = shapely.union(footprint(unit), footprint(target)).convex_hull
    return [
        other
        for other in placed_units(state)
        if other.id not in end_ids
        and other.position != "flying-high"
        and between.intersects(inner_footprint(other))
        and not other.has_effect("blocks no sight")
        and not unit.charges_through(other)
        and (other.is_large_target or not over_smaller)
    ]


def _shelter(state: State, unit: Unit, target: Unit, ground: list[Section]) -> list[Section]:
    """Return the terrain that may cover a target. That which only the shooter is at does not."""
    return [
        section
        for section in ground
        if section.kind in FIELD.ground.cover
        and (_is_right_behind(state, target, section) or not _is_right_behind(state, unit, section))
    ]


def _least_cover(shelter: list[Section], lines: list[LineString]) -> Cover | None:
    """Return the cover that this terrain gives along whichever of these lines has the least."""
    grades = [
        shapely.intersects(lines, shape) * COVERS.index(FIELD.ground.cover[first.kind])
        for first, shape in _whole_pieces(shelter)
    ]
    least: int = min(max(along_line) for along_line in zip(*grades, strict=True))
    return COVERS[least]
