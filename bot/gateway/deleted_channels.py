"""Finds the channels that were deleted while the bot was not connected."""

import logging
import re
from collections.abc import Callable
from contextlib import suppress

import aiohttp
import discord

from bot.base import clock
from bot.gateway.messages import UNREACHABLE
from bot.store.channels import Channels
from bot.store.retention import SILENT_DAYS

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL = 10003  # Discord's error code. A lack of access is 50001 or 50013.
CHANNEL_IN_PATH = re.compile(r"/channels/([0-9]+)")
MOST_CHECKED = 500  # in one sweep
MOST_ASKED = 10  # of those, since Discord bans an address that it refuses too often


def unknown_channel_trace(report: Callable[[int], object]) -> aiohttp.TraceConfig:
    """Make a trace that reports a channel's id whenever any request to it gets error 10003."""

    async def on_request_end(
        _session: object, _context: object, request: aiohttp.TraceRequestEndParams
    ) -> None:
        if request.response.status == 404 and (found := CHANNEL_IN_PATH.search(request.url.path)):
            with suppress(ValueError):  # a proxy's error page is not JSON
                match await request.response.json(content_type=None):
                    case {"code": code} if code == UNKNOWN_CHANNEL:
                        report(int(found[1]))

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(on_request_end)
    return trace


async def check_silent_channels(client: discord.Client, channels: Channels) -> None:
    """Ask Discord for a few long-unused channels. The trace reports those that are deleted."""
    now, checked, asked = clock.now(), [], 0
    await channels.mark_new_as_seen(now)
    for channel, server in await channels.unseen_since(now - SILENT_DAYS * clock.DAY, MOST_CHECKED):
        checked.append(channel)
        # A cached channel exists, and Discord would refuse to tell of a server without the bot.
        guild = client.get_guild(int(server))
        if guild and not guild.get_channel_or_thread(int(channel)):
            asked += 1
            if not await _ask_for(client, channel) or asked == MOST_ASKED:
                break
    if checked:
        await channels.note_checked(checked, now)


async def _ask_for(client: discord.Client, channel: str) -> bool:
    """Fetch a channel, and return whether Discord answered, even with a refusal."""
    try:
        with suppress(discord.NotFound, discord.Forbidden, discord.InvalidData):
            await client.fetch_channel(int(channel))
    except UNREACHABLE as error:
        log.warning("Could not check whether channel %s still exists: %r", channel, error)
        return False
    return True
