"""What a unit could do after a planned move, and what could be done to it."""

from typing import NamedTuple

from rules.board.shapes import distance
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
    rested = {
        key: replace(
            other, this_turn=UnitTurn(slowest_move=other.this_turn.slowest_move), is_stupid=False
        )
        for key, other in after_move.units.items()
    }
    later, unit = replace(after_move, units=rested), rested[moved.id]
    enemies = (
        other for other in placed_units(later) if other.side != unit.side and not other.fleeing
    )
    near = (
        enemy for enemy in enemies if unit.pose and distance(enemy, unit) <= longest_charge(enemy)
    )
    charges = (
        measure_charge(later, enemy, unit) for enemy in near if not why_not_charge(later, enemy)
    )
    threats = [charge for charge in charges if isinstance(charge, Approach)]
    return Outlook(UnitChoices(after_move, moved), UnitChoices(later, unit), threats)


def _state_after_route(state: State, route: Route) -> tuple[State, Unit]:
    """Return the state and the unit as they would be after this move."""
    if not route.steps:
        return state, state.units[route.end.id]
    spent = replace(route.end.this_turn, pace=route.pace)
    moved = replace(route.end, joined=None, this_turn=spent)
    return replace(state, units={**state.units, moved.id: moved}), moved
