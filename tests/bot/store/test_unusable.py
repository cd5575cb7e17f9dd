"""A database that cannot be used, and what is said about it."""

import sqlite3
from contextlib import closing

import pytest

from bot.base.problem import Problem
from bot.service.dispatcher import Dispatcher
from bot.store.database import prepare
from bot.store.run_lock import run_lock
from bot.store.store import open_store
from tests.support.table import Table
from tests.support.wire import Discord


def test_an_old_sqlite_is_named(database, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.36.0")
    with pytest.raises(Problem, match=r"SQLite 3\.36\.0.*needs 3\.37"):
        prepare(database)


async def test_a_second_bot_is_refused_until_the_first_has_stopped(database):
    async with Discord(database) as discord:
        with run_lock(database):
            assert await (await discord.launch()).wait() == 1
        (sentence,) = discord.log.read_text().splitlines()
    assert "already running" in sentence
    with run_lock(database):
        prepare(database)


def spoil(database, page):
    with database.open("r+b") as file:
        file.seek((page - 1) * 4096 + 100 * (page == 1))
        file.write(b"\xff" * 1000)


async def test_a_corrupt_page_is_named_and_help_still_works(database, errors):
    async with open_store(database) as store:
        await Table(Dispatcher(store))("/turn next")
    with closing(sqlite3.connect(database)) as connection:
        query = "SELECT rootpage FROM sqlite_schema WHERE name = 'states'"
        (page,) = connection.execute(query).fetchone()
    spoil(database, page)
    async with open_store(database) as store:
        table = Table(Dispatcher(store))
        await table.refuses("/roll d6", "database is damaged", "restore a backup")
        assert "/weather roll" in await table("/help")
    assert errors
    assert all("restore a backup" in record.getMessage() for record in errors)
    errors.clear()


def test_damage_found_at_start_up_is_named(database):
    prepare(database)
    spoil(database, 1)
    with pytest.raises(Problem, match=r"damaged.*restore a backup"):
        prepare(database)
