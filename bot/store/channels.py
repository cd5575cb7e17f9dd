"""Where each channel that uses the bot lies, and whether it has been deleted."""

from collections.abc import Collection
from typing import NamedTuple

import aiosqlite

from bot.protocol.history import to_json


class Channel(NamedTuple):
    id: str
    server: str | None
    parent: str | None  # of a thread


class Channels:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._db = connection

    async def note_use(self, channels: Collection[Channel]) -> None:
        """Record these channels, and stop their servers' clocks."""
        await self._db.execute_fetchall(
            "INSERT INTO using_channel SELECT json_extract(value, '$[0]'), "
            "json_extract(value, '$[1]'), json_extract(value, '$[2]') FROM json_each(?)",
            (to_json(list(channels)),),
        )

    async def note_deleted(self, channel: str, now: float) -> None:
        """Start the clock for a channel and its threads."""
        await self._db.execute_fetchall(
            "UPDATE channels SET deleted_at = ifnull(deleted_at, ?) WHERE id = ? OR parent = ?",
            (now, channel, channel),
        )
