"""Turns the choices and the plan of a magic phase into orders."""

from collections.abc import Iterator

from rules.core.orders import Order
from rules.magic.planning import MagicChoices, PlannedCast, PlanStep
from rules.table.dispel_orders import Dispel


def order_for_step(step: PlanStep) -> Order:
    """Return the order that carries out one step of a plan."""
    if isinstance(step, PlannedCast):
        return step.option.order(step.dice)
    return Dispel(step.dice, in_play=step.spell.id)


def magic_orders(magic: MagicChoices) -> Iterator[Order]:
    """Yield every legal cast, and every legal dispel of a spell in play."""
    for spell in magic.spells:
        yield from spell.orders()
    yield from map(order_for_step, magic.dispels)
