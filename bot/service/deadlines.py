"""Settles a decision that has run out of time. The caller holds the channel's lock."""

import logging

from bot.base import clock
from bot.features.context import Context
from bot.stored_records import Game
from rules.table.unanswered import PassDeadline

log = logging.getLogger(__name__)


def is_overdue(game: Game) -> bool:
    """Return whether the game waits for a decision whose deadline has passed."""
    return game.deadline is not None and game.deadline <= clock.now()


async def settle_overdue_decision(context: Context) -> None:
    """Let the standing orders decide. It never raises, so that no fault blocks other requests."""
    try:
        await context.save(await context.in_worker(context.resolve, context.game, PassDeadline()))
    except Exception:
        log.exception("An overdue decision in channel %s was not settled", context.game.channel)
