"""Playing the computer's orders. Each is saved as it is given, so a restart resumes them."""

import logging

from bot.handlers.context import Sitting
from bot.protocol.reply import Caller
from rules import EndTurn, Order
from rules.ai.admiral import has_orders, next_order
from rules.model.state import COMPUTER

log = logging.getLogger(__name__)

MOST_ORDERS = 200  # at one go: far above a turn's, so that no fault can loop for ever


async def let_admiral_play(sitting: Sitting) -> None:
    """Never raises, since a player's own order may have been saved just before."""
    caller = sitting.caller
    sitting.caller = Caller(COMPUTER, caller.channel, caller.server)
    try:
        for _ in range(MOST_ORDERS):
            if not has_orders(sitting.state, COMPUTER):
                break
            await _give_one(sitting)
    except Exception:
        log.exception("The admiral's turn in channel %s was cut short", sitting.game.channel)
    sitting.caller = caller


async def _give_one(sitting: Sitting) -> None:
    try:
        order: Order = await sitting.think(next_order, sitting.state, COMPUTER)
        step = sitting.resolve(sitting.game, order)
    except Exception:  # a fault in its judgement must not hold up the game
        log.exception("The admiral gave up its turn in channel %s", sitting.game.channel)
        step = sitting.resolve(sitting.game, EndTurn())
    await sitting.save(step)
