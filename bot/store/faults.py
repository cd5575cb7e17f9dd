"""Explains to the host why the database cannot be used."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.base.problem import Problem

MENDING = "stop the bot and restore a backup, as docs/hosting.md describes"


def is_damage(error: BaseException) -> bool:
    """Return whether an error means that the database file is corrupt."""
    name = getattr(error, "sqlite_errorname", "")
    return name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


@contextmanager
def explaining_faults(path: Path) -> Iterator[None]:
    """Turn a fault of the database or its folder into a `Problem`."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        advice = "set DATABASE_PATH to a file that this user may write"
        if is_damage(error):
            advice = f"if DATABASE_PATH is right, the file is damaged, so {MENDING}"
        elif getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
            advice = "another program is writing to it, so try again"
        raise Problem(f"Cannot use the database at {path} ({reason}): {advice}.") from error
