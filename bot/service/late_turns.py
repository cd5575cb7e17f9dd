"""Plays for those whose time has run out. Each order is saved as it is given, so a restart resumes.

The caller holds the channel's lock.
"""

import logging
from contextlib import suppress

from bot.base import clock
from bot.features.context import Context
from bot.service.computer_turn import MOST_ORDERS
from bot.stored_records import Game, Step
from bot.ui.reply import Caller
from rules.ai.late_players import planned_orders
from rules.core.orders import Order
from rules.core.players import Player
from rules.core.refusal import Refusal
from rules.record import replace
from rules.table.turn_clock import THE_CLOCK, RunOutOfTime, late_players
from rules.table.turns import EndTurn

log = logging.getLogger(__name__)


def players_out_of_time(game: Game) -> tuple[str, ...]:
    """Return the ids of the players whose deadline has passed."""
    return game.timers.out_of_time(clock.now()) if game.timers else ()


async def play_late_turns(context: Context, out_of_time: tuple[str, ...] = ()) -> None:
    """Take over from these players, and give the orders of all who are late. It never raises."""
    caller = context.caller
    try:
        if out_of_time:
            order = RunOutOfTime(out_of_time)
            await context.save(await context.in_worker(_resolve, context, THE_CLOCK, order))
        for _ in range(MOST_ORDERS):
            is_late = late_players(context.game.state)
            if not (is_late and (step := await context.in_worker(_next_step, context))):
                break
            await context.save(step)
    except Exception:
        log.exception("A late player's turn in channel %s was cut short", context.game.channel)
    context.caller = caller


def _next_step(context: Context) -> Step | None:
    """Resolve the first planned order that needs no Allow, or None while a decision waits."""
    state = context.game.state
    try:
        for player, order in planned_orders(state):
            with suppress(Refusal):
                game, entry = _resolve(context, player, order)
                if not entry.asks_consent:
                    return game, entry
    except Exception:  # a fault in its judgement must not hold up the game
        log.exception("The plan for a late player in channel %s failed", context.game.channel)
    player = late_players(state)[0]
    if not state.turn:
        return _resolve(context, THE_CLOCK, RunOutOfTime((player.id,)))
    return None if state.decision else _resolve(context, player, EndTurn(warned=True))


def _resolve(context: Context, player: Player, order: Order) -> Step:
    """Apply an order with a player's rights, and record it as the clock's."""
    context.caller = Caller(player, context.game.channel, context.game.server)
    game, entry = context.resolve(context.game, order)
    return game, replace(entry, player=THE_CLOCK)
