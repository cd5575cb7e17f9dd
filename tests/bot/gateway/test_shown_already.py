"""What a restart does with results that a crash left unmarked, whether shown or not."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.gateway.registration import register
from bot.store.outbox import OutboxTable

SHIPS = ("R1 Hammer", "R2 Tongs", "R3 Bellows")


@pytest.fixture
def crash(server, monkeypatch):
    """No result is marked shown until this is called, which restarts the bot."""

    async def never(*_):
        raise sqlite3.OperationalError("not before the crash")

    async def restart(seconds=10):
        await server.env.bot.close()
        monkeypatch.undo()
        await server.restart()
        await server.env.advance_time(seconds)

    monkeypatch.setattr(OutboxTable, "mark_shown", never)
    return restart


def sql(database, statement, *values):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def public(server):
    return [each for each in server.channel.history() if not each.flags.ephemeral]


def showing(server, text):
    return [each.id for each in public(server) if text in each.content]


def late(server):
    return [each.content for each in public(server) if "posted late" in each.content]


async def set_up(server):
    await server.slash("/weather set Clear")
    await server.slash("/ship add frigate Hammer")
    await server.slash("/ship add dreadnought Anvil")
    for name in ("Tongs", "Bellows"):
        await server.slash(f"/ship add frigate {name} side:Red")


async def open_panel(server):
    await set_up(server)
    record = await server.slash("/turn next")
    return record, await server.click(record, "Play my turn")


async def fire(server, panel):
    """The panel's blue button, which is its last."""
    await server.ana.click(panel, label=panel.components[-1]["components"][-1]["label"])


def lose_next(server, method):
    server.env.inject_error(method, "/channels/*", status=503)
    server.env.inject_error("POST", "/webhooks/*", status=503)


async def test_an_old_record_does_not_take_in_a_turn_whose_own_was_forgotten(server, database):
    await server.slash("/game new land")
    _, _, record = await server.play_duel()
    await server.env.advance_time(5)
    (pinned,) = sql(database, "SELECT * FROM bulletins")
    players = (server.ana, server.ben) if "Red's" in record.content else (server.ben, server.ana)
    await server.slash("/turn next", by=players[0])
    await server.slash("/roll d6 luck")
    await server.env.advance_time(5)
    sql(database, "REPLACE INTO bulletins VALUES (?, ?, ?, ?, ?, ?)", *pinned)
    await server.slash("/turn next", by=players[1])
    assert len(showing(server, "(luck)")) == 1


async def test_a_turn_that_is_announced_late_keeps_its_record(server):
    await set_up(server)
    server.env.inject_error("POST", "/interactions/*", status=404)
    await server.ana.slash(server.channel, "turn next")
    await server.env.advance_time(10)
    record = public(server)[-1]
    await fire(server, await server.click(record, "Play my turn"))
    assert public(server)[-1].id == record.id
    assert "R1 Hammer" in public(server)[-1].content


async def test_a_late_result_waits_for_the_ids_that_make_its_commands_clickable(
    server, monkeypatch
):
    async def slowly(*arguments):
        await asyncio.sleep(0.2)
        return await register(*arguments)

    await server.slash("/game new sea")
    await server.slash("/game join")
    server.env.inject_error("POST", "/interactions/*", status=404)
    await server.ana.slash(server.channel, "ship add", type="frigate", name="Hammer")
    monkeypatch.setattr("bot.gateway.client.register", slowly)
    await server.restart()
    await server.env.advance_time(10)
    (post,) = late(server)
    assert "</ship deploy:" in post
