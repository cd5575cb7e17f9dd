"""Copying a database, even while the bot writes to it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.base.problem import Problem
from bot.store.backup_upgrade_copies import is_copy_path
from bot.store.faults import explaining_faults

SQLITE_HEADER = b"SQLite format 3\0"
PRIVATE = 0o600  # it holds the seeds of games in progress


def back_up(database: Path, copy: Path) -> None:
    """Make a backup for the host, which the bot never deletes."""
    if not database.is_file():
        raise Problem(f"There is no database at {database}: check DATABASE_PATH.")
    if is_copy_path(database, copy):
        raise Problem(
            f"{copy} is the name of the copy that an upgrade makes and later deletes: choose "
            "another name."
        )
    with explaining_faults(database), closing(sqlite3.connect(database)) as source:
        write_copy(source, database, copy)


def write_copy(source: sqlite3.Connection, database: Path, copy: Path) -> None:
    """Copy an open database. An earlier copy is replaced only once the new one is whole."""
    partial = copy.with_name(f"{copy.name}.partial") if copy.name else copy
    try:
        _check_replaceable(database, copy)
        partial.unlink(missing_ok=True)
        partial.touch(PRIVATE)
        try:
            source.execute("VACUUM INTO ?", (str(partial),))
            partial.replace(copy)
        finally:
            partial.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise Problem(f"Cannot copy {database} to {copy} ({reason}).") from error


def _check_replaceable(database: Path, copy: Path) -> None:
    if not copy.exists():
        return
    if not copy.samefile(database):  # closing that file would drop SQLite's locks on it
        with copy.open("rb") as file:
            if file.read(len(SQLITE_HEADER)) in (b"", SQLITE_HEADER):
                return
    raise Problem(f"{copy} is not an earlier backup, so it is left alone: choose another name.")
