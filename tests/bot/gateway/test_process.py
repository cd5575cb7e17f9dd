"""The real process, against a stand-in for Discord on loopback."""

import signal

import pytest

from benchmarks.crashes import survive_kills
from benchmarks.wire import RUN, TOKEN, Discord, snowflake, until

# Only the waits are shortened.
BRISK = f"""
from bot.gateway import background, posting, responding
background.Background.deliver.change_interval(seconds=0.1)
posting.SEND_SECONDS = responding.SEND_SECONDS = 2
{RUN}
"""


@pytest.fixture
async def discord(database):
    async with Discord(database) as discord:
        yield discord
    log = discord.log.read_text()
    assert "Traceback" not in log
    assert TOKEN not in log


def refusing(status, ending):
    return lambda method, path: status if method == "POST" and path.endswith(ending) else None


async def test_killed_under_load_it_loses_nothing(database):
    saved, _ = await survive_kills(database, kills=3)
    assert saved


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_it_starts_logs_what_a_host_needs_and_stops_cleanly(discord, database, how):
    await discord.start(LOG_LEVEL="DEBUG")
    await discord.slash("/weather roll summer")
    assert await discord.stop(how) == 0
    assert "oauth2/authorize?client_id=" in discord.log.read_text()
    assert str(database) in discord.log.read_text()
    await discord.start(BRISK)
    assert "already" in (await discord.slash("/weather roll summer")).text
    assert not discord.posts


@pytest.mark.parametrize(
    ("trouble", "sentence"),
    [("token", "rejected DISCORD_TOKEN"), ("network", "Cannot reach Discord")],
)
async def test_a_failure_to_start_is_one_sentence(discord, trouble, sentence):
    discord.fail = lambda method, path: 401
    nowhere = "discord.http.Route.BASE = 'http://127.0.0.1:1/api'\n" * (trouble == "network")
    process = await discord.launch(nowhere + RUN)
    assert await process.wait() == 1
    assert sentence in discord.log.read_text().splitlines()[-1]


async def test_a_result_that_was_never_shown_is_posted_once(discord):
    await discord.start(BRISK)
    for status in (404, 429, 500, 503):
        discord.fail = refusing(status, "callback")
        await discord.send(f"/roll d6 status{status}")
        await until(lambda: f"status{status}" in str(discord.posts))  # noqa: B023
    discord.fail = refusing(None, "")
    await discord.slash("/roll d6")
    assert await discord.stop() == 0
    assert [channel for channel, _ in discord.posts] == [snowflake("table")] * 4
    assert "ana's order, posted late" in discord.posts[0][1]


async def test_a_result_outlasts_an_outage_a_dropped_gateway_and_a_crash(discord):
    await discord.start(BRISK)
    discord.fail = lambda method, path: 503
    exchange = await discord.send("/roll d6 patient")
    await until(lambda: discord.requests[-1].endswith("messages"))
    await discord.drop_gateway()
    await discord.reconnected()
    await discord.deliver(exchange)  # Discord may send an event again on resuming
    await discord.stop(signal.SIGKILL)
    discord.fail = refusing(None, "")
    await discord.start(BRISK)
    await until(lambda: discord.posts)
    assert "#1 to #1 of 1" in (await discord.slash("/game log")).text
    assert len(discord.posts) == 1


async def test_a_computers_turn_is_finished_after_a_crash(discord):
    hanging = (
        "import time, bot.service.computer_turn as a; a.next_order = lambda *_: time.sleep(60)\n"
    )
    await discord.start(hanging + RUN)
    opening = await discord.send("/game new sea opponent:computer")
    await until(lambda: opening.acknowledged)
    await discord.stop(signal.SIGKILL)
    await discord.start(BRISK)
    await until(lambda: "Blue's fleet" in str(discord.posts))
    assert "open sea" in discord.posts[0][1]
