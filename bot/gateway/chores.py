"""What the bot does when nobody has asked."""

import logging
from collections.abc import Awaitable

from discord.ext import commands, tasks

from bot import clock
from bot.gateway.reminding import send_reminders
from bot.referee import Referee

log = logging.getLogger(__name__)

KEPT_DAYS = 30  # after the bot is removed from a server


class Chores(commands.Cog):
    def __init__(self, bot: commands.AutoShardedBot, referee: Referee) -> None:
        self._bot = bot
        self._referee = referee

    async def cog_load(self) -> None:
        self.remind.start()
        self.forget.start()

    async def cog_unload(self) -> None:
        self.remind.cancel()
        self.forget.cancel()

    @tasks.loop(minutes=1)
    async def remind(self) -> None:
        await _logging_errors(send_reminders(self._bot, self._referee))

    @tasks.loop(hours=1)
    async def forget(self) -> None:
        if self._bot.is_ready():  # until then, it does not know which servers it is in
            await _logging_errors(self._forget())

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def _forget(self, *_: object) -> None:
        servers, now = self._referee.store.servers, clock.now()
        await servers.note_presence([str(guild.id) for guild in self._bot.guilds], now)
        await servers.erase_left_before(now - KEPT_DAYS * clock.DAY)


async def _logging_errors(chore: Awaitable[None]) -> None:
    """An error would otherwise stop its loop for good."""
    try:
        await chore
    except Exception:
        log.exception("A background task failed, and will be tried again")
