"""Serves the bot on loopback, in a page that looks like a Discord channel. It needs no token.

python -m scripts.preview [--database FILE] [--port PORT]
"""

import argparse
import asyncio
import contextlib
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path

import discord
import simcord
from prompt_toolkit import PromptSession

from bot.gateway.client import Weathergage
from bot.service.dispatcher import Dispatcher
from bot.store.store import open_store

PLAYERS = ("ana", "ben")
SETTLE_TIMEOUT = 60  # seconds: a replay, or a hard admiral's turn, may outlast simcord's own 5
SMALLEST_CLOCK_STEP = 5  # seconds: enough for the bot's background work to run again
# simcord serves one channel at a time, and its links to threads lead to the real Discord.
NEXT_THREAD_PROMPT = "Enter moves to the thread of a challenge or a league, and on. Ctrl-C stops. "


@dataclass(frozen=True)
class Club:
    """A simulated server that the bot has joined."""

    bot: Weathergage
    env: simcord.Env
    channel: simcord.ChannelHandle
    players: list[simcord.MemberActor]

    def preview(self, place: simcord.ChannelHandle, port: int | None = None) -> "simcord.Preview":
        """Return a context manager that serves the page of the channel or of one thread."""
        return self.env.preview(place, viewers=self.players, layout="channel", port=port)

    def after(self, place: simcord.ChannelHandle) -> simcord.ChannelHandle:
        """Return the next place to show: the channel's threads, newest first, then the channel."""
        places = [self.channel, *reversed(self.channel.threads)]
        return places[([channel.id for channel in places].index(place.id) + 1) % len(places)]

    async def keep_time(self) -> None:
        """Advance simcord's clock, so that rate limits lift and leagues open their threads.

        The clock does not run by itself. simcord accepts no press while the clock is being moved,
        so this moves it just after each press.
        """
        pressed, moved_at = asyncio.Event(), time.time()

        async def on_interaction(interaction: discord.Interaction) -> None:
            if interaction.type is not discord.InteractionType.autocomplete:
                pressed.set()

        self.bot.add_listener(on_interaction)
        while await pressed.wait():
            await asyncio.sleep(0.02)
            with contextlib.suppress(simcord.SetupError):  # the press is still being answered
                await self.env.advance_time(max(SMALLEST_CLOCK_STEP, time.time() - moved_at))
                pressed.clear()
                moved_at = time.time()


@contextlib.asynccontextmanager
async def open_club(database: Path | None = None) -> AsyncIterator[Club]:
    """Run the bot in a channel with two players. Without a database, its games are thrown away."""
    with tempfile.TemporaryDirectory() as scratch:
        async with (
            open_store(database or Path(scratch, "games.db")) as store,
            simcord.run(
                bot := Weathergage(Dispatcher(store)), shard_count=1, settle_timeout=SETTLE_TIMEOUT
            ) as env,
        ):
            guild = env.create_guild("Club")
            channel = guild.create_text_channel("table")
            players = [guild.add_member(env.create_user(name)) for name in PLAYERS]
            yield Club(bot, env, channel, players)


async def serve(database: Path | None, port: int | None) -> None:
    async with open_club(database) as club:
        clock = asyncio.create_task(club.keep_time())
        try:
            await _serve_pages(club, port)
        finally:
            clock.cancel()


async def _serve_pages(club: Club, port: int | None) -> None:
    place = club.channel
    while True:
        async with club.preview(place, port) as preview:
            print(f"Open {preview.url} for #{place.name}, and type /help.", flush=True)
            if not sys.stdin.isatty():
                return await preview.wait_closed()
            await PromptSession[str]().prompt_async(NEXT_THREAD_PROMPT)
        place = club.after(place)


def main() -> None:
    parser = argparse.ArgumentParser(description="Try the bot in a browser, with no token.")
    parser.add_argument("--database", type=Path, help="keep the games in this file")
    parser.add_argument("--port", type=int, help="by default, any free one")
    arguments = parser.parse_args()
    with contextlib.suppress(KeyboardInterrupt, EOFError):
        asyncio.run(serve(arguments.database, arguments.port))


if __name__ == "__main__":
    main()
