"""Finds where a charger meets its target on the map, and what the way there costs."""

import math
from collections.abc import Iterator

import shapely
from shapely import LineString

from rules.board.forced_moves import first_crossed
from rules.board.free_space import Blocker, blockers_for, why_no_room
from rules.board.geometry import bearing_to, offset, round_measurement, turn_between
from rules.board.lining_up import (
    SIDESTEP,
    charge_start,
    charge_zone,
    face_at,
    has_flanks,
    wheel_cost,
)
from rules.board.shapes import distance, footprint, pose_of
from rules.board.sight import nearest_point
from rules.board.unit_positions import placed_units, standing_at
from rules.core.pieces import Pose
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches
from rules.data.fire import FIRE
from rules.land.measuring import ChargePath
from rules.land.move_rates import blockers_on_the_way
from rules.land.terrain_cost import TerrainCost, closed_ground


def find_contact(state: State, unit: Unit, target: Unit, special: bool) -> ChargePath | Refusal:
    """Find a place for the charger against the face of the target in whose zone it stands.

    A target with no flanks may be met on the sides next to that one too. With a `special` rule,
    a chariot may cross any ground.
    """
    zone = charge_zone(unit, target)
    face = face_at(state, target, zone)
    enemies = [other.id for other in placed_units(state) if other.side != unit.side]
    span = math.hypot(*unit.extent) + FIRE.reach
    nearby = [
        blocker
        for blocker in blockers_for(state, unit, enemies)
        if distance(blocker.piece, target) <= span
    ]
    sides = (zone,) if has_flanks(target) else (zone, zone + 90, zone - 90)
    places = (pose for side in sides for pose in _places_against(unit, target, side % 360))
    with_room = (
        standing_at(unit, place) for place in places if not why_no_room(unit, place, nearby)
    )
    if not (arrived := next(with_room, None)):
        fault = why_no_room(unit, next(_places_against(unit, target, zone)), nearby)
        return Refusal(
            f"There is no room against the {face} of {target.name}: {unit.name} would {fault}."
        )
    between = [
        blocker
        for blocker in blockers_on_the_way(unit, blockers_for(state, unit))
        if blocker.piece.id not in (target.id, unit.joined)
        and not (isinstance(blocker.piece, Unit) and unit.charges_through(blocker.piece))
    ]
    closed = [] if special else closed_ground(state, unit)

    def why_barred(place: Unit) -> str | None:
        if rough := first_crossed(unit, pose_of(place), closed):
            return f"cross {rough.piece}, and must keep to open ground"
        return _why_cut_off(unit, place, between)

    if fault := why_barred(arrived):
        arrived = next((place for place in with_room if not why_barred(place)), None)
    if not arrived:
        return Refusal(f"To reach {target.name}, {unit.name} would {fault}.")
    ground, apart = TerrainCost(state, unit), distance(unit, target)
    # The ground that counts is that on the way from the middle of its front.
    start = charge_start(unit)
    end = nearest_point(shapely.Point(start), footprint(target))
    ground.cross(LineString([start, end]), apart, bearing_to(start, end))
    assert arrived.front
    length = apart + ground.cost + wheel_cost(unit, target)
    return ChargePath(round_measurement(length), face, arrived.front)


def _places_against(unit: Unit, target: Unit, side: int) -> Iterator[Pose]:
    """Yield the charger's possible places along a face, from the middle out, nearer side first."""
    pose = pose_of(target)
    outward = Pose(pose.x, pose.y, pose.heading + side)
    depth, breadth = reversed(target.extent) if side % 180 else target.extent
    out, corner = (depth + unit.extent.length) / 2, (breadth + unit.extent.width) / 2
    nearer = round_measurement(
        turn_between(outward.heading, bearing_to(pose.centre, pose_of(unit).centre))
    )
    ways = (1, -1) if nearer >= 0 else (-1, 1)
    shifts = [*(steps * SIDESTEP for steps in range(1, math.ceil(corner / SIDESTEP))), corner]
    for shift in (0, *(way * inches_aside for inches_aside in shifts for way in ways)):
        yield Pose(*offset(outward, out, shift), (outward.heading + 180) % 360)


def _why_cut_off(unit: Unit, arrived: Unit, between: list[Blocker]) -> str | None:
    """Return what the charger would meet on its way, worded to follow "would", or None."""
    swept = shapely.union(footprint(unit), footprint(arrived)).convex_hull
    line = LineString([pose_of(unit).centre, pose_of(arrived).centre])
    for blocker in between:
        if blocker.stops(swept if blocker.is_fire else line):
            if blocker.clearance:
                return f"pass within {inches(blocker.clearance)} of burning {blocker.piece.label}"
            return f"run into {blocker.piece.label}"
    return None
