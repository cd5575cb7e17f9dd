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
PATIENCE = 60  # seconds: a replay, or a hard admiral's turn, may outlast simcord's own 5
LEAST_STEP = 5  # seconds, in which the bot's background work comes round
# simcord serves one channel at a time, and its links to threads lead to the real Discord.
MOVE_ON = "Enter moves to the thread of a challenge or a league, and on. Ctrl-C stops. "


@dataclass(frozen=True)
class Club:
    """A simulated server that the bot has joined."""

    bot: Weathergage
    env: simcord.Env
    channel: simcord.ChannelHandle
    players: list[simcord.MemberActor]

    def preview(self, place: simcord.ChannelHandle, port: int | None = None) -> "simcord.Preview":
        """The page of the channel or of one thread, served while this is entered."""
        return self.env.preview(place, viewers=self.players, layout="channel", port=port)

    def after(self, place: simcord.ChannelHandle) -> simcord.ChannelHandle:
        """From the channel to its threads, newest first, and then back."""
        places = [self.channel, *reversed(self.channel.threads)]
        return places[([each.id for each in places].index(place.id) + 1) % len(places)]

    async def keep_time(self) -> None:
        """simcord's clock stands still, so no limit would lift and no league's threads would open.

        It takes no press while its clock is moved, so that is done just after one.
        """
        pressed, moved_at = asyncio.Event(), time.time()

        async def on_interaction(interaction: discord.Interaction) -> None:
            if interaction.type is not discord.InteractionType.autocomplete:
                pressed.set()

        self.bot.add_listener(on_interaction)
        while await pressed.wait():
            await asyncio.sleep(0.02)
            with contextlib.suppress(simcord.SetupError):  # the press is still being answered
                await self.env.advance_time(max(LEAST_STEP, time.time() - moved_at))
                pressed.clear()
                moved_at = time.time()


@contextlib.asynccontextmanager
async def open_club(database: Path | None = None) -> AsyncIterator[Club]:
    """Run the bot in a channel with two players. Without a database, its games are thrown away."""
    with tempfile.TemporaryDirectory() as scratch:
        async with (
            open_store(database or Path(scratch, "games.db")) as store,
            simcord.run(
                bot := Weathergage(Dispatcher(store)), shard_count=1, settle_timeout=PATIENCE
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
            await _show(club, port)
        finally:
            clock.cancel()


async def _show(club: Club, port: int | None) -> None:
    place = club.channel
    while True:
        async with club.preview(place, port) as preview:
            print(f"Open {preview.url} for #{place.name}, and type /help.", flush=True)
            if not sys.stdin.isatty():
                return await preview.wait_closed()
            await PromptSession[str]().prompt_async(MOVE_ON)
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
