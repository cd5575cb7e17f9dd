"""The two ways to answer an interaction: a new message, or rewriting the one that was pressed."""

import asyncio
import logging
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.base.workers import WORKERS, Owner
from bot.gateway.attaching import Attachments, Edit
from bot.gateway.messages import SEND_SECONDS, UNREACHABLE, files_of, message_of, pack_files
from bot.service.render_pool import picture_files
from bot.ui.reply import Animation, Reply
from rules.record import replace

log = logging.getLogger(__name__)

# Both count from receipt. The rest of the three seconds is for the journey here and back.
DEFER_AFTER_SECONDS = 1.5
UPLOADED_BY_SECONDS = 2
PLACEHOLDER = "…"
SLOW_UPLOAD_RATE = 80_000  # bytes a second: 1 Mbit/s, with some to spare

NO_REPLAY = "I could not draw that replay. Its game may have just been erased, or be damaged."
NO_UPLOAD = (
    "I could not upload this reply's map or file. Ask for it again, without repeating an order."
)


class Answering:
    """Answers one interaction.

    The text is sent at once, because an upload counts against Discord's three seconds. Pictures and
    large files are added afterwards.
    """

    def __init__(
        self, interaction: discord.Interaction[Any], commands: Mapping[str, int], owner: Owner
    ) -> None:
        self.interaction, self._commands, self.owner = interaction, commands, owner
        self._received = time.monotonic()
        self._placeholder = False  # a public "thinking" message waits to be filled
        self._following: list[asyncio.Task[None]] = []

    async def defer(self) -> None:
        """Acknowledge a slow interaction.

        A button press gets no "thinking" message, so that its own message can still be rewritten.
        """
        self._placeholder = not self.interaction.message
        async with asyncio.timeout(SEND_SECONDS):
            await self.interaction.response.defer(thinking=self._placeholder)

    async def send(self, reply: Reply) -> int:
        """Post a new message, and return its id."""
        message, late = self._prepare(reply)
        async with asyncio.timeout(SEND_SECONDS):
            number, edit = await self._send(message, reply)
        if late:
            self._follow(reply, Attachments(number, edit))
        return number

    async def rewrite(self, reply: Reply, keep_files: bool = False) -> None:
        """Put a reply in place of the pressed message. An old picture stays till the new one."""
        message, late = self._prepare(reply)
        files = message.pop("files", [])
        assert self.interaction.message
        if files or late or not keep_files:  # what is still being drawn for it is now out of date
            attachments = Attachments(
                self.interaction.message.id, self.interaction.edit_original_response
            )
        if files or not (late or keep_files):
            message["attachments"] = files
        await self.change({"view": None} | message)
        if late:
            self._follow(reply, attachments)

    async def change(self, changes: Mapping[str, Any]) -> None:
        """Change only these parts of the pressed message."""
        response = self.interaction.response
        edit: Edit = (
            self.interaction.edit_original_response if response.is_done() else response.edit_message
        )
        async with asyncio.timeout(SEND_SECONDS):
            await edit(**changes)

    async def finish(self) -> None:
        """Wait until the pictures and files that follow their text have been sent."""
        await asyncio.gather(*self._following)

    def _follow(self, reply: Reply, attachments: Attachments) -> None:
        self._following.append(asyncio.create_task(self._send_files(reply, attachments)))

    async def _send_files(self, reply: Reply, attachments: Attachments) -> None:
        """Add the files that were left out. Any that do not fit go in further messages."""
        followup, limit = self.interaction.followup, self.interaction.filesize_limit
        files = {**reply.files, **await picture_files(reply.pictures, self.owner)}
        try:
            if not files:
                if _has_replay(reply):
                    await followup.send(NO_REPLAY, ephemeral=True)
                return
            first, *others = (
                [files]
                if sum(map(len, files.values())) <= limit
                else await WORKERS.run(self.owner, partial(pack_files, files, limit))
            )
            await attachments.replace(files_of(first, reply.pictures))
            for number, more in enumerate(others, 2):
                line = f"Files, {number} of {len(others) + 1}. Join any numbered parts in order."
                await followup.send(
                    line, files=files_of(more, reply.pictures), ephemeral=reply.private
                )
        except UNREACHABLE as error:
            log.warning(
                "Could not send files in channel %s: %r", self.interaction.channel_id, error
            )
            with suppress(*UNREACHABLE):
                await followup.send(NO_UPLOAD, ephemeral=True)

    def _prepare(self, reply: Reply) -> tuple[dict[str, Any], bool]:
        """Return the message to send now, and whether its files must follow later."""
        answered = self.interaction.response.is_done()
        room = (
            SEND_SECONDS / 2 if answered else self._seconds_left(UPLOADED_BY_SECONDS)
        ) * SLOW_UPLOAD_RATE
        too_big = sum(map(len, reply.files.values())) > min(room, self.interaction.filesize_limit)
        late = too_big or bool(reply.pictures)
        return message_of(replace(reply, files={}) if late else reply, self._commands), late

    def _seconds_left(self, deadline: float) -> float:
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


def _has_replay(reply: Reply) -> bool:
    return any(isinstance(each, Animation) for each in reply.pictures.values())
