"""Erases a user from every table. It runs in its own process, even while the bot does."""

import re
import secrets
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import msgspec

from bot.store.encoding import compress, decompress
from rules.core.players import Player

# A name is replaced only in these fields, or a player called Red or Sloop would break a game.
NAME_FIELDS = {"by", "player", "heir", "waiting", "replacing", "allowed_by"}
PROSE_FIELDS = {"lost", "terms", "label", "action", "actions"}
LOCK_WAIT_SECONDS = 30
TEXTS = "CAST(player AS BLOB), CAST(given AS BLOB), CAST(events AS BLOB)"
AFTER = "WHERE game = ? AND version > ?"
Change = tuple[str, tuple[object, ...]]


class Anonymiser:
    """Replaces a user with a stand-in. Call `learn` on every text before calling `rewrite`."""

    def __init__(self, user: str) -> None:
        # A number, so that it can be mentioned, and far too small to be anyone's on Discord.
        self.stand_in = Player(str(10**8 + secrets.randbelow(10**8)), "Erased player")
        self._user = user
        self._names: set[str] = set()

    def learn(self, text: bytes) -> None:
        """Collect the names that the user has in this JSON."""
        if self._user.encode() in text:
            with suppress(msgspec.DecodeError, UnicodeError):
                self._learn(msgspec.json.decode(text))

    def rewrite(self, text: bytes) -> bytes:
        """Return this JSON with the user's id and names replaced."""
        try:
            return msgspec.json.encode(self._rewrite(msgspec.json.decode(text), ""))
        except (msgspec.DecodeError, UnicodeError):  # damaged, so there is nothing to break
            return self._in_prose(self._without_id(text.decode(errors="replace"))).encode()

    def _learn(self, value: Any) -> None:
        if isinstance(value, dict):
            if value.get("id") == self._user and value.get("name"):
                self._names.add(value["name"].lower())
            value = list(value.values())
        if isinstance(value, list):
            for each in value:
                self._learn(each)

    def _rewrite(self, value: Any, field: str) -> Any:
        if isinstance(value, dict):
            if value.get("id") == self._user:
                value = value | {"name": self.stand_in.name}
            return {self._without_id(key): self._rewrite(each, key) for key, each in value.items()}
        if isinstance(value, list):
            return [self._rewrite(each, field) for each in value]
        if not isinstance(value, str):
            return value
        if field in NAME_FIELDS and value.lower() in self._names:
            return self.stand_in.name
        return self._without_id(self._in_prose(value) if field in PROSE_FIELDS else value)

    def _without_id(self, text: str) -> str:
        return text.replace(self._user, self.stand_in.id)

    def _in_prose(self, text: str) -> str:
        names = "|".join(map(re.escape, sorted(self._names, key=len, reverse=True)))
        pattern = rf"(?<!\w)(?:{names})(?!\w)"
        return re.sub(pattern, self.stand_in.name, text, flags=re.IGNORECASE) if names else text


def erase_user(path: Path, user: str) -> list[tuple[str, Player]]:
    """Erase a user. Return the channel of each game that named them, with their stand-in there."""
    with closing(sqlite3.connect(path, LOCK_WAIT_SECONDS, isolation_level=None)) as database:
        database.executescript("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")
        games = database.execute(
            "SELECT id, channel FROM games WHERE id IN "
            "(SELECT game FROM entries WHERE instr(player || given || events, ?))",
            (user,),
        ).fetchall()
        _erase_from_leagues(database, user)
        found = [(channel, _erase_in(database, game, user)) for game, channel in games]
        for table in ("absences", "reminders", "notices"):
            database.execute(f"DELETE FROM {table} WHERE player = ?", (user,))
        database.execute("DELETE FROM challenges WHERE ? IN (challenger, challenged)", (user,))
        database.execute("DELETE FROM saved WHERE ? IN (owner, player)", (user,))
        database.execute(
            "UPDATE notices SET ping = "
            "(SELECT json_group_array(value) FROM json_each(ping) WHERE value != ?)",
            (user,),
        )
        database.execute("DELETE FROM long_requests WHERE instr(request, ?)", (user,))
    return found


def _erase_from_leagues(database: sqlite3.Connection, user: str) -> None:
    """Give the user's results to a stand-in, who drops out of any league with games to come."""
    stand_in = Anonymiser(user).stand_in
    names = (stand_in.id, stand_in.name, user)
    own = "SELECT 1 FROM fixtures f WHERE f.league = entrants.league"
    database.execute(f"DELETE FROM entrants WHERE player = ? AND NOT EXISTS ({own})", (user,))
    database.execute(
        "UPDATE entrants SET player = ?, name = ?, "
        f"dropped = dropped OR EXISTS ({own} AND outcome IS NULL) WHERE player = ?",
        names,
    )
    database.execute(
        "UPDATE leagues SET organiser = ?, organiser_name = ?, revision = revision + 1 "
        "WHERE organiser = ?",
        names,
    )


def _erase_in(database: sqlite3.Connection, game: int, user: str) -> Player:
    """Rewrite one game, all or none. The slow part is done before taking the write lock."""
    anonymiser = Anonymiser(user)
    query = "SELECT ifnull(max(version), 0) FROM entries WHERE game = ?"
    (seen,) = database.execute(query, (game,)).fetchone()
    changes = list(_changes(database, game, 0, anonymiser))
    with database:
        database.execute("BEGIN IMMEDIATE")
        changes += _changes(database, game, seen, anonymiser)  # orders given meanwhile
        for statement, values in changes:
            database.execute(statement, values)
        database.execute(
            "UPDATE games SET players = replace(players, json_quote(?), json_quote(?)) "
            "WHERE id = ? AND players IS NOT NULL",
            (user, anonymiser.stand_in.id, game),
        )
        database.execute(
            "UPDATE games SET edition = edition + 1, timers = replace(timers, "
            """'"player":' || json_quote(?), '"player":' || json_quote(?)) WHERE id = ?""",
            (user, anonymiser.stand_in.id, game),
        )
        database.execute(
            "DELETE FROM long_requests WHERE channel = (SELECT channel FROM games WHERE id = ?)",
            (game,),
        )
    return anonymiser.stand_in


def _changes(
    database: sqlite3.Connection, game: int, after: int, anonymiser: Anonymiser
) -> Iterator[Change]:
    span = (game, after)
    entries = database.execute(f"SELECT version, {TEXTS} FROM entries {AFTER}", span).fetchall()
    for _, *texts in entries:
        for text in texts:
            anonymiser.learn(text)
    for version, *texts in entries:
        if (new := [anonymiser.rewrite(text) for text in texts]) != texts:
            yield (
                "UPDATE entries SET player = ?, given = ?, events = ? "
                "WHERE game = ? AND version = ?",
                (*(text.decode() for text in new), game, version),
            )
    for version, old in database.execute(f"SELECT version, state FROM states {AFTER}", span):
        try:
            state = compress(anonymiser.rewrite(decompress(old)))
        except zlib.error:  # there is no telling whom it names
            state = b""
        if state != old:
            yield (
                "UPDATE states SET state = ? WHERE game = ? AND version = ?",
                (state, game, version),
            )
