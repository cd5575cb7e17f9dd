"""Moves that nobody steers: flight, pursuit and a failed charge."""

import math
from bisect import bisect_left
from collections.abc import Collection

import shapely
from shapely import LineString

from rules.board.free_space import MARGIN, Bar, bars, closed_to, nearest_room, why_no_room
from rules.board.geometry import bearing_to, corners, measured, step
from rules.board.shapes import TABLE, footprint, placed_terrain, pose_of, solid
from rules.board.sight import HORIZON, nearest_point
from rules.board.sliding import nearest_edge
from rules.board.unit_positions import (
    nearest_enemy,
    on_field,
    placed_units,
    put_down,
    standing_at,
    surveyed,
)
from rules.core.characters import ashore, host_of
from rules.core.orders import Play
from rules.core.pieces import Pose, Section, TraceKind
from rules.core.state import State
from rules.core.units import Unit
from rules.data.warship import BEARINGS
from rules.record import replace

# How far off its line a fleeing unit veers to get round a fire or a building, least first.
VEERS = (0, 20, -20, 40, -40, 65, -65, 90, -90)


def flight_end(state: State, unit: Unit, bearing: float, length: float) -> Pose:
    """It passes through other units, and on until it is clear. The end may be off the table."""
    start, among = pose_of(unit), bars(state, unit)
    walls = [] if unit.flies else [bar for bar in among if isinstance(bar.piece, Section)]
    walls = [bar for bar in walls if not bar.stops(footprint(unit))]
    for way in ((bearing + veer) % 360 for veer in VEERS):
        least = step(start.centre, way, length)
        onward = LineString([least, step(least, way, HORIZON)])
        end = nearest_point(shapely.Point(least), onward.difference(closed_to(unit, way, among)))
        path = LineString([start.centre, end])
        breadth = path.buffer(unit.extent.width / 2, cap_style="flat")
        if not any(bar.stops(breadth if bar.inclusive else path) for bar in walls):
            return Pose(*end, way)
    return start


def edge_bearing(state: State, unit: Unit) -> float:
    return BEARINGS[nearest_edge(state, unit)]


def bearing_from(threat: Unit, unit: Unit) -> float:
    return bearing_to(pose_of(threat).centre, pose_of(unit).centre)


def advance(play: Play, unit: Unit, bearing: float, length: float) -> float:
    """Go straight until something is in the way, and say how far that was."""
    unit = play.fresh(unit)
    start = pose_of(unit)
    among = [_no_nearer(bar, unit) for bar in bars(play.state, unit)]
    if not why_no_room(unit, turned := replace(start, heading=bearing % 360), among):
        start = turned

    def at(run: float) -> Pose:
        return Pose(*step(start.centre, bearing, run), start.heading)

    def is_clear(run: float) -> bool:
        ends = [*corners(start, *unit.extent), *corners(at(run), *unit.extent)]
        swept = shapely.MultiPoint(ends).convex_hull
        return TABLE.covers(solid(unit, at(run))) and not any(bar.stops(swept) for bar in among)

    if not is_clear(length):
        runs = range(math.floor(length / MARGIN) + 1)
        first_blocked = bisect_left(runs, True, key=lambda n: not is_clear(n * MARGIN))
        length = max(0, first_blocked - 2) * MARGIN
    move_to(play, unit, at(length), "track")
    return measured(length)


def _no_nearer(bar: Bar, unit: Unit) -> Bar:
    """What it is too close to already, it may move along or away from."""
    return Bar(bar.piece) if bar.stops(footprint(unit)) else bar


def move_to(play: Play, unit: Unit, pose: Pose, kind: TraceKind) -> Unit:
    if pose.centre != pose_of(unit).centre:
        play.trace(kind, unit.side, (pose_of(unit).centre, pose.centre))
    return put_down(play, unit, pose)


def face_the_enemy(play: Play, unit: Unit) -> None:
    """If there is room to."""
    unit = play.fresh(unit)
    if unit.pose and (enemy := nearest_enemy(play.state, unit)):
        turned = replace(unit.pose, heading=bearing_from(unit, enemy))
        if not why_no_room(unit, turned, bars(play.state, unit)):
            put_down(play, unit, turned)


def survey(play: Play, before: State) -> None:
    def lie(state: State) -> object:
        return [(each.id, each.pose, each.burns) for each in placed_terrain(state)]

    for unit in ashore(play.state):
        host, old = host_of(play.state, unit), before.units.get(unit.id)
        if unit.front and host.id != unit.id:
            play.change(unit, front=None, position="ground", inside=None, beside=())
        elif not unit.front and host.id == unit.id and old and (was := on_field(before, old)):
            take_place(play, unit, pose_of(was))
    reshaped = lie(before) != lie(play.state)
    for unit in placed_units(play.state):
        if reshaped or before.units.get(unit.id) != unit:
            play.add(surveyed(play.state, unit))


def take_place(play: Play, character: Unit, pose: Pose, fighting: Collection[int] = ()) -> None:
    """Stand a character where his unit was, or as near as there is room."""
    alone = standing_at(play.fresh(character), pose)
    put_down(play, character, nearest_room(alone, pose, bars(play.state, alone, fighting)) or pose)
