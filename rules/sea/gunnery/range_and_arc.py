"""A gun's range, arc and sight, measured on the map."""

import math

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from rules.board.geometry import (
    ON_LINE_TOLERANCE,
    bearing_to,
    corners,
    offset,
    round_measurement,
    sector,
    step,
    turn_between,
)
from rules.board.shapes import (
    WIDTH,
    Obstacle,
    Placed,
    footprint,
    inner_footprint,
    land_shapes,
    placed_terrain,
    pose_of,
)
from rules.board.sight import HORIZON, nearest_point, visible_part
from rules.board.terrain.sections import is_island_or_reef
from rules.combat.war_machines import TargetGeometry
from rules.core.pieces import Battery, Facing, Gun, Platform, Point, Pose, Section, Ship
from rules.core.state import State
from rules.data.club_rules import CLUB
from rules.data.core import Machine
from rules.data.random_terrain import BATTLEFIELDS
from rules.data.sea import BEARINGS, WARSHIP
from rules.record import Record, replace

# Each facing's bearing from the bow.
FACING_BEARINGS: dict[Facing, float] = {"bow": 0, "starboard": 90, "stern": 180, "port": 270}
# The words for a target that is anticlockwise of each facing's arc, and for one that is clockwise.
BESIDE_ARC_WORDS: dict[Facing, tuple[str, str]] = {
    "port": ("behind", "ahead of"),
    "starboard": ("ahead of", "behind"),
    "bow": ("to port of", "to starboard of"),
    "stern": ("to starboard of", "to port of"),
}
# A target more than this many degrees outside an arc is refused without intersecting any shapes.
CLEARLY_OUT = 1


class NoShot(Record):
    """The reason that one gun cannot fire at a target."""

    cause: str  # guns with the same cause are reported once
    reason: str  # worded for the player
    margin: float = 0  # degrees or inches; among guns with one cause, the least is reported


def half_arc(state: State) -> float:
    """Return the degrees that a gun can fire to either side of straight out."""
    return int(state.options.gun_arc) / 2


def gun_position(ship: Platform, index: int) -> tuple[float, float]:
    """Return a gun's position, in inches forward and to starboard of the ship's centre.

    The guns of one facing are evenly spaced along it.
    """
    facing = ship.guns[index].facing
    half_length, half_beam = ship.hull.length / 2, ship.hull.beam / 2
    row = [number for number, gun in enumerate(ship.guns) if gun.facing == facing]
    along = 1 - (2 * row.index(index) + 1) / len(row)
    return {
        "port": (along * half_length, -half_beam),
        "starboard": (along * half_length, half_beam),
        "bow": (half_length, -along * half_beam),
        "stern": (-half_length, -along * half_beam),
    }[facing]


def measure_from_gun(
    state: State, ship: Platform, index: int, target: Platform | Section
) -> TargetGeometry | NoShot:
    """Measure from one gun to the nearest point of the target that is in its arc and sight."""
    gun, shape = ship.guns[index], footprint(target)
    seen: BaseGeometry
    if isinstance(ship, Battery):
        origin = nearest_point(shape, footprint(ship))
        outward, seen = bearing_to(pose_of(ship).centre, pose_of(target).centre), shape
    else:
        origin = offset(pose_of(ship), *gun_position(ship, index))
        outward, half = pose_of(ship).heading + FACING_BEARINGS[gun.facing], half_arc(state)
        out_of_arc = _measure_outside_arc(gun.facing, origin, outward, half, target)
        if out_of_arc.margin > CLEARLY_OUT:
            return out_of_arc
        edges = (
            step(origin, outward + side * (half + ON_LINE_TOLERANCE), HORIZON) for side in (-1, 1)
        )
        seen = shape.intersection(Polygon([origin, *edges]))
        if seen.is_empty:
            return out_of_arc
    if state.machines[gun.machine].method != "lob":
        seen, blocker = visible_part(origin, seen, sight_obstacles(state, ship, target))
        if seen.is_empty:
            return NoShot("sight", f"{blocker} is in the way")
    return _target_geometry(origin, nearest_point(shapely.Point(origin), seen), outward, target)


def sight_blocker_between(state: State, ship: Platform, target: Platform) -> str | None:
    """Return the name of whatever wholly hides the target from this ship's deck, or None.

    Sight is traced from the point of the deck that is nearest to the target.
    """
    shape = footprint(target)
    origin = nearest_point(shape, footprint(ship))
    seen, blocker = visible_part(origin, shape, sight_obstacles(state, ship, target))
    return blocker if seen.is_empty else None


