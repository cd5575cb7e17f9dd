"""Announcements of an erasure that have not reached their channel."""

from typing import NamedTuple

import aiosqlite
import msgspec

from bot.records import EntryKey

NO_ENTRY = 0  # the version in a notice's key, which no entry has


class Notice(NamedTuple):
    game: int  # the newest of those erased
    channel: str
    player: str
    text: str
    at: float
    ping: list[str]  # the ids of the other players

    @property
    def key(self) -> EntryKey:
        """Marking this as shown, as for an entry, removes the notice."""
        return self.game, NO_ENTRY


class Notices:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._db = connection

    async def made_before(self, when: float) -> list[Notice]:
        rows = await self._db.execute_fetchall(
            "SELECT game, channel, player, text, at, ping FROM notices WHERE at <= ?", (when,)
        )
        return [Notice._make((*row, msgspec.json.decode(ping))) for *row, ping in rows]
