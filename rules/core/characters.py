"""Looks up the units on land, and the characters who have joined them."""

from rules.core.state import State
from rules.core.units import Unit


def host_of(state: State, unit: Unit) -> Unit:
    """Return the living unit that this character has joined, or else the unit itself."""
    host = state.units.get(unit.joined or 0)
    return host if host and host.models else unit


def characters_with(state: State, unit: Unit) -> list[Unit]:
    """Return the characters who have joined this unit, alive or slain."""
    return [other for other in state.units.values() if other.joined == unit.id]


def units_on_land(state: State) -> list[Unit]:
    """Return the units that still have models and do not belong to a ship."""
    return [unit for unit in state.units.values() if unit.models and unit.kind == "troops"]
