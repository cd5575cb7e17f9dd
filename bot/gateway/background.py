"""Timed jobs: late results, interrupted computer turns, deadlines, reminders and erasing."""

import asyncio
import logging
from collections.abc import Awaitable

import discord
from discord.ext import commands, tasks

from bot.base import clock
from bot.gateway.deleted_channels import check_silent_channels
from bot.gateway.outbox import Outbox
from bot.gateway.posting import Poster
from bot.gateway.reminders import send_reminders
from bot.service.dispatcher import Dispatcher
from bot.store.channels import Channel
from bot.store.retention import KEPT_DAYS
from bot.ui.markup import small
from bot.ui.reply import Reply
from rules.core.players import Player

log = logging.getLogger(__name__)

GRACE_SECONDS = 15 * 60  # the least time left to answer, once the bot is back after an outage
NOTICE_SECONDS = 10  # by when the reply that a notice stands in for has been shown or lost


class Background(commands.Cog):
    """Runs the timed jobs, and listens for deleted channels and for servers that remove the bot."""

    def __init__(
        self, bot: commands.AutoShardedBot, dispatcher: Dispatcher, outbox: Outbox, poster: Poster
    ) -> None:
        self._bot = bot
        self._dispatcher = dispatcher
        self._outbox = outbox
        self._poster = poster
        self._used: set[Channel] = set()  # saved in batches, to cost an order no second write
        self._shards_down: set[int] = set()
        self._checking = asyncio.Lock()
        self._saving_use = asyncio.Lock()
        self._loops = (
            self.resume,
            self.deliver,
            self.save_pending,
            self.pass_deadlines,
            self.note_running,
            self.remind,
            self.check_channels,
            self.forget,
        )

    async def cog_load(self) -> None:
        self._dispatcher.store.uptime.note_disconnected()
        await self.note_running()
        await self._give_grace()
        for loop in self._loops:
            loop.start()

    async def cog_unload(self) -> None:
        for loop in self._loops:
            loop.cancel()
        await logging_errors(self._save_use())
        await logging_errors(self._dispatcher.store.bulletins.save())

    @tasks.loop(seconds=5)
    async def deliver(self) -> None:
        """Post the results and notices that have not reached their channels."""
        await logging_errors(self._outbox.sweep())
        await logging_errors(self._post_notices())

    async def _post_notices(self) -> None:
        store = self._dispatcher.store
        for notice in await store.notices.made_before(clock.now() - NOTICE_SECONDS):
            if self._dispatcher.queue(notice.channel).locked():  # it may still be erasing
                continue
            ping = [Player(each, "") for each in notice.ping]  # a mention needs only the id
            reply = Reply([notice.text, small("Posted late.")], ping=ping)
            if await self._poster.post(notice.channel, reply, notice.key) != "later":
                await store.outbox.mark_shown([notice.key])

    @tasks.loop(seconds=5)
    async def save_pending(self) -> None:
        """Save what is written in batches, and drop cached games that another process changed."""
        await logging_errors(self._save_use())
        await logging_errors(self._dispatcher.store.bulletins.save())
        await logging_errors(self._dispatcher.store.games.drop_stale())

    def note_use(self, interaction: discord.Interaction) -> None:
        """Remember that the interaction's channel is in use, so that its games are not erased."""
        place, server = interaction.channel, interaction.guild_id
        parent = str(place.parent_id) if isinstance(place, discord.Thread) else None
        self._used.add(
            Channel(str(interaction.channel_id), str(server) if server else None, parent)
        )

    async def _save_use(self) -> None:
        """Save the channels' use, one save at a time, since a late one would cancel a deletion."""
        async with self._saving_use:
            if used := set(self._used):
                await self._dispatcher.store.channels.note_use(used)
                self._used -= used

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._note_deleted(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._note_deleted(event.thread_id)

    @commands.Cog.listener("on_unknown_channel")
    async def _note_deleted(self, channel: int) -> None:
        now = clock.now()
        await self._save_use()  # it may hold a thread of this channel's
        await self._dispatcher.store.channels.note_deleted(str(channel), now)

    @tasks.loop(minutes=1)
    async def resume(self) -> None:
        """Finish the computer turns and the erasures that were interrupted."""
        await logging_errors(self._resume())
        await logging_errors(self._dispatcher.store.purger.resume())

    async def _resume(self) -> None:
        """Finish the computer's turns that a restart cut short. The outbox posts them."""
        for channel in await self._dispatcher.store.games.awaiting_computer(on_discord=True):
            await self._dispatcher.resume(channel)

    @commands.Cog.listener("on_ready")
    async def _give_grace(self) -> None:
        """Leave some time to answer any decision that could not be answered while offline."""
        games = self._dispatcher.store.games
        await logging_errors(games.postpone_deadlines(clock.now() + GRACE_SECONDS))

    @tasks.loop(minutes=1)
    async def pass_deadlines(self) -> None:
        await logging_errors(self._pass_deadlines())

    async def _pass_deadlines(self) -> None:
        """Settle the decisions and turns that have run out of time. The outbox posts them."""
        store = self._dispatcher.store
        channels = await store.games.past_deadline(clock.now())
        if await store.uptime.note_running(clock.now()):
            channels += await store.games.out_of_time(clock.now(), on_discord=True)
        for channel in channels:
            await logging_errors(self._dispatcher.resume(channel))

    @tasks.loop(minutes=1)
    async def note_running(self) -> None:
        """Note that the bot is up. In a loop of its own, no long job looks like an outage."""
        await logging_errors(self._dispatcher.store.uptime.note_running(clock.now()))

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._shards_down.add(shard)
        self._dispatcher.store.uptime.note_disconnected()

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener("on_shard_resumed")
    async def _note_connected(self, shard: int | None = None) -> None:
        """Start the turn clocks again, once every server's commands can reach the bot."""
        self._shards_down -= {shard}
        if self._bot.is_ready() and not self._shards_down:
            await logging_errors(self._dispatcher.store.uptime.note_connected(clock.now()))

    @tasks.loop(minutes=1)
    async def remind(self) -> None:
        await logging_errors(send_reminders(self._poster, self._dispatcher))

    @tasks.loop(minutes=1)
    async def check_channels(self) -> None:
        if self._bot.is_ready():  # until then, no channel is cached
            await logging_errors(self._check_channels())

    @commands.Cog.listener("on_ready")
    async def _check_channels(self) -> None:
        async with self._checking:
            await check_silent_channels(self._bot, self._dispatcher.store.channels)

    @tasks.loop(hours=1)
    async def forget(self) -> None:
        """Delete old upgrade copies, lapsed challenges, and lost servers' and channels' games."""
        await logging_errors(self._dispatcher.store.purger.delete_expired_copies())
        if self._bot.is_ready():  # until then, it does not know which servers it is in
            await logging_errors(self._forget())

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def _forget(self, *_: object) -> None:
        store, now = self._dispatcher.store, clock.now()
        await self._save_use()
        await store.challenges.remove_lapsed(now)
        await store.servers.note_presence([str(guild.id) for guild in self._bot.guilds], now)
        await store.games.erase_of_servers_left_before(now - KEPT_DAYS * clock.DAY)
        await store.games.erase_of_channels_deleted_before(now - KEPT_DAYS * clock.DAY)


async def logging_errors(task: Awaitable[object]) -> None:
    """Run a background task, logging any error, which would otherwise stop its loop."""
    try:
        await task
    except Exception:
        log.exception("A background task failed, and will be tried again")
