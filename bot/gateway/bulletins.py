"""Keeping a game's checklist, or the record of its turn, current in the channel."""

import asyncio
import sqlite3
from contextlib import suppress
from weakref import WeakValueDictionary

from bot.gateway.answering import Answering
from bot.gateway.posting import Edited, Poster
from bot.protocol.history import Game
from bot.protocol.reply import Bulletin, Reply
from bot.service.bulletins import write_bulletin
from bot.service.dispatcher import Dispatcher
from bot.service.render_pool import picture_files
from bot.store.bulletins import Pinned
from rules.base.record import replace
from rules.game.set_up import is_setting_up


class Bulletins:
    def __init__(self, dispatcher: Dispatcher, poster: Poster) -> None:
        self._dispatcher, self._poster = dispatcher, poster
        self._games, self._table = dispatcher.store.games, dispatcher.store.bulletins
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def is_bulletin(self, message: int, reply: Reply) -> bool:
        pinned = await self._table.find(reply.shows[0][0])
        return bool(pinned and pinned[0] == message)

    async def record(self, answering: Answering, reply: Reply) -> None:
        """Add a result to the bulletin. If that is full or cannot be edited, start another."""
        channel, (game_id, first) = _channel(answering), reply.shows[0]
        async with self._queue(channel):
            game, pinned = await self._games.latest(channel), await self._table.find(game_id)
            if not game or game.id != game_id or game.version < reply.shows[-1][1]:
                await answering.send(reply)
                return
            fresh = Bulletin(game.id, game.state.turn, first, head=0)
            if pinned and pinned[1].turn == fresh.turn and pinned[1].first <= first:
                # After a crash, this is how the result is found there. It is not worth failing for.
                with suppress(sqlite3.Error):
                    await self._table.save()
                edited = await self._rewrite(answering, game, pinned, reply)
                if edited == "edited":
                    return
                fresh = pinned[1] if edited == "gone" else fresh
                if edited is None:
                    await self._close(game, pinned, first - 1)
            page = await write_bulletin(self._dispatcher, game, fresh)
            message = await answering.send(
                replace(page, pictures=reply.pictures, ping=()) if page else reply
            )
            self._table.note(message, fresh)

    async def record_late(self, told: Game, reply: Reply, last_message: int | None) -> bool:
        """Edit a result into its turn's record, which does no harm if it is there already.

        Not if the channel has moved on, where the edit would go unseen.
        """
        async with self._queue(told.channel):
            game, pinned = await self._games.latest(told.channel), await self._table.find(told.id)
            if not (game and pinned) or game.id != told.id or game.state.result:
                return False
            message, bulletin = pinned
            current = 0 < bulletin.turn == game.state.turn and bulletin.first <= reply.shows[0][1]
            if not current or message != last_message:
                return False
            return await self._rewrite(None, game, pinned, reply) == "edited"

    async def follow(self, answering: Answering, reply: Reply, message: int) -> None:
        """After a result's own message, close the old bulletin or update the checklist."""
        channel, (game_id, _) = _channel(answering), reply.shows[-1]
        game = await self._games.latest(channel)
        # A bare table that is played by typing is not worth a second request a turn.
        tended = (
            game
            and game.id == game_id
            and (game.state.scenario or game.state.seats or answering.interaction.message)
        )
        if not (tended or reply.opens):
            return
        async with self._queue(channel):
            pinned = await self._table.find(game_id) if tended else None
            if reply.opens:
                self._table.note(message, reply.opens)
            if not (game and pinned):
                return
            if reply.opens or game.state.result:
                await self._close(
                    game, pinned, next(v for each, v in reply.shows if each == game_id) - 1
                )
            elif is_setting_up(game.state) and not pinned[1].turn:
                await self._rewrite(None, game, pinned, reply)

    async def _rewrite(
        self, answering: Answering | None, game: Game, pinned: Pinned, result: Reply
    ) -> Edited | None:
        """None if the bulletin has no room."""
        message, bulletin = pinned
        if not (page := await write_bulletin(self._dispatcher, game, bulletin)):
            return None
        page = replace(page, pictures=result.pictures)
        pressed = answering.interaction.message if answering else None
        if answering and pressed and pressed.id == message:
            await answering.rewrite(page, keep_files=True)
            return "edited"
        page = replace(page, files=await picture_files(page.pictures))
        return await self._poster.edit(game.channel, message, page)

    async def _close(self, game: Game, pinned: Pinned, last: int) -> None:
        """Take off its buttons. A record stays as at this entry, and a checklist as it is now."""
        message, bulletin = pinned
        if bulletin.turn or not (game.state.scenario or game.state.seats):
            game = await self._games.at(game.channel, game.number, last) or game
            if game.state.turn != bulletin.turn:  # a crash made us forget the records since
                return
        if page := await write_bulletin(self._dispatcher, game, bulletin, closed=True):
            await self._poster.edit(game.channel, message, page)

    def _queue(self, channel: str) -> asyncio.Lock:
        return self._queues.setdefault(channel, asyncio.Lock())


def _channel(answering: Answering) -> str:
    return str(answering.interaction.channel_id)
