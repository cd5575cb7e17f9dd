"""Answering an interaction within Discord's three seconds."""

import asyncio
import logging
from collections.abc import Coroutine
from dataclasses import replace
from typing import Any

import discord

from bot.gateway.messages import SEND_SECONDS, UNREACHABLE, files_of, message_of, modal_of
from bot.gateway.outbox import Outbox
from bot.protocol.markup import small
from bot.protocol.reply import Reply
from bot.service.render_pool import picture_files
from rules.base.words import series

log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 1.5
PICTURE_SECONDS = 0.75

Interaction = discord.Interaction[Any]


async def respond(
    interaction: Interaction, work: Coroutine[None, None, Reply], outbox: Outbox
) -> None:
    """Privacy is fixed by the first response, so wait for the result unless it is slow.

    `work` claims its reply from the outbox, which gets it back if it cannot be shown here.
    """
    task = asyncio.create_task(work)
    try:
        await asyncio.wait([task], timeout=DEFER_AFTER_SECONDS)
        if not task.done():
            async with asyncio.timeout(SEND_SECONDS):
                await interaction.response.defer(thinking=True)
    except UNREACHABLE as error:
        log.warning("Could not answer in channel %s: %r", interaction.channel_id, error)
        outbox.release(await task, shown=False)
        return
    try:
        await _show(interaction, _permitted(await task, interaction), outbox)
    except UNREACHABLE as error:
        log.warning("Could not answer in channel %s: %r", interaction.channel_id, error)


def _permitted(reply: Reply, interaction: Interaction) -> Reply:
    """Strip a reply of what the bot may not send here, and name the permission that it lacks."""
    allowed, lines = interaction.app_permissions, list(reply.lines)
    if (reply.files or reply.pictures) and not allowed.attach_files:
        lines.append(small("I need the Attach Files permission here to send maps and files."))
        reply = replace(reply, files={}, pictures={})
    if any(len(data) > interaction.filesize_limit for data in reply.files.values()):
        lines.append(small("The file is too big for this server."))
        reply = replace(reply, files={})
    if reply.shows and interaction.guild_id:
        needed = {"View Channel": allowed.view_channel, "Send Messages": allowed.send_messages}
        if isinstance(interaction.channel, discord.Thread):
            needed = {"Send Messages in Threads": allowed.send_messages_in_threads}
        if lacks := series(name for name, granted in needed.items() if not granted):
            lines.append(small(f"I need {lacks} here to post reminders and delayed results."))
    return replace(reply, lines=lines) if len(lines) > len(reply.lines) else reply


async def _show(interaction: Interaction, reply: Reply, outbox: Outbox) -> None:
    drawing = asyncio.create_task(picture_files(reply.pictures)) if reply.pictures else None
    shown = False
    try:
        if drawing and (await asyncio.wait([drawing], timeout=PICTURE_SECONDS))[0]:
            reply, drawing = replace(reply, files=reply.files | drawing.result()), None
        async with asyncio.timeout(SEND_SECONDS):
            followup = await _send(interaction, reply)
        shown = True
    finally:
        outbox.release(reply, shown)
    if followup:
        await interaction.delete_original_response()
    if drawing and (pictures := await drawing):
        edit = followup.edit if followup else interaction.edit_original_response
        await edit(attachments=files_of(reply.files | pictures))


async def _send(interaction: Interaction, reply: Reply) -> discord.WebhookMessage | None:
    """Send the reply. Returns its message if that follows a placeholder, which is then spare."""
    deferred = interaction.response.is_done()
    if reply.form and not deferred:
        await interaction.response.send_modal(modal_of(reply.form))
        return None
    message = message_of(reply)
    if not deferred:
        await interaction.response.send_message(**message, ephemeral=reply.private)
    elif reply.private or reply.ping:  # the placeholder is public, and an edit pings nobody
        # Filled first, or Discord would put the follow-up in its place.
        await interaction.edit_original_response(content="…")
        followup: discord.WebhookMessage = await interaction.followup.send(
            **message, ephemeral=reply.private, wait=True
        )
        return followup
    else:
        await interaction.edit_original_response(attachments=message.pop("files", []), **message)
    return None
