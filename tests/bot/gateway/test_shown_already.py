"""What a restart does with results that a crash left unmarked, whether shown or not."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.gateway.registration import register
from bot.store.outbox import OutboxTable
from tests.bot.gateway.test_leagues import start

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


@pytest.mark.parametrize("presses", [1, 2])
async def test_results_are_found_in_a_record_further_up_the_channel(server, crash, presses):
    record, panel = await open_panel(server)
    for _ in range(presses):
        await fire(server, panel)
    await server.ben.send(server.channel, "Ouch")
    await crash()
    assert not late(server)
    assert all(record.id in showing(server, ship) for ship in SHIPS[:presses])


async def test_one_that_is_missing_from_that_record_is_posted(server, crash):
    _, panel = await open_panel(server)
    await fire(server, panel)
    lose_next(server, "PATCH")
    await fire(server, panel)
    await server.ben.send(server.channel, "Well?")
    await crash()
    (post,) = late(server)
    assert "R2 Tongs" in post and "R1 Hammer" not in post


async def test_a_record_at_the_foot_of_the_channel_is_edited_and_nothing_posted(server, crash):
    record, panel = await open_panel(server)
    await fire(server, panel)
    lose_next(server, "PATCH")
    await fire(server, panel)
    assert "R2 Tongs" not in record.content
    await crash()
    assert "R2 Tongs" in record.content and "R1 Hammer" in record.content
    assert not late(server)


async def test_a_checklist_shows_only_the_results_that_change_it(server, crash):
    checklist = await server.slash("/game new sea")
    await server.ana.click(checklist, label="Join Red")
    server.env.inject_error("POST", "/interactions/*", status=404)
    await server.ana.slash(server.channel, "roll", dice="d6", label="luck")
    await server.ben.click(checklist, label="Join Blue")
    await crash()
    (post,) = late(server)
    assert "(luck)" in post


async def test_a_record_is_on_disk_before_a_result_is_added_to_it(server, database):
    record, panel = await open_panel(server)
    await fire(server, panel)
    assert sql(database, "SELECT message FROM bulletins") == [(record.id,)]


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


async def test_one_message_shows_the_end_of_a_game_and_the_start_of_the_next(server, crash):
    await server.slash("/game new sea")
    await server.slash("/game join")
    await server.slash("/fleet preset")
    await server.click(await server.slash("/game new land"), "Confirm")
    await crash()
    assert not late(server)


async def test_a_channel_is_searched_again_if_discord_was_down_at_the_restart(server, crash):
    await server.slash("/roll d6 luck")
    for method in ("GET", "POST"):
        server.env.inject_error(method, "/channels/*", status=503)
    await crash()
    assert len(showing(server, "(luck)")) == 1


async def test_a_leagues_award_is_not_taken_for_part_of_the_order_before(server, crash):
    await start(server)
    await server.env.advance_time(5)
    (thread,) = server.channel.threads
    await server.slash("/roll d6", channel=thread)
    await server.click(await server.slash("/league award ben"), "Confirm and award")
    server.env.inject_error("POST", f"/channels/{thread.id}/messages", status=503, times=None)
    await server.env.advance_time(5)
    assert not any("Victory to ben" in each.content for each in thread.history())
    server.env.backend.faults.clear()
    await crash()
    assert sum("Victory to ben" in each.content for each in thread.history()) == 1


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
