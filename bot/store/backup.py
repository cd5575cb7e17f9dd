"""Copies a database, even while the bot writes to it."""

import logging
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from bot.base import clock
from bot.base.problem import Problem
from bot.store.faults import explaining_faults
from bot.store.retention import UPGRADE_COPY_DAYS

log = logging.getLogger(__name__)
SQLITE_HEADER = b"SQLite format 3\0"
PRIVATE = 0o600  # it holds the seeds of games in progress


class UpgradeCopy(NamedTuple):
    path: Path
    expires: float

    @property
    def expiry_date(self) -> str:
        return f"{datetime.fromtimestamp(self.expires, UTC):%Y-%m-%d %H:%M} UTC"


def copy_path(database: Path, old_format: int) -> Path:
    return database.with_name(f"{database.name}.format-{old_format}")


def is_copy_path(database: Path, path: Path) -> bool:
    """Return whether an upgrade of this database could put its copy at this path."""
    found = re.fullmatch(r".*\.format-([1-9][0-9]{0,8})", path.name)
    return bool(found and copy_path(database, int(found[1])).resolve() == path.resolve())


def upgrade_copies(database: Path) -> list[UpgradeCopy]:
    """Find the files that have both the name and the older format of an upgrade's copy."""
    with closing(sqlite3.connect(database)) as connection:
        (current,) = connection.execute("PRAGMA user_version").fetchone()
    paths = {number: copy_path(database, number) for number in range(1, current)}
    return [
        UpgradeCopy(path, path.stat().st_mtime + UPGRADE_COPY_DAYS * clock.DAY)
        for number, path in paths.items()
        if _is_unused_database(path, number)
    ]


def delete_expired_copies(database: Path) -> list[UpgradeCopy]:
    """Delete the upgrade copies that have expired, and return those that have not."""
    copies, now = upgrade_copies(database), clock.now()
    for copy in (each for each in copies if each.expires <= now):
        try:
            copy.path.unlink(missing_ok=True)
        except OSError as error:
            log.warning(
                "Cannot delete %s (%s). It still holds erased games, so delete it yourself.",
                *(copy.path, error.strerror),
            )
        else:
            log.info(
                "Deleted %s, the copy made before an upgrade over %d days ago",
                *(copy.path, UPGRADE_COPY_DAYS),
            )
    return [each for each in copies if each.expires > now]


def _is_unused_database(path: Path, expected_format: int) -> bool:
    # A write-ahead log means that the host is running an older release on this very file.
    if path.is_symlink() or not path.is_file() or Path(f"{path}-wal").exists():
        return False
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as copy:
            return bool(copy.execute("PRAGMA user_version").fetchone()[0] == expected_format)
    except sqlite3.Error as error:
        log.warning("%s is not a readable copy of the database, so it is kept: %s", path, error)
        return False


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
