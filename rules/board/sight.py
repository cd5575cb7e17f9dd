"""What a unit on the map can see, how far off it is, and what cover it has."""

import itertools
import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from rules.board.geometry import HAIR, bearing_to, corners, measured, offset, step, turn_between
from rules.board.shapes import Obstacle, Placed, distance, footprint, placed_terrain, pose_of, solid
from rules.board.unit_positions import placed_units
from rules.core.characters import host_of
from rules.core.pieces import Point, Section
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches, series
from rules.data.core import Cover
from rules.data.field import FIELD

HORIZON = 1000
COVERS: tuple[Cover | None, ...] = (None, "soft", "hard")


def in_sight(
    origin: Point, seen: BaseGeometry, screens: Iterable[Obstacle]
) -> tuple[BaseGeometry, str | None]:
    """What is left of `seen` from here, and the last thing to hide any of it."""
    cone = shapely.union(seen, shapely.Point(origin)).convex_hull
    blocker = None
    for obstacle in screens:
        if not seen.is_empty and cone.intersects(obstacle.shape):
            seen, blocker = seen.difference(_shadow(origin, obstacle)), obstacle.name
    return seen, blocker


def _shadow(origin: Point, obstacle: Obstacle) -> BaseGeometry:
    def far(point: Point) -> Point:
        return step(origin, bearing_to(origin, point), HORIZON)

    outline = [(x, y) for x, y in shapely.get_coordinates(obstacle.shape).tolist()]
    edges = [
        (a, b, far(a), far(b), far(((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)))
        for a, b in itertools.pairwise(outline)
    ]
    # A footprint is convex, so its shadow is one piece. Land's lies behind each of its edges.
    pieces = edges if obstacle.kind == "land" else [list(itertools.chain(*edges))]
    hulls = shapely.convex_hull(shapely.multipoints(pieces))
    return shapely.union_all(hulls).buffer(HAIR, join_style="bevel")


def nearest_point(start: BaseGeometry, on: BaseGeometry) -> Point:
    x, y = shapely.shortest_line(start, on).coords[1]
    return x, y


class Sighting(NamedTuple):
    range: float
    cover: Cover | None


def sighting(
    state: State, unit: Unit, target: Unit | Section, over_units: bool = True, lobbed: bool = False
) -> Sighting | Refusal:
    """Both are on the map. High ground sees `over_units`, and a lobbed shot needs only its arc."""
    whole = footprint(target)
    seen = whole if unit.is_nimble else whole.intersection(front_arc(unit))
    if seen.is_empty:
        return Refusal(
            f"{target.label} is {_outside_arc(unit, target)}° outside the front arc of {unit.name}."
        )
    apart = distance(unit, target)
    if lobbed:
        return Sighting(apart, None)
    lines = _lines(unit, seen)
    fan = shapely.multilinestrings(lines).convex_hull
    ground = [s for s in placed_terrain(state) if s.id != target.id and fan.intersects(solid(s))]
    screens: list[Placed] = [
        *_screening_ground(unit, whole, ground),
        *_others(state, unit, target, over_units),
    ]
    blocked = {each.label: shapely.intersects(lines, solid(each)) for each in screens}
    if thickets := [each for each in ground if each.kind in FIELD.ground.thickets]:
        depths = shapely.length(shapely.intersection(lines, _together(thickets)))
        what = f"more than {inches(FIELD.thicket_sight)} of {thickets[0].piece}"
        blocked[what] = depths.round(2) > FIELD.thicket_sight
    clear = [line for n, line in enumerate(lines) if not any(by[n] for by in blocked.values())]
    if not clear:
        names = [name for name, by in blocked.items() if by.any()]
        return Refusal(f"{unit.name} cannot see {target.label} past {series(names, most=3)}.")
    direct = clear[0] is lines[0]
    return Sighting(apart, _cover(unit, target, ground, clear[:1] if direct else clear))


def front_arc(unit: Unit) -> Polygon:
    """It opens from the front corners."""
    pose, half = pose_of(unit), FIELD.front_arc / 2
    left, right, *_ = corners(pose, *unit.extent)
    far = (step(right, pose.heading + half, HORIZON), step(left, pose.heading - half, HORIZON))
    return Polygon([left, right, *far]).buffer(HAIR, join_style="bevel")


def _outside_arc(unit: Unit, target: Unit | Section) -> int:
    pose = pose_of(unit)
    left, right, *_ = corners(pose, *unit.extent)
    angles = (
        abs(turn_between(pose.heading, bearing_to(eye, corner)))
        for eye in (left, right)
        for corner in corners(pose_of(target), *target.extent)
    )
    return max(1, math.ceil(measured(min(angles) - FIELD.front_arc / 2)))


def _lines(unit: Unit, seen: BaseGeometry) -> list[LineString]:
    """The first is the direct one, from the middle of its front to the middle of what it faces."""
    pose = pose_of(unit)
    outline = corners(pose, *unit.extent)
    front = offset(pose, unit.extent.length / 2)
    eyes = [pose.centre, *outline] if unit.is_nimble else [front, *outline[:2]]
    rim = shapely.get_coordinates(seen).tolist()
    halves = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in pairwise(rim)]
    marks = [(seen.centroid.x, seen.centroid.y), *rim[1:], *halves]
    return [
        LineString([eye, mark])
        for eye in eyes
        for mark in (*marks, nearest_point(shapely.Point(eye), seen))
    ]


def _screening_ground(unit: Unit, target: Polygon, ground: list[Section]) -> Iterator[Section]:
    """A hill hides nothing from those who are on it, nor them from anyone."""
    for section in ground:
        stood_on = any(solid(section).intersects(each) for each in (footprint(unit), target))
        is_hill = section.kind in FIELD.ground.high
        if section.kind in FIELD.ground.screens and not (is_hill and stood_on):
            yield section


def _others(state: State, unit: Unit, target: Unit | Section, over_units: bool) -> list[Unit]:
    ends = [each for each in (unit, target) if isinstance(each, Unit)]
    if over_units and any(each.position != "ground" for each in ends):
        return []
    own = {host_of(state, each).id for each in ends}
    fan = shapely.union(footprint(unit), footprint(target)).convex_hull
    others = (each for each in placed_units(state) if each.id not in own)
    return [
        each for each in others if each.position != "flying-high" and fan.intersects(solid(each))
    ]


def _cover(
    unit: Unit, target: Unit | Section, ground: list[Section], lines: list[LineString]
) -> Cover | None:
    """The least on any of these lines. What the shooter stands behind is no cover to the target."""
    if isinstance(target, Section):
        return None
    centre, grades = shapely.Point(pose_of(target).centre), [0] * len(lines)
    for section in (each for each in ground if each.kind in FIELD.ground.cover):
        own = distance(unit, section) <= FIELD.keep_clear < distance(target, section)
        for number, line in enumerate(lines):
            if not own and (solid(section).intersects(line) or solid(section).covers(centre)):
                grades[number] = max(grades[number], COVERS.index(FIELD.ground.cover[section.kind]))
    return COVERS[min(grades)]


def _together(sections: list[Section]) -> BaseGeometry:
    return shapely.union_all([footprint(each) for each in sections])
