"""Edits the bot's messages in a channel, and adds their pictures once those are drawn."""

import asyncio
import logging
from collections.abc import Coroutine
from functools import partial
from typing import Any, Literal

import discord

from bot.base.workers import Owner
from bot.gateway.attaching import Attachments
from bot.gateway.messages import SEND_SECONDS, UNREACHABLE, files_of, message_of
from bot.gateway.posting import Poster
from bot.service.render_pool import picture_files
from bot.ui.reply import Reply

log = logging.getLogger(__name__)

THREAD_IS_ARCHIVED = 50083

# "archived" is a thread that could not be reopened. An edit that is "held up" may still arrive.
Edited = Literal["edited", "gone", "archived", "failed", "held up"]


async def outcome_soon(editing: asyncio.Future[Edited]) -> Edited:
    """Wait up to `SEND_SECONDS` for an edit. If it takes longer, leave it running."""
    await asyncio.wait([editing], timeout=SEND_SECONDS)
    return editing.result() if editing.done() else "held up"


class Editor:
    """Sends each message's edits in order, skipping any that a newer one has replaced.

    Like a post, an edit is never cancelled while the bot runs: see `Poster`.
    """

    def __init__(self, poster: Poster) -> None:
        self._poster = poster
        self._tasks: set[asyncio.Task[Any]] = set()
        self._newest: dict[int, asyncio.Task[Edited]] = {}  # by message, until it is done
        self._unsent: dict[int, Reply] = {}
        self._losing_files: set[int] = set()  # the messages whose unsent edit removes their files

    def is_editing(self, message: int) -> bool:
        return message in self._newest

    async def wait_for_edit(self, message: int) -> None:
        """Wait until the edits that this message has pending now are done."""
        if editing := self._newest.get(message):
            await asyncio.wait([editing])

    def edit(
        self,
        client: discord.Client,
        channel: str,
        message: int,
        reply: Reply,
        keep_files: bool = True,
    ) -> asyncio.Future[Edited]:
        """Start to rewrite a message's text and buttons."""
        if not keep_files:
            self._losing_files.add(message)
        if message not in self._unsent:
            before = self._newest.get(message)
            self._newest[message] = self.start(self._edit_after(before, client, channel, message))
        self._unsent[message] = reply
        return self._newest[message]

    def add_pictures(
        self, client: discord.Client, channel: str, message: int, reply: Reply, owner: Owner
    ) -> None:
        """Start to draw a reply's pictures, which then replace the files of this message."""

        async def add(attachments: Attachments) -> None:
            files = await picture_files(reply.pictures, owner)
            if files and not client.is_closed():
                await attachments.replace(files_of({**reply.files, **files}, reply.pictures))

        if reply.pictures:
            self.start(add(attachments_of(client, channel, message)))

    async def _edit_after(
        self,
        before: asyncio.Task[Edited] | None,
        client: discord.Client,
        channel: str,
        message: int,
    ) -> Edited:
        try:
            if before:
                await asyncio.wait([before])
            changes = message_of(self._unsent.pop(message), self._poster.command_ids)
            if message in self._losing_files:
                self._losing_files.remove(message)
                changes["attachments"] = []
            return await _edit(client, channel, message, **{"view": None} | changes)
        finally:
            if self._newest[message] is asyncio.current_task():
                del self._newest[message]

    def start(self, work: Coroutine[None, None, Any]) -> asyncio.Task[Any]:
        """Run some work in the background, keeping hold of its task until it is done."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task


def attachments_of(client: discord.Client, channel: str, message: int) -> Attachments:
    """Return the way to replace a message's files, which cancels any upload not yet begun."""
    return Attachments(message, partial(_edit, client, channel, message))


async def _edit(client: discord.Client, channel: str, message: int, **changes: Any) -> Edited:
    """Edit a message, reopening its thread if Discord says that it is archived."""
    place = client.get_partial_messageable(int(channel)).get_partial_message(message)
    archived = False
    try:
        try:
            await place.edit(**changes)
        except discord.HTTPException as error:
            # discord.py has used up any files. The edit of their text has reopened the thread.
            if error.code != THREAD_IS_ARCHIVED or changes.get("attachments"):
                raise
            archived = True
            thread = await client.fetch_channel(int(channel))
            if isinstance(thread, discord.Thread):
                await thread.edit(archived=False)
            archived = False
            await place.edit(**changes)
    except UNREACHABLE as error:
        log.warning("Could not edit a message in channel %s: %r", channel, error)
        if archived and isinstance(error, discord.HTTPException) and error.status < 500:
            return "archived"
        return "gone" if isinstance(error, discord.NotFound) else "failed"
    return "edited"
