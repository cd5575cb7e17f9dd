"""How states are stored, and how those of earlier formats are migrated."""

import hashlib
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.base.problem import Problem
from bot.service.dispatcher import Dispatcher
from bot.store.database import prepare
from bot.store.encoding import DICTIONARY, decompress, unpack_state
from bot.store.old_formats import from_format_1, state_from_format_2
from bot.store.store import open_store
from tests.support.table import Table

FORMAT_1 = Path(__file__).parents[2] / "released/format-1"
ENTRY = "game, version, basis, cause, at, player, given, dice, by_hand"
GAME = "id, channel, number, server, seed, version, waiting_since, next_reminder, computer_to_play"


def rows(database, query, *values):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(query, values).fetchall()


def test_the_dictionary_that_stored_games_need_is_unchanged():
    assert hashlib.sha256(DICTIONARY).hexdigest().startswith("593d2ec8bcc45ad2")


async def test_a_state_is_stored_only_when_it_changes(table, database):
    await table.play("/ship add sloop Wren\n/roll d6\n/roll d6\n/weather set Blizzard\n/roll d6")
    assert rows(database, "SELECT version FROM states") == [(1,), (4,)]
    await table("/game undo to:3")
    state = await table.state()
    assert (len(state.ships), state.weather) == (1, None)


@pytest.mark.parametrize("name", ["games.sqlite", "buttons.sqlite"])
async def test_migrating_format_1_loses_nothing(database, name):
    shutil.copy(FORMAT_1 / name, database)
    rows(database, "INSERT INTO unshown SELECT id, version, version % 2 FROM games")
    rows(database, "REPLACE INTO reminders SELECT channel, 'ana', 5, 6.5, 7.5, 2, 8.5 FROM games")
    rows(database, "INSERT INTO servers VALUES ('1', 9.5)")
    kept = [f"SELECT {ENTRY} FROM entries", f"SELECT {GAME} FROM games"]
    kept += ["SELECT * FROM reminders", "SELECT * FROM servers"]
    before = [rows(database, query) for query in (*kept, "SELECT * FROM unshown")]
    states = rows(database, "SELECT channel, number, version, state FROM recording")
    size = database.stat().st_size
    assert all(before)

    async with open_store(database) as store:
        for channel, number, version, text in states:
            upgraded = state_from_format_2(from_format_1(text.encode()), None)
            assert (await store.games.at(channel, number, version)).state == unpack_state(upgraded)
    assert [rows(database, query) for query in (*kept, "SELECT * FROM outbox")] == before
    assert database.stat().st_size < size
    assert rows(database, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize("rubbish", [b"{", b'{"ships":{"1":5}}', b"\xff"])
async def test_an_unreadable_state_is_kept_and_stops_no_migration(database, rubbish):
    shutil.copy(FORMAT_1 / "games.sqlite", database)
    land = "game = (SELECT id FROM games WHERE channel = 'terminal:land') AND version = 39"
    rows(database, f"UPDATE entries SET state = CAST(? AS TEXT) WHERE {land}", rubbish)
    async with open_store(database) as store:
        table = Table(Dispatcher(store))
        await table.play("in sea\n/turn next\nin land")
        await table.refuses("/turn next", "damaged")
    ((kept,),) = rows(database, f"SELECT state FROM states WHERE {land}")
    assert decompress(kept) == rubbish


async def test_a_migration_that_fails_part_way_leaves_format_1_whole(database):
    shutil.copy(FORMAT_1 / "games.sqlite", database)
    rows(database, "CREATE INDEX in_the_way ON entries (state)")
    queries = ("SELECT * FROM sqlite_schema", "SELECT * FROM entries", "PRAGMA user_version")
    before = [rows(database, query) for query in queries]
    with pytest.raises(Problem, match="in_the_way"):
        async with open_store(database):
            pass
    assert [rows(database, query) for query in queries] == before


KILLED_HALF_WAY = """if True:
    import itertools, os, pathlib, signal, sys
    from bot.store import database, old_formats

    def events_from_format_2(text, calls=itertools.count()):
        if next(calls) == 40:
            os.kill(os.getpid(), signal.SIGKILL)
        return old_formats.events_from_format_2(text)

    database.SQL_FUNCTIONS = (*old_formats.SQL_FUNCTIONS[:-1], events_from_format_2)
    database.prepare(pathlib.Path(sys.argv[1]))"""


@pytest.mark.parametrize("released", ["format-1", "format-2"])
def test_a_migration_that_is_killed_half_way_gives_the_same_result_next_time(tmp_path, released):
    killed, undisturbed = tmp_path / "killed.db", tmp_path / "undisturbed.db"
    for path in (killed, undisturbed):
        shutil.copy(FORMAT_1.with_name(released) / "games.sqlite", path)
    done = subprocess.run([sys.executable, "-c", KILLED_HALF_WAY, killed])
    assert done.returncode == -signal.SIGKILL
    assert rows(killed, "PRAGMA user_version") == [(2,)]

    prepare(killed)
    prepare(undisturbed)
    for query in ("SELECT * FROM states", "SELECT * FROM entries", "PRAGMA user_version"):
        assert rows(killed, query) == rows(undisturbed, query)
