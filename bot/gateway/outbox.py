"""Seeing that every saved result reaches its channel: save, then tell."""

import asyncio
import logging
import sqlite3
from collections.abc import Sequence

from discord.ext import commands

from bot.gateway.messages import message_text
from bot.gateway.posting import Posted, Poster, post
from bot.gateway.shown_already import Showing, showing_in
from bot.present.results import present
from bot.protocol.history import EntryKey, Step
from bot.protocol.markup import small
from bot.protocol.reply import Reply
from bot.service.bulletins import write_bulletin
from bot.service.dispatcher import Dispatcher
from bot.service.render_pool import picture_files
from rules.base.record import replace

log = logging.getLogger(__name__)

# A result is marked shown at once, but under load only this often.
BATCH_SECONDS = 0.05
CHANNELS_AT_ONCE = 20


class Outbox:
    def __init__(
        self, client: commands.AutoShardedBot, dispatcher: Dispatcher, poster: Poster
    ) -> None:
        self._client, self._dispatcher, self._store = client, dispatcher, dispatcher.store
        self._poster = poster
        self._claimed: set[EntryKey] = set()  # being shown, or shown and not yet marked shown
        self._shown: set[EntryKey] = set()
        self._marking: asyncio.Task[None] | None = None
        self._restarted = True  # until the first sweep, which finds what a crash left behind

    def claim(self, reply: Reply) -> None:
        """An interaction is about to show this, so the sweep must leave it alone."""
        self._claimed.update(reply.shows)

    def release(self, reply: Reply, shown: bool) -> None:
        if not shown:
            self._claimed.difference_update(reply.shows)
        elif reply.shows:
            self._shown.update(reply.shows)
            if not self._marking or self._marking.done():
                self._marking = asyncio.create_task(self._keep_marking_shown())

    async def mark_shown(self) -> bool:
        """If the database refuses, they stay claimed, and the next sweep tries again."""
        if keys := set(self._shown):
            try:
                await self._store.outbox.mark_shown(keys)
            except sqlite3.Error as error:
                log.warning("Could not record which results were shown: %s", error)
                return False
            self._shown -= keys
            self._claimed -= keys
        return True

    async def sweep(self) -> None:
        await self.mark_shown()
        waiting = await self._store.outbox.waiting()
        channels = iter({channel for channel, _, key in waiting if key not in self._claimed})
        restarted, self._restarted = self._restarted, False

        async def work() -> None:
            for channel in channels:
                showing = await showing_in(self._client, channel) if restarted else None
                await self._catch_up(channel, showing)

        await asyncio.gather(*(work() for _ in range(CHANNELS_AT_ONCE if waiting else 0)))

    async def _keep_marking_shown(self) -> None:
        while self._shown:
            if not await self.mark_shown():
                return
            await asyncio.sleep(BATCH_SECONDS)

    async def _catch_up(self, channel: str, showing: Showing | None) -> None:
        # In the channel's queue, an order is either not yet saved or already claimed.
        async with self._dispatcher.queue(channel):
            claimed = set(self._claimed)
            waiting = await self._store.outbox.waiting(channel)
        for number, game in dict.fromkeys((number, key[0]) for _, number, key in waiting):
            versions = [key[1] for _, _, key in waiting if key[0] == game and key not in claimed]
            try:
                outcome = await self._post_late(channel, number, versions, showing)
            except Exception:
                log.exception("Could not tell a result in channel %s", channel)
                outcome = "refused"
            if outcome == "refused":
                await self._store.outbox.hold(game)

    async def _post_late(
        self, channel: str, number: int, versions: Sequence[int], showing: Showing | None
    ) -> Posted:
        games, steps = self._store.games, []
        for version in versions:
            if game := await games.at(channel, number, version):
                steps.append((game, (await games.entries(game, version, version))[0]))
        for run in _by_request(steps):
            reply, who = present(run), run[0][1].player.name
            if not (showing and await self._is_showing(run, showing)):
                lines = [*reply.lines, small(f"{who}'s order, posted late.")]
                reply = await self._dispatcher.finish(replace(reply, lines=lines), run[-1][0])
                reply = replace(reply, files={**reply.files, **await picture_files(reply.pictures)})
                if (outcome := await post(self._client, channel, reply, reply.shows)) != "posted":
                    return outcome
            self.claim(reply)
            self.release(reply, shown=True)
        return "posted"

    async def _is_showing(self, run: list[Step], showing: Showing) -> bool:
        """In a message of its own, or in the bulletin that was edited to add it."""
        (_, first), (game, _) = run[0], run[-1]
        if first.cause in showing.causes:
            return True
        pinned = await self._store.bulletins.find(game.id)
        if not pinned or pinned[1].turn != game.state.turn or pinned[1].first >= first.version:
            return False
        before = await self._store.games.at(game.channel, game.number, first.version - 1)
        pages = [await write_bulletin(self._dispatcher, g, pinned[1]) for g in (before, game) if g]
        texts = [message_text(page, self._poster.command_ids) for page in pages if page]
        # A bulletin that reads the same without this result does not show it.
        return [text in showing.texts for text in texts] == [False, True]


def _by_request(steps: Sequence[Step]) -> list[list[Step]]:
    """Group entries by the interaction that caused them.

    An interaction's id is all digits, and an entry with any other cause followed from the last.
    """
    runs: list[list[Step]] = []
    for step in steps:
        if step[1].cause.isdigit() or not runs:
            runs.append([])
        runs[-1].append(step)
    return runs
