"""Challenges that wait for an answer. The statement that opens one's game removes it."""

import aiosqlite
import msgspec

from bot.stored_records import Challenge, to_json


class Challenges:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._db = connection

    async def add(self, new: Challenge) -> None:
        people = (new.by.id, new.to.id if new.to else None)
        await self._db.execute_fetchall(
            "INSERT OR IGNORE INTO challenges VALUES (?, ?, ?, ?, ?, ?)",
            (new.key, new.channel, *people, new.lapses, to_json(new)),
        )

    async def find(self, channel: str, key: str, now: float) -> Challenge | None:
        return next(iter(await self._open("key = ?", key, channel, now)), None)

    async def made_by(self, channel: str, player: str, now: float) -> list[Challenge]:
        return await self._open("challenger = ?", player, channel, now)

    async def remove(self, key: str) -> None:
        await self._db.execute_fetchall("DELETE FROM challenges WHERE key = ?", (key,))

    async def remove_lapsed(self, now: float) -> None:
        await self._db.execute_fetchall("DELETE FROM challenges WHERE lapses <= ?", (now,))

    async def _open(self, condition: str, value: str, channel: str, now: float) -> list[Challenge]:
        rows = await self._db.execute_fetchall(
            f"SELECT challenge FROM challenges WHERE {condition} AND channel = ? AND lapses > ? "
            "ORDER BY lapses",
            (value, channel, now),
        )
        return [msgspec.json.decode(text, type=Challenge) for (text,) in rows]
