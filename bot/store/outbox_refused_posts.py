"""Channels that refused a post of the bot's own, and have not yet been told."""

import aiosqlite


class RefusedPosts:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._db = connection

    async def channels(self) -> set[str]:
        rows = await self._db.execute_fetchall("SELECT channel FROM refused_posts")
        return {channel for (channel,) in rows}

    async def add(self, channel: str) -> None:
        await self._db.execute_fetchall("REPLACE INTO refused_posts VALUES (?)", (channel,))

    async def discard(self, channel: str) -> None:
        await self._db.execute_fetchall("DELETE FROM refused_posts WHERE channel = ?", (channel,))
