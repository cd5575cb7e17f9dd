"""Stores which message is each game's bulletin. If one is lost, a new bulletin is posted."""

import aiosqlite
from msgspec.structs import astuple

from bot.stored_records import to_json
from bot.ui.reply import Bulletin

PostedBulletin = tuple[int, Bulletin]  # a message's id, and what it tells of


class BulletinTable:
    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._writer, self._reader = writer, reader
        self._unsaved: dict[int, PostedBulletin] = {}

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

    async def save(self) -> None:
        if not (batch := dict(self._unsaved)):
            return
        rows = [(message, *astuple(bulletin)) for message, bulletin in batch.values()]
        message, game, *rest = (f"json_extract(value, '$[{n}]')" for n in range(len(rows[0])))
        await self._writer.execute_fetchall(
            f"REPLACE INTO bulletins SELECT {game}, {message}, {', '.join(rest)} "
            f"FROM json_each(?) WHERE {game} IN (SELECT id FROM games)",
            (to_json(rows),),
        )
        self._unsaved = {key: new for key, new in self._unsaved.items() if new != batch.get(key)}
