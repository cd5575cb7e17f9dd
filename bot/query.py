"""Requests that the bot answers itself, without asking the rules to change the game."""

from typing import TYPE_CHECKING

from bot.reply import Reply
from rules.base.record import Record

if TYPE_CHECKING:
    from bot.sitting import Sitting


class Query(Record, tag=True):
    async def answer(self, sitting: "Sitting") -> Reply:
        raise NotImplementedError
