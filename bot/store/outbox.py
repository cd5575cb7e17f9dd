"""Results that are saved and have not reached their channel."""

from collections.abc import Collection

import aiosqlite

from bot.records import EntryKey, to_json
from bot.store.outbox_notices import NO_ENTRY


class OutboxTable:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._db = connection

    async def waiting(self, only: str | None = None) -> list[tuple[str, int, EntryKey]]:
        """Each with its channel and its game's number there, oldest first."""
        rows = await self._db.execute_fetchall(
            "SELECT g.channel, g.number, u.game, u.version FROM outbox u CROSS JOIN games g "
            "ON g.id = u.game WHERE NOT u.held AND g.channel = ifnull(?, g.channel) "
            "ORDER BY g.number, u.version",
            (only,),
        )
        return [(channel, number, (game, version)) for channel, number, game, version in rows]

    async def mark_shown(self, keys: Collection[EntryKey]) -> None:
        await self._db.execute_fetchall(
            "DELETE FROM outbox WHERE (game, version) IN (SELECT json_extract(value, '$[0]'), "
            "json_extract(value, '$[1]') FROM json_each(?))",
            (to_json(list(keys)),),
        )
        for game in [game for game, version in keys if version == NO_ENTRY]:
            await self._db.execute_fetchall("DELETE FROM notices WHERE game = ?", (game,))

    async def hold(self, game: int) -> None:
        await self._db.execute_fetchall("UPDATE outbox SET held = TRUE WHERE game = ?", (game,))
