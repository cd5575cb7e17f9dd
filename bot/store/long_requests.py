"""Requests that are too long for a button's id."""

from collections.abc import Mapping

import aiosqlite

from rules.core.limits import LIMITS


class LongRequests:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._db = connection

    async def keep(self, channel: str, requests: Mapping[str, str]) -> None:
        """Store requests by key. Only a channel's newest stay, so refusals cannot fill the disk."""
        for key, request in requests.items():
            await self._db.execute_fetchall(
                "REPLACE INTO long_requests VALUES (?, ?, ?)", (channel, key, request)
            )
        await self._db.execute_fetchall(
            "DELETE FROM long_requests WHERE rowid IN (SELECT rowid FROM long_requests "
            "WHERE channel = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            (channel, LIMITS.long_buttons),
        )

    async def find(self, channel: str, key: str) -> str | None:
        rows = await self._db.execute_fetchall(
            "SELECT request FROM long_requests WHERE channel = ? AND key = ?", (channel, key)
        )
        return next((request for (request,) in rows), None)
