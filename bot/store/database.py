"""Opens the database file, and brings it up to date."""

import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

import aiosqlite

import migrations
from bot.base.problem import Problem
from bot.store.backup import PRIVATE, copy_path, delete_expired_copies, write_copy
from bot.store.faults import explaining_faults
from bot.store.old_formats import SQL_FUNCTIONS

log = logging.getLogger(__name__)

SCRIPTS = sorted(Path(migrations.__file__).parent.glob("[0-9]*.sql"))
# Short, so that an order waiting on someone else's lock is refused while its player is looking.
LOCK_WAIT_SECONDS = 2
OLDEST_SQLITE = (3, 37)  # for STRICT tables


@asynccontextmanager
async def connect(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    """Open a connection on which every statement commits by itself, durably."""
    async with aiosqlite.connect(path, isolation_level=None, timeout=LOCK_WAIT_SECONDS) as database:
        await database.executescript(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
            "PRAGMA temp_store = MEMORY;"
        )
        yield database


def prepare(path: Path) -> None:
    """Create or upgrade the database, and delete expired copies from earlier upgrades."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise Problem(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Weathergage needs 3.37 or "
            "later: upgrade SQLite, or use a newer Python."
        )
    with explaining_faults(path):
        _migrate(path)
        for copy in delete_expired_copies(path):
            log.info(
                "%s is the copy made before an upgrade, and will be deleted after %s. To keep it "
                "for longer, rename it.",
                *(copy.path, copy.expiry_date),
            )


def _migrate(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(PRIVATE)
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        if 0 < _format_of(database) < len(SCRIPTS):
            _lock_for_upgrade(database, path)
        version = _format_of(database)  # another process may have upgraded it before the lock
        if version > len(SCRIPTS):
            raise Problem(
                f"The database at {path} is from a newer Weathergage: upgrade to open it."
            )
        if not version and database.execute("SELECT 1 FROM sqlite_schema").fetchone():
            raise Problem(f"{path} is some other program's database: choose another DATABASE_PATH.")
        outdated = 0 < version < len(SCRIPTS)
        if outdated:
            write_copy(database, path, copy_path(path, version))
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON")
        for function in SQL_FUNCTIONS:
            database.create_function(function.__name__, -1, function)
        for number, script in enumerate(SCRIPTS[version:], version + 1):
            # One transaction, or a script that fails would leave half its tables behind.
            sql = script.read_text(encoding="utf-8")
            database.executescript(
                f"BEGIN IMMEDIATE; {sql}; PRAGMA user_version = {number}; COMMIT"
            )
        if outdated:
            with suppress(sqlite3.OperationalError):  # it only gives space back, and needs some
                database.execute("VACUUM")
        # A file that cannot be written should fail now, not at a player's first order.
        database.executescript(f"BEGIN IMMEDIATE; PRAGMA user_version = {len(SCRIPTS)}; ROLLBACK")


def _format_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _lock_for_upgrade(database: sqlite3.Connection, path: Path) -> None:
    """Take the database for this connection alone, or refuse if another program has it open.

    This uses SQLite's own lock, since `weathergage play` and the first release take no run lock.
    """
    try:
        database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    except sqlite3.OperationalError as error:
        if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise
        raise Problem(
            f"The database at {path} needs upgrading, but an older Weathergage or another program "
            "is still running on it. Nothing was changed: stop that program and try again, or "
            "use the older release's own command."
        ) from error
