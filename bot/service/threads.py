"""Opening a game in a new thread. In the terminal, a thread is another channel."""

import asyncio
import re
from collections.abc import Callable
from typing import Protocol

from bot.features.context import Context
from bot.features.game.results import result_reply
from bot.store.channels import Channel
from bot.store.store import Store
from bot.stored_records import Opened, ThreadGame, is_on_discord, terminal_channel
from bot.ui.fitting import lay_out
from bot.ui.reply import Caller, Reply
from rules.core.limits import LIMITS
from rules.core.players import Player
from rules.core.refusal import Refusal
from rules.parsing.names import fold_name
from rules.table.new_game import OpenPaired


class ThreadHost(Protocol):
    """The work on threads that only Discord's client can do."""

    async def check(self, channel: str) -> None: ...

    async def make(self, wanted: ThreadGame) -> Channel: ...

    def claim(self, reply: Reply) -> None: ...

    async def show(self, thread: str, reply: Reply, player: Player) -> None: ...

    async def call(self, thread: str, reply: Reply) -> None: ...


class Threads:
    """Opens games in new threads, and moves them out of deleted ones."""

    def __init__(
        self,
        store: Store,
        queue: Callable[[str], asyncio.Lock],
        context: Callable[[Caller], Context],
    ) -> None:
        self._store, self._queue, self._context = store, queue, context
        self.discord: ThreadHost | None = None
        self.unseen: list[tuple[str, Reply]] = []  # checklists, for the terminal to take

    async def check(self, channel: str) -> None:
        """Refuse if a thread cannot be created from this channel."""
        if host := self._host(channel):
            await host.check(channel)

    async def open(self, wanted: ThreadGame) -> Opened:
        """Open a game in a new thread. Asking again with the same key returns the same game."""
        async with self._queue(f"key {wanted.key}"):
            thread, game = await self._store.threads.find(wanted.key) or (None, None)
            if game:
                return Opened(thread, game)
            # One that was made just before a crash will do, unless others have played there.
            if not thread or await self._store.games.latest(thread):
                thread = await self._make(wanted)
            return Opened(thread, await self._start_game(wanted, thread))

    async def move(self, wanted: ThreadGame, game: int) -> str:
        """Move a game to a new thread, and return that. It makes one thread for each key."""
        async with self._queue(f"key {wanted.key}"):
            thread, _ = await self._store.threads.find(wanted.key) or (None, None)
            while True:
                thread = thread or await self._make(wanted)
                async with self._queue(thread):
                    there = await self._store.games.latest(thread)
                    if not there or there.id == game:
                        await self._store.threads.move_game(game, thread)
                        return thread
                thread = None  # others have played there since a crash

    async def call(self, thread: str, reply: Reply) -> None:
        """Post the one message that calls its players to a game that has been moved."""
        if host := self._host(thread):
            await host.call(thread, reply)

    async def tell(self, thread: str, reply: Reply, player: Player) -> None:
        """Show a result that has just been saved, and that nobody in the thread asked for."""
        if host := self._host(thread):
            host.claim(reply)
            await host.show(thread, reply, player)
        else:
            self.unseen.append((thread, reply))

    def _host(self, channel: str) -> ThreadHost | None:
        if is_on_discord(channel) and not self.discord:
            raise Refusal("I can open a thread only while I am connected to Discord.")
        return self.discord if is_on_discord(channel) else None

    async def _make(self, wanted: ThreadGame) -> str:
        host = self._host(wanted.channel)
        # Until a thread is kept, another game of its name would take it for a spare one.
        async with self._queue(f"thread {wanted.name}"):
            made = await host.make(wanted) if host else await self._free_room(wanted)
            await self._store.channels.note_use([made])
            await self._store.threads.assign(wanted.key, wanted.channel, made.id)
        return made.id

    async def _free_room(self, wanted: ThreadGame) -> Channel:
        """Find an unused channel in the terminal, with a name that its `in` command accepts."""
        name, number = re.sub('[;·"]', "", fold_name(wanted.name)), 1
        while True:
            suffix = f" {number}" if number > 1 else ""
            room = terminal_channel(name[: LIMITS.name_length - len(suffix)] + suffix)
            if room != wanted.channel and not await self._store.games.latest(room):
                return Channel(room, wanted.server, wanted.channel)
            number += 1

    async def _start_game(self, wanted: ThreadGame, thread: str) -> int:
        """Open the game in its thread with both players seated, and return the game's id."""
        host = self._host(thread)
        order = OpenPaired(wanted.terms, wanted.red, wanted.blue, wanted.league)
        async with self._queue(thread):
            context = self._context(Caller(wanted.red, thread, wanted.server, wanted.key))
            step = await context.in_worker(context.resolve, context.game, order)
            (step,) = await context.with_newcomers_absences([step])
            reply = lay_out(await context.in_worker(result_reply, [step]), step[0])
            await self._store.long_requests.keep(thread, reply.long_ids)
            await context.save(step)
            if host:
                host.claim(reply)
        if host:
            await host.show(thread, reply, wanted.red)
        else:
            self.unseen.append((thread, reply))
        return context.game.id
