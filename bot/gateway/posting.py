"""Posts messages that answer no interaction, such as reminders and late results."""

import asyncio
import hashlib
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

import discord
from discord.ext import commands

from bot.gateway.messages import SEND_SECONDS, UNREACHABLE, message_of
from bot.store.store import Store
from bot.ui.reply import Reply
from rules.record import replace

log = logging.getLogger(__name__)

MOST_OVERDUE = 20  # or the rush when a rate limit ends would bring on another
REMEMBERED = 1000  # overdue sends, whose callers come back within minutes if at all

Posted = Literal["posted", "later", "refused"]


class Poster(commands.Cog):
    """Sends posts, and remembers those that are overdue and the channels that refused one.

    A send is never cancelled while the bot runs. If it were cancelled during a global rate limit,
    discord.py would hold back every later request for good.
    """

    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client, self._table, self._bulletins = client, store.refused_posts, store.bulletins
        self._leagues, self._request_messages = store.leagues, store.request_messages
        self.refused: set[str] = set()
        self.command_ids: dict[str, int] = {}  # by full name, once they are registered
        self._sending: dict[asyncio.Task[Posted], str] = {}  # each with its channel
        self._overdue: dict[str, asyncio.Task[Posted]] = {}  # by nonce

    async def cog_load(self) -> None:
        with _logging_database_errors():
            self.refused = await self._table.channels()

    async def cog_unload(self) -> None:
        for send in self._sending:
            send.cancel()

    async def post(self, channel: str, reply: Reply, identity: object) -> Posted:
        """Send a reply to a channel, once however often it is tried with the same `identity`."""
        nonce = hashlib.sha256(repr(identity).encode()).hexdigest()[:25]
        if earlier := self._overdue.get(nonce):
            if not earlier.done():
                return "later"
            if self._overdue.pop(nonce).result() == "posted":
                return "posted"
        held_up = [self._sending[each] for each in self._overdue.values() if not each.done()]
        if channel in held_up or len(held_up) >= MOST_OVERDUE:
            return "later"
        send = asyncio.create_task(self._send(channel, reply, nonce))
        self._sending[send] = channel
        send.add_done_callback(self._sending.pop)
        await asyncio.wait([send], timeout=SEND_SECONDS)
        if send.done():
            return send.result()
        log.warning("A post in channel %s is held up", channel)
        self._overdue[nonce] = send
        if len(self._overdue) > REMEMBERED:
            del self._overdue[next(key for key, each in self._overdue.items() if each.done())]
        return "later"

    async def forget_refusal(self, channel: str) -> None:
        """Stop warning this channel that it refused a post."""
        if channel in self.refused:
            self.refused.discard(channel)
            with _logging_database_errors():
                await self._table.discard(channel)

    async def _send(self, channel: str, reply: Reply, nonce: str) -> Posted:
        # An archived thread is in no cache, and a message reopens it.
        place = self._client.get_partial_messageable(int(channel))
        try:
            sent = await place.send(**message_of(reply, self.command_ids), nonce=nonce)
        except UNREACHABLE as error:
            log.warning("Could not post in channel %s: %r", channel, error)
            status = error.status if isinstance(error, discord.HTTPException) else 0
            if status in (403, 413) and reply.files:  # it may be only the files that are unwelcome
                return await self._send(channel, replace(reply, files={}), nonce)
            if not 400 <= status < 500 or status == 429:
                return "later"
            self.refused.add(channel)
            with _logging_database_errors():
                await self._table.add(channel)
            return "refused"
        await self.forget_refusal(channel)
        with _logging_database_errors():
            await self._request_messages.note(sent.id, reply)
        if reply.table_of:
            with _logging_database_errors():
                await self._leagues.note_message(reply.table_of, sent.id)
        if opens := reply.opens:  # it is kept current however it came, unless there is a newer one
            with _logging_database_errors():
                posted = await self._bulletins.find(opens.game)
                if not posted or posted[1].first < opens.first:
                    self._bulletins.note(sent.id, opens)
        return "posted"


@contextmanager
def _logging_database_errors() -> Iterator[None]:
    """Log a database error and carry on, since a post must not fail over its bookkeeping."""
    try:
        yield
    except sqlite3.Error as error:
        log.warning("Could not keep the records of the bot's posts: %s", error)
