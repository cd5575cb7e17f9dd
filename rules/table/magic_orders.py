"""Turns the plan of a magic phase into orders."""

from rules.core.orders import Order
from rules.magic.planning import PlannedCast, PlanStep
from rules.table.dispel_orders import Dispel


def order_for_step(step: PlanStep) -> Order:
    """Return the order that carries out one step of a plan."""
    if isinstance(step, PlannedCast):
        return step.option.order(step.dice)
    return Dispel(step.dice, in_play=step.spell.id)
