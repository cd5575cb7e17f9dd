"""How far each part of the sea is from one edge, going round what is in the way."""

import heapq
import math
from collections.abc import Iterable
from itertools import product

import shapely

from rules.board.shapes import HEIGHT, WIDTH, Obstacle
from rules.core.pieces import Point
from rules.data.warship import Direction

STEP = 2  # inches between soundings
# What an inch counts for. Nothing is impassable, so that every point has a way to go.
PAST_SHIP, FOUL = 2.0, 10.0
SPOTS = list(product(range(0, int(WIDTH) + 1, STEP), range(0, int(HEIGHT) + 1, STEP)))
AROUND = [(x, y, math.hypot(x, y)) for x, y in product((-STEP, 0, STEP), repeat=2) if x or y]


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
