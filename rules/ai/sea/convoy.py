"""Steers a merchantman toward the table edge that it must leave by."""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator
from itertools import product

import shapely

from rules.board.courses import Course, Leg, course_of, write_short_course
from rules.board.geometry import offset, turn_between
from rules.board.shapes import HEIGHT, WIDTH, Obstacle, footprint, obstacles, pose_of
from rules.core.pieces import Point, Pose, Ship, enemy_of
from rules.core.state import State
from rules.data.sea import BEARINGS, Direction
from rules.sea.boarding import default_boarders
from rules.sea.convoy import destination_edge, reaches_safety
from rules.sea.movement import (
    PlottedMove,
    Sail,
    allowance,
    plot_course,
    plotted_warps,
)
from rules.sea.wind import wind_bonus

GRID_STEP = 2  # inches between the points of the pathfinding grid
# The cost of an inch near a ship, and near a shore or a side edge, where open water costs 1.
# Nothing is impassable, so that every point has a route.
NEAR_SHIP_COST, NEAR_SHORE_COST = 2.0, 10.0
GRID = list(product(range(0, int(WIDTH) + 1, GRID_STEP), range(0, int(HEIGHT) + 1, GRID_STEP)))
NEIGHBOURS = [
    (x, y, math.hypot(x, y)) for x, y in product((-GRID_STEP, 0, GRID_STEP), repeat=2) if x or y
]
WHEELS = (0, *(sign * wheel for wheel in (15, 30, 45, 70, 90, 110, 135, 180) for sign in (1, -1)))
STRIDES = (1, 0.75, 0.5, 0.25, 0)  # shares of the movement left after wheeling
# Penalties, in inches, for ending within reach of boarders, and with no room to wheel.
BOARDING_PENALTY, NO_ROOM_PENALTY = 8, 100


class DistanceToEdge:
    """The cost of sailing to one edge from each point of a grid, by Dijkstra's algorithm."""

    def __init__(self, blocking: Iterable[Obstacle], edge: Direction, beam: float) -> None:
        edges = {"west": (0, 0), "east": (0, WIDTH), "south": (1, 0), "north": (1, HEIGHT)}
        axis, goal = edges[edge]
        breadth = (HEIGHT, WIDTH)[axis]
        self._cost = {
            spot: 1 if beam < spot[1 - axis] < breadth - beam else NEAR_SHORE_COST for spot in GRID
        }
        points = shapely.points(GRID)
        for obstacle in blocking:
            cost = NEAR_SHIP_COST if obstacle.kind == "ship" else NEAR_SHORE_COST
            for index in shapely.dwithin(obstacle.shape, points, beam).nonzero()[0]:
                self._cost[GRID[index]] = max(cost, self._cost[GRID[index]])
        self._remaining: dict[tuple[int, int], float] = {}
        queue = [(0.0, spot) for spot in GRID if spot[axis] == goal]
        while queue:
            remaining, (x, y) = heapq.heappop(queue)
            if (x, y) not in self._remaining:
                self._remaining[x, y] = remaining
                for east, north, run in NEIGHBOURS:
                    spot = (x + east, y + north)
                    if spot in self._cost and spot not in self._remaining:
                        heapq.heappush(queue, (remaining + run * self._cost[spot], spot))

    def from_point(self, point: Point) -> float:
        """Return the cost of reaching the edge from any point, through the grid points round it."""
        x, y = min(max(point[0], 0), WIDTH), min(max(point[1], 0), HEIGHT)
        sides = [
            (math.floor(at / GRID_STEP) * GRID_STEP, math.ceil(at / GRID_STEP) * GRID_STEP)
            for at in (x, y)
        ]
        return min(
            self._remaining[spot] + math.dist(spot, (x, y)) * self._cost[spot]
            for spot in product(sides[0], sides[1])
        )


def steer_merchantman(
    state: State, ship: Ship, risks: Callable[[list[Pose]], Iterable[float]] | None = None
) -> Sail:
    """Sail off the ship's edge if possible, or else as near as leaves a clear way. Never flee.

    `risks` gives, for each place where the move might end, the inches worth losing to avoid it.
    """
    edge = destination_edge(state, ship)
    assert edge
    blocking = list(obstacles(state, ship))
    to_edge = DistanceToEdge(blocking, edge, ship.hull.beam)
    shores = shapely.union_all([obstacle.shape for obstacle in blocking if obstacle.kind != "ship"])
    boarders = [
        (footprint(enemy), allowance(enemy))
        for enemy in state.afloat(enemy_of(ship.side))
        if default_boarders(state, enemy) and enemy.can_steer and not enemy.grapples
    ]

    def penalty(pose: Pose) -> float:
        if reaches_safety(state, ship, pose):
            return -math.inf
        exposed = any(footprint(ship, pose).dwithin(hull, reach) for hull, reach in boarders)
        # Measure from ahead of the bow, so that the ship ends pointing the right way.
        left = to_edge.from_point(offset(pose, ship.hull.length / 2 + ship.hull.beam))
        hemmed = shores.intersects(Leg(ship.hull.length / 2).swept(pose, ship.extent))
        return left + BOARDING_PENALTY * exposed + NO_ROOM_PENALTY * hemmed

    ends = dict(_courses(state, ship, edge))
    ends |= {warp.course: warp.end for warp in plotted_warps(state, ship)}
    penalties = {course: penalty(end) for course, end in ends.items()}
    if risks:
        for course, risk in zip(ends, risks(list(ends.values())), strict=True):
            penalties[course] += risk
    for course in sorted(ends, key=penalties.__getitem__):
        move = plot_course(state, ship, course)
        if (
            course
            and isinstance(move, PlottedMove)
            and (not move.leaves or reaches_safety(state, ship, move.end))
        ):
            return Sail(ship.id, write_short_course(course))
    return Sail(ship.id, write_short_course(()))


def _courses(state: State, ship: Ship, edge: Direction) -> Iterator[tuple[Course, Pose]]:
    """Yield courses, with their ends, that wheel, go ahead and may wheel back toward the edge."""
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
