"""What the bot does when nobody has asked."""

import logging
from collections.abc import Awaitable

from discord.ext import commands, tasks

from bot.base import clock
from bot.gateway.outbox import Outbox
from bot.gateway.reminding import send_reminders
from bot.service.dispatcher import Dispatcher

log = logging.getLogger(__name__)

KEPT_DAYS = 30  # after the bot is removed from a server


class Background(commands.Cog):
    def __init__(
        self, bot: commands.AutoShardedBot, dispatcher: Dispatcher, outbox: Outbox
    ) -> None:
        self._bot = bot
        self._dispatcher = dispatcher
        self._outbox = outbox

    async def cog_load(self) -> None:
        for loop in (self.resume, self.deliver, self.remind, self.forget):
            loop.start()

    async def cog_unload(self) -> None:
        for loop in (self.resume, self.deliver, self.remind, self.forget):
            loop.cancel()

    @tasks.loop(seconds=5)
    async def deliver(self) -> None:
        await _logging_errors(self._outbox.sweep())

    @tasks.loop(minutes=1)
    async def resume(self) -> None:
        await _logging_errors(self._resume())

    async def _resume(self) -> None:
        """Finish the computer's turns that a restart cut short. The outbox posts them."""
        for channel in await self._dispatcher.store.games.awaiting_computer(on_discord=True):
            await self._dispatcher.resume(channel)

    @tasks.loop(minutes=1)
    async def remind(self) -> None:
        await _logging_errors(send_reminders(self._bot, self._dispatcher))

    @tasks.loop(hours=1)
    async def forget(self) -> None:
        if self._bot.is_ready():  # until then, it does not know which servers it is in
            await _logging_errors(self._forget())

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def _forget(self, *_: object) -> None:
        store, now = self._dispatcher.store, clock.now()
        await store.servers.note_presence([str(guild.id) for guild in self._bot.guilds], now)
        await store.games.erase_of_servers_left_before(now - KEPT_DAYS * clock.DAY)


async def _logging_errors(task: Awaitable[None]) -> None:
    """Run a background task, logging any error, which would otherwise stop its loop."""
    try:
        await task
    except Exception:
        log.exception("A background task failed, and will be tried again")
