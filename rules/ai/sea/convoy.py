"""Where any admiral takes a merchantman."""

import heapq
import math
from collections.abc import Iterable, Iterator
from itertools import product

import shapely

from rules.board.courses import Course, Leg, course_of, shorthand
from rules.board.geometry import offset, turn_between
from rules.board.shapes import HEIGHT, WIDTH, Obstacle, footprint, obstacles, pose_of
from rules.core.pieces import Point, Pose, Ship, enemy_of
from rules.core.state import State
from rules.data.warship import BEARINGS, Direction
from rules.sea.boarding import squads_of
from rules.sea.convoy import bound_for, gets_through
from rules.sea.movement import Passage, Sail, allowance, plain_warps, plot, poses_along
from rules.sea.wind import wind_bonus

STEP = 2  # inches between soundings
# What an inch counts for. Nothing is impassable, so that every point has a way to go.
PAST_SHIP, FOUL = 2.0, 10.0
SPOTS = list(product(range(0, int(WIDTH) + 1, STEP), range(0, int(HEIGHT) + 1, STEP)))
AROUND = [(x, y, math.hypot(x, y)) for x, y in product((-STEP, 0, STEP), repeat=2) if x or y]
WHEELS = (0, *(sign * wheel for wheel in (15, 30, 45, 70, 90, 110, 135, 180) for sign in (1, -1)))
STRIDES = (1, 0.75, 0.5, 0.25, 0)
# Inches of the way that it would give up, to end out of boarders' reach, or with room to wheel.
BOARDED, HEMMED_IN = 8, 100


class WayOut:
    def __init__(self, blocking: Iterable[Obstacle], edge: Direction, beam: float) -> None:
        axis, goal = {"west": (0, 0), "east": (0, WIDTH), "south": (1, 0), "north": (1, HEIGHT)}[
            edge
        ]
        breadth = (HEIGHT, WIDTH)[axis]
        self._going = {s: 1 if beam < s[1 - axis] < breadth - beam else FOUL for s in SPOTS}
        points = shapely.points(SPOTS)
        for obstacle in blocking:
            going = PAST_SHIP if obstacle.kind == "ship" else FOUL
            for index in shapely.dwithin(obstacle.shape, points, beam).nonzero()[0]:
                self._going[SPOTS[index]] = max(going, self._going[SPOTS[index]])
        self._left: dict[tuple[int, int], float] = {}
        queue = [(0.0, spot) for spot in SPOTS if spot[axis] == goal]
        while queue:
            left, (x, y) = heapq.heappop(queue)
            if (x, y) not in self._left:
                self._left[x, y] = left
                for east, north, run in AROUND:
                    if (spot := (x + east, y + north)) in self._going and spot not in self._left:
                        heapq.heappush(queue, (left + run * self._going[spot], spot))

    def left(self, point: Point) -> float:
        x, y = min(max(point[0], 0), WIDTH), min(max(point[1], 0), HEIGHT)
        sides = [(math.floor(at / STEP) * STEP, math.ceil(at / STEP) * STEP) for at in (x, y)]
        return min(
            self._left[spot] + math.dist(spot, (x, y)) * self._going[spot]
            for spot in product(sides[0], sides[1])
        )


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
