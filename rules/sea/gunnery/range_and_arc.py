"""A gun's range, arc and sight, measured on the map."""

import math

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from rules.board.geometry import (
    HAIR,
    bearing_to,
    corners,
    measured,
    offset,
    sector,
    step,
    turn_between,
)
from rules.board.shapes import (
    WIDTH,
    Obstacle,
    Placed,
    footprint,
    land,
    placed_terrain,
    pose_of,
    solid,
)
from rules.board.sight import HORIZON, in_sight, nearest_point
from rules.board.terrain.sections import is_hazard
from rules.combat.war_machines import Lie
from rules.core.pieces import Battery, Facing, Gun, Platform, Point, Pose, Section, Ship
from rules.core.state import State
from rules.data.battlefields import BATTLEFIELDS
from rules.data.club import CLUB
from rules.data.core import Machine
from rules.data.warship import BEARINGS, WARSHIP
from rules.record import Record, replace

# Each facing's bearing from the bow.
OUTWARD: dict[Facing, float] = {"bow": 0, "starboard": 90, "stern": 180, "port": 270}
# Where a target lies when it is anticlockwise of an arc, and when clockwise.
BESIDE: dict[Facing, tuple[str, str]] = {
    "port": ("abaft", "forward of"),
    "starboard": ("forward of", "abaft"),
    "bow": ("to port of", "to starboard of"),
    "stern": ("to starboard of", "to port of"),
}
CLEARLY_OUT = 1  # degree, beyond which no shapes need be cut to know it


class Miss(Record):
    """Why one gun has no shot."""

    cause: str
    why: str
    by: float = 0


def half_arc(state: State) -> float:
    return int(state.options.gun_arc) / 2


def gun_port(ship: Platform, index: int) -> tuple[float, float]:
    """Forward and to starboard of the ship's centre. A facing's guns are evenly spaced."""
    facing = ship.guns[index].facing
    half_length, half_beam = ship.hull.length / 2, ship.hull.beam / 2
    row = [each for each, gun in enumerate(ship.guns) if gun.facing == facing]
    along = 1 - (2 * row.index(index) + 1) / len(row)
    return {
        "port": (along * half_length, -half_beam),
        "starboard": (along * half_length, half_beam),
        "bow": (half_length, -along * half_beam),
        "stern": (-half_length, -along * half_beam),
    }[facing]


def measure(state: State, ship: Platform, index: int, target: Platform | Section) -> Lie | Miss:
    """To the nearest point of the target that this gun bears on and can see."""
    gun, shape = ship.guns[index], footprint(target)
    seen: BaseGeometry
    if isinstance(ship, Battery):
        origin = nearest_point(shape, footprint(ship))
        outward, seen = bearing_to(pose_of(ship).centre, pose_of(target).centre), shape
    else:
        origin = offset(pose_of(ship), *gun_port(ship, index))
        outward, half = pose_of(ship).heading + OUTWARD[gun.facing], half_arc(state)
        if (miss := _out_of_arc(gun.facing, origin, outward, half, target)).by > CLEARLY_OUT:
            return miss
        edges = (step(origin, outward + side * (half + HAIR), HORIZON) for side in (-1, 1))
        seen = shape.intersection(Polygon([origin, *edges]))
        if seen.is_empty:
            return miss
    if state.machines[gun.machine].method != "lob":
        seen, blocker = in_sight(origin, seen, screens_between(state, ship, target))
        if seen.is_empty:
            return Miss("sight", f"{blocker} is in the way")
    return _lie(origin, nearest_point(shapely.Point(origin), seen), outward, target)


def screen_between(state: State, ship: Platform, target: Platform) -> str | None:
    """What hides all of the target from the nearest point of this ship's deck, if anything does."""
    shape = footprint(target)
    origin = nearest_point(shape, footprint(ship))
    seen, blocker = in_sight(origin, shape, screens_between(state, ship, target))
    return blocker if seen.is_empty else None


def screens_between(state: State, ship: Platform, target: Platform | Section) -> list[Obstacle]:
    """Other hulls, and land. The shore that a battery or a building stands on does not hide it."""
    others = (s for s in state.afloat() if s.id not in (ship.id, target.id))
    ashore = [solid(each) for each in (ship, target) if not isinstance(each, Ship)]
    shores = (shape for shape in land(state) if not any(map(shape.intersects, ashore)))
    islands = (
        Obstacle("terrain", each.label, solid(each))
        for each in placed_terrain(state)
        if each.kind in BATTLEFIELDS.sea.screens and is_hazard(each)
    )
    return [
        *(island for island in islands if not any(map(island.shape.intersects, ashore))),
        *(Obstacle("ship", other.label, solid(other)) for other in others),
        *(Obstacle("land", "land", shape) for shape in shores),
    ]


def _lie(origin: Point, point: Point, outward: float, target: Platform | Section) -> Lie:
    near = math.dist(origin, point)
    bearing = bearing_to(origin, point) if measured(near) else outward
    through = LineString([point, step(point, bearing, HORIZON)])
    length, width = target.extent
    # Grown by a hair, so that a shot exactly along a side runs its length at every heading.
    grown = Polygon(corners(pose_of(target), length + HAIR, width + HAIR))
    far = near + through.intersection(grown).length
    angle = round((bearing - pose_of(target).heading) % 180, 1) % 180
    return Lie(measured(near), measured(round(far, 4)), length, width, angle)


def _out_of_arc(
    facing: Facing, origin: Point, outward: float, half: float, target: Platform | Section
) -> Miss:
    points = corners(pose_of(target), *target.extent)
    turns = [round(turn_between(outward, bearing_to(origin, point)), 4) for point in points]
    turn = min(turns, key=lambda turn: (abs(turn), turn))
    astride = min(turns) < 0 < max(turns) and max(turns) - min(turns) <= 180 + CLEARLY_OUT
    by = 0 if astride else abs(turn) - half
    degrees = f"{by:.0f}°" if by >= 1 else "under 1°"
    return Miss(facing, f"it lies {degrees} {BESIDE[facing][turn > 0]} the {facing} arc", by)


def has_gage(state: State, ship: Pose | None, target: Pose | None) -> bool:
    """Whether the target lies to leeward: the wind blows from the ship's centre toward its."""
    if not (state.options.close_action == "on" and state.wind and ship and target):
        return False
    bearing = bearing_to(ship.centre, target.centre)
    return measured(abs(turn_between(BEARINGS[state.wind], bearing))) <= WARSHIP.wind_arc


def as_mounted(
    state: State, ship: Platform, gun: Gun, gage: bool, target: Placed | None = None
) -> Machine:
    """The gun's machine, with its range from here. A town is too big a mark to miss."""
    machine = state.machines[gun.machine]
    steady = not isinstance(ship, Ship) or isinstance(target, Section)
    if state.options.close_action == "off" or steady:
        return machine
    return replace(machine, range=min(machine.range, CLUB.gage_range if gage else CLUB.range))


def to_leeward(state: State, ship: Pose) -> Polygon:
    """The water in which a target's centre gives this ship the weather gage."""
    if state.options.close_action == "off" or not state.wind:
        return Polygon()
    return sector(ship.centre, WIDTH, BEARINGS[state.wind] - WARSHIP.wind_arc, 2 * WARSHIP.wind_arc)
