"""Whole games against the real process, pressing only the blue button on the newest message."""

import asyncio
import re
import signal
import sqlite3
from contextlib import closing

import pytest

from tests.support.wire import Discord, until
from tests.support.wire_records import snowflake

BLUE = 1
MOST_PRESSES = 110  # which is under the limit on orders


@pytest.fixture
async def discord(database):
    async with Discord(database) as stand_in:
        await stand_in.start()
        yield stand_in
    assert "Traceback" not in stand_in.log.read_text()


async def settled(discord, room, exchange):
    """Wait for all that one press leads to: its answer, and every result shown."""
    query = "SELECT 1 FROM outbox JOIN games ON id = game WHERE channel = ?"

    def shown():
        with closing(sqlite3.connect(discord.database)) as connection:
            return not connection.execute(query, (snowflake(room),)).fetchall()

    await until(lambda: exchange.answered.is_set() and shown())


async def press_blue(discord, room, player):
    newest = discord.seen_by(player, room)[-1]
    (blue,) = (button for button in newest.buttons if button["style"] == BLUE)
    await settled(discord, room, await discord.press(newest, blue, room, player))
    return blue["label"]


def public(discord, room):
    return [message.content for message in discord.seen_by("nobody", room)]


def is_over(discord, room):
    return "The game is over" in "".join(public(discord, room)[-1:])


async def play_alone(discord, room, *lines):
    for line in lines:
        await settled(discord, room, await discord.send(line, room, room))
    for _ in range(MOST_PRESSES):
        await press_blue(discord, room, room)
        if is_over(discord, room):
            return
    raise AssertionError(public(discord, room)[-1])


async def play_a_pair(discord, room):
    """Each presses until the newest message that they can see is not for them."""
    await settled(discord, room, await discord.send("/game new sea 300 rounds:2", room, "ana"))
    for player in ("ana", "ana", "ana", "ana", "ben", "ben", "ben"):  # seat, weather, fleet, Ready
        await press_blue(discord, room, player)
    for _ in range(MOST_PRESSES):
        pinged = re.findall(r"<@(\d+)>", "".join(public(discord, room)))[-1]
        await press_blue(discord, room, "ana" if pinged == snowflake("ana") else "ben")
        if is_over(discord, room):
            return
    raise AssertionError(public(discord, room)[-1])


async def test_the_blue_button_plays_a_game_to_its_end(discord):
    headline = ("/weather roll summer", "/fire ignite hedge", "/ship fire-broadside")
    await asyncio.gather(
        play_alone(discord, "help", "/help"),
        play_alone(discord, "headline", *headline),
        play_a_pair(discord, "pair"),
    )
    for room in ("help", "headline", "pair"):
        assert re.search("(Red|Blue) wins|a draw", public(discord, room)[-1])
        assert not any("can still fire" in each.content for each in discord.messages.values())


async def test_a_result_reaches_the_channel_if_its_record_is_deleted_or_the_bot_killed(discord):
    for line in (
        "/weather set Clear",
        "/ship add frigate Hammer",
        "/ship add dreadnought Anvil",
        "/ship add frigate Tongs side:Red",
        "/ship add frigate Bellows side:Red",
        "/turn next",
    ):
        await settled(discord, "table", await discord.send(line))
    record = discord.seen_by("ana", "table")[-1]
    await press_blue(discord, "table", "ana")
    panel = discord.seen_by("ana", "table")[-1]
    await press_blue(discord, "table", "ana")
    assert discord.seen_by("ana", "table")[-1] is panel
    assert "R1 Hammer" in record.content

    del discord.messages[record.id]
    await press_blue(discord, "table", "ana")
    assert all(name in public(discord, "table")[-1] for name in ("R1 Hammer", "R2 Tongs"))

    await press_blue(discord, "table", "ana")  # the new record's way back to the panel
    panel = discord.seen_by("ana", "table")[-1]
    discord.fail = lambda method, path: 500 if path.startswith(("channels", "webhooks")) else None
    exchange = await discord.press(panel, panel.buttons[-1], "table")
    await until(exchange.answered.is_set)
    await discord.stop(signal.SIGKILL)
    assert "R3 Bellows" not in public(discord, "table")[-1]
    discord.fail = lambda method, path: None
    await discord.start()
    await until(lambda: "R3 Bellows" in public(discord, "table")[-1])
