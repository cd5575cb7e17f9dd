"""How far a unit may go, and what the ground takes from that."""

import math

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from rules.board.shapes import distance, footprint, solid
from rules.board.unit_positions import nearest_enemy, terrain_of
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches
from rules.data.core import CORE
from rules.data.field import FIELD


def movement_of(unit: Unit) -> int:
    """A random one is rolled as its turn starts."""
    if unit.flies:
        return CORE.flying_move
    rolled = unit.this_turn.rolled_move
    return unit.profile.move if rolled is None else rolled


def why_no_march(state: State, unit: Unit) -> str | None:
    if unit.flies or unit.artillery or unit.profile.dice_for("move"):
        return "its kind does not march"
    if (enemy := nearest_enemy(state, unit)) and distance(unit, enemy) <= FIELD.march_blocked:
        return (
            f"it cannot march with {enemy.name} {inches(distance(unit, enemy))} away, which is "
            f"within {inches(FIELD.march_blocked)}"
        )
    return None


def allowance_of(state: State, unit: Unit) -> int:
    return movement_of(unit) * (1 if why_no_march(state, unit) else FIELD.march_moves)


class Going:
    """The ground under one move. It remembers each obstacle, which is paid for once."""

    def __init__(self, state: State, unit: Unit) -> None:
        self._unit = unit
        self._slow = [] if unit.flies else terrain_of(state, FIELD.ground.slow)
        obstacles = [] if unit.flies else terrain_of(state, FIELD.ground.obstacles)
        self._obstacles = [each for each in obstacles if not solid(each).intersects(solid(unit))]
        self.met: dict[str, float] = {}  # what each piece has cost

    def cross(self, swept: BaseGeometry, length: float, bearing: float | None) -> None:
        """Pay for what a front edge passes over: straight on a `bearing`, or wheeling."""
        for obstacle in self._obstacles:
            if swept.intersects(solid(obstacle)):
                self.met[obstacle.piece] = movement_of(self._unit) * FIELD.obstacle_cost
        if slow := [each for each in self._slow if swept.intersects(solid(each))]:
            within = shapely.union_all([swept.intersection(footprint(each)) for each in slow])
            slowed = length if bearing is None else _depth(within, bearing)
            name = slow[0].piece
            self.met[name] = self.met.get(name, 0) + slowed * (FIELD.slow_cost - 1)

    @property
    def cost(self) -> float:
        return sum(self.met.values())


def _depth(ground: BaseGeometry, bearing: float) -> float:
    """For how many inches along this bearing there is any of this ground abreast."""
    upright = affinity.rotate(ground, bearing, origin=(0, 0))
    spans = sorted(part.bounds[1::2] for part in shapely.get_parts(upright))
    depth, reached = 0.0, -math.inf
    for start, end in spans:
        depth, reached = depth + max(0, end - max(start, reached)), max(reached, end)
    return depth
