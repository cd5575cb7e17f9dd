"""Stores which messages say that a request or a question waits, to be edited later."""

from typing import NamedTuple

import aiosqlite

from bot.ui.queries.general import Answer
from bot.ui.reply import Reply
from rules.land.reactions import React
from rules.table.dispel_orders import Dispel


class RequestMessage(NamedTuple):
    """A public message with a request's Allow button, or the answers to a charge or a spell."""

    channel: str
    number: int  # the game's number in its channel
    game: int  # the game's id
    message: int
    request: int  # the id of the request, the charge or the spell
    first: int  # the versions of the entries that it shows
    last: int


def _awaited_id(reply: Reply) -> int | None:
    """Return the id of what a reply's buttons answer. A bulletin's question is edited with it."""
    for button in reply.buttons:
        match button.request:
            case Answer(request=request):
                return request
            case React(charge=charge) if not reply.opens:
                return charge
            case Dispel(cast=int(cast)) if not reply.opens:
                return cast
    return None


class RequestMessages:
    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._writer, self._reader = writer, reader
        # Most games never have a request, so this saves their results a query each.
        self._games_with_messages: set[int] = set()

    async def note(self, message: int, reply: Reply) -> None:
        """Remember the message of a result, if that result waits for an answer."""
        if reply.shows and (awaited := _awaited_id(reply)):
            game, last = reply.shows[-1]
            first = next(version for each, version in reply.shows if each == game)
            self._games_with_messages.add(game)
            await self._writer.execute_fetchall(
                "REPLACE INTO request_messages SELECT id, ?, ?, ?, ?, ? FROM games WHERE id = ?",
                (message, awaited, first, last, last, game),
            )

    async def unchecked(self, game: int | None = None) -> list[RequestMessage]:
        """Return the messages whose games have moved on since they were checked.

        The sweep at start-up names no game, and so finds the messages from before a restart.
        """
        if not game:
            stored = await self._reader.execute_fetchall("SELECT game FROM request_messages")
            self._games_with_messages.update(game_id for (game_id,) in stored)
        elif game not in self._games_with_messages:
            return []
        rows = await self._reader.execute_fetchall(
            "SELECT g.channel, g.number, r.game, r.message, r.request, r.first, r.last "
            "FROM request_messages r CROSS JOIN games g ON g.id = r.game "
            f"WHERE g.version > r.checked AND NOT g.erased{' AND r.game = ?' if game else ''}",
            (game,) if game else (),
        )
        return list(map(RequestMessage._make, rows))

    async def mark_checked(self, posted: RequestMessage, version: int) -> None:
        await self._writer.execute_fetchall(
            "UPDATE request_messages SET checked = ? WHERE game = ? AND message = ?",
            (version, posted.game, posted.message),
        )

    async def forget(self, posted: RequestMessage) -> None:
        await self._writer.execute_fetchall(
            "DELETE FROM request_messages WHERE game = ? AND message = ?",
            (posted.game, posted.message),
        )
