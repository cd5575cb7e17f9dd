"""Reading the bot's database from outside its process."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from bot.store.encoding import unpack_state
from rules import State


def rows(database: Path, query: str, *values: object) -> list[Any]:
    """Run a query read-only, so that recovering from a kill is left to the bot."""
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as connection:
        return connection.execute(query, values).fetchall()


def state_in(database: Path, channel: str) -> State | None:
    query = (
        "SELECT state FROM states WHERE game = "
        "(SELECT id FROM games WHERE channel = ? ORDER BY number DESC LIMIT 1) "
        "ORDER BY version DESC LIMIT 1"
    )
    return next((unpack_state(state) for (state,) in rows(database, query, channel)), None)


def is_all_shown(database: Path, channel: str) -> bool:
    return not rows(
        database, "SELECT 1 FROM outbox JOIN games ON id = game WHERE channel = ?", channel
    )
