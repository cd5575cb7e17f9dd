"""Copying a database, even while the bot writes to it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.base.problem import Problem

SQLITE_HEADER = b"SQLite format 3\0"
PRIVATE = 0o600  # it holds the seeds of games in progress


def back_up(database: Path, copy: Path) -> None:
    """Copy the database. An earlier copy is replaced only once the new one is whole."""
    if not database.is_file():
        raise Problem(f"There is no database at {database}: check DATABASE_PATH.")
    partial = copy.with_name(f"{copy.name}.partial") if copy.name else copy
    try:
        _check_replaceable(database, copy)
        partial.unlink(missing_ok=True)
        partial.touch(PRIVATE)
        try:
            with closing(sqlite3.connect(database)) as source:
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
    with copy.open("rb") as file:
        header = file.read(len(SQLITE_HEADER))
    if copy.samefile(database) or header not in (b"", SQLITE_HEADER):
        raise Problem(f"{copy} is not an earlier backup, so it is left alone: choose another name.")
