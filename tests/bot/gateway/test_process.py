"""The real process, against a stand-in for Discord on loopback."""

import gzip
import signal
import time

import pytest

from benchmarks.crashes import survive_kills
from bot.base.problem import Problem
from bot.base.text_files import read_text
from bot.features.game.export import verify
from tests.support.wire import OTHER_SERVER, RUN, TOKEN, Discord, until
from tests.support.wire_records import snowflake
from tests.support.wire_server import SERVER

# Only the waits are shortened.
SHORT_WAITS = f"""
from bot.gateway import answering, background, posting, responding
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
    tally = await survive_kills(database, kills=2)
    assert tally.mapped_results and tally.threads
    assert not tally.spare_threads


async def test_a_league_that_a_crash_cut_short_waits_until_its_channel_is_known(discord):
    await discord.add_channel("table")
    untended = "import bot.gateway.leagues as a; del a.LeagueKeeper.cog_load\n"
    await discord.start(untended + RUN)
    await discord.slash("/league new Cup")
    for player in ("ana", "ben"):
        await discord.slash("/league join", by=player)
    await discord.slash("/league start")
    await discord.stop(signal.SIGKILL)
    brisk = "import bot.gateway.leagues as a; a.LeagueKeeper.keep.change_interval(seconds=0.1)\n"
    await discord.start(brisk + RUN)
    await until(lambda: "Organised by" in str(discord.posts))
    (thread,) = discord.server.threads
    assert f"<#{thread}>" in discord.posts[-1][1]


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_it_starts_logs_what_a_host_needs_and_stops_cleanly(discord, database, how):
    await discord.start(LOG_LEVEL="DEBUG")
    await discord.slash("/weather roll summer")
    assert await discord.stop(how) == 0
    assert "oauth2/authorize?client_id=" in discord.log.read_text()
    assert str(database) in discord.log.read_text()
    await discord.start(SHORT_WAITS)
    assert "already" in (await discord.slash("/weather roll summer")).text
    assert not discord.posts


@pytest.mark.parametrize(
    ("trouble", "sentence"),
    [
        ("token", "rejected DISCORD_TOKEN"),
        ("network", "Cannot reach Discord"),
        ("commands", "rejected the commands (400: refused)"),
    ],
)
async def test_a_failure_to_start_is_one_sentence(discord, trouble, sentence):
    discord.fail = lambda method, path: 401 if trouble == "token" else 400 * (method == "PUT")
    nowhere = "discord.http.Route.BASE = 'http://127.0.0.1:1/api'\n" * (trouble == "network")
    process = await discord.launch(nowhere + RUN)
    assert await process.wait() == 1
    assert sentence in discord.log.read_text().splitlines()[-1]


async def test_a_result_that_was_never_shown_is_posted_once(discord):
    await discord.start(SHORT_WAITS)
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
    await discord.start(SHORT_WAITS)
    discord.fail = lambda method, path: 503
    exchange = await discord.send("/roll d6 patient")
    await until(lambda: discord.requests[-1].endswith("messages"))
    await discord.drop_gateway()
    await discord.reconnected()
    await discord.deliver(exchange)  # Discord may send an event again on resuming
    await discord.stop(signal.SIGKILL)
    discord.fail = refusing(None, "")
    await discord.start(SHORT_WAITS)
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
    await discord.start(SHORT_WAITS)
    await until(lambda: "Blue's fleet" in str(discord.posts))
    assert "open sea" in discord.posts[0][1]


async def test_a_stop_cancels_a_listener_before_the_database_is_closed(discord):
    busy = """
import logging
from bot.gateway.client import Weathergage
async def on_ready(self):
    logging.getLogger("bot").warning("Listening")
    while True:
        await self.dispatcher.store.games.past_deadline(0)
Weathergage.on_ready = on_ready
"""
    await discord.start(busy + RUN)
    await until(lambda: "Listening" in discord.log.read_text())
    assert await discord.stop(signal.SIGTERM) == 0
    assert "Traceback" not in discord.log.read_text()


async def test_commands_are_registered_once_and_in_one_place(discord):
    def places():
        return {server for server, commands in discord.commands.items() if commands}

    quick = """
