"""Seeing that every saved result reaches its channel: save, then tell."""

import asyncio
import logging
import sqlite3
from collections.abc import Sequence
from dataclasses import replace

from discord.ext import commands

from bot.gateway.posting import Posted, post
from bot.present.results import present
from bot.protocol.history import EntryKey, Step
from bot.protocol.markup import small
from bot.protocol.reply import Reply
from bot.service.dispatcher import Dispatcher
from bot.service.render_pool import picture_files

log = logging.getLogger(__name__)

# A result is marked shown at once, but under load only this often. A crash in between repeats it.
BATCH_SECONDS = 0.05
CHANNELS_AT_ONCE = 20


class Outbox:
    def __init__(self, client: commands.AutoShardedBot, dispatcher: Dispatcher) -> None:
        self._client, self._dispatcher, self._store = client, dispatcher, dispatcher.store
        self._claimed: set[EntryKey] = set()  # being shown, or shown and not yet marked shown
        self._shown: set[EntryKey] = set()
        self._marking: asyncio.Task[None] | None = None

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

        async def work() -> None:
            for channel in channels:
                await self._catch_up(channel)

        await asyncio.gather(*(work() for _ in range(CHANNELS_AT_ONCE if waiting else 0)))

    async def _keep_marking_shown(self) -> None:
        while self._shown:
            if not await self.mark_shown():
                return
            await asyncio.sleep(BATCH_SECONDS)

    async def _catch_up(self, channel: str) -> None:
        # In the channel's queue, an order is either not yet saved or already claimed.
        async with self._dispatcher.queue(channel):
            claimed = set(self._claimed)
            waiting = await self._store.outbox.waiting(channel)
        for number, game in dict.fromkeys((number, key[0]) for _, number, key in waiting):
            versions = [key[1] for _, _, key in waiting if key[0] == game and key not in claimed]
            try:
                outcome = await self._post_late(channel, number, versions)
            except Exception:
                log.exception("Could not tell a result in channel %s", channel)
                outcome = "refused"
            if outcome == "refused":
                await self._store.outbox.hold(game)

    async def _post_late(self, channel: str, number: int, versions: Sequence[int]) -> Posted:
        games, steps = self._store.games, []
        for version in versions:
            if game := await games.at(channel, number, version):
                steps.append((game, (await games.entries(game, version, version))[0]))
        for run in _by_request(steps):
            reply, who = present(run), run[0][1].player.name
            lines = [*reply.lines, small(f"{who}'s order, posted late.")]
            reply = await self._dispatcher.finish(replace(reply, lines=lines), run[-1][0])
            reply = replace(reply, files={**reply.files, **await picture_files(reply.pictures)})
            if (outcome := await post(self._client, channel, reply, reply.shows)) != "posted":
                return outcome
            self.claim(reply)
            self.release(reply, shown=True)
        return "posted"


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
