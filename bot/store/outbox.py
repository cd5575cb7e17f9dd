"""Stores what has not yet reached its channel: results, notices of erasure and refused posts."""

from collections.abc import Collection
from typing import NamedTuple

import aiosqlite
import msgspec

from bot.stored_records import EntryKey, to_json

NO_ENTRY = 0  # the version in a notice's key, which no entry has


class Notice(NamedTuple):
    """A message that tells a channel that its games were erased."""

    game: int  # the newest of those erased
    channel: str
    player: str
    text: str
    at: float
    ping: list[str]  # the ids of the other players

    @property
    def key(self) -> EntryKey:
        """Return the outbox key. Marking it as shown, as for an entry, removes the notice."""
        return self.game, NO_ENTRY


class Notices:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._db = connection

    async def made_before(self, when: float) -> list[Notice]:
        rows = await self._db.execute_fetchall(
            "SELECT game, channel, player, text, at, ping FROM notices WHERE at <= ?", (when,)
        )
        return [Notice._make((*row, msgspec.json.decode(ping))) for *row, ping in rows]


class RefusedPosts:
    """The channels that refused a post and have not yet been told so."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._db = connection

    async def channels(self) -> set[str]:
        rows = await self._db.execute_fetchall("SELECT channel FROM refused_posts")
        return {channel for (channel,) in rows}

    async def add(self, channel: str) -> None:
        await self._db.execute_fetchall("REPLACE INTO refused_posts VALUES (?)", (channel,))

    async def discard(self, channel: str) -> None:
        await self._db.execute_fetchall("DELETE FROM refused_posts WHERE channel = ?", (channel,))


class OutboxTable:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._db = connection

    async def waiting(self, only: str | None = None) -> list[tuple[str, int, EntryKey]]:
        """Return the channel, game number and key of each unshown result, oldest first."""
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
        """Stop retrying a game's unshown results, because its channel refused them."""
        await self._db.execute_fetchall("UPDATE outbox SET held = TRUE WHERE game = ?", (game,))
