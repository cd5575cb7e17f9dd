"""Carries out a ship's whole plan at one tap. Each of its orders is saved as its own entry."""

from functools import partial

from bot.features.context import Context, answer
from bot.stored_records import Step
from bot.ui.queries.panel import TakePlan
from bot.ui.reply import Reply
from rules.ai.sea.advice import best_shot
from rules.ai.sea.target_values import best_deck_shot
from rules.core.orders import Order
from rules.core.permissions import check_owner_and_turn
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.sea.movement import Sail
from rules.sea.ships import find_ship
from rules.table.legal_orders import ShipChoices, broadside_order


@answer.register
async def _take_plan(query: TakePlan, context: Context) -> Reply:
    return await context.commit(*await context.compute(partial(_plan_steps, query, context), query))


def _plan_steps(query: TakePlan, context: Context) -> list[Step]:
    steps: list[Step] = []
    for piece in query.pieces:
        check_owner_and_turn(context, find_ship(context.state, piece))
    if query.course:
        context.add_step(steps, Sail(query.pieces[0], query.course))
    for piece in query.pieces:
        while shot := _next_shot(context.state_after(steps), piece, query.target):
            context.add_step(steps, shot)
    if not steps:
        raise Refusal("Those guns have no shot left.")
    return steps


def _next_shot(state: State, piece: int, target: int | None) -> Order | None:
    """Return the order for a piece's best remaining broadside, or else its best small arms."""
    if state.result:
        return None
    choices = ShipChoices(state, state.platforms[piece])
    if shot := best_shot(choices, target):
        return broadside_order(shot)
    volley = best_deck_shot(choices, target)
    return volley.order if volley else None