def sight_obstacles(state: State, ship: Platform, target: Platform | Section) -> list[Obstacle]:
    """Return everything that could block sight between the two: islands, other hulls and land.

    The shore that a battery or a building stands on does not hide it.
    """
    others = (other for other in state.afloat() if other.id not in (ship.id, target.id))
    on_land = [inner_footprint(piece) for piece in (ship, target) if not isinstance(piece, Ship)]
    shores = (shape for shape in land_shapes(state) if not any(map(shape.intersects, on_land)))
    islands = (
        Obstacle("terrain", piece.label, inner_footprint(piece))
        for piece in placed_terrain(state)
        if piece.kind in BATTLEFIELDS.sea.screens and is_island_or_reef(piece)
    )
    return [
        *(island for island in islands if not any(map(island.shape.intersects, on_land))),
        *(Obstacle("ship", other.label, inner_footprint(other)) for other in others),
        *(Obstacle("land", "land", shape) for shape in shores),
    ]


def _target_geometry(
    origin: Point, point: Point, outward: float, target: Platform | Section
) -> TargetGeometry:
    """Return how the line of fire from `origin` through `point` crosses the target."""
    near = math.dist(origin, point)
    bearing = bearing_to(origin, point) if round_measurement(near) else outward
    through = LineString([point, step(point, bearing, HORIZON)])
    length, width = target.extent
    # Enlarge the target slightly, so that a shot exactly along its side is not lost to rounding.
    grown = Polygon(corners(pose_of(target), length + ON_LINE_TOLERANCE, width + ON_LINE_TOLERANCE))
    far = near + through.intersection(grown).length
    angle = round((bearing - pose_of(target).heading) % 180, 1) % 180
    return TargetGeometry(
        round_measurement(near), round_measurement(round(far, 4)), length, width, angle
    )


def _measure_outside_arc(
    facing: Facing, origin: Point, outward: float, half: float, target: Platform | Section
) -> NoShot:
    """Return how far outside the arc the target lies. That is 0° or less if it is inside."""
    points = corners(pose_of(target), *target.extent)
    turns = [round(turn_between(outward, bearing_to(origin, point)), 4) for point in points]
    turn = min(turns, key=lambda turn: (abs(turn), turn))
    astride = min(turns) < 0 < max(turns) and max(turns) - min(turns) <= 180 + CLEARLY_OUT
    margin = 0 if astride else abs(turn) - half
    degrees = f"{margin:.0f}°" if margin >= 1 else "under 1°"
    return NoShot(
        facing, f"it lies {degrees} {BESIDE_ARC_WORDS[facing][turn > 0]} the {facing} arc", margin
    )


def has_weather_gage(state: State, ship: Pose | None, target: Pose | None) -> bool:
    """Return whether the ship has the weather gage, which lengthens its range in close action.

    It does if the wind blows from its centre toward the target's.
    """
    if not (state.options.close_action == "on" and state.wind and ship and target):
        return False
    bearing = bearing_to(ship.centre, target.centre)
    return round_measurement(abs(turn_between(BEARINGS[state.wind], bearing))) <= WARSHIP.wind_arc


def mounted_machine(
    state: State, ship: Platform, gun: Gun, gage: bool, target: Placed | None = None
) -> Machine:
    """Return the gun's war machine, with its range cut down if close action applies.

    Batteries, and shots at terrain, keep their full range unless the harbour is played as a raid.
    """
    machine = state.machines[gun.machine]
    is_ashore = isinstance(ship, Battery) or isinstance(target, Section)
    if state.options.close_action == "off" or (is_ashore and state.options.rich_harbour != "raid"):
        return machine
    afloat = CLUB.gage_range if gage else CLUB.range
    most = CLUB.battery_range if isinstance(ship, Battery) else afloat
    return replace(machine, range=min(machine.range, most))


def leeward_area(state: State, ship: Pose) -> Polygon:
    """Return the area in which a target's centre gives this ship the weather gage."""
    if state.options.close_action == "off" or not state.wind:
        return Polygon()
    return sector(ship.centre, WIDTH, BEARINGS[state.wind] - WARSHIP.wind_arc, 2 * WARSHIP.wind_arc)
