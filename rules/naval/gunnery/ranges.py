"""How far a gun carries from a deck, under the club's close action."""

from rules.base.record import replace
from rules.board.geometry import bearing_to, measured, turn_between
from rules.board.table import Placed
from rules.model.club import CLUB
from rules.model.core import Machine
from rules.model.pieces import Gun, Platform, Ship
from rules.model.state import State
from rules.model.warship import BEARINGS, WARSHIP


def has_gage(state: State, ship: Platform, target: Placed) -> bool:
    """Whether the target lies to leeward: the wind blows from this ship's centre toward its."""
    if not (state.wind and ship.pose and target.pose):
        return False
    bearing = bearing_to(ship.pose.centre, target.pose.centre)
    return measured(abs(turn_between(BEARINGS[state.wind], bearing))) <= WARSHIP.wind_arc


def as_mounted(state: State, ship: Platform, gun: Gun, gage: bool) -> Machine:
    """The gun's machine, with the range that it has from here. A battery stands on firm ground."""
    machine = state.machines[gun.machine]
    if state.options.close_action == "off" or not isinstance(ship, Ship):
        return machine
    return replace(machine, range=min(machine.range, CLUB.gage_range if gage else CLUB.range))
