"""Stores things saved by name: a player's fleets and armies, and a server's house rules."""

import aiosqlite

from bot.store.purger import Purger
from bot.stored_records import is_on_discord
from bot.ui.queries.club import SavedKind
from bot.ui.reply import Caller
from rules.core.limits import LIMITS
from rules.parsing.names import fold_name

OWNED_OF_KIND = "FROM saved WHERE owner = ?1 AND shelf = ?2"


class Saved:
    def __init__(
        self, writer: aiosqlite.Connection, reader: aiosqlite.Connection, purger: Purger
    ) -> None:
        self._writer, self._reader, self._purger = writer, reader, purger

    async def names(self, caller: Caller, shelf: SavedKind) -> dict[str, str]:
        """Return the saved names, each with a short description."""
        rows = await self._reader.execute_fetchall(
            f"SELECT name, about {OWNED_OF_KIND} ORDER BY key", _owner_and_kind(caller, shelf)
        )
        return {row[0]: row[1] for row in rows}

    async def body(self, caller: Caller, shelf: SavedKind, name: str) -> str | None:
        """Return the text saved under a name, if there is any."""
        rows = await self._reader.execute_fetchall(
            f"SELECT body {OWNED_OF_KIND} AND key = ?3",
            (*_owner_and_kind(caller, shelf), fold_name(name)),
        )
        return next((body for (body,) in rows), None)

    async def keep(
        self, caller: Caller, shelf: SavedKind, name: str, about: str, body: str
    ) -> bool:
        """Save an item, replacing any of the same name. Return whether there was room."""
        in_direct_message = not caller.server and is_on_discord(caller.channel)
        player = caller.player.id if shelf == "rules" and in_direct_message else None
        rows = await self._writer.execute_fetchall(
            "REPLACE INTO saved SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7 "
            f"WHERE (SELECT count(*) {OWNED_OF_KIND} AND key != ?3) < ?8 RETURNING 1",
            (
                *_owner_and_kind(caller, shelf),
                fold_name(name),
                name,
                about,
                body,
                player,
                LIMITS.saved,
            ),
        )
        return bool(rows)

    async def forget(self, caller: Caller, shelf: SavedKind, name: str) -> None:
        await self._writer.execute_fetchall(
            f"DELETE {OWNED_OF_KIND} AND key = ?3",
            (*_owner_and_kind(caller, shelf), fold_name(name)),
        )
        self._purger.purge_soon()


def _owner_and_kind(caller: Caller, shelf: SavedKind) -> tuple[str, SavedKind]:
    return caller.club if shelf == "rules" else caller.player.id, shelf
