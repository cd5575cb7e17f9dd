"""Opens each league's threads on Discord, and keeps the message with its table up to date."""

import logging

import discord
from discord.ext import commands, tasks

from bot.base import clock
from bot.features.club.league_table import league_outcome
from bot.gateway.background import logging_errors
from bot.gateway.editing import Edited, Editor, outcome_soon
from bot.gateway.messages import UNREACHABLE
from bot.gateway.posting import Poster
from bot.service.dispatcher import Dispatcher
from bot.service.leagues import table_message, update_league
from bot.stored_records import League
from bot.ui.markup import small
from bot.ui.reply import Reply

log = logging.getLogger(__name__)

RETRY_SECONDS = 60  # Discord bans an address that is refused too often


class LeagueKeeper(commands.Cog):
    """Looks every few seconds for leagues that have changed, and updates them on Discord."""

    def __init__(self, client: discord.Client, dispatcher: Dispatcher, poster: Poster) -> None:
        self._client, self._dispatcher, self._poster = client, dispatcher, poster
        self._leagues = dispatcher.store.leagues
        self._editor = Editor(poster)
        self._failed: dict[str, float] = {}  # when, by channel

    async def cog_load(self) -> None:
        self.keep.start()

    async def cog_unload(self) -> None:
        self.keep.cancel()

    @tasks.loop(seconds=5)
    async def keep(self) -> None:
        if self._client.is_ready():  # until then, it knows no channel to make a thread in
            await logging_errors(self._update_all())

    @commands.Cog.listener("on_ready")
    async def _find_deleted_threads(self) -> None:
        """Ask for each thread in play. The client's trace notes those that have been deleted."""
        for thread in await self._leagues.threads_in_play():
            try:  # an archived thread is in no cache
                if not self._client.get_channel(int(thread)):
                    await self._client.fetch_channel(int(thread))
            except UNREACHABLE as error:
                log.info("Could not find the league's thread %s: %r", thread, error)

    async def _update_all(self) -> None:
        now = clock.now()
        self._failed = {key: at for key, at in self._failed.items() if now < at + RETRY_SECONDS}
        for channel in await self._leagues.needing_update(on_discord=True):
            if channel not in self._failed:
                self._failed[channel] = now
                await logging_errors(self._update(channel))

    async def _update(self, channel: str) -> None:
        league = await update_league(self._dispatcher, channel)
        if league and await self._show_table(league) and not league.trouble:
            await self._leagues.note_updated(league)
            del self._failed[channel]

    async def _show_table(self, league: League) -> bool:
        """Post or edit the table, and announce any winner. Return False to be tried again."""
        page, channel = table_message(league), league.channel
        edited = await self._edit(channel, league.message, page) if league.message else "gone"
        if edited in ("gone", "archived"):  # a post reopens a thread, unless it is locked
            identity = ("table", league.id, league.message)
            if (posted := await self._poster.post(channel, page, identity)) != "posted":
                return posted == "refused"
            # After a crash Discord answers with the first post, which may be out of date.
            if (now := await self._leagues.find(channel)) and now.message:
                edited = await self._edit(channel, now.message, page)
        if league.is_over and not (league.ended or league.announced):  # an edit tells nobody
            lines = [league_outcome(league), small("`/league table` has the final table.")]
            # A player who has been erased has no id on Discord.
            players = (each.player for each in league.entrants if not each.dropped)
            news = Reply(lines, ping=[each for each in players if each.id.isdecimal()])
            if await self._poster.post(channel, news, ("verdict", league.id)) == "later":
                return False
            await self._leagues.note_announced(league)
        return edited == "edited"

    async def _edit(self, channel: str, message: int, page: Reply) -> Edited:
        return await outcome_soon(self._editor.edit(self._client, channel, message, page))
