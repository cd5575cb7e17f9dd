"""Seeing that every saved result reaches its channel: save, then tell."""

import asyncio
import logging
import sqlite3
from collections.abc import Sequence

from discord.ext import commands

from bot.features.game.results import present
from bot.gateway.announcements import Bulletins
from bot.gateway.messages import message_text
from bot.gateway.outbox_shown_already import Showing, is_in_bulletin, request_of, showing_in
from bot.gateway.posting import Posted, Poster
from bot.records import EntryKey, Step
from bot.service.dispatcher import Dispatcher
from bot.ui.markup import small
from bot.ui.reply import Reply
from rules.core.players import COMPUTER, Player
from rules.record import replace

log = logging.getLogger(__name__)

# A result is marked shown at once, but under load only this often.
BATCH_SECONDS = 0.25
CHANNELS_AT_ONCE = 20


class Outbox:
    def __init__(
        self,
        client: commands.AutoShardedBot,
        dispatcher: Dispatcher,
        poster: Poster,
        bulletins: Bulletins,
    ) -> None:
        self._client, self._dispatcher, self._store = client, dispatcher, dispatcher.store
        self._poster, self._bulletins = poster, bulletins
        self._claimed: set[EntryKey] = set()  # being shown, or shown and not yet marked shown
        self._shown: set[EntryKey] = set()
        self._marking: asyncio.Task[None] | None = None
        # The channels that still have results from before the start, which may have been shown.
        self._in_doubt: set[str] | None = None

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

    async def post(self, channel: str, reply: Reply, player: Player) -> Posted:
        """Post the text of a player's result now, and its map once that is drawn."""
        outcome = await self._poster.post(channel, reply, reply.shows)
        if outcome == "posted" and reply.pictures:
            pinned = await self._store.bulletins.find(reply.opens.game) if reply.opens else None
            if pinned and pinned[1] == reply.opens:
                message: int | None = pinned[0]
            else:  # only a bulletin's message is remembered
                text = message_text(reply, self._poster.command_ids)
                message = (await showing_in(self._client, channel)).texts.get(text)
            if message:
                owner = self._dispatcher.rate_limits.owner(player.id)
                self._bulletins.editor.add_pictures(self._client, channel, message, reply, owner)
        return outcome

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
        due = {channel for channel, _, key in waiting if key not in self._claimed}
        in_doubt = self._in_doubt = due if self._in_doubt is None else self._in_doubt & due
        channels = iter(due)

        async def work() -> None:
            for channel in channels:
                showing = await showing_in(self._client, channel) if channel in in_doubt else None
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
            reply, who = present(run), run[0][1].player
            found = await self._without_posting(run, reply, showing) if showing else None
            if found == "later":
                return found
            if not found:
                lines = [*reply.lines, small(f"{who.name}'s order, posted late.")]
                reply = await self._dispatcher.finish(replace(reply, lines=lines), run[-1][0])
                if (outcome := await self.post(channel, reply, who)) != "posted":
                    return outcome
            self.claim(reply)
            self.release(reply, shown=True)
        return "posted"

    async def _without_posting(
        self, run: list[Step], reply: Reply, showing: Showing
    ) -> Posted | None:
        """Find a result in the channel, or edit it into the bulletin. None if it needs a post."""
        if request_of(run[0][1]) in showing.causes:
            return "posted"
        game = run[-1][0]
        if reply.ping or reply.opens or game.state.result:  # an edit would not do for these
            return None
        edited = await self._bulletins.record_late(self._client, game, reply, showing.last)
        if edited == "held up":
            return "later"
        shown = edited == "edited" or await is_in_bulletin(
            self._dispatcher, run, showing, self._poster.command_ids
        )
        return "posted" if shown else None


def _by_request(steps: Sequence[Step]) -> list[list[Step]]:
    """Group entries as they are told: a request's own, and the computer's orders after them."""
    runs: list[list[Step]] = []
    for game, entry in steps:
        follows = runs and request_of(entry) == request_of(runs[-1][0][1])
        if not (follows or (runs and entry.player == COMPUTER)):
            runs.append([])
        runs[-1].append((game, entry))
    return runs
