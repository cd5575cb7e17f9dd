"""Straight moves on the map that no player steers, like a failed charge or a spell's move."""

import math
from bisect import bisect_right

from rules.board.courses import Leg
from rules.board.forced_moves import (
    bearing_from,
    landing_blockers,
    last_free_pose,
    move_to,
    plan_advance,
)
from rules.board.free_space import Blocker
from rules.board.geometry import round_measurement
from rules.board.shapes import pose_of
from rules.core.orders import Play
from rules.core.state import State
from rules.core.units import Unit
from rules.land.move_rates import blockers_on_the_way
from rules.land.terrain_cost import TerrainCost, closed_ground
from rules.record import replace

STRIDE = 0.125  # inches: a move through slow ground is worked out to this


def advance_toward(
    play: Play, unit: Unit, target: Unit, allowance: float, left: Unit | None = None
) -> float:
    """Move a charger toward where its target stood, and return how far it went.

    It pays for terrain, passes over whatever it may cross, and never passes the target. A
    character passes through the unit that he has just `left`.
    """
    bearing = bearing_from(unit, target)
    return advance_on_bearing(play, unit, bearing, allowance, target, through=left)


def advance_on_bearing(
    play: Play,
    unit: Unit,
    bearing: float,
    allowance: float,
    target: Unit | None = None,
    furthest: float = math.inf,
    through: Unit | None = None,
) -> float:
    """Move a unit straight along a bearing, paying for terrain, and return how far it went.

    It never passes the `target`, nor goes over `furthest` inches. It may go `through` one friend.
    """
    state = play.state
    blockers = landing_blockers(state, unit)
    others = (blocker for blocker in blockers if not through or blocker.piece.id != through.id)
    in_way = [
        *blockers_on_the_way(unit, others),
        *(blocker for blocker in blockers if target and blocker.piece.id == target.id),
        *map(Blocker, closed_ground(state, unit)),
    ]
    length = min(furthest, length_over_terrain(state, unit, bearing, allowance))
    advance = plan_advance(unit, bearing, length, in_way)
    advance = advance._replace(end=last_free_pose(unit, advance, blockers))
    move_to(play, unit, advance.end, "track")
    return round_measurement(advance.length)


def length_over_terrain(state: State, unit: Unit, bearing: float, allowance: float) -> float:
    """Return how far a unit gets along a bearing, after paying for the terrain on its way."""
    start = replace(pose_of(unit), heading=bearing)

    def cost(strides: int) -> float:
        terrain, length = TerrainCost(state, unit), strides * STRIDE
        terrain.cross(Leg(length).swept(start, unit.extent), length, bearing)
        return length + terrain.cost

    return bisect_right(range(1, int(allowance / STRIDE) + 1), allowance, key=cost) * STRIDE
