"""Removes erased games from the disk."""

import asyncio
import logging
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import aiosqlite

from bot.store.backup import delete_expired_copies

log = logging.getLogger(__name__)

ROWS_AT_ONCE = 200  # other channels' orders are written between the batches
ERASED = "SELECT id FROM games WHERE erased"
# Orders wait while a checkpoint does, so it tries often and briefly.
CHECKPOINT_SECONDS, CHECKPOINT_TRIES = 0.05, 5


class Purger:
    """Deletes the rows of erased games in batches. Erasing itself only detaches them."""

    def __init__(self, connection: aiosqlite.Connection, path: Path) -> None:
        self._db, self._path = connection, path
        self._lock = asyncio.Lock()
        self._due = True  # the last process may have stopped part-way

    async def purge(self) -> bool:
        """Purge now, and return whether every file is clean. If not, `resume` tries again."""
        async with self._lock:
            self._due = True
            try:
                await self._delete_rows()
                self._due = not await asyncio.to_thread(_empty_log, self._path)
            except sqlite3.OperationalError as error:
                log.warning("Erased games are not yet off the disk: %s", error)
            return not self._due

    def purge_soon(self) -> None:
        """Leave the purge to `resume`. Use this for things that a player can delete at will."""
        self._due = True

    async def resume(self) -> None:
        if self._due:
            await self.purge()

    async def delete_expired_copies(self) -> None:
        await asyncio.to_thread(delete_expired_copies, self._path)

    async def _delete_rows(self) -> None:
        for (game,) in await self._db.execute_fetchall(ERASED):
            for table in ("states", "entries"):
                while await self._db.execute_fetchall(
                    f"DELETE FROM {table} WHERE rowid IN "
                    f"(SELECT rowid FROM {table} WHERE game = ? LIMIT ?) RETURNING 1",
                    (game, ROWS_AT_ONCE),
                ):
                    pass
            await self._db.execute_fetchall("DELETE FROM games WHERE id = ?", (game,))


def _empty_log(path: Path) -> bool:
    """Truncate the write-ahead log, which holds old pages. A long read, like a backup, stops it."""
    with closing(sqlite3.connect(path, timeout=CHECKPOINT_SECONDS)) as database:
        for _ in range(CHECKPOINT_TRIES):
            database.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()  # this holds up nobody
            busy, *_ = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            if not busy:
                return True
            time.sleep(CHECKPOINT_SECONDS)
    return False
