"""Answering an interaction within Discord's three seconds."""

import asyncio
import logging
from collections.abc import Coroutine
from dataclasses import replace
from typing import Any

import aiohttp
import discord

from bot.chart.easel import picture_files
from bot.gateway.messages import files_of, message_of, modal_of
from bot.markup import small
from bot.reply import Reply

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 1.5
PICTURE_SECONDS = 0.75
UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)

Interaction = discord.Interaction[Any]


async def respond(interaction: Interaction, work: Coroutine[None, None, Reply]) -> None:
    """Privacy is fixed by the first response, so wait for the result unless it is slow."""
    task = asyncio.create_task(work)
    try:
        await asyncio.wait([task], timeout=PATIENCE_SECONDS)
        if not task.done():
            await interaction.response.defer(thinking=True)
        await _show(interaction, _permitted(await task, interaction.app_permissions))
    except UNREACHABLE as error:
        await task
        log.warning("Could not answer in channel %s: %s", interaction.channel_id, error)


def _permitted(reply: Reply, permissions: discord.Permissions) -> Reply:
    if permissions.attach_files or not (reply.files or reply.pictures):
        return reply
    lack = small("I need the Attach Files permission in this channel to send maps and files.")
    return replace(reply, lines=[*reply.lines, lack], files={}, pictures={})


async def _show(interaction: Interaction, reply: Reply) -> None:
    if reply.form and not interaction.response.is_done():
        await interaction.response.send_modal(modal_of(reply.form))
    elif reply.pictures:
        await _show_with_picture(interaction, reply)
    else:
        await _send(interaction, reply)


async def _show_with_picture(interaction: Interaction, reply: Reply) -> None:
    drawing = asyncio.create_task(picture_files(reply.pictures))
    await asyncio.wait([drawing], timeout=PICTURE_SECONDS)
    if drawing.done():
        await _send(interaction, replace(reply, files=reply.files | drawing.result()))
        return
    followup = await _send(interaction, reply)
    if picture := await drawing:
        edit = followup.edit if followup else interaction.edit_original_response
        await edit(attachments=files_of(reply.files | picture))


async def _send(interaction: Interaction, reply: Reply) -> discord.WebhookMessage | None:
    """Returns the message if it is not the interaction's original response."""
    message = message_of(reply)
    if not interaction.response.is_done():
        await interaction.response.send_message(**message, ephemeral=reply.private)
    elif reply.private or reply.ping:  # the placeholder is public, and an edit pings nobody
        # Filled first, or Discord would put the follow-up in its place.
        await interaction.edit_original_response(content="…")
        followup: discord.WebhookMessage = await interaction.followup.send(
            **message, ephemeral=reply.private, wait=True
        )
        await interaction.delete_original_response()
        return followup
    else:
        await interaction.edit_original_response(attachments=message.pop("files", []), **message)
    return None
