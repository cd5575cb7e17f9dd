"""Where any admiral takes a merchantman."""

import math
from collections.abc import Iterator
from itertools import product

import shapely

from rules.board.course import Course, Leg, shorthand
from rules.board.geometry import turn_between
from rules.board.table import HEIGHT, WIDTH, Obstacle, footprint, obstacles, pose_of
from rules.model.pieces import Pose, Ship, enemy_of
from rules.model.state import State
from rules.model.warship import BEARINGS, Direction
from rules.naval.boarding import squads_of
from rules.naval.movement.sailing import Passage, Sail, plot
from rules.naval.movement.speed import allowance
from rules.naval.ships.convoy import bound_for, gets_through, still_to_go
from rules.naval.ships.wind import wind_bonus

WHEELS = (0, *(sign * wheel for wheel in (15, 30, 45, 70, 90, 135) for sign in (1, -1)))
STRIDES = (1, 0.75, 0.5, 0.25, 0)
# Each is worth this many inches of the way home:
PER_INCH_ASIDE = 1.5  # that it must still go, to get round something
HEMMED_IN = 12
BOARDED = 8  # for ending where an enemy's squads could reach it


def make_for_safety(state: State, ship: Ship) -> Sail:
    """Off its edge if it can be, or else as far on as leaves it a clear way. It never flees."""
    edge = bound_for(state, ship)
    assert edge
    blocking = list(obstacles(state, ship))
    boarders = [
        (footprint(enemy), allowance(enemy))
        for enemy in state.afloat(enemy_of(ship.side))
        if squads_of(state, enemy) and not (enemy.dismasted or enemy.aground or enemy.grapples)
    ]

    def effort(pose: Pose) -> float:
        if gets_through(state, ship, pose):
            return -math.inf
        exposed = any(footprint(ship, pose).dwithin(hull, reach) for hull, reach in boarders)
        return _way_left(ship, pose, edge, blocking) + BOARDED * exposed

    for course, _ in sorted(_courses(state, ship, edge), key=lambda each: effort(each[1])):
        passage = plot(state, ship, course)
        if isinstance(passage, Passage) and (
            not passage.leaves or gets_through(state, ship, passage.end)
        ):
            return Sail(ship.id, shorthand(course))
    return Sail(ship.id, shorthand(()))


def _courses(state: State, ship: Ship, edge: Direction) -> Iterator[tuple[Course, Pose]]:
    """Wheel, go ahead, and perhaps wheel back toward the edge."""
    start, extent = pose_of(ship), ship.extent
    for wheel in dict.fromkeys((round(turn_between(start.heading, BEARINGS[edge])), *WHEELS)):
        first = Leg(wheel=wheel)
        turned = first.after(start, extent)
        most = allowance(ship, wind_bonus(state, ship, turned.heading))
        back = Leg(wheel=round(turn_between(turned.heading, BEARINGS[edge])))
        for last, stride in product(dict.fromkeys((Leg(), back)), STRIDES):
            if (left := most - first.cost(extent) - last.cost(extent)) >= 0:
                run = Leg(math.floor(left * stride * 10) / 10)
                course = tuple(leg for leg in (first, run, last) if leg.ahead or leg.wheel)
                yield course, last.after(run.after(turned, extent), extent)


def _way_left(ship: Ship, pose: Pose, edge: Direction, blocking: list[Obstacle]) -> float:
    length, beam = ship.extent
    homeward = Pose(pose.x, pose.y, BEARINGS[edge])
    ahead = still_to_go(ship, homeward, edge)
    wheel = Leg(wheel=turn_between(pose.heading, homeward.heading)).cost(ship.extent)
    # Ships move on, so only a near one is in the way.
    far, near = (Leg(run).swept(homeward, ship.extent) for run in (ahead, length))
    met = [o.shape for o in blocking if (near if o.kind == "ship" else far).intersects(o.shape)]
    aside = max((_way_round(shape, pose, edge, beam) for shape in met), default=0)
    bow_room = Leg(beam).swept(pose, ship.extent)
    hemmed = any(bow_room.intersects(each.shape) for each in blocking if each.kind != "ship")
    return ahead + wheel + PER_INCH_ASIDE * aside + HEMMED_IN * hemmed


def _way_round(shape: shapely.Geometry, pose: Pose, edge: Direction, beam: float) -> float:
    """Inches sideways to clear a shape, on the nearer side that has room to pass."""
    west, south, east, north = shapely.bounds(shape).tolist()
    at, low, high, across = (
        (pose.y, south, north, HEIGHT) if edge in ("east", "west") else (pose.x, west, east, WIDTH)
    )
    lanes = (low - beam / 2, high + beam / 2)
    return min((abs(at - lane) for lane in lanes if beam / 2 < lane < across - beam / 2), default=0)
