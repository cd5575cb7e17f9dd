"""What a unit could do after a planned move, and what could be done to it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.board.shapes import pieces_within
from rules.board.unit_positions import placed_units
from rules.core.pieces import UnitTurn
from rules.core.state import State
from rules.core.units import Unit
from rules.land.charges import Approach, longest_charge, measure_charge, why_not_charge
from rules.land.routes import Route
from rules.land.unit_choices import UnitChoices
from rules.record import replace


class Outlook(NamedTuple):
    """What a land unit could do after a move, and the charges that it would be open to."""

    now: UnitChoices  # for the rest of this turn
    next_turn: UnitChoices
    threats: list[Approach]


def outlook_after_move(state: State, route: Route) -> Outlook:
    """Work out a land unit's prospects if it took this route and nothing else moved."""
    after_move, moved = _state_after_route(state, route)
    later = _in_a_new_turn(after_move)
    unit = later.units[moved.id]
    threats = list(_charges_at(later, unit))
    return Outlook(UnitChoices(after_move, moved), UnitChoices(later, unit), threats)


def open_to_charge(state: State, units: Iterable[Unit]) -> list[Unit]:
    """Return those of these units that an enemy could charge next turn, if nothing else moved."""
    later = _in_a_new_turn(state)
    return [unit for unit in units if next(_charges_at(later, later.units[unit.id]), None)]


def _in_a_new_turn(state: State) -> State:
    """Return the state with every unit free to act again."""
    rested = {
        key: replace(
            unit, this_turn=UnitTurn(slowest_move=unit.this_turn.slowest_move), is_stupid=False
        )
        for key, unit in state.units.items()
    }
    return replace(state, units=rested)


def _charges_at(state: State, unit: Unit) -> Iterator[Approach]:
    """Yield each charge that an enemy could make at a unit."""
    enemies = (one for one in placed_units(state) if one.side != unit.side and not one.fleeing)
    for enemy in enemies:
        if any(pieces_within(longest_charge(enemy), unit, [enemy])):
            charge = why_not_charge(state, enemy) or measure_charge(state, enemy, unit)
            if isinstance(charge, Approach):
                yield charge


def _state_after_route(state: State, route: Route) -> tuple[State, Unit]:
    """Return the state and the unit as they would be after this move."""
    if not route.steps:
        return state, state.units[route.end.id]
    spent = replace(route.end.this_turn, pace=route.pace)
    moved = replace(route.end, joined=None, this_turn=spent)
    return replace(state, units={**state.units, moved.id: moved}), moved
