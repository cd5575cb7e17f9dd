"""Answering an interaction within Discord's three seconds."""

import asyncio
import logging
import time
from collections.abc import Coroutine
from dataclasses import replace
from typing import Any

import discord

from bot.base.spool import Content
from bot.gateway.messages import SEND_SECONDS, UNREACHABLE, files_of, message_of, modal_of
from bot.gateway.notices import with_notices
from bot.gateway.outbox import Outbox
from bot.gateway.packing import pack
from bot.gateway.posting import Poster
from bot.protocol.reply import Reply
from bot.service.render_pool import picture_files

log = logging.getLogger(__name__)

# Both count from receipt. The rest of the three seconds is for the journey here and back.
DEFER_AFTER_SECONDS = 1.5
UPLOADED_BY_SECONDS = 2
PICTURE_SECONDS = 0.75
SLOW_LINE = 80_000  # bytes a second: 1 Mbit/s, with some to spare

Interaction = discord.Interaction[Any]


async def respond(
    interaction: Interaction, work: Coroutine[None, None, Reply], outbox: Outbox, poster: Poster
) -> None:
    """Privacy is fixed by the first response, so wait for the result unless it is slow.

    `work` claims its reply from the outbox, which gets it back if it cannot be shown here.
    """
    received, channel = time.monotonic(), str(interaction.channel_id)
    task = asyncio.create_task(work)
    try:
        await asyncio.wait([task], timeout=DEFER_AFTER_SECONDS)
        if not task.done():
            async with asyncio.timeout(SEND_SECONDS):
                await interaction.response.defer(thinking=True)
    except UNREACHABLE as error:
        log.warning("Could not answer in channel %s: %r", channel, error)
        outbox.release(await task, shown=False)
        return
    reply, refused = await task, channel in poster.refused
    try:
        await _show(interaction, with_notices(reply, interaction, refused), outbox, received)
    except UNREACHABLE as error:
        log.warning("Could not answer in channel %s: %r", channel, error)
        return
    if refused and not (reply.private or reply.form):  # until then, the others do not know
        await poster.forget_refusal(channel)


async def _show(interaction: Interaction, reply: Reply, outbox: Outbox, received: float) -> None:
    """Send the text in time, with its files if they cannot make it late, or else before them."""
    drawing = asyncio.create_task(picture_files(reply.pictures)) if reply.pictures else None
    files, shown = dict(reply.files), False
    try:
        patience = min(PICTURE_SECONDS, received + DEFER_AFTER_SECONDS - time.monotonic())
        if drawing and (await asyncio.wait([drawing], timeout=max(patience, 0)))[0]:
            files, drawing = files | drawing.result(), None
        room = (received + UPLOADED_BY_SECONDS - time.monotonic()) * SLOW_LINE
        size = sum(map(len, files.values()))
        together = not drawing and size <= min(room, interaction.filesize_limit)
        async with asyncio.timeout(SEND_SECONDS):
            followup = await _send(interaction, replace(reply, files=files if together else {}))
        shown = True
    finally:
        outbox.release(reply, shown)
    if followup:
        await interaction.delete_original_response()
    if drawing:
        files |= await drawing
    if files and not together:
        await _attach(interaction, followup, files, reply.private)


async def _attach(
    interaction: Interaction,
    followup: discord.WebhookMessage | None,
    files: dict[str, Content],
    private: bool,
) -> None:
    """Add files to the message just sent, and send those it has no room for after it."""
    edit = followup.edit if followup else interaction.edit_original_response
    try:
        first, *others = await asyncio.to_thread(pack, files, interaction.filesize_limit)
        await edit(attachments=files_of(first))
        for number, more in enumerate(others, 2):
            line = f"Files, {number} of {len(others) + 1}. Join any numbered parts in order."
            await interaction.followup.send(line, files=files_of(more), ephemeral=private)
    except UNREACHABLE as error:
        log.warning("Could not send files in channel %s: %r", interaction.channel_id, error)
        await interaction.followup.send(
            "I could not upload this reply's map or file. Ask for it again, without repeating "
            "an order.",
            ephemeral=True,
        )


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
