"""Playing the computer's orders. Each is saved as it is given, so a restart resumes them."""

import logging

from bot.features.context import Context
from bot.service.thinker import THINKER
from bot.stored_records import Step
from bot.ui.reply import Caller
from rules.ai.computer import has_orders, next_order
from rules.core.orders import Order
from rules.core.players import COMPUTER, computer_player
from rules.record import replace
from rules.table.turns import EndTurn

log = logging.getLogger(__name__)

MOST_ORDERS = 200  # at one go: far above a turn's, so that no fault can loop for ever


async def play_computer_turn(context: Context) -> None:
    """Give the computer's orders. It never raises, since a player's was just saved."""
    caller = context.caller
    computer = computer_player(on_land=context.state.kind == "land")
    context.caller = Caller(computer, caller.channel, caller.server)
    saw_secrets, context.sees_secrets = context.sees_secrets, True
    try:
        for _ in range(MOST_ORDERS):
            if not has_orders(context.game.state, COMPUTER):
                break
            await _give_one(context)
    except Exception:
        log.exception("The computer's turn in channel %s was cut short", context.game.channel)
    context.caller, context.sees_secrets = caller, saw_secrets


async def _give_one(context: Context) -> None:
    step = await _hard_step(context) if context.state.level == "hard" else None
    await context.save(step or await context.in_worker(_next_step, context))


async def _hard_step(context: Context) -> Step | None:
    """Resolve the hard level's order, or return None so that the normal level steps in."""
    try:
        order = await THINKER.next_order(context.state, context.owner)
        return await context.in_worker(_resolve, context, order)
    except Exception:
        log.exception("The normal level gave an order in channel %s", context.game.channel)
        return None


def _resolve(context: Context, order: Order) -> Step:
    """Resolve an order. Fail if it only asks for Allow, since the computer would ask for ever."""
    game, entry = context.resolve(context.game, order)
    if entry.asks_consent:
        raise ValueError(f"The computer's order needs consent: {order}")
    return game, entry


def _next_step(context: Context) -> Step:
    """Resolve the computer's next order in this process, at the normal level at most."""
    state = context.state
    state = replace(state, level="normal") if state.level == "hard" else state
    try:
        return _resolve(context, next_order(state, COMPUTER))
    except Exception:  # a fault in its judgement must not hold up the game
        log.exception("The computer gave up its turn in channel %s", context.game.channel)
        return context.resolve(context.game, EndTurn())
