"""Posting to a channel of the bot's own accord."""

import logging
from typing import Literal

import discord

from bot.gateway.messages import message_of
from bot.gateway.responding import UNREACHABLE
from bot.reply import Reply

log = logging.getLogger(__name__)

Posted = Literal["posted", "later", "refused"]


async def post(client: discord.Client, channel: str, reply: Reply, nonce: str) -> Posted:
    """Discord drops a repeat of the same nonce within a few minutes."""
    # An archived thread is in no cache, and a message reopens it.
    place = client.get_partial_messageable(int(channel))
    try:
        await place.send(**message_of(reply), nonce=nonce)
    except UNREACHABLE as error:
        log.warning("Could not post in channel %s: %s", channel, error)
        status = error.status if isinstance(error, discord.HTTPException) else 0
        return "refused" if 400 <= status < 500 and status != 429 else "later"
    return "posted"
