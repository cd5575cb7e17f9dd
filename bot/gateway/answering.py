"""The two ways to answer an interaction: a new message, or rewriting the one that was pressed."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

import discord

from bot.base.spool import Content
from bot.gateway.messages import SEND_SECONDS, UNREACHABLE, files_of, message_of
from bot.gateway.packing import pack
from bot.protocol.reply import Reply
from bot.protocol.scene import Film
from bot.service.render_pool import picture_files
from rules.base.record import replace

log = logging.getLogger(__name__)

# Both count from receipt. The rest of the three seconds is for the journey here and back.
DEFER_AFTER_SECONDS = 1.5
UPLOADED_BY_SECONDS = 2
PICTURE_SECONDS = 0.75
PLACEHOLDER = "…"
SLOW_LINE = 80_000  # bytes a second: 1 Mbit/s, with some to spare

NO_FILM = "I could not draw that replay. Its game may have just been erased, or be damaged."

Edit = Callable[..., Awaitable[object]]
Drawing = asyncio.Task[dict[str, Content]] | None


class Answering:
    """A message's text goes in time. Files that could make it late wait for `send_files`."""

    def __init__(self, interaction: discord.Interaction[Any], commands: Mapping[str, int]) -> None:
        self.interaction, self._commands = interaction, commands
        self._received = time.monotonic()
        self._placeholder = False  # a public "thinking" message waits to be filled
        self._late: list[tuple[Reply, Drawing, Edit]] = []

    async def defer(self) -> None:
        """A press is only acknowledged, so that its message can still be rewritten."""
        self._placeholder = not self.interaction.message
        async with asyncio.timeout(SEND_SECONDS):
            await self.interaction.response.defer(thinking=self._placeholder)

    async def send(self, reply: Reply) -> int:
        """Post a new message, and return its id."""
        message, drawing, late = await self._prepare(reply)
        async with asyncio.timeout(SEND_SECONDS):
            number, edit = await self._send(message, reply)
        if late:
            self._late.append((reply, drawing, edit))
        return number

    async def rewrite(self, reply: Reply, keep_files: bool = False) -> None:
        """Put a reply in place of the pressed message. An old picture stays till the new one."""
        message, drawing, late = await self._prepare(reply)
        files = message.pop("files", [])
        if files or not (late or keep_files):
            message["attachments"] = files
        await self.change({"view": None} | message)
        if late:
            self._late.append((reply, drawing, self.interaction.edit_original_response))

    async def change(self, changes: Mapping[str, Any]) -> None:
        """Change only these parts of the pressed message."""
        response = self.interaction.response
        edit: Edit = (
            self.interaction.edit_original_response if response.is_done() else response.edit_message
        )
        async with asyncio.timeout(SEND_SECONDS):
            await edit(**changes)

    async def send_files(self) -> None:
        """Add the files that were left out, and send those a message has no room for after it."""
        for reply, drawing, edit in self._late:
            followup = self.interaction.followup
            files = {**reply.files, **(await drawing if drawing else {})}
            if _has_film(reply) and not files:
                await followup.send(NO_FILM, ephemeral=True)
                continue
            try:
                first, *others = await asyncio.to_thread(
                    pack, files, self.interaction.filesize_limit
                )
                await edit(attachments=files_of(first, reply.pictures))
                for number, more in enumerate(others, 2):
                    line = (
                        f"Files, {number} of {len(others) + 1}. Join any numbered parts in order."
                    )
                    await followup.send(
                        line, files=files_of(more, reply.pictures), ephemeral=reply.private
                    )
            except UNREACHABLE as error:
                log.warning(
                    "Could not send files in channel %s: %r", self.interaction.channel_id, error
                )
                await followup.send(
                    "I could not upload this reply's map or file. Ask for it again, without "
                    "repeating an order.",
                    ephemeral=True,
                )

    async def _prepare(self, reply: Reply) -> tuple[dict[str, Any], Drawing, bool]:
        """The message to send now, its pictures' drawing, and whether its files must follow."""
        drawing = asyncio.create_task(picture_files(reply.pictures)) if reply.pictures else None
        if _has_film(reply):  # it takes seconds
            return message_of(reply, self._commands), drawing, True
        answered, files = self.interaction.response.is_done(), dict(reply.files)
        patience = (
            PICTURE_SECONDS if answered else min(PICTURE_SECONDS, self._left(DEFER_AFTER_SECONDS))
        )
        if drawing and (await asyncio.wait([drawing], timeout=patience))[0]:
            files |= drawing.result()
        room = (SEND_SECONDS / 2 if answered else self._left(UPLOADED_BY_SECONDS)) * SLOW_LINE
        too_big = sum(map(len, files.values())) > min(room, self.interaction.filesize_limit)
        late = too_big or bool(drawing and not drawing.done())
        return (
            message_of(replace(reply, files={} if late else files), self._commands),
            drawing,
            late,
        )

    def _left(self, deadline: float) -> float:
        return max(0, self._received + deadline - time.monotonic())

    async def _send(self, message: dict[str, Any], reply: Reply) -> tuple[int, Edit]:
        interaction = self.interaction
        if not interaction.response.is_done():
            sent = await interaction.response.send_message(**message, ephemeral=reply.private)
            return sent.message_id or 0, interaction.edit_original_response
        placeholder, self._placeholder = self._placeholder, False
        if placeholder and not (reply.private or reply.ping):
            filled = await interaction.edit_original_response(
                attachments=message.pop("files", []), **message
            )
            return filled.id, interaction.edit_original_response
        if placeholder:  # it is public, and an edit pings nobody
            # Filled first, or Discord would put the follow-up in its place.
            await interaction.edit_original_response(content=PLACEHOLDER)
        followup = await interaction.followup.send(**message, ephemeral=reply.private, wait=True)
        if placeholder:
            with suppress(*UNREACHABLE):  # the result is out, and must not be posted again
                await interaction.delete_original_response()
        return followup.id, followup.edit


def _has_film(reply: Reply) -> bool:
    return any(isinstance(each, Film) for each in reply.pictures.values())
