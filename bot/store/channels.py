"""Stores each channel's server and parent, and when a channel was deleted or a server left."""

from collections.abc import Collection
from typing import NamedTuple

import aiosqlite

from bot.base import clock
from bot.stored_records import to_json

DELETABLE = "server IS NOT NULL AND deleted_at IS NULL"  # a direct message cannot be deleted
LISTED = "id IN (SELECT value FROM json_each(?))"


class Channel(NamedTuple):
    id: str
    server: str | None
    parent: str | None  # of a thread


class Channels:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._db = connection

    async def note_use(self, channels: Collection[Channel]) -> None:
        """Record these channels, and cancel any countdown to erasing them or their servers."""
        await self._db.execute_fetchall(
            "INSERT INTO using_channel SELECT json_extract(value, '$[0]'), "
            "json_extract(value, '$[1]'), json_extract(value, '$[2]') FROM json_each(?)",
            (to_json(list(channels)),),
        )
        now = clock.now()
        # At most once an hour, so that a busy channel costs no further writes.
        await self._db.execute_fetchall(
            f"UPDATE channels SET seen_at = ?, deleted_at = NULL WHERE {LISTED} "
            "AND (seen_at < ? OR deleted_at IS NOT NULL)",
            (now, to_json([each.id for each in channels]), now - clock.HOUR),
        )

    async def mark_new_as_seen(self, now: float) -> None:
        """Count the channels that have been added since the last call as seen now."""
        await self._db.execute_fetchall(
            f"UPDATE channels SET seen_at = ? WHERE {DELETABLE} AND seen_at IS NULL", (now,)
        )

    async def unseen_since(self, when: float, most: int) -> list[tuple[str, str]]:
        """List the id and server of channels not used or checked since then, oldest first."""
        rows = await self._db.execute_fetchall(
            f"SELECT id, server FROM channels WHERE {DELETABLE} AND seen_at <= ? "
            "ORDER BY seen_at LIMIT ?",
            (when, most),
        )
        return [(channel, server) for channel, server in rows]

    async def note_checked(self, channels: Collection[str], now: float) -> None:
        await self._db.execute_fetchall(
            f"UPDATE channels SET seen_at = ? WHERE {LISTED}", (now, to_json(list(channels)))
        )

    async def note_deleted(self, channel: str, now: float) -> None:
        """Start the countdown to erasing a deleted channel and its threads."""
        await self._db.execute_fetchall(
            "UPDATE channels SET deleted_at = ifnull(deleted_at, ?) WHERE id = ? OR parent = ?",
            (now, channel, channel),
        )


class Servers:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._db = connection

    async def note_presence(self, present: Collection[str], now: float) -> None:
        """Start the countdown to erasing each server that the bot has left. Cancel the rest."""
        await self._db.execute_fetchall(
            "UPDATE servers SET left_at = iif(left_at IS NULL, ?, NULL) "
            "WHERE (left_at IS NULL) != (id IN (SELECT value FROM json_each(?)))",
            (now, to_json(list(present))),
        )
