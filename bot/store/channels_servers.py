"""Which servers the bot has been removed from."""

from collections.abc import Collection

import aiosqlite

from bot.records import to_json


class Servers:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._db = connection

    async def note_presence(self, present: Collection[str], now: float) -> None:
        """Start the clock for each server that the bot is not in, and stop it for the rest."""
        await self._db.execute_fetchall(
            "UPDATE servers SET left_at = iif(left_at IS NULL, ?, NULL) "
            "WHERE (left_at IS NULL) != (id IN (SELECT value FROM json_each(?)))",
            (now, to_json(list(present))),
        )
