"""Serves the bot on loopback, in a page that looks like a Discord channel. It needs no token.

python -m scripts.preview [--database FILE] [--port PORT]
"""

import argparse
import asyncio
import contextlib
import tempfile
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path

import simcord

from bot.gateway.client import Weathergage
from bot.service.dispatcher import Dispatcher
from bot.store.store import open_store

PLAYERS = ("ana", "ben")


@dataclass(frozen=True)
class Club:
    """A simulated server that the bot has joined."""

    env: simcord.Env
    channel: simcord.ChannelHandle
    players: list[simcord.MemberActor]

    def preview(self, port: int | None = None) -> "simcord.Preview":
        """The channel's page, served while this is entered."""
        return self.env.preview(self.channel, viewers=self.players, layout="channel", port=port)


@contextlib.asynccontextmanager
async def open_club(database: Path | None = None) -> AsyncIterator[Club]:
    """Run the bot in a channel with two players. Without a database, its games are thrown away."""
    with tempfile.TemporaryDirectory() as scratch:
        async with (
            open_store(database or Path(scratch, "games.db")) as store,
            simcord.run(Weathergage(Dispatcher(store)), shard_count=1) as env,
        ):
            guild = env.create_guild("Club")
            channel = guild.create_text_channel("table")
            yield Club(env, channel, [guild.add_member(env.create_user(name)) for name in PLAYERS])


async def serve(database: Path | None, port: int | None) -> None:
    async with open_club(database) as club, club.preview(port) as preview:
        print(f"Open {preview.url} and type /help. Ctrl-C stops.", flush=True)
        await preview.wait_closed()


def main() -> None:
    parser = argparse.ArgumentParser(description="Try the bot in a browser, with no token.")
    parser.add_argument("--database", type=Path, help="keep the games in this file")
    parser.add_argument("--port", type=int, help="by default, any free one")
    arguments = parser.parse_args()
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(serve(arguments.database, arguments.port))


if __name__ == "__main__":
    main()
