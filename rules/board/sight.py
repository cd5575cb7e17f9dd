"""Works out line of sight, range and cover on the map."""

import itertools
import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from rules.board.geometry import (
    ON_LINE_TOLERANCE,
    bearing_to,
    corners,
    offset,
    round_measurement,
    step,
    turn_between,
)
from rules.board.shapes import (
    Obstacle,
    Placed,
    distance,
    footprint,
    inner_footprint,
    placed_terrain,
    pose_of,
)
from rules.board.unit_positions import placed_units
from rules.core.characters import host_of
from rules.core.pieces import Point, Section
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches, join_words
from rules.data.core import Cover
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


def sight_target(
    state: State, unit: Unit, target: Unit | Section, over_units: bool = True, lobbed: bool = False
) -> Sighting | Refusal:
    """Return the range and cover of a target, or a refusal if the unit cannot see it.

    Both must be on the map. With `over_units`, other units block nothing if either is on high
    ground or flying high. A `lobbed` shot needs only to have the target in its arc.
    """
    target_shape = footprint(target)
    in_arc = target_shape if unit.faces_all_ways else target_shape.intersection(front_arc(unit))
    if in_arc.is_empty:
        degrees = _degrees_outside_arc(unit, target)
        return Refusal(f"{target.label} is {degrees}° outside the front arc of {unit.name}.")
    apart = distance(unit, target)
    if lobbed:
        return Sighting(apart, None)
    lines = _sight_lines(unit, in_arc)
    fan = shapely.multilinestrings(lines).convex_hull
    terrain = [section for section in placed_terrain(state) if section.id != target.id]
    ground = [section for section in terrain if fan.intersects(inner_footprint(section))]
    screens: list[Placed] = [
        *_blocking_terrain(unit, target_shape, ground),
        *_blocking_units(state, unit, target, over_units),
    ]
    # For the name of each thing in the way, this says which of the lines it blocks.
    blocked = {
        screen.label: shapely.intersects(lines, inner_footprint(screen)) for screen in screens
    }
    if thickets := [section for section in ground if section.kind in FIELD.ground.thickets]:
        foliage = shapely.union_all([footprint(thicket) for thicket in thickets])
        depths = shapely.length(shapely.intersection(lines, foliage))
        what = f"more than {inches(FIELD.thicket_sight)} of {thickets[0].piece}"
        blocked[what] = depths.round(2) > FIELD.thicket_sight
    clear_lines = [
        line
        for index, line in enumerate(lines)
        if not any(blocks[index] for blocks in blocked.values())
    ]
    if not clear_lines:
        names = [name for name, blocks in blocked.items() if blocks.any()]
        return Refusal(f"{unit.name} cannot see {target.label} past {join_words(names, most=3)}.")
    direct_is_clear = clear_lines[0] is lines[0]
    return Sighting(
        apart,
        _least_cover(unit, target, ground, clear_lines[:1] if direct_is_clear else clear_lines),
    )


def front_arc(unit: Unit) -> Polygon:
    """Return the area in the unit's front arc, which opens out from its front corners."""
    pose, half = pose_of(unit), FIELD.front_arc / 2
    left, right, *_ = corners(pose, *unit.extent)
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


def _sight_lines(unit: Unit, shape: BaseGeometry) -> list[LineString]:
    """Return sample lines from the unit to the shape. It can see the shape if any is clear.

    The first is the direct line, from the middle of the unit's front to the middle of the shape.
    """
    pose = pose_of(unit)
    outline = corners(pose, *unit.extent)
    front = offset(pose, unit.extent.length / 2)
    eyes = [pose.centre, *outline] if unit.faces_all_ways else [front, *outline[:2]]
    rim = shapely.get_coordinates(shape).tolist()
    midpoints = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in pairwise(rim)]
    aim_points = [(shape.centroid.x, shape.centroid.y), *rim[1:], *midpoints]
    return [
        LineString([eye, aim_point])
        for eye in eyes
        for aim_point in (*aim_points, nearest_point(shapely.Point(eye), shape))
    ]


def _blocking_terrain(unit: Unit, target: Polygon, ground: list[Section]) -> Iterator[Section]:
    """Yield the terrain that blocks sight. A hill does not if the unit or its target is on it."""
    for section in ground:
        stood_on = any(
            inner_footprint(section).intersects(shape) for shape in (footprint(unit), target)
        )
        is_hill = section.kind in FIELD.ground.high
        if section.kind in FIELD.ground.screens and not (is_hill and stood_on):
            yield section


def _blocking_units(
    state: State, unit: Unit, target: Unit | Section, over_units: bool
) -> list[Unit]:
    """Return the other units that stand between a unit and its target, and may block sight."""
    ends = [end for end in (unit, target) if isinstance(end, Unit)]
    if over_units and any(end.position != "ground" for end in ends):
        return []
    end_ids = {host_of(state, end).id for end in ends}
    between = shapely.union(footprint(unit), footprint(target)).convex_hull
    return [
        other
        for other in placed_units(state)
        if other.id not in end_ids
        and other.position != "flying-high"
        and between.intersects(inner_footprint(other))
    ]


def _least_cover(
    unit: Unit, target: Unit | Section, ground: list[Section], lines: list[LineString]
) -> Cover | None:
    """Return the target's cover along whichever of these lines gives it the least."""
    if isinstance(target, Section):
        return None
    centre, grades = shapely.Point(pose_of(target).centre), [0] * len(lines)
    for section in ground:
        if section.kind not in FIELD.ground.cover:
            continue
        # Terrain that only the shooter stands at gives the target no cover.
        if distance(unit, section) <= FIELD.keep_clear < distance(target, section):
            continue
        grade = COVERS.index(FIELD.ground.cover[section.kind])
        for index, line in enumerate(lines):
            if inner_footprint(section).intersects(line) or inner_footprint(section).covers(centre):
                grades[index] = max(grades[index], grade)
    return COVERS[min(grades)]
