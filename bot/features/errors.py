"""Turns an exception into the reply that a player sees."""

import logging
import sqlite3

from bot.store.faults import MENDING, is_damage
from bot.ui.remedies import refusal_buttons, with_advice
from bot.ui.reply import Reply, refusal_reply
from rules.core.refusal import Refusal

log = logging.getLogger(__name__)


def error_reply(error: BaseException) -> Reply:
    """Return the reply for a request that was refused or failed, and log any failure."""
    if isinstance(error, Refusal):
        return refusal_reply(with_advice(error), refusal_buttons(error))
    if is_damage(error):
        log_damage(error)
        return refusal_reply(
            "My database is damaged, so nothing was rolled and nothing has changed. Tell the "
            "bot's host, who should stop the bot and restore a backup."
        )
    if isinstance(error, sqlite3.OperationalError):
        log.error("The database refused a request: %s", error)
        return refusal_reply(
            f"I cannot use my database ({error}), so nothing was rolled and nothing has changed. "
            "Try again soon, and tell the bot's host if it goes on."
        )
    log.error("A request failed", exc_info=error)
    return refusal_reply(
        "Something went wrong on my side, and nothing has changed. It has been logged."
    )


def log_damage(error: BaseException) -> None:
    log.error("The database is damaged (%s): %s.", error, MENDING)


def saved_but_not_shown_reply(error: BaseException) -> Reply:
    """Log the error, and tell the player that their order was saved but cannot be shown."""
    log.error("A saved result could not be told", exc_info=error)
    return refusal_reply(
        "Your order was carried out, but I failed to show its result. Do not give it again: "
        "`/game log` has it."
    )
