"""Moves that the bot makes for a unit on the map: flight, pursuit and a failed charge.

It also brings the map up to date after each order, as when a character leaves a unit.
"""

import math
from bisect import bisect_left
from collections.abc import Collection
from typing import NamedTuple

import shapely
from shapely import LineString

from rules.board.free_space import (
    MARGIN,
    Blocker,
    blocked_centres,
    blockers_for,
    nearest_free_pose,
    why_no_room,
)
from rules.board.geometry import bearing_to, corners, gap, round_measurement, step
from rules.board.shapes import (
    TABLE,
    distance,
    footprint,
    inner_footprint,
    pieces_within,
    placed_terrain,
    pose_of,
)
from rules.board.sight import HORIZON, nearest_point
from rules.board.sliding import nearest_edge
from rules.board.unit_positions import (
    as_placed_on_map,
    nearest_enemy,
    place_unit,
    placed_units,
    standing_at,
    take_off_map,
    terrain_of,
    with_terrain_from_map,
)
from rules.core.characters import is_with_unit, units_on_land
from rules.core.orders import Play
from rules.core.pieces import Pose, Section, TraceKind
from rules.core.state import State
from rules.core.units import Unit
from rules.data.land import FIELD
from rules.data.sea import BEARINGS
from rules.record import replace

# The degrees by which a fleeing unit may veer to get round a fire or a building, smallest first.
VEERS = (0, 20, -20, 40, -40, 65, -65, 90, -90)
LOOK_AHEAD = 12  # inches of its way to the table's edge that a fleeing unit checks for other units


def flight_end(state: State, unit: Unit, bearing: float, length: float) -> Pose:
    """Return where a fleeing unit stops, which may be off the table.

    It passes through other units, and goes further than `length` if it needs to get clear of them.
    It veers round terrain that it cannot cross, and stays put if there is no way round.
    """
    start, blockers = pose_of(unit), landing_blockers(state, unit)
    walls = [
        blocker
        for blocker in blockers
        if isinstance(blocker.piece, Section)
        and not (passes_over(unit, blocker) or blocker.stops(footprint(unit)))
    ]
    for heading in ((bearing + veer) % 360 for veer in VEERS):
        rolled_end = step(start.centre, heading, length)
        onward = LineString([rolled_end, step(rolled_end, heading, HORIZON)])
        end = nearest_point(
            shapely.Point(rolled_end), onward.difference(blocked_centres(unit, heading, blockers))
        )
        path = LineString([start.centre, end])
        corridor = path.buffer(unit.extent.width / 2, cap_style="flat")
        if not any(blocker.stops(corridor if blocker.is_fire else path) for blocker in walls):
            return Pose(*end, heading)
    return start


def passes_over(unit: Unit, blocker: Blocker) -> bool:
    """Return whether a unit may cross this terrain. Fire stops even flyers and the ethereal."""
    crosses_terrain = unit.flies or unit.has_effect("ignores terrain")
    return crosses_terrain and isinstance(blocker.piece, Section) and not blocker.is_fire


def forbidden_ground(state: State, unit: Unit) -> list[Section]:
    """Return the difficult ground and obstacles, if this unit never enters them by choice."""
    is_unhindered = unit.flies or unit.has_effect("ignores terrain")
    if is_unhindered or not unit.has_effect("keeps to open ground"):
        return []
    return terrain_of(state, (*FIELD.ground.slow, *FIELD.ground.obstacles))


def landing_blockers(state: State, unit: Unit) -> list[Blocker]:
    """Return what a unit may not end a forced move on or near. For a flyer, that includes woods."""
    lands = unit.flies and unit.position != "flying-high"
    woods = terrain_of(state, FIELD.ground.thickets) if lands else []
    return [*blockers_for(state, unit), *map(Blocker, woods)]


def first_crossed(unit: Unit, end: Pose, ground: list[Section]) -> Section | None:
    """Return the first of these sections that a unit crosses by going straight to this pose."""
    if not ground:
        return None
    start = replace(pose_of(unit), heading=end.heading)
    swept = shapely.union(footprint(unit, start), footprint(unit, end)).convex_hull
    return next((section for section in ground if swept.intersects(inner_footprint(section))), None)


def edge_bearing(state: State, unit: Unit) -> float:
    """Return the bearing on which a unit flees for the nearest table edge.

    It veers to avoid enemies, then the ground near them, and then friends, in that priority.
    """
    start, direct = pose_of(unit).centre, BEARINGS[nearest_edge(state, unit)]
    others = [
        other
        for other in pieces_within(LOOK_AHEAD + FIELD.flight_clearance, unit, placed_units(state))
        if other.id != unit.id and other.position != "flying-high"
    ]
    enemies = [other for other in others if other.side != unit.side]

    def faults(veer: int) -> tuple[bool, ...]:
        path = LineString([start, step(start, direct + veer, LOOK_AHEAD)])
        corridor = path.buffer(unit.extent.width / 2, cap_style="flat").intersection(TABLE)
        crossed = [other for other in others if corridor.intersects(inner_footprint(other))]
        # An enemy that is already near counts only if the unit would come nearer to it.
        nears_enemy = any(
            gap(corridor, footprint(enemy)) < min(FIELD.flight_clearance, distance(unit, enemy))
            for enemy in enemies
        )
        gets_no_nearer_edge = abs(veer) == max(VEERS)
        meets_enemy = any(other.side != unit.side for other in crossed)
        return meets_enemy, nears_enemy, gets_no_nearer_edge, bool(crossed)

    return (direct + (min(VEERS, key=faults) if others else 0)) % 360


