"""Edits the message of a request, a charge or a spell once it no longer waits for an answer."""

import asyncio
import logging
import sqlite3

import discord

from bot.features.game.settled_requests import settled_question_reply, settled_request_reply
from bot.gateway.editing import Editor, outcome_soon
from bot.service.dispatcher import Dispatcher
from bot.store.request_messages import RequestMessage
from bot.stored_records import Game
from bot.ui.reply import Reply

log = logging.getLogger(__name__)


class RequestEditor:
    """Compares the stored request messages with their games, so a crash only delays an edit."""

    def __init__(self, dispatcher: Dispatcher, editor: Editor) -> None:
        self._dispatcher, self._editor = dispatcher, editor
        self._games, self._table = dispatcher.store.games, dispatcher.store.request_messages
        self._checking: set[int] = set()  # by message

    async def follow(self, client: discord.Client, reply: Reply, message: int | None) -> None:
        """After a result, remember any request that it makes, and edit any that it settles."""
        try:
            if message:
                await self._table.note(message, reply)
            await self.edit_settled(client, reply.shows[0][0])
        except sqlite3.Error as error:
            log.warning("Could not keep a request's message current: %s", error)

    async def edit_settled(self, client: discord.Client, game: int | None = None) -> None:
        """Edit the messages of the requests that no longer wait, in one game or in all."""
        unchecked = await self._table.unchecked(game)
        due = [posted for posted in unchecked if posted.message not in self._checking]
        self._checking.update(posted.message for posted in due)
        try:
            await asyncio.gather(*(self._check(client, posted) for posted in due))
        finally:
            self._checking.difference_update(posted.message for posted in due)

    async def _check(self, client: discord.Client, posted: RequestMessage) -> None:
        game = await self._games.numbered(posted.channel, posted.number)
        if not game:
            return
        if not (game.damaged or _waits(game, posted)):
            page = await self._settled_page(game, posted)
            editing = self._editor.edit(client, posted.channel, posted.message, page)
            if await outcome_soon(editing) in ("edited", "gone"):
                await self._table.forget(posted)
                return
        await self._table.mark_checked(posted, game.version)  # the next order checks it again

    async def _settled_page(self, game: Game, posted: RequestMessage) -> Reply:
        version = posted.last + 1
        while _waits(await self._games.at(game.channel, game.number, version), posted):
            version += 1
        shown = await self._games.entries(game, posted.first, posted.last)
        (settled_by,) = await self._games.entries(game, version, version)
        asked_in = await self._games.at(game.channel, game.number, posted.last)
        if asked_in and _is_the_question(asked_in, posted):
            reply = settled_question_reply(asked_in, shown, settled_by)
        else:
            reply = settled_request_reply(game, shown, settled_by)
        return await self._dispatcher.finish(reply, game)


def _waits(game: Game | None, posted: RequestMessage) -> bool:
    if not game:
        return False
    is_request = any(request.id == posted.request for request in game.state.requests)
    return is_request or _is_the_question(game, posted)


def _is_the_question(game: Game, posted: RequestMessage) -> bool:
    """Return whether a message asks about the charge or the spell that is to be answered next."""
    decision = game.state.decision
    if not decision or game.state.result:
        return False
    return (decision.cast or decision.questions[0]).id == posted.request
