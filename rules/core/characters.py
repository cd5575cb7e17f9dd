"""Looks up the units on land, and the characters who have joined them."""

from rules.core.state import State
from rules.core.units import Unit
from rules.record import replace


def host_of(state: State, unit: Unit) -> Unit:
    """Return the living unit that this character has joined, or else the unit itself."""
    host = state.units.get(unit.joined or 0)
    return host if host and host.models else unit


def is_with_unit(state: State, unit: Unit) -> bool:
    """Return whether this is a character who has joined a unit that is still alive."""
    return host_of(state, unit) is not unit


def characters_with(state: State, unit: Unit) -> list[Unit]:
    """Return the characters who have joined this unit, alive or slain."""
    return [other for other in state.units.values() if other.joined == unit.id]


def part_from_missing_hosts(state: State) -> State:
    """Return the state with each character on his own whose unit is no longer in the game."""
    parted = {
        unit.id: replace(unit, joined=None)
        for unit in state.units.values()
        if unit.joined and unit.joined not in state.units
    }
    return replace(state, units=state.units | parted) if parted else state


def units_on_land(state: State) -> list[Unit]:
    """Return the units that still have models and do not belong to a ship."""
    return [unit for unit in state.units.values() if unit.models and unit.kind == "troops"]


def separate_units(state: State) -> list[Unit]:
    """Return the living units on land, without the characters who are with one of them."""
    return [unit for unit in units_on_land(state) if not is_with_unit(state, unit)]