def bearing_from(threat: Unit, unit: Unit) -> float:
    """Return the bearing that leads from the threat through the unit."""
    return bearing_to(pose_of(threat).centre, pose_of(unit).centre)


class Advance(NamedTuple):
    """A straight move, as far as it can go."""

    start: Pose  # once the unit has turned to face its way, if it had room to
    end: Pose
    stopped_by: Unit | Section | None = None
    reaches_edge: bool = False  # the table's edge stopped it

    @property
    def length(self) -> float:
        return math.dist(self.start.centre, self.end.centre)


def plan_advance(unit: Unit, bearing: float, length: float, blockers: list[Blocker]) -> Advance:
    """Return how far a unit can go along a bearing, and what stops it."""
    start = pose_of(unit)
    blockers = [_relax_if_too_close(blocker, unit) for blocker in blockers]
    if not why_no_room(unit, turned := replace(start, heading=bearing % 360), blockers):
        start = turned

    def pose_after(run: float) -> Pose:
        return Pose(*step(start.centre, bearing, run), start.heading)

    def piece_in_way(run: float) -> Unit | Section | None:
        ends = [*corners(start, *unit.extent), *corners(pose_after(run), *unit.extent)]
        swept = shapely.MultiPoint(ends).convex_hull
        return next((blocker.piece for blocker in blockers if blocker.stops(swept)), None)

    def is_clear(run: float) -> bool:
        return TABLE.covers(inner_footprint(unit, pose_after(run))) and not piece_in_way(run)

    if is_clear(length):
        return Advance(start, pose_after(length))
    # Search in small steps for the first that is blocked, and stop a margin short of the last that
    # is clear.
    runs = range(math.floor(length / MARGIN) + 1)
    first_blocked = bisect_left(runs, True, key=lambda steps: not is_clear(steps * MARGIN))
    piece = piece_in_way(first_blocked * MARGIN)
    return Advance(start, pose_after(max(0, first_blocked - 2) * MARGIN), piece, not piece)


def advance_until_blocked(play: Play, unit: Unit, bearing: float, length: float) -> float:
    """Move a unit straight on until something is in the way, and return how far it went."""
    unit = play.current(unit)
    advance = plan_advance(unit, bearing, length, blockers_for(play.state, unit))
    move_to(play, unit, advance.end, "track")
    return round_measurement(advance.length)


def last_free_pose(unit: Unit, advance: Advance, blockers: list[Blocker]) -> Pose:
    """Return the last place along a move where the unit has room to stand.

    If it is too near something all the way, it keeps its distance only from the others.
    """
    end = advance.end
    if not (advance.length and why_no_room(unit, end, blockers)):
        return end
    path = LineString([advance.start.centre, end.centre])
    free = path.difference(blocked_centres(unit, end.heading, blockers))
    if not free.is_empty:
        return Pose(*nearest_point(shapely.Point(end.centre), free), end.heading)
    relaxed = [_relax_if_too_close(blocker, unit) for blocker in blockers]
    if relaxed != blockers:
        return last_free_pose(unit, advance, relaxed)
    return advance.start


def _relax_if_too_close(blocker: Blocker, unit: Unit) -> Blocker:
    """Drop the distance to keep from a blocker that the unit is already too close to.

    The unit may then move along it or away from it.
    """
    return Blocker(blocker.piece) if blocker.stops(footprint(unit)) else blocker


def move_to(play: Play, unit: Unit, pose: Pose, kind: TraceKind) -> Unit:
    """Put a unit at a new pose, and record the line of its move for the map."""
    if pose.centre != pose_of(unit).centre:
        play.trace(kind, unit.side, (pose_of(unit).centre, pose.centre))
    return place_unit(play, unit, pose)


def face_the_enemy(play: Play, unit: Unit) -> None:
    """Turn a unit on the spot to face the nearest enemy, if it has room to turn."""
    unit = play.current(unit)
    if unit.pose and (enemy := nearest_enemy(play.state, unit)):
        turned = replace(unit.pose, heading=bearing_from(unit, enemy))
        if not why_no_room(unit, turned, blockers_for(play.state, unit)):
            place_unit(play, unit, turned)


def update_unit_positions(play: Play, before: State) -> None:
    """Bring units' places on the map up to date with whatever an order has changed.

    A character who joined a unit leaves the map, and one who left a unit is placed where it stood.
    Each unit that may be affected then has its terrain worked out again.
    """
    for unit in units_on_land(play.state):
        has_joined = is_with_unit(play.state, unit)
        needs_place = not (unit.front or has_joined or unit.returns_at)
        old = before.units.get(unit.id)
        if unit.front and has_joined:
            take_off_map(play, unit)
        elif needs_place and old and (placed := as_placed_on_map(before, old)):
            place_lone_character(play, unit, pose_of(placed))
    terrain_changed = _terrain_layout(before) != _terrain_layout(play.state)
    for unit in placed_units(play.state):
        if terrain_changed or before.units.get(unit.id) != unit:
            play.add(with_terrain_from_map(play.state, unit))


def _terrain_layout(state: State) -> list[tuple[int, Pose | None, bool]]:
    return [(section.id, section.pose, section.can_burn) for section in placed_terrain(state)]


def place_lone_character(
    play: Play, character: Unit, pose: Pose, fighting: Collection[int] = ()
) -> None:
    """Place a character where their unit was, or as near as there is room.

    `fighting` has the ids of the enemies that the character may touch.
    """
    alone = standing_at(play.current(character), pose)
    place_unit(
        play,
        character,
        nearest_free_pose(alone, pose, blockers_for(play.state, alone, fighting)) or pose,
    )
