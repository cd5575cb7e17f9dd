"""Works out where a unit may stand on the map, and the nearest place that has room for it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from rules.board.geometry import corners, gap
from rules.board.shapes import (
    HEIGHT,
    TABLE,
    WIDTH,
    footprint,
    inner_footprint,
    placed_fires,
)
from rules.board.sight import nearest_point
from rules.board.unit_positions import placed_units, terrain_of
from rules.core.pieces import Pose, Section, Side
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches
from rules.data.fire import FIRE
from rules.data.land import FIELD
from rules.data.sea import BEARINGS

# A move that the bot works out stays this many inches clear of every limit, to allow for rounding.
MARGIN = 0.02
LEAST_SHIFT = 0.1  # inches; a shorter shift on the deployment page counts as being stuck


class Blocker(NamedTuple):
    """A unit or a section of terrain that a unit must not overlap, or must keep away from."""

    piece: Unit | Section
    clearance: float = 0  # the inches to keep from it
    is_fire: bool = False  # to a fire, exactly `clearance` inches is also too close

    def stops(self, shape: BaseGeometry) -> bool:
        """Return whether the shape overlaps the piece or is too close to it."""
        if not self.clearance:
            return bool(shape.intersects(inner_footprint(self.piece)))
        apart = gap(shape, footprint(self.piece))
        return apart <= self.clearance if self.is_fire else apart < self.clearance


def blockers_for(state: State, unit: Unit, touching: Collection[int] = ()) -> list[Blocker]:
    """Return everything that the unit may not end a move on or near.

    `touching` has the ids of the enemies that it may touch.
    """
    blockers = [
        Blocker(other, 0 if other.side == unit.side or other.id in touching else FIELD.keep_clear)
        for other in placed_units(state)
        if other.id != unit.id
    ]
    blockers += map(Blocker, terrain_of(state, FIELD.ground.impassable))
    return [*fire_blockers(state, unit), *blockers]


def fire_blockers(state: State, unit: Unit) -> list[Blocker]:
    """Return a blocker for each fire on the map, unless the unit is safe from fire."""
    fires = [] if unit.is_safe_from_fire else placed_fires(state)
    return [Blocker(fire, FIRE.reach, is_fire=True) for fire in fires]


def blockers_during_move(unit: Unit, blockers: Iterable[Blocker]) -> Iterator[Blocker]:
    """Yield the blockers that apply during a move, which are fewer than those at its end.

    A unit may pass close to an enemy, and a flyer passes over everything except fire. A unit that
    starts beside a fire may leave, though not by going through it.
    """
    shape = footprint(unit)
    for blocker in blockers:
        piece_only = Blocker(blocker.piece)
        is_overhead = isinstance(blocker.piece, Unit) and blocker.piece.position == "flying-high"
        if not blocker.is_fire:
            if not (unit.flies or is_overhead):
                yield piece_only
        elif not blocker.stops(shape):
            yield blocker
        elif not piece_only.stops(shape):
            yield piece_only


def why_no_room(unit: Unit, pose: Pose, blockers: Iterable[Blocker]) -> str | None:
    """Return why the unit cannot stand at this pose, worded to follow "would", or None."""
    shape = footprint(unit, pose)
    if not TABLE.covers(inner_footprint(unit, pose)):
        return "hang over the table's edge"
    blocker = next((blocker for blocker in blockers if blocker.stops(shape)), None)
    if not blocker:
        return None
    name, apart = blocker.piece.label, gap(shape, footprint(blocker.piece))
    if not blocker.clearance:
        return f"overlap {name}"
    if blocker.is_fire:
        clearance = inches(blocker.clearance)
        return f"be {inches(apart)} from burning {name}, and must keep over {clearance} off"
    return f"be {inches(apart)} from {name}, and must keep {inches(blocker.clearance)} from enemies"


def blocked_centres(unit: Unit, heading: float, blockers: Iterable[Blocker]) -> BaseGeometry:
    """Return the area where the unit's centre cannot be while it has this heading."""
    grown = (
        centres_near(unit, heading, footprint(piece), clearance + MARGIN)
        for piece, clearance, _ in blockers
    )
    return shapely.union_all(list(grown))


def centres_near(unit: Unit, heading: float, shape: Polygon, reach: float) -> BaseGeometry:
    """Return the area where the unit's centre puts it within `reach` inches of a convex shape."""
    own_corners = corners(Pose(0, 0, heading), *unit.extent)
    outline = shapely.get_coordinates(shape).tolist()[:-1]
    points = [(x + dx, y + dy) for x, y in outline for dx, dy in own_corners]
    return shapely.MultiPoint(points).convex_hull.buffer(reach)


def centres_within(unit: Unit, heading: float, within: BaseGeometry = TABLE) -> BaseGeometry:
    """Return the area where the unit's centre can be with all of it inside an upright rectangle."""
    *_, half_width, half_height = shapely.MultiPoint(
        corners(Pose(0, 0, heading), *unit.extent)
    ).bounds
    left, bottom, right, top = within.bounds
    if right - left < 2 * half_width or top - bottom < 2 * half_height:
        return shapely.Polygon()
    return shapely.box(
        left + half_width, bottom + half_height, right - half_width, top - half_height
    )


def nearest_free_pose(
    unit: Unit, pose: Pose, blockers: Sequence[Blocker], within: BaseGeometry = TABLE
) -> Pose | None:
    """Return the nearest pose with the same heading where the unit can stand, or None."""
    if within.covers(inner_footprint(unit, pose)) and not why_no_room(unit, pose, blockers):
        return pose
    free = centres_within(unit, pose.heading, within).difference(
        blocked_centres(unit, pose.heading, blockers)
    )
    if free.is_empty:
        return None
    return Pose(*nearest_point(shapely.Point(pose.centre), free), pose.heading)


def deployment_zone_of(state: State, side: Side) -> Polygon:
    """Return a side's deployment zone: the scenario's, or else the usual one for a land battle."""
    if state.scenario and side in state.scenario.zones:
        return shapely.box(*state.scenario.zones[side])
    south = 0 if side == "Red" else HEIGHT - FIELD.deployment
    return shapely.box(0, south, WIDTH, south + FIELD.deployment)


def toward_enemy(side: Side) -> float:
    """Return the heading on which a side's units are deployed."""
    return BEARINGS["north" if side == "Red" else "south"]
