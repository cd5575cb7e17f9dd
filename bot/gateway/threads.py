"""Creates a game's thread on Discord, or explains why it cannot."""

import asyncio
import logging
from typing import Final

import discord

from bot.gateway.messages import SEND_SECONDS, UNREACHABLE
from bot.gateway.outbox import Outbox
from bot.gateway.posting import Poster
from bot.store.channels import Channel
from bot.store.threads import ThreadTable
from bot.stored_records import ThreadGame
from bot.ui.reply import Reply
from rules.core.players import Player
from rules.core.refusal import Refusal
from rules.core.words import join_words

log = logging.getLogger(__name__)

LONGEST_NAME = 100
A_WEEK: Final = 10080  # minutes: the longest that Discord lets a thread be idle before archiving it
NO_THREADS = "A game needs a thread, and I can make one only in a server's text channel or forum."
TRY_AGAIN = "Discord would not make the game's thread just now. Try again in a minute."

Parent = discord.TextChannel | discord.ForumChannel


class DiscordThreads:
    """Does the Discord side of `bot.service.threads`, as its `ThreadHost`."""

    def __init__(
        self, client: discord.Client, outbox: Outbox, poster: Poster, table: ThreadTable
    ) -> None:
        self._client, self._outbox, self._poster, self._table = client, outbox, poster, table
        # By key and name. Like a post, a request is never cancelled: the next try takes it up.
        self._making: dict[tuple[str, str], asyncio.Task[discord.Thread | Refusal]] = {}

    async def check(self, channel: str) -> None:
        """Refuse if the bot cannot create a thread from this channel."""
        await self._parent(channel)

    async def make(self, wanted: ThreadGame) -> Channel:
        """Create the thread for a game, or reuse one left by an earlier try."""
        key = (wanted.key, wanted.name)
        if key not in self._making:
            self._making[key] = asyncio.create_task(self._try_to_make(wanted))
        if not (await asyncio.wait([self._making[key]], timeout=SEND_SECONDS))[0]:
            raise Refusal(TRY_AGAIN)
        made = self._making.pop(key).result()
        if isinstance(made, Refusal):
            raise made
        if await self._table.is_assigned(str(made.id)):  # it came late, and another game took it
            return await self.make(wanted)
        return Channel(str(made.id), wanted.server, str(made.parent_id))

    def claim(self, reply: Reply) -> None:
        self._outbox.claim(reply)

    async def show(self, thread: str, reply: Reply, player: Player) -> None:
        """Post a claimed result in a thread. If that fails, the outbox posts it later."""
        outcome = None
        try:
            outcome = await self._outbox.post(thread, reply, player)
        finally:
            self._outbox.release(reply, shown=outcome == "posted")

    async def call(self, thread: str, reply: Reply) -> None:
        """Post the message that calls a moved game's players to its new thread."""
        if await self._poster.post(thread, reply, ("call", thread)) == "later":
            raise Refusal("Discord would not take a message in the game's thread just now.")

    async def _try_to_make(self, wanted: ThreadGame) -> discord.Thread | Refusal:
        name = wanted.name.encode("utf-16-le")[: 2 * LONGEST_NAME].decode("utf-16-le", "ignore")
        try:
            parent = await self._parent(wanted.channel)
            if spare := await self._find_unused_thread(parent, name):
                return spare
            if isinstance(parent, discord.ForumChannel):
                post = await parent.create_thread(
                    name=name, content="The game is below.", auto_archive_duration=A_WEEK
                )
                return post.thread
            kinds = discord.ChannelType
            kind = kinds.news_thread if parent.is_news() else kinds.public_thread
            return await parent.create_thread(name=name, type=kind, auto_archive_duration=A_WEEK)
        except Refusal as refusal:
            return refusal
        except UNREACHABLE as error:
            return _refusal_for(wanted.channel, error)

    async def _find_unused_thread(self, parent: Parent, name: str) -> discord.Thread | None:
        """Find a thread created for an earlier try, which a crash or an error cut short."""
        for thread in await parent.guild.active_threads():  # the cache does not count messages
            ours = thread.owner_id == parent.guild.me.id and thread.parent_id == parent.id
            unused = thread.name == name and not (thread.message_count or thread.locked)
            if ours and unused and not await self._table.is_assigned(str(thread.id)):
                return thread
        return None

    async def _parent(self, channel: str) -> Parent:
        """Return the channel to create a thread in. From inside a thread, that is its parent."""
        try:  # an archived thread is in no cache
            place = self._client.get_channel(int(channel))
            found = place or await self._client.fetch_channel(int(channel))
        except UNREACHABLE as error:
            raise _refusal_for(channel, error) from error
        parent = found.parent if isinstance(found, discord.Thread) else found
        if not isinstance(parent, Parent) or not parent.guild.me:
            raise Refusal(f"{NO_THREADS} Ask in one, or play here with `/game new`.")
        if isinstance(parent, discord.ForumChannel) and parent.flags.require_tag:
            raise Refusal("Every post in this forum needs a tag. Ask in a text channel instead.")
        if lacks := _missing_permissions(parent):
            where = "here" if parent is found else "in this thread's channel"
            raise Refusal(
                f"I need {lacks} {where} to open a game's thread. A server manager can allow that."
            )
        return parent


def _missing_permissions(parent: Parent) -> str:
    allowed = parent.permissions_for(parent.guild.me)
    needed = {"View Channel": allowed.view_channel}
    if isinstance(parent, discord.ForumChannel):
        needed["Create Posts"] = allowed.send_messages
    else:
        needed["Create Public Threads"] = allowed.create_public_threads
    needed["Send Messages in Threads"] = allowed.send_messages_in_threads
    return join_words(name for name, granted in needed.items() if not granted)


def _refusal_for(channel: str, error: Exception) -> Refusal:
    log.warning("Could not make a thread from channel %s: %r", channel, error)
    if isinstance(error, discord.Forbidden | discord.NotFound):
        return Refusal(
            "Discord refused me the game's thread. I need to be a member of this server, with "
            "View Channel, Create Public Threads and Send Messages in Threads here."
        )
    if isinstance(error, discord.HTTPException) and error.status == 400:
        return Refusal(
            "Discord refused me the game's thread. Check that the server has room for another "
            "active thread, and that AutoMod allows the players' names."
        )
    return Refusal(TRY_AGAIN)
