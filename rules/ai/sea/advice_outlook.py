"""What a move would lead to, if nobody else moved."""

from typing import NamedTuple

from rules.board.shapes import distance
from rules.board.unit_positions import placed_units
from rules.core.pieces_turn_records import UnitTurn
from rules.core.state import State
from rules.core.units import Unit
from rules.land.charges import Approach, longest_charge, why_not_charge
from rules.land.movement_routes import Route
from rules.land.targets_measuring import measure_charge
from rules.land.unit_choices import UnitChoices
from rules.record import replace


class Outlook(NamedTuple):
    now: UnitChoices  # for the rest of this turn
    next_turn: UnitChoices
    threats: list[Approach]


def outlook(state: State, route: Route) -> Outlook:
    then, moved = after_route(state, route)
    rested = {key: replace(each, this_turn=UnitTurn()) for key, each in then.units.items()}
    later, unit = replace(then, units=rested), rested[moved.id]
    enemies = (each for each in placed_units(later) if each.side != unit.side and not each.fleeing)
    near = (e for e in enemies if unit.pose and distance(e, unit) <= longest_charge(e))
    found = (measure_charge(later, e, unit) for e in near if not why_not_charge(later, e))
    threats = [each for each in found if isinstance(each, Approach)]
    return Outlook(UnitChoices(then, moved), UnitChoices(later, unit), threats)


def after_route(state: State, route: Route) -> tuple[State, Unit]:
    if not route.steps:
        return state, state.units[route.end.id]
    spent = replace(route.end.this_turn, pace="marched" if route.marched else "moved")
    moved = replace(route.end, joined=None, this_turn=spent)
    return replace(state, units={**state.units, moved.id: moved}), moved
