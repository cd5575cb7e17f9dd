"""Which side holds each quarter of the bot's map, for victory points."""

from collections import defaultdict
from typing import Literal

from rules.board.geometry import offset
from rules.board.shapes import HEIGHT, WIDTH
from rules.board.unit_positions import placed_units
from rules.core.pieces import Pose, Side
from rules.core.state import State
from rules.core.units import Unit
from rules.data.victory import VICTORY
from rules.land.victory import has_priced_units

Quarter = Literal["south-west", "south-east", "north-west", "north-east"]
QUARTERS: tuple[tuple[Quarter, ...], ...] = (
    ("south-west", "south-east"),
    ("north-west", "north-east"),
)
# These inches put a point that is exactly on a line behind it, or else to the unit's right.
BEHIND, TO_THE_RIGHT = 1e-4, 1e-7


def quarters_score(state: State) -> bool:
    """Return whether table quarters score: on the bot's map, after set-up, if units have points."""
    return state.has_land_map and bool(state.turn) and has_priced_units(state)


def held_quarters(state: State) -> dict[Quarter, Side]:
    """Return each quarter that scores as the units stand, with the side that holds it."""
    if not quarters_score(state):
        return {}
    standing: dict[Quarter, list[Unit]] = defaultdict(list)
    for unit in placed_units(state):
        if unit.front and not unit.fleeing:
            standing[quarter_of(unit.front)].append(unit)
    return {
        quarter: units[0].side
        for quarter, units in sorted(standing.items())
        if len({unit.side for unit in units}) == 1
        and any(unit.unit_strength >= VICTORY.quarter_strength for unit in units)
    }


def quarter_of(front: Pose) -> Quarter:
    """Return the quarter that holds the middle of a unit's front edge.

    Its centre is not used, because that moves with its losses, which a player may simply type.
    """
    x, y = offset(front, -BEHIND, TO_THE_RIGHT)
    return QUARTERS[y > HEIGHT / 2][x > WIDTH / 2]
