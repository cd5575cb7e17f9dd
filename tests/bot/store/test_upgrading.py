"""The copy that an upgrade makes, and upgrading while an older release runs."""

import logging
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.base import clock
from bot.base.problem import Problem
from bot.service.erasing import erase
from bot.store.backup import back_up
from bot.store.database import SCRIPTS, prepare

RELEASED = Path(__file__).parents[2] / "released"


def released(number, path, days_old=0):
    shutil.copy(RELEASED / f"format-{number}/games.sqlite", path)
    return aged(path, days_old)


def aged(path, days):
    os.utime(path, (clock.now() - days * clock.DAY,) * 2)
    return path


def format_of(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


async def test_the_copy_is_announced_and_kept_for_seven_days(database, caplog):
    caplog.set_level(logging.INFO)
    prepare(released(2, database))
    copy = database.with_name("games.db.format-2")
    assert f"{copy} is the copy made before an upgrade, and will be deleted after" in caplog.text
    aged(copy, 6.9)
    assert f"{copy}, made before an upgrade, which will be" in await erase(database, None, "1")
    assert format_of(copy) == 2
    aged(copy, 7.1)
    assert "format-2" not in await erase(database, None, "1")
    assert not copy.exists()
    assert f"Deleted {copy}" in caplog.text


def test_an_earlier_upgrades_copy_is_deleted_and_the_new_one_kept(database):
    released(1, database.with_name("games.db.format-1"), days_old=90)
    prepare(released(2, database, days_old=90))
    assert [each.name for each in database.parent.glob("*.format-*")] == ["games.db.format-2"]


async def test_a_running_bot_deletes_the_copy_without_a_restart(server, database):
    copy = released(2, database.with_name("games.db.format-2"), days_old=8)
    await server.env.bot.get_cog("Background").forget()
    assert not copy.exists()


def test_the_hosts_own_files_are_never_deleted(database):
    prepare(database)
    names = ("games.db.format-2.bak", "games.db.format-2-keep", "other.db.format-2", "backup.db")
    own = [released(2, database.with_name(name), 90) for name in names]
    own.append(released(2, database.with_name("games.db.format-1"), 90))  # not of that format
    own.append(
        aged(shutil.copy(database, database.with_name(f"games.db.format-{len(SCRIPTS)}")), 90)
    )
    own.append(database.with_name("games.db.format-2"))
    own[-1].symlink_to("backup.db")
    prepare(database)
    assert all(each.exists() for each in own)


def test_a_file_that_is_no_database_or_is_in_use_is_kept(database):
    prepare(database)
    notes = database.with_name("games.db.format-1")
    notes.write_text("mine" * 100)
    aged(notes, 90)
    with closing(sqlite3.connect(released(2, database.with_name("games.db.format-2")))) as old:
        old.executescript("PRAGMA journal_mode = WAL; SELECT * FROM games")
        used = aged(database.with_name("games.db.format-2"), 90)
        prepare(database)
    assert notes.exists() and used.exists()


def test_a_backup_cannot_take_the_name_of_an_upgrades_copy(database):
    prepare(database)
    with pytest.raises(Problem, match="choose another name"):
        back_up(database, database.with_name(f"games.db.format-{len(SCRIPTS)}"))


def weathergage(database, *arguments):
    return subprocess.run(
        [Path(sys.executable).with_name("weathergage"), *arguments],
        env={"DATABASE_PATH": str(database)},
        cwd=database.parent,
        input="",
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


@pytest.mark.parametrize(
    ("number", "command"),
    [(1, f"erase --user {'1' * 18}"), (2, f"erase --channel {'1' * 18}"), (2, "play")],
)
def test_nothing_is_migrated_under_an_older_release(database, number, command):
    with closing(sqlite3.connect(released(number, database))) as idle_bot:
        idle_bot.executescript("PRAGMA journal_mode = WAL; SELECT * FROM games")
        refused = weathergage(database, *command.split())
        assert refused.returncode == 1
        assert "older Weathergage" in refused.stderr and "Traceback" not in refused.stderr
        assert weathergage(database, "backup", "backup.db").returncode == 0
        assert format_of(database) == number
        assert not list(database.parent.glob("*.format-*"))
    assert weathergage(database, *command.split()).returncode == 0
    assert format_of(database) == len(SCRIPTS)
