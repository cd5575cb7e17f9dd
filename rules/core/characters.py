"""Units and the characters who are with them."""

from rules.core.state import State
from rules.core.units import Unit


def host_of(state: State, unit: Unit) -> Unit:
    """The unit that tests for this one: itself, unless it is a character with another."""
    host = state.units.get(unit.joined or 0)
    return host if host and host.models else unit


def characters_with(state: State, unit: Unit) -> list[Unit]:
    """The characters who have joined this unit, alive or slain."""
    return [each for each in state.units.values() if each.joined == unit.id]


def ashore(state: State) -> list[Unit]:
    return [unit for unit in state.units.values() if unit.models and not unit.serves_ship]
