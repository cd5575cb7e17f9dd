"""Moves the units on the map that have failed a stupidity test."""

from shapely.geometry.base import BaseGeometry

from rules.board.courses import Leg
from rules.board.forced_moves import advance_until_blocked
from rules.board.shapes import TABLE, distance, footprint, inner_footprint, pose_of
from rules.board.unit_positions import placed_units
from rules.combat.collisions import roll_collision
from rules.combat.flight import flee_off_table
from rules.core.orders import Event, Play
from rules.core.state import State
from rules.core.units import Unit
from rules.land.charges import Approach, declare_charge, measure_charge
from rules.land.move_rates import as_walker, stumbling_move
from rules.land.straight_moves import length_over_terrain

AT_EDGE = 0.1  # inches: a unit that stops this near the table's edge was stopped by it


class Stumbled(Event):
    rules = ("stupidity",)

    unit: str
    inches: float
    gone: bool = False  # off the table


def move_stupid_units(play: Play) -> None:
    """Move the active side's stupid units straight ahead. One that meets an enemy charges it."""
    for unit in map(play.current, placed_units(play.state)):
        is_free = unit.pose and not (unit.fleeing or unit.contacts or unit.has_machine)
        if unit.is_stupid and unit.side == play.state.active and is_free:
            _stumble(play, unit)


def _stumble(play: Play, unit: Unit) -> None:
    length = length_over_terrain(
        play.state, as_walker(unit), pose_of(unit).heading, stumbling_move(unit)
    )
    if approach := _charge_ahead(play.state, unit, length):
        declare_charge(play, approach)
        return
    ground = _ground_ahead(unit, length)
    moved = advance_until_blocked(play, unit, pose_of(unit).heading, length)
    play.mark_this_turn(unit, pace="moved")
    at_edge = TABLE.exterior.distance(footprint(play.current(unit))) <= AT_EDGE
    if gone := moved < length and at_edge and not TABLE.buffer(AT_EDGE).covers(ground):
        flee_off_table(play, unit)
    play.tell(Stumbled(unit.name, moved, gone), unit)
    roll_collision(play, unit)


def _ground_ahead(unit: Unit, length: float) -> BaseGeometry:
    return Leg(length).swept(pose_of(unit), unit.extent)


def _charge_ahead(state: State, unit: Unit, length: float) -> Approach | None:
    """Return the charge that a unit makes by going this far ahead, if it meets an enemy first."""
    ground = _ground_ahead(unit, length)
    others = (other for other in placed_units(state) if other.id != unit.id)
    met = (other for other in others if ground.intersects(inner_footprint(other)))
    first = min(met, key=lambda other: distance(unit, other), default=None)
    if not first or first.side == unit.side:
        return None
    approach = measure_charge(state, unit, first)
    return approach if isinstance(approach, Approach) else None
