"""Where any admiral takes a merchantman."""

import math
from collections.abc import Iterator
from itertools import product

import shapely

from rules.ai.sea.convoy_way_out import WayOut
from rules.board.courses import Course, Leg, course_of, shorthand
from rules.board.geometry import offset, turn_between
from rules.board.shapes import footprint, obstacles, pose_of
from rules.core.pieces import Pose, Ship, enemy_of
from rules.core.state import State
from rules.data.warship import BEARINGS, Direction
from rules.sea.boarding import squads_of
from rules.sea.convoy import bound_for, gets_through
from rules.sea.movement import Passage, Sail, plot
from rules.sea.movement_clearance import poses_along
from rules.sea.movement_speed import allowance
from rules.sea.movement_warping import plain_warps
from rules.sea.wind import wind_bonus

WHEELS = (0, *(sign * wheel for wheel in (15, 30, 45, 70, 90, 110, 135, 180) for sign in (1, -1)))
STRIDES = (1, 0.75, 0.5, 0.25, 0)
# Inches of the way that it would give up, to end out of boarders' reach, or with room to wheel.
BOARDED, HEMMED_IN = 8, 100


def make_for_safety(state: State, ship: Ship) -> Sail:
    """Off its edge if it can be, or else as far on as leaves it a clear way. It never flees."""
    edge = bound_for(state, ship)
    assert edge
    blocking = list(obstacles(state, ship))
    way = WayOut(blocking, edge, ship.hull.beam)
    shores = shapely.union_all([each.shape for each in blocking if each.kind != "ship"])
    boarders = [
        (footprint(enemy), allowance(enemy))
        for enemy in state.afloat(enemy_of(ship.side))
        if squads_of(state, enemy) and enemy.can_steer and not enemy.grapples
    ]

    def effort(pose: Pose) -> float:
        if gets_through(state, ship, pose):
            return -math.inf
        exposed = any(footprint(ship, pose).dwithin(hull, reach) for hull, reach in boarders)
        # Taken ahead of the bow, so that it ends pointing the right way.
        left = way.left(offset(pose, ship.hull.length / 2 + ship.hull.beam))
        hemmed = shores.intersects(Leg(ship.hull.length / 2).swept(pose, ship.extent))
        return left + BOARDED * exposed + HEMMED_IN * hemmed

    warps = ((warp, poses_along(ship, warp)[-1]) for warp in plain_warps(state, ship))
    choices = (*_courses(state, ship, edge), *warps)
    for course, _ in sorted(choices, key=lambda each: effort(each[1])):
        passage = plot(state, ship, course)
        if (
            course
            and isinstance(passage, Passage)
            and (not passage.leaves or gets_through(state, ship, passage.end))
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
                yield course_of(first, run, last), last.after(run.after(turned, extent), extent)
