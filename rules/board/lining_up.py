"""How a charger or a pursuer meets an enemy: its wheel, the face that it hits, and its place."""

import math

import shapely

from rules.board.courses import Leg
from rules.board.free_space import blockers_for, why_no_room
from rules.board.geometry import ahead_and_right, corners, offset, round_measurement
from rules.board.shapes import distance, footprint, pose_of
from rules.board.sight import HORIZON
from rules.board.unit_positions import placed_units
from rules.core.pieces import Point, Pose
from rules.core.state import State
from rules.core.units import Face, Unit

SIDESTEP = 0.25  # inches between the places that are tried along a face
# Each face, by its bearing from the way that the unit looks.
FACES: dict[int, Face] = {0: "front", 90: "flank", 180: "rear", 270: "flank"}


def line_up(state: State, unit: Unit, target: Unit, met_at: Pose) -> tuple[Pose, Face] | None:
    """Return a unit's place against the face in whose zone it stands, or None if there is no room.

    It slides from where it met the target only as far as brings the most models into contact.
    """
    zone, pose = charge_zone(unit, target), pose_of(target)
    outward = Pose(pose.x, pose.y, pose.heading + zone)
    depth, breadth = reversed(target.extent) if zone % 180 else target.extent
    slack, corner = abs(breadth - unit.extent.width) / 2, (breadth + unit.extent.width) / 2
    best = max(-slack, min(slack, ahead_and_right(outward, met_at.centre)[1]))
    steps = math.ceil(2 * corner / SIDESTEP)
    shifts = (best + way * count * SIDESTEP for count in range(steps) for way in (1, -1))
    out, heading = (depth + unit.extent.length) / 2, (outward.heading + 180) % 360
    places = (Pose(*offset(outward, out, by), heading) for by in shifts if abs(by) <= corner)
    enemies = [other.id for other in placed_units(state) if other.side != unit.side]
    blockers = blockers_for(state, unit, enemies)
    place = next((place for place in places if not why_no_room(unit, place, blockers)), None)
    return (place, face_at(state, target, zone)) if place else None


def has_flanks(unit: Unit) -> bool:
    """Return whether a unit has flanks and a rear. One that faces all ways has only in a fight."""
    return not unit.faces_all_ways or bool(unit.contacts)


def face_at(state: State, unit: Unit, side: int) -> Face:
    """Return the face that a unit has on the side with this bearing from its heading."""
    return FACES[(side - _front_side(state, unit)) % 360] if has_flanks(unit) else "front"


def _front_side(state: State, unit: Unit) -> int:
    """Return the side that is a unit's front. Skirmishers form up against their first enemy."""
    enemy = state.units.get(unit.contacts[0].enemy) if unit.contacts else None
    if not (unit.faces_all_ways and enemy and enemy.pose):
        return 0
    pose, outline = pose_of(unit), corners(enemy.pose, *enemy.extent)

    def gap_beyond(side: int) -> float:
        outward = Pose(pose.x, pose.y, pose.heading + side)
        depth = unit.extent.width if side % 180 else unit.extent.length
        return round_measurement(min(ahead_and_right(outward, at)[0] for at in outline) - depth / 2)

    return max(FACES, key=gap_beyond)


def wheel_cost(unit: Unit, target: Unit) -> float:
    """Return the inches that a charge needs beyond the gap, for one wheel and then a straight run.

    The wheel is the least that brings any part of the target straight ahead of the charger.
    """
    if unit.pivots_freely:
        return 0
    pose, (length, width) = pose_of(unit), unit.extent
    lane = Leg(HORIZON).swept(pose, unit.extent)
    shape = footprint(target)
    points = shapely.get_coordinates([shape.segmentize(SIDESTEP), shape.intersection(lane)])

    def way_to(point: Point) -> float:
        ahead, right = ahead_and_right(pose, point)
        ahead, aside = ahead - length / 2, max(0, abs(right) - width / 2)
        run = math.hypot(ahead, aside)
        return run + (width * math.atan2(aside, ahead) if round_measurement(run) else 0)

    way = min(way_to((x, y)) for x, y in points.tolist())
    return max(0, round_measurement(way) - distance(unit, target))


def charge_start(unit: Unit) -> Point:
    """Return the middle of a unit's front edge, or its centre if it can move any way."""
    return offset(pose_of(unit), 0 if unit.faces_all_ways else unit.extent.length / 2)


def charge_zone(unit: Unit, target: Unit) -> int:
    """Return the bearing of the target's face in whose zone the charger stands.

    The zones divide at 45° from the target's corners. A dividing line counts as front or rear.
    """
    length, width = target.extent
    ahead, right = ahead_and_right(pose_of(target), charge_start(unit))
    if round_measurement(abs(ahead) - length / 2) >= round_measurement(abs(right) - width / 2):
        return 0 if ahead > 0 else 180
    return 90 if right > 0 else 270
