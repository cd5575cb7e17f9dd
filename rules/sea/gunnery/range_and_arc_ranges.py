"""How far a gun carries from a deck, under the club's close action."""

from shapely import Polygon

from rules.board.geometry import bearing_to, measured, sector, turn_between
from rules.board.shapes import WIDTH, Placed
from rules.core.pieces import Gun, Platform, Pose, Section, Ship
from rules.core.state import State
from rules.data.club import CLUB
from rules.data.core import Machine
from rules.data.warship import BEARINGS, WARSHIP
from rules.record import replace


def has_gage(state: State, ship: Pose | None, target: Pose | None) -> bool:
    """Whether the target lies to leeward: the wind blows from the ship's centre toward its."""
    if not (state.options.close_action == "on" and state.wind and ship and target):
        return False
    bearing = bearing_to(ship.centre, target.centre)
    return measured(abs(turn_between(BEARINGS[state.wind], bearing))) <= WARSHIP.wind_arc


def as_mounted(
    state: State, ship: Platform, gun: Gun, gage: bool, target: Placed | None = None
) -> Machine:
    """The gun's machine, with its range from here. A town is too big a mark to miss."""
    machine = state.machines[gun.machine]
    steady = not isinstance(ship, Ship) or isinstance(target, Section)
    if state.options.close_action == "off" or steady:
        return machine
    return replace(machine, range=min(machine.range, CLUB.gage_range if gage else CLUB.range))


def to_leeward(state: State, ship: Pose) -> Polygon:
    """The water in which a target's centre gives this ship the weather gage."""
    if state.options.close_action == "off" or not state.wind:
        return Polygon()
    return sector(ship.centre, WIDTH, BEARINGS[state.wind] - WARSHIP.wind_arc, 2 * WARSHIP.wind_arc)
