"""What difficult ground and obstacles add to a move or a charge."""

import math

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from rules.board.forced_moves import forbidden_ground
from rules.board.shapes import footprint, inner_footprint
from rules.board.unit_positions import terrain_of
from rules.core.pieces import Section
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.data.land import FIELD
from rules.land.move_rates import ignores_terrain, movement_of, overlapped_terrain
from rules.units.effects import own_effects


def closed_ground(state: State, unit: Unit) -> list[Section]:
    """Return the terrain that a unit such as a chariot keeps out of, but for any that it is in."""
    rough = forbidden_ground(state, unit)
    entered = {section.piece for section in overlapped_terrain(unit, rough)}
    return [section for section in rough if section.piece not in entered]


class TerrainCost:
    """Adds up the extra cost of the terrain under one move.

    Each obstacle is paid for once in a move, and again in each move until the last rank is over.
    """

    def __init__(self, state: State, unit: Unit) -> None:
        self._unit, self._closed = unit, closed_ground(state, unit)
        is_free = unit.flies or unit.skirmishes or ignores_terrain(unit)
        crossed = own_effects(unit).terrain("crosses terrain")
        self._slow, self._obstacles = (
            [] if is_free else [one for one in terrain_of(state, kinds) if one.kind not in crossed]
            for kinds in (FIELD.ground.slow, FIELD.ground.obstacles)
        )
        self._astride = overlapped_terrain(unit, self._obstacles)
        self._started_in = overlapped_terrain(unit, self._slow)
        self.by_piece: dict[str, float] = {}  # the extra inches that each piece of terrain has cost
        self.refusal: Refusal | None = None  # set once it enters ground that it must keep out of

    def enter(self, ground: BaseGeometry) -> None:
        """Set `refusal` if this ground has any terrain that the unit must keep out of."""
        for section in self._closed:
            if not self.refusal and ground.intersects(inner_footprint(section)):
                self.refusal = Refusal(
                    f"{self._unit.name} keeps to open ground, and cannot enter {section.piece}."
                )

    def cross(self, swept: BaseGeometry, length: float, bearing: float | None) -> None:
        """Add the cost of the ground swept by a front edge. `bearing` is None for a wheel."""
        self.enter(swept)
        for obstacle in self._obstacles:
            if obstacle in self._astride or swept.intersects(inner_footprint(obstacle)):
                self.by_piece[obstacle.piece] = movement_of(self._unit) * FIELD.obstacle_cost
        if slow := [
            section for section in self._slow if swept.intersects(inner_footprint(section))
        ]:
            within = shapely.union_all([swept.intersection(footprint(section)) for section in slow])
            slowed = length if bearing is None else _depth_along(within, bearing)
            name = slow[0].piece
            self.by_piece[name] = self.by_piece.get(name, 0) + slowed * (FIELD.slow_cost - 1)

    @property
    def cost(self) -> float:
        return sum(self.by_piece.values())

    @property
    def no_march(self) -> str | None:
        """Return why this terrain forbids a march, as a clause for a message, or None."""
        names = (*self.by_piece, *(section.piece for section in self._started_in))
        return f"it cannot march through {names[0]}" if names else None


def _depth_along(ground: BaseGeometry, bearing: float) -> float:
    """Return for how many inches along a bearing any part of a unit's front is in this ground."""
    upright = affinity.rotate(ground, bearing, origin=(0, 0))
    spans = sorted(part.bounds[1::2] for part in shapely.get_parts(upright))
    depth, reached = 0.0, -math.inf
    for start, end in spans:
        depth, reached = depth + max(0, end - max(start, reached)), max(reached, end)
    return depth
