"""The turn clock on Discord: its timestamps, its reminder, and the bot's outages."""

import re
import sqlite3
from contextlib import closing

import pytest

from bot.base import clock
from bot.base.clock import HOUR


@pytest.fixture
def wait(server, monkeypatch, database):
    """Return a function that lets hours pass with the bot up, and gives what is then posted."""
    real, skipped = clock.now, [0]
    monkeypatch.setattr(clock, "now", lambda: real() + skipped[0])

    async def wait(hours, is_up=True):
        skipped[0] += hours * HOUR
        if is_up:  # it would have noted each minute
            with closing(sqlite3.connect(database)) as connection, connection:
                connection.execute("UPDATE uptime SET seen_at = ?", (int(clock.now()),))
        before = len(server.env.http_requests)
        await server.env.advance_time(70)
        posts = (each for each in server.env.http_requests[before:] if each.method == "POST")
        return [each.json["content"] for each in posts]

    wait.skip = lambda hours: skipped.__setitem__(0, skipped[0] + hours * HOUR)
    return wait


def hours_left(message):
    return round((int(re.search(r"<t:(\d+):f>", message.content)[1]) - clock.now()) / HOUR)


async def start(server):
    await server.slash("/game new land clock:2")
    return await server.play_duel()


async def test_a_reminder_comes_whatever_the_settings_and_then_one_post_pings_both(server, wait):
    up, other, turn = await start(server)
    assert hours_left(turn) == 48
    await server.slash("/turn remind hours:0", by=up)
    assert not await wait(23.9)
    (reminder,) = await wait(0.1)
    assert up.mention in reminder and other.mention not in reminder and ":f>" in reminder
    assert not await wait(23.8)
    (post,) = await wait(0.2)
    assert "time ran out" in post and "posted late" not in post
    assert up.mention in post and other.mention in post


async def test_a_restart_after_a_long_outage_takes_nobodys_turn(server, wait):
    up, _, _ = await start(server)
    await wait(40)
    wait.skip(500)
    seen = {message.id for message in server.channel.history(viewer=up)}
    await server.restart()
    assert hours_left(await server.slash("/game status", by=up)) == 8
    await wait(0)  # the reminder comes at start-up, or else a minute later
    new = (each for each in server.channel.history(viewer=up) if each.id not in seen)
    (reminder,) = (each.content for each in new if not each.flags.ephemeral)
    assert up.mention in reminder and "Time runs out" in reminder
    assert not await wait(7.8)
    assert "time ran out" in str(await wait(0.2))


async def test_a_turn_that_begins_before_the_bot_is_connected_gains_no_time(server, wait):
    up, other, _ = await start(server)
    server.env.bot.dispatch("shard_disconnect", 0)
    await server.env.settle()
    await wait(100, is_up=False)
    await server.slash("/turn next", by=up)
    server.env.bot.dispatch("shard_resumed", 0)
    await wait(0, is_up=False)
    assert hours_left(await server.slash("/game status", by=other)) == 48


async def test_no_time_runs_out_while_disconnected_or_suspended(server, wait):
    up, _, _ = await start(server)
    server.env.bot.dispatch("shard_disconnect", 0)
    await server.env.settle()
    assert "time ran out" not in str(await wait(100, is_up=False))
    assert "It is your turn" in (await server.slash("/game status", by=up)).content
    server.env.bot.dispatch("shard_resumed", 0)
    await server.env.settle()
    wait.skip(100)  # the machine sleeps, and a command is the first thing that it sees
    assert hours_left(await server.slash("/game status", by=up)) == 48


def as_it_is_now(server, message, channel=None):
    history = (channel or server.channel).history(viewer=server.ana)
    return next(each for each in history if each.id == message.id)


async def test_being_away_moves_the_deadline_on_the_announcement(server, wait):
    up, _, turn = await start(server)
    await server.slash("/turn away days:3", by=up)
    assert hours_left(as_it_is_now(server, turn)) == 48 + 72
    elsewhere = server.guild.create_text_channel("club")
    await server.slash("/turn away days:5 everywhere:true", by=up, channel=elsewhere)
    assert hours_left(as_it_is_now(server, turn)) == 48 + 120


async def test_the_announcement_of_a_late_turn_loses_its_deadline_and_end_turn(server, wait):
    _, _, turn = await start(server)
    assert "Time runs out" in turn.content
    await wait(48.1)
    closed = as_it_is_now(server, turn)
    assert "Time runs out" not in closed.content
    assert "End turn" not in [each.label for row in closed.components for each in row.children]


async def test_the_checklist_shows_what_was_set_up_for_a_late_player(server, wait):
    checklist = await server.slash("/game new land map:true sealed-lists:true clock:1")
    await server.slash("/game join Red")
    await server.slash("/game join Blue", by=server.ben)
    await server.slash("/turn away days:5")
    await wait(24.1)
    assert "locked by ben" in as_it_is_now(server, checklist).content


async def test_a_reminder_offers_time_away_only_while_some_is_left(server, wait):
    up, _, _ = await start(server)
    await server.slash("/turn away days:14", by=up)
    (reminder,) = await wait(15 * 24 + 1)
    assert "Time runs out" in reminder and "stops your clock" not in reminder


async def test_a_late_turns_charge_is_asked_about_in_one_message(server, wait):
    for line in (
        "/game new land map:true clock:2",
        "/unit add Orcs 20 width:5 points:200",
        "/unit add Archers 10 side:Blue points:50",
        '/unit deploy Orcs "36 22" north',
        '/unit deploy Archers "36 27" south',
        "/turn next",
        "/game join Red",
    ):
        await server.slash(line)
    await server.slash("/game join Blue", by=server.ben)
    await server.slash("/turn orders charges:ask", by=server.ben)
    await wait(48.1)
    history = server.channel.history(viewer=server.ana)
    assert sum("The game waits for ben" in each.content for each in history) == 1
