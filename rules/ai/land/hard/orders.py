"""Chooses the hard general's next order in a battle, phase by phase."""

from collections.abc import Iterator

from rules.ai.land.hard.appraisal import Appraisal
from rules.ai.land.hard.charging import best_charge
from rules.ai.land.hard.detaching import detaching_orders
from rules.ai.land.hard.moving import best_move
from rules.ai.land.hard.shooting import best_shot
from rules.ai.land.hard.standing_orders import pursuit_orders, reaction_orders
from rules.ai.land.unit_orders import fight_orders, magic_orders_by_plan, units_in_acting_order
from rules.core.orders import Order
from rules.core.pieces import Side
from rules.core.players import Phase
from rules.core.state import State
from rules.land.movement import MoveUnit
from rules.land.steps import write_steps
from rules.table.phases import side_open_phases


def next_hard_order(state: State, side: Side) -> Order | None:
    """Return a side's next order, or None if only the end of its turn is left."""
    appraisal = Appraisal(state, side)
    orders = (order for phase in side_open_phases(state) for order in _orders(appraisal, phase))
    return next(orders, None)


def _orders(appraisal: Appraisal, phase: Phase) -> Iterator[Order]:
    """Yield a side's orders for one phase. Only the first is ever worked out."""
    state, side = appraisal.state, appraisal.side
    if phase == "magic":
        yield from magic_orders_by_plan(state, side)
    elif phase == "fights":
        yield from pursuit_orders(appraisal)
        yield from fight_orders(state)
        yield from reaction_orders(appraisal)
    elif phase == "charges":
        yield from filter(None, [best_charge(appraisal, units_in_acting_order(state, side, phase))])
    elif phase == "shots":
        army = units_in_acting_order(state, side, phase)
        yield from filter(None, (best_shot(appraisal.stakes, choices) for choices in army))
    else:
        army = units_in_acting_order(state, side, phase)
        yield from detaching_orders(appraisal, army)
        # A unit that stays is told to hold, so that its moves are weighed only once.
        for choices in army:
            if choices.awaits_move and choices.mover:
                steps = best_move(appraisal, choices.mover).steps
                yield MoveUnit(choices.unit.id, write_steps(steps))
