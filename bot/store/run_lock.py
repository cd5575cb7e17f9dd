"""Allows only one bot on a database. Two would answer every command and remind everyone twice."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.base.problem import Problem
from bot.store.faults import explaining_faults


@contextmanager
def run_lock(database: Path) -> Iterator[None]:
    """Hold the database for this bot. The system lets go if the process is killed."""
    with explaining_faults(database):
        lock = FileLock(f"{database.resolve()}.lock", blocking=False)
        try:
            lock.acquire()
        except Timeout as error:
            raise Problem(
                f"Another Weathergage is already running on {database}: stop it, or give this "
                "one its own DATABASE_PATH."
            ) from error
    try:
        yield
    finally:
        lock.release()
