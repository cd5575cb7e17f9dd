"""Drawing an army up in its zone."""

import math
from collections.abc import Sequence

from rules.board.free_space import zone_of
from rules.board.unit_positions import placed_units, put_down, standing_at
from rules.core.characters import host_of
from rules.core.orders import Play
from rules.core.pieces import Pose, Side
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import count, inches
from rules.land.battle_line import LINE, Line
from rules.record import replace


def unplaced(state: State, units: Sequence[Unit]) -> list[Unit]:
    """Those that need a place of their own, and have none."""
    ashore = (unit for unit in units if unit.models and not (unit.front or unit.home))
    return [unit for unit in ashore if host_of(state, unit).id == unit.id]


def draw_up(play: Play, side: Side, units: Sequence[Unit]) -> bool:
    """Deploy these units around the others. If they do not all fit, none is moved."""
    ids = {unit.id for unit in units}
    rest = replace(play.state, units={k: u for k, u in play.state.units.items() if k not in ids})
    formed = [_formed(rest, unit) for unit in units]
    for gap in LINE.gaps if units else ():
        if poses := Line(rest, side, formed, gap).poses():
            for unit in formed:
                put_down(play, play.add(unit), poses[unit.id])
            return True
    return not units


def insist_on_line(play: Play, side: Side, units: Sequence[Unit]) -> None:
    if draw_up(play, side, units):
        return
    west, south, east, north = zone_of(play.state, side).bounds
    own = (unit for unit in placed_units(play.state) if unit.side == side)
    army = {unit.id: _formed(play.state, unit) for unit in (*own, *units)}.values()
    area = sum(math.prod(unit.extent) for unit in army)
    widest = max(army, key=lambda unit: unit.extent.width)
    cause = (
        f"{widest.name} would be {inches(widest.extent.width)} wide"
        if widest.extent.width > east - west
        else f"its {count(len(army), 'unit')} would cover {area:,.0f} square inches"
    )
    raise Refusal(
        f"{side}'s army does not fit its zone of {inches(east - west)} by {inches(north - south)}: "
        f"{cause}. Field fewer models, or play on a map of your own."
    )


def _formed(state: State, unit: Unit) -> Unit:
    """In ranks, and widened if it would be deeper than its zone."""
    unit = standing_at(unit, Pose(0, 0, 0))
    _, south, _, north = zone_of(state, unit.side).bounds
    ranks = max(1, math.floor((north - south) * unit.ranks / unit.extent.length))
    return unit if unit.ranks <= ranks else replace(unit, width=math.ceil(unit.models / ranks))