from functools import partialmethod
discord.Client.__init__ = partialmethod(discord.Client.__init__, guild_ready_timeout=0.1)
"""
    await discord.start(quick + RUN)
    declared = {
        (*each["integration_types"], "in", *each["contexts"]) for each in discord.commands[None]
    }
    assert declared == {(0, "in", 0, 1)}
    for server in (SERVER, OTHER_SERVER, OTHER_SERVER, None):
        await discord.stop()
        await discord.start(quick + RUN, DISCORD_GUILD_ID=server or "")
        await until(lambda: places() == {server})  # noqa: B023
    assert discord.log.read_text().count("Registered") == 5  # four places, and one withdrawal


async def test_posts_outlast_a_global_rate_limit_and_none_is_sent_twice(discord):
    await discord.start(SHORT_WAITS.replace("= 2", "= 0.3"))
    discord.fail = refusing(404, "callback")
    discord.limited_until = time.monotonic() + 2
    await discord.send("/roll d6 first")
    await until(lambda: "Global rate limit" in discord.log.read_text())
    await discord.send("/roll d6 second", room="other")
    await until(lambda: len(discord.posts) == 2)
    await discord.send("/roll d6 third")
    await until(lambda: len(discord.posts) == 3)
    assert sum(request.endswith("/messages") for request in discord.requests) == 4  # one limited


async def test_a_channel_is_told_why_posts_cannot_reach_it(discord):
    details = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": "2026-01-01"}
    thread = {
        "id": snowflake("secret"),
        "type": 12,
        "name": "secret",
        "guild_id": SERVER,
        "parent_id": snowflake("table"),
        "owner_id": snowflake("ana"),
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": details,
    }
    await discord.start(SHORT_WAITS)
    discord.fail = lambda method, path: 403
    await discord.send("/roll d6", channel=thread)
    await until(lambda: "Could not post" in discord.log.read_text())
    discord.fail = refusing(None, "")
    await discord.slash("/roll d6")  # by its commit, the refusal is on disk too
    await discord.stop()
    await discord.start(SHORT_WAITS)
    assert "refused" not in (await discord.slash("/roll d6")).text
    for line in ("/weather roll monsoon", "/roll d6"):  # in private, and then to all
        assert "Mention me once" in (await discord.slash(line, channel=thread)).text
    await until(lambda: discord.posts)
    assert "refused" not in (await discord.slash("/roll d6", channel=thread)).text
    botless = await discord.slash("/roll d6", room="far", guild_id="200000000000000009")
    assert "not a member of this server" in botless.text
    assert "oauth2/authorize" in botless.text


async def test_a_file_arrives_on_a_slow_line_and_over_the_servers_limit(discord, tmp_path):
    await discord.start()
    for number in range(120):
        await discord.slash("/roll 100d6", by=f"player {number}")

    async def export(**fields):
        exchange = await discord.slash("/game export", **fields)
        text = exchange.text
        await until(lambda: exchange.files)
        return text, exchange

    discord.bytes_a_second = 125_000
    _, slow = await export()
    whole = slow.files["game-1.json"]
    assert len(whole) > 3 * discord.bytes_a_second
    discord.bytes_a_second = 10_000_000
    text, packed = await export(attachment_size_limit=100_000)
    assert "compressed" in text
    data = packed.files["game-1.json.gz"]
    assert gzip.decompress(data) == whole
    _, split = await export(attachment_size_limit=len(data) // 3 + 1)
    await until(lambda: len(split.files) == 3)
    assert split.private
    joined = tmp_path / "game-1.json.gz"
    joined.write_bytes(split.files["game-1.json.gz.001"])
    with pytest.raises(Problem, match="join them"):
        read_text(joined)
    joined.write_bytes(b"".join(part for _, part in sorted(split.files.items())))
    with pytest.raises(Problem, match="not over"):  # which is said only once every digest holds
        verify(read_text(joined))
