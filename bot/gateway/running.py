"""Starts and stops the bot's process."""

import asyncio
import gc
import logging
import signal

import aiohttp
import discord

from bot.base.problem import Problem
from bot.base.settings import Settings
from bot.gateway.client import Weathergage
from bot.service.dispatcher import Dispatcher
from bot.store.store import open_store

log = logging.getLogger(__name__)


async def run(settings: Settings, token: str) -> None:
    """Run the bot until it fails, or receives SIGINT or SIGTERM."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: loop.call_soon_threadsafe(stop.set))
    # A full collection would otherwise scan every imported module, and hold up the loop for 50 ms.
    gc.freeze()
    async with open_store(settings.database) as store:
        log.info("Games are kept in %s", settings.database.resolve())
        async with Weathergage(Dispatcher(store), settings.guild_id) as bot:
            serving = asyncio.create_task(_serve(bot, token))
            serving.add_done_callback(lambda _: stop.set())
            await stop.wait()
            if serving.done():
                serving.result()
            serving.cancel()
        await _cancel_other_tasks()
    log.info("Stopped")


async def _cancel_other_tasks() -> None:
    """Cancel whatever is still running, such as a listener, before its database is closed."""
    others = asyncio.all_tasks() - {asyncio.current_task()}
    for task in others:
        task.cancel()
    await asyncio.gather(*others, return_exceptions=True)


async def _serve(bot: Weathergage, token: str) -> None:
    try:
        await bot.start(token)
    except discord.LoginFailure as error:
        raise Problem(
            "Discord rejected DISCORD_TOKEN: reset it on the Bot page of the developer portal."
        ) from error
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound, discord.HTTPException) as error:
        raise Problem(
            "Cannot reach Discord: check this machine's network and try again."
        ) from error
