"""Failures, as a player is told of them."""

import logging
import sqlite3

from bot.store.faults import MENDING, is_damage
from bot.ui.remedies import buttons_for, with_advice
from bot.ui.reply import Reply, refusal
from rules.core.refusal import Refusal

log = logging.getLogger(__name__)


def explain(error: BaseException) -> Reply:
    if isinstance(error, Refusal):
        return refusal(with_advice(error), buttons_for(error))
    if is_damage(error):
        log_damage(error)
        return refusal(
            "My database is damaged, so nothing was rolled and nothing has changed. Tell the "
            "bot's host, who should stop the bot and restore a backup."
        )
    if isinstance(error, sqlite3.OperationalError):
        log.error("The database refused a request: %s", error)
        return refusal(
            f"I cannot use my database ({error}), so nothing was rolled and nothing has changed. "
            "Try again soon, and tell the bot's host if it goes on."
        )
    log.error("A request failed", exc_info=error)
    return refusal("Something went wrong on my side, and nothing has changed. It has been logged.")


def log_damage(error: BaseException) -> None:
    log.error("The database is damaged (%s): %s.", error, MENDING)


def untold(error: BaseException) -> Reply:
    """What a player is told when their order was saved and its reply could not be made."""
    log.error("A saved result could not be told", exc_info=error)
    return refusal(
        "Your order was carried out, but I failed to show its result. Do not give it again: "
        "`/game log` has it."
    )
