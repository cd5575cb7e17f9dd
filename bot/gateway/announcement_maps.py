"""Keeps the map on a turn's announcement in step with its text.

The edit that changes the text also removes a map that is out of date, so a failed upload or a crash
leaves no map and never a wrong one. The new map follows when the player pauses.
"""

import asyncio

import discord

from bot.base.rate_limits import RateLimits
from bot.base.workers import Owner
from bot.gateway.attaching import Attachments
from bot.gateway.editing import Editor, attachments_of
from bot.gateway.messages import files_of
from bot.service.render_pool import picture_files
from bot.stored_records import to_json
from bot.ui.reply import Reply, Scene
from rules.core.limits import LIMITS
from rules.core.refusal import Refusal

# After this pause, a player's panel and the announcement are together within the limit on pictures.
PAUSE_SECONDS = 2 * 60 / LIMITS.pictures
REMEMBERED = 1000  # messages. The map of one that is forgotten is drawn again.


class AnnouncementMaps:
    def __init__(self, editor: Editor, rate_limits: RateLimits) -> None:
        self._editor, self._rate_limits = editor, rate_limits
        self._shown: dict[int, int] = {}  # by message, a hash of what is on its map

    def is_current(self, message: int, page: Reply) -> bool:
        """Return whether a message is known to have this page's map, or to be getting it."""
        return self._shown.get(message) == _hash_of_map(page)

    def note(self, message: int, page: Reply) -> None:
        """Remember that a message has this page's map."""
        self.forget(message)
        self._shown[message] = _hash_of_map(page)
        if len(self._shown) > REMEMBERED:
            del self._shown[next(iter(self._shown))]

    def forget(self, message: int) -> None:
        self._shown.pop(message, None)

    def redraw(
        self, client: discord.Client, channel: str, message: int, page: Reply, owner: Owner | None
    ) -> None:
        """Give a message this page's map after a pause, unless a newer page comes first.

        The picture counts against the `owner`'s limit. With no owner, none is drawn.
        """
        self.note(message, page)
        attachments = attachments_of(client, channel, message)
        if page.pictures and owner:
            self._editor.start(self._draw(client, attachments, page, owner))

    async def _draw(
        self, client: discord.Client, attachments: Attachments, page: Reply, owner: Owner
    ) -> None:
        await asyncio.sleep(PAUSE_SECONDS)
        await self._editor.wait_for_edit(attachments.message)  # it may remove the files
        if client.is_closed() or not attachments.is_newest:
            return
        try:
            self._rate_limits.take(owner.id, "pictures")
        except Refusal:
            return  # the announcement still has its Map button
        if files := await picture_files(page.pictures, owner):
            await attachments.replace(files_of(files, page.pictures))


def _hash_of_map(page: Reply) -> int:
    states = (each.state for each in page.pictures.values() if isinstance(each, Scene))
    return hash(to_json([(s.platforms, s.units, s.sections, s.weather, s.wind) for s in states]))
