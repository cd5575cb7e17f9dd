"""Posting to a channel of the bot's own accord."""

import asyncio
import hashlib
import logging
from dataclasses import replace
from typing import Literal

import discord

from bot.gateway.messages import SEND_SECONDS, UNREACHABLE, message_of
from bot.protocol.reply import Reply

log = logging.getLogger(__name__)

Posted = Literal["posted", "later", "refused"]


async def post(client: discord.Client, channel: str, reply: Reply, identity: object) -> Posted:
    """Send a reply to a channel. Discord drops one with the `identity` of a recent message."""
    # An archived thread is in no cache, and a message reopens it.
    place = client.get_partial_messageable(int(channel))
    nonce = hashlib.sha256(repr(identity).encode()).hexdigest()[:25]
    try:
        async with asyncio.timeout(SEND_SECONDS):
            await place.send(**message_of(reply), nonce=nonce)
    except UNREACHABLE as error:
        log.warning("Could not post in channel %s: %r", channel, error)
        status = error.status if isinstance(error, discord.HTTPException) else 0
        if status in (403, 413) and reply.files:  # it may be only the files that are unwelcome
            return await post(client, channel, replace(reply, files={}), identity)
        return "refused" if 400 <= status < 500 and status != 429 else "later"
    return "posted"
