"""Bringing a charge square against its target."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import shapely
from shapely import LineString

from rules.board.free_space import Bar, bars, on_the_way, why_no_room
from rules.board.geometry import bearing_to, measured, offset, turn_between
from rules.board.shapes import distance, footprint, pose_of
from rules.board.sight_sight import nearest_point
from rules.board.unit_positions import placed_units, standing_at
from rules.core.pieces import Pose
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Face, Unit
from rules.core.words import inches
from rules.data.fire import FIRE
from rules.land.movement_going import Going

SIDESTEP = 0.25
# Each face, by its bearing from the way that the unit looks.
FACES: dict[int, Face] = {0: "front", 90: "flank", 180: "rear", 270: "flank"}


class Closing(NamedTuple):
    front: Pose  # of the charger, in contact
    face: Face
    distance: float  # edge to edge, with what the ground costs


def close_on(state: State, unit: Unit, target: Unit) -> Closing | Refusal:
    """Against the face in whose zone it stands. Those who face all ways may be met on any."""
    zone = _zone(unit, target)
    enemies = [each.id for each in placed_units(state) if each.side != unit.side]
    span = math.hypot(*unit.extent) + FIRE.reach
    among = [b for b in bars(state, unit, enemies) if distance(b.piece, target) <= span]
    sides = (zone, zone + 90, zone - 90) if target.is_nimble else (zone,)
    places = (pose for side in sides for pose in _against(unit, target, side % 360))
    roomy = (standing_at(unit, each) for each in places if not why_no_room(unit, each, among))
    if not (arrived := next(roomy, None)):
        fault = why_no_room(unit, next(_against(unit, target, zone)), among)
        return Refusal(
            f"There is no room against the {FACES[zone]} of {target.name}: {unit.name} would "
            f"{fault}."
        )
    between = [bar for bar in on_the_way(unit, bars(state, unit)) if bar.piece.id != target.id]
    if fault := _why_cut_off(unit, arrived, between):
        arrived = next((each for each in roomy if not _why_cut_off(unit, each, between)), None)
    if not arrived:
        return Refusal(f"To reach {target.name}, {unit.name} would {fault}.")
    going, apart = Going(state, unit), distance(unit, target)
    # The ground that counts is that on the way from the middle of its front.
    start = offset(pose_of(unit), 0 if unit.is_nimble else unit.extent.length / 2)
    end = nearest_point(shapely.Point(start), footprint(target))
    going.cross(LineString([start, end]), apart, bearing_to(start, end))
    assert arrived.front
    face = "front" if target.is_nimble else FACES[zone]
    return Closing(arrived.front, face, measured(apart + going.cost))


def _zone(unit: Unit, target: Unit) -> int:
    """The zones part at 45° from the target's corners. On the line, it is the front or rear."""
    pose, (length, width) = pose_of(target), target.extent
    eye = offset(pose_of(unit), 0 if unit.is_nimble else unit.extent.length / 2)
    away = math.dist(pose.centre, eye)
    turn = math.radians(bearing_to(pose.centre, eye) - pose.heading)
    ahead, right = away * math.cos(turn), away * math.sin(turn)
    if measured(abs(ahead) - length / 2) >= measured(abs(right) - width / 2):
        return 0 if ahead > 0 else 180
    return 90 if right > 0 else 270


def _against(unit: Unit, target: Unit, side: int) -> Iterator[Pose]:
    """Its places along that face, from the middle outward, the nearer way first."""
    pose = pose_of(target)
    outward = Pose(pose.x, pose.y, pose.heading + side)
    depth, breadth = reversed(target.extent) if side % 180 else target.extent
    out, corner = (depth + unit.extent.length) / 2, (breadth + unit.extent.width) / 2
    nearer = measured(turn_between(outward.heading, bearing_to(pose.centre, pose_of(unit).centre)))
    ways = (1, -1) if nearer >= 0 else (-1, 1)
    shifts = [*(n * SIDESTEP for n in range(1, math.ceil(corner / SIDESTEP))), corner]
    for shift in (0, *(way * each for each in shifts for way in ways)):
        yield Pose(*offset(outward, out, shift), (outward.heading + 180) % 360)


def _why_cut_off(unit: Unit, arrived: Unit, between: list[Bar]) -> str | None:
    swept = shapely.union(footprint(unit), footprint(arrived)).convex_hull
    line = LineString([pose_of(unit).centre, pose_of(arrived).centre])
    if not (bar := next((b for b in between if b.stops(swept if b.inclusive else line)), None)):
        return None
    name = bar.piece.label
    return f"pass within {inches(bar.keep)} of burning {name}" if bar.keep else f"run into {name}"
