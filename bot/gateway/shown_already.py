"""Looking in a channel for a result that was shown just before a crash, and not marked shown."""

import asyncio
import logging
from typing import NamedTuple

import discord

from bot.gateway.answering import PLACEHOLDER
from bot.gateway.messages import SEND_SECONDS, UNREACHABLE

log = logging.getLogger(__name__)

NEWEST = 50  # messages


class Showing(NamedTuple):
    """The bot's newest public messages in a channel."""

    causes: set[str]  # the interactions that they answered
    texts: set[str]


async def showing_in(client: discord.Client, channel: str) -> Showing:
    """Nothing, if the history cannot be read: better a result twice than never."""
    place = client.get_partial_messageable(int(channel))

    async def read() -> list[discord.Message]:
        return [message async for message in place.history(limit=NEWEST)]

    try:
        # Shielded, since discord.py must not be cancelled during a global rate limit.
        messages = await asyncio.wait_for(asyncio.shield(read()), SEND_SECONDS)
    except UNREACHABLE as error:
        log.info("Could not read the history of channel %s: %r", channel, error)
        messages = []
    own = [each for each in messages if each.author == client.user and _says_something(each)]
    causes = {str(each.interaction_metadata.id) for each in own if each.interaction_metadata}
    return Showing(causes, {each.content for each in own})


def _says_something(message: discord.Message) -> bool:
    return not message.flags.loading and message.content not in ("", PLACEHOLDER)
