"""Stores which message is each game's bulletin. If one is lost, a new bulletin is posted."""

import aiosqlite
from msgspec.structs import astuple

from bot.stored_records import to_json
from bot.ui.reply import Bulletin

PostedBulletin = tuple[int, Bulletin]  # a message's id, and what it tells of
ClosedBulletin = tuple[int, Bulletin, int]  # the same, and the version of its last entry


class BulletinTable:
    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._writer, self._reader = writer, reader
        self._unsaved: dict[int, PostedBulletin] = {}
        self._unsaved_closed: list[ClosedBulletin] = []

    def note(self, message: int, bulletin: Bulletin) -> None:
        """Remember a bulletin until the next `save` writes it, so a turn costs no second commit."""
        self._unsaved[bulletin.game] = (message, bulletin)

    async def find(self, game: int) -> PostedBulletin | None:
        """Return a game's current bulletin with its message's id, if it has one."""
        if game in self._unsaved:
            return self._unsaved[game]
        rows = await self._reader.execute_fetchall(
            "SELECT message, turn, first, head, after_game FROM bulletins WHERE game = ?", (game,)
        )
        return next(((message, Bulletin(game, *rest)) for message, *rest in rows), None)

    def note_closed(self, message: int, bulletin: Bulletin, last: int) -> None:
        """Remember a closed bulletin until the next `save` writes it."""
        self._unsaved_closed.append((message, bulletin, last))

    async def closed_after(self, game: int, version: int) -> list[ClosedBulletin]:
        """Return a game's closed bulletins that show any entry later than this version."""
        await self.save()
        rows = await self._writer.execute_fetchall(
            "SELECT message, last, turn, first, head, after_game FROM closed_bulletins "
            "WHERE game = ? AND last > ?",
            (game, version),
        )
        return [(message, Bulletin(game, *rest), last) for message, last, *rest in rows]

    async def save(self) -> None:
        batch, closed = dict(self._unsaved), list(self._unsaved_closed)
        await self._write("bulletins", [(each, *astuple(shown)) for each, shown in batch.values()])
        self._unsaved = {key: new for key, new in self._unsaved.items() if new != batch.get(key)}
        await self._write(
            "closed_bulletins", [(each, *astuple(shown), last) for each, shown, last in closed]
        )
        self._unsaved_closed = [each for each in self._unsaved_closed if each not in closed]

    async def _write(self, table: str, rows: list[tuple[object, ...]]) -> None:
        """Write rows that start with a message and a game, except those of an erased game."""
        if not rows:
            return
        message, game, *rest = (f"json_extract(value, '$[{n}]')" for n in range(len(rows[0])))
        await self._writer.execute_fetchall(
            f"REPLACE INTO {table} SELECT {game}, {message}, {', '.join(rest)} "
            f"FROM json_each(?) WHERE {game} IN (SELECT id FROM games)",
            (to_json(rows),),
        )
