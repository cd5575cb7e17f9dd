"""Keeps each game's bulletin up to date in its channel.

A bulletin is the message that the bot edits as play goes on: the checklist during set-up, and then
the announcement of each turn, with that turn's results.
"""

import asyncio
import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from bot.base.workers import NO_PLAYER, Owner
from bot.gateway.announcement_maps import AnnouncementMaps
from bot.gateway.answering import Answering
from bot.gateway.editing import Edited, Editor, outcome_soon
from bot.gateway.posting import Poster
from bot.gateway.request_messages import RequestEditor
from bot.service.announcements import write_bulletin
from bot.service.dispatcher import Dispatcher
from bot.store.announcements import PostedBulletin
from bot.stored_records import Game
from bot.ui.reply import Bulletin, Reply
from rules.record import replace
from rules.table.set_up import is_setting_up
from rules.table.undo import Undone


class Bulletins:
    """Posts, edits and closes the bulletins, one change at a time in each channel."""

    def __init__(self, dispatcher: Dispatcher, poster: Poster) -> None:
        self._dispatcher, self.editor = dispatcher, Editor(poster)
        self.requests = RequestEditor(dispatcher, self.editor)
        self._maps = AnnouncementMaps(self.editor, dispatcher.rate_limits)
        self._games, self._table = dispatcher.store.games, dispatcher.store.bulletins
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def is_bulletin(self, message: int, reply: Reply) -> bool:
        """Return whether this message is the current bulletin of the reply's game."""
        posted = await self._table.find(reply.shows[0][0])
        return bool(posted and posted[0] == message)

    async def record(self, answering: Answering, reply: Reply) -> None:
        """Add a result to the bulletin. If that is full or cannot be edited, start another.

        An edit that Discord holds up will still arrive, so it is waited for however long that
        takes. The channel's other messages go on meanwhile.
        """
        failed: dict[int, Edited] = {}  # by message
        while True:
            async with self._queue(_channel(answering)):
                started = await self._start_recording(answering, reply, failed)
            if not started:
                return
            message, editing = started
            if (edited := await asyncio.shield(editing)) == "edited":
                return
            failed[message] = edited

    async def _start_recording(
        self, answering: Answering, reply: Reply, failed: Mapping[int, Edited]
    ) -> tuple[int, asyncio.Future[Edited]] | None:
        """Return the message and pending edit that will show a result, or None once shown."""
        channel, (game_id, first) = _channel(answering), reply.shows[0]
        client, pressed = answering.interaction.client, answering.interaction.message
        game, posted = await self._games.latest(channel), await self._table.find(game_id)
        if not game or game.id != game_id or game.version < reply.shows[-1][1]:
            await answering.send(reply)
            return None
        owner = _owner_of_maps(answering)
        fresh = Bulletin(game.id, game.state.turn, first, head=0)
        if failed and (game.state.result or (posted and posted[1].first > first)):
            await answering.send(replace(reply, buttons=()))  # a newer message has the buttons
            return None
        if posted and posted[1].turn == fresh.turn and posted[1].first <= first:
            message, bulletin = posted
            # After a crash, this is how the result is found there. It is not worth failing for.
            with suppress(sqlite3.Error):
                await self._table.save()
            if failed.get(message) == "gone":
                fresh = bulletin
            elif message in failed or not (
                page := await write_bulletin(self._dispatcher, game, bulletin)
            ):
                await self._close(client, game, posted, first - 1, owner)
            elif pressed and pressed.id == message:
                await self._rewrite_pressed(answering, posted, page, reply)
                return None
            else:
                if not bulletin.turn:
                    self._add_pictures(answering, message, reply)
                return message, self._edit(client, channel, posted, page, owner)
        page = await write_bulletin(self._dispatcher, game, fresh)
        message = await answering.send(
            replace(page, pictures=reply.pictures, ping=()) if page else reply
        )
        self._table.note(message, fresh)
        if page and page.pictures and not reply.pictures:
            self._maps.redraw(client, channel, message, page, owner)
        return None

    async def _rewrite_pressed(
        self, answering: Answering, posted: PostedBulletin, page: Reply, result: Reply
    ) -> None:
        """Answer a press on the bulletin itself by rewriting it."""
        (message, bulletin), client = posted, answering.interaction.client
        outdated = bool(bulletin.turn) and not self._maps.is_current(message, page)
        pictures = {} if bulletin.turn else result.pictures
        await answering.rewrite(replace(page, pictures=pictures), keep_files=not outdated)
        if outdated:
            self._maps.redraw(client, _channel(answering), message, page, _owner_of_maps(answering))
        if self.editor.is_editing(message):  # an older page will land on top of this
            self.editor.edit(client, _channel(answering), message, page)

    async def record_late(
        self, client: discord.Client, saved_game: Game, reply: Reply, last_message: int | None
    ) -> Edited | None:
        """Edit a late result into its turn's bulletin, which is harmless if it is there already.

        Return None without editing if the channel has moved on, since the edit would go unseen.
        """
        async with self._queue(saved_game.channel):
            game, posted = (
                await self._games.latest(saved_game.channel),
                await self._table.find(saved_game.id),
            )
            if posted and self.editor.is_editing(posted[0]):
                return "held up"
            if not (game and posted) or game.id != saved_game.id or game.state.result:
                return None
            message, bulletin = posted
            current = 0 < bulletin.turn == game.state.turn and bulletin.first <= reply.shows[0][1]
            if not current or message != last_message:
                return None
            if not (page := await write_bulletin(self._dispatcher, game, bulletin)):
                return None
            editing = self._edit(client, game.channel, posted, page, NO_PLAYER)
        return await outcome_soon(editing)

    async def follow(self, answering: Answering, reply: Reply, message: int) -> None:
        """After a result's own message, close the old bulletin or update the checklist."""
        channel, (game_id, _) = _channel(answering), reply.shows[-1]
        game = await self._games.latest(channel)
        # A game with no scenario or seats, played by typing, is not worth a second request a turn.
        has_bulletin = (
            game
            and game.id == game_id
            and (game.state.scenario or game.state.seats or answering.interaction.message)
        )
        if not (has_bulletin or reply.opens):
            return
        async with self._queue(channel):
            posted = await self._table.find(game_id) if has_bulletin else None
            if reply.opens:
                self._table.note(message, reply.opens)
                self._maps.note(message, reply)
            if not (game and posted):
                return
            client, editing = answering.interaction.client, None
            if reply.opens or game.state.result:
                last = next(v for each, v in reply.shows if each == game_id) - 1
                await self._drop_undone_orders(client, game, last + 1)
                editing = await self._close(client, game, posted, last, _owner_of_maps(answering))
            elif (is_setting_up(game.state) and not posted[1].turn) and (
                page := await write_bulletin(self._dispatcher, game, posted[1])
            ):
                editing = self.editor.edit(client, channel, posted[0], page)
                self._add_pictures(answering, posted[0], reply)
        if editing:  # a clean stop waits for this
            await outcome_soon(editing)
        if reply.answers_question and not (reply.opens or game.state.result):
            await self.follow_answer_or_timeout(client, channel, reply, posted)

    async def follow_answer_or_timeout(
        self, client: discord.Client, channel: str, reply: Reply, old: PostedBulletin
    ) -> None:
        """After the post of an answer or a timeout, close or update the `old` bulletin."""
        game = await self._games.latest(channel)
        if not game or game.id != old[1].game:
            return
        # If the post asks a question, it is the only message that should have the buttons for it.
        stays_open = not (reply.opens or game.state.result or game.state.decision)
        if stays_open and await self.refresh(client, channel):
            return
        async with self._queue(channel):
            editing = await self._close(client, game, old, reply.shows[0][1] - 1, NO_PLAYER)
        if editing:
            await outcome_soon(editing)

    async def refresh(self, client: discord.Client, channel: str) -> bool:
        """Rewrite a channel's current bulletin. Return False if it has none, or that is full."""
        async with self._queue(channel):
            game = await self._games.latest(channel)
            posted = await self._table.find(game.id) if game and not game.state.result else None
            if not (game and posted) or posted[1].turn != game.state.turn:
                return False
            if not (page := await write_bulletin(self._dispatcher, game, posted[1])):
                return False
            editing = self.editor.edit(client, channel, posted[0], page)
        await outcome_soon(editing)
        return True

    def _add_pictures(self, answering: Answering, message: int, reply: Reply) -> None:
        client, channel = answering.interaction.client, _channel(answering)
        self.editor.add_pictures(client, channel, message, reply, answering.owner)

    async def _close(
        self,
        client: discord.Client,
        game: Game,
        posted: PostedBulletin,
        last: int,
        owner: Owner | None,
    ) -> asyncio.Future[Edited] | None:
        """Remove a bulletin's buttons.

        A turn's bulletin is left as it stood at entry `last`, and a checklist as it stands now.
        """
        (message, bulletin), then = posted, game
        if bulletin.turn or not (game.state.scenario or game.state.seats):
            then = await self._games.at(game.channel, game.number, last) or game
            if then.state.turn != bulletin.turn:  # a crash made us forget the records since
                return None
            self._table.note_closed(message, bulletin, last)
        page = await write_bulletin(self._dispatcher, then, bulletin, closed_in=game)
        return self._edit(client, game.channel, posted, page, owner) if page else None

    async def _drop_undone_orders(self, client: discord.Client, game: Game, version: int) -> None:
        """If this entry is an undo, rewrite the closed bulletins that show what it took back."""
        (entry,) = await self._games.entries(game, version, version)
        if isinstance(undone := entry.events[0], Undone):
            for message, bulletin, last in await self._table.closed_after(game.id, undone.to):
                await self._close(client, game, (message, bulletin), last, None)

    def _edit(
        self,
        client: discord.Client,
        channel: str,
        posted: PostedBulletin,
        page: Reply,
        owner: Owner | None,
    ) -> asyncio.Future[Edited]:
        """Start to rewrite a bulletin. A turn's also has its map replaced, if that has changed."""
        message, bulletin = posted
        if not bulletin.turn or self._maps.is_current(message, page):
            return self.editor.edit(client, channel, message, page)

        def forget_if_failed(editing: asyncio.Future[Edited]) -> None:
            if editing.cancelled() or editing.exception() or editing.result() != "edited":
                self._maps.forget(message)

        editing = self.editor.edit(client, channel, message, page, keep_files=False)
        self._maps.redraw(client, channel, message, page, owner)
        editing.add_done_callback(forget_if_failed)
        return editing

    def _queue(self, channel: str) -> asyncio.Lock:
        return self._queues.setdefault(channel, asyncio.Lock())


def _owner_of_maps(answering: Answering) -> Owner | None:
    """Return whose limit a redrawn map counts against, or None if the bot may not attach one."""
    return answering.owner if answering.interaction.app_permissions.attach_files else None


def _channel(answering: Answering) -> str:
    return str(answering.interaction.channel_id)
