"""Carrying out a whole plan at one tap. Each of its orders is an entry of its own."""

from functools import partial

from bot.features.context import Context, answer
from bot.records import Step
from bot.ui.queries.panel import GiveOrders, TakePlan
from bot.ui.reply import Reply
from rules.ai.land.general import best_charge, order_of
from rules.ai.sea.advice import best_shot
from rules.ai.sea.target_values_musketry import best_deck_shot
from rules.core.orders import Order
from rules.core.permissions import check_command
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.land.close_combat_fighting import UnitCharge
from rules.land.shooting import UnitShoot
from rules.land.unit_choices import UnitChoices
from rules.sea.movement import Sail
from rules.sea.ships_finding import find_ship
from rules.table.legal_orders import Choices, order_for
from rules.units.finding import find_unit


@answer.register
async def _take_plan(query: TakePlan, context: Context) -> Reply:
    return await context.commit(*await context.compute(partial(_steps, query, context), query))


def _steps(query: TakePlan, context: Context) -> list[Step]:
    steps: list[Step] = []
    for piece in query.pieces:
        check_command(context, find_ship(context.state, piece))
    if query.course:
        context.follow(steps, Sail(query.pieces[0], query.course))
    for piece in query.pieces:
        while shot := _next_shot(
            steps[-1][0].state if steps else context.state, piece, query.target
        ):
            context.follow(steps, shot)
    if not steps:
        raise Refusal("Those guns have no shot left.")
    return steps


def _next_shot(state: State, piece: int, target: int | None) -> Order | None:
    if state.result:
        return None
    choices = Choices(state, state.platforms[piece])
    if shot := best_shot(choices, target):
        return order_for(shot)
    volley = best_deck_shot(choices, target)
    return volley.order if volley else None


@answer.register
async def _give_orders(query: GiveOrders, context: Context) -> Reply:
    return await context.commit(*await context.compute(partial(_orders, query, context), query))


def _orders(query: GiveOrders, context: Context) -> list[Step]:
    """Each is planned only once the one before has been rolled, but a charge keeps its target."""
    steps: list[Step] = []
    for unit in query.units:
        check_command(context, find_unit(context.state, unit))
    for unit in query.units:
        state = steps[-1][0].state if steps else context.state
        hand = UnitChoices(state, state.units[unit])
        if query.target:
            attack = UnitCharge if query.phase == "charges" else UnitShoot
            context.follow(steps, attack(unit, query.target))
        elif hand.unit.models and not state.result:
            charging = query.phase == "charges"
            order = _as_planned(hand, context.state) if charging else order_of(hand, query.phase)
            if order:
                context.follow(steps, order)
    if not steps:
        raise Refusal(f"Those {query.phase} have been made, or no longer can be.")
    return steps


def _as_planned(hand: UnitChoices, shown: State) -> UnitCharge | None:
    """The charge that the plan had before any was made, if it can still be."""
    planned = best_charge(UnitChoices(shown, shown.units[hand.unit.id]))
    if planned and planned.target.id in (each.target.id for each in hand.charges):
        return UnitCharge(hand.unit.id, planned.target.id)
    return None
