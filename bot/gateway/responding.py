"""Answering an interaction within Discord's three seconds."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

import aiohttp
import discord

from bot.gateway.messages import message_of, modal_of
from bot.reply import Reply

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 1.5
UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)


async def respond(
    interaction: discord.Interaction[Any], work: Coroutine[None, None, Reply]
) -> None:
    """Privacy is fixed by the first response, so wait for the result unless it is slow."""
    task = asyncio.create_task(work)
    try:
        await asyncio.wait([task], timeout=PATIENCE_SECONDS)
        if task.done() and (form := task.result().form):
            await interaction.response.send_modal(modal_of(form))
        elif task.done():
            reply = task.result()
            await interaction.response.send_message(**message_of(reply), ephemeral=reply.private)
        else:
            await interaction.response.defer(thinking=True)
            await _fill_placeholder(interaction, await task)
    except UNREACHABLE as error:
        await task
        log.warning("Could not answer in channel %s: %s", interaction.channel_id, error)


async def _fill_placeholder(interaction: discord.Interaction[Any], reply: Reply) -> None:
    message = message_of(reply)
    if reply.private or reply.ping:  # the placeholder is public, and an edit pings nobody
        # Filled first, or Discord would put the follow-up in its place.
        await interaction.edit_original_response(content="…")
        await interaction.followup.send(**message, ephemeral=reply.private)
        await interaction.delete_original_response()
    else:
        await interaction.edit_original_response(attachments=message.pop("files", []), **message)
