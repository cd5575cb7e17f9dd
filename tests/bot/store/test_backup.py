"""Backups and migrations."""

import shutil
import sqlite3
from contextlib import closing, nullcontext

import pytest

from bot.base.problem import Problem
from bot.service.dispatcher import Dispatcher
from bot.store import database as opening
from bot.store.backup import back_up
from bot.store.store import open_store
from tests.support.table import Table


async def test_a_live_database_is_copied_and_the_copy_restored(table, database, tmp_path):
    copy, restored = tmp_path / "monday.db", tmp_path / "restored" / "games.db"
    await table("/ship add sloop Wren")
    back_up(database, copy)
    await table("/fire ignite hedge")
    back_up(database, copy)
    saved = await table.state()
    await table("/ship remove Wren")

    restored.parent.mkdir()
    shutil.copy(copy, restored)
    async with open_store(restored) as store:
        again = Table(Dispatcher(store))
        assert await again.state() == saved
        await again("/game undo")
    assert not copy.stat().st_mode & 0o077


async def test_a_backup_overwrites_nothing_but_a_backup(table, database, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    for target in (database, tmp_path / "notes.txt", tmp_path, tmp_path / "no" / "folder.db"):
        with pytest.raises(Problem):
            back_up(database, target)
    with pytest.raises(Problem, match="no database"):
        back_up(tmp_path / "missing.db", tmp_path / "copy.db")
    assert (tmp_path / "notes.txt").read_text() == "mine"


def format_and_tables(path):
    with closing(sqlite3.connect(path)) as connection:
        names = {name for (name,) in connection.execute("SELECT name FROM sqlite_schema")}
        return connection.execute("PRAGMA user_version").fetchone()[0], names


@pytest.mark.parametrize("fails", [False, True])
async def test_a_migration_is_backed_up_and_all_or_nothing(database, tmp_path, monkeypatch, fails):
    async with open_store(database) as store:
        await Table(Dispatcher(store))("/turn next")
    before = old, names = format_and_tables(database)
    script = tmp_path / "next.sql"
    script.write_text("CREATE TABLE extra (x);" + "SELECT * FROM nowhere;" * fails)
    monkeypatch.setattr(opening, "SCRIPTS", [*opening.SCRIPTS, script])

    with pytest.raises(Problem) if fails else nullcontext():
        async with open_store(database) as store:
            assert (await Table(Dispatcher(store)).state()).turn == 1
    assert format_and_tables(database) == (before if fails else (old + 1, names | {"extra"}))
    assert format_and_tables(tmp_path / f"games.db.format-{old}") == before
