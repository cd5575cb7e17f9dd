"""Channels that were deleted while the bot was off."""

import sqlite3
from contextlib import closing

import pytest

from bot.base import clock
from bot.gateway.deleted_channels import MOST_ASKED
from tests.bot.gateway.test_erasure import rows
from tests.support.wire import RUN, Discord, until
from tests.support.wire_records import snowflake


def change(database, statement, *values):
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        connection.execute(statement, values)


def channels(database, where):
    return {channel for (channel,) in rows(database, f"SELECT id FROM channels WHERE {where}")}


async def test_a_silent_channel_is_erased_only_if_discord_says_it_is_unknown(database):
    def fail(method, path):
        if path == f"channels/{snowflake('uncached')}":
            discord.server.add_channel("uncached")  # as with an archived thread
        refusals = {"hidden": 403, "proxied": 404}
        return {f"channels/{snowflake(room)}": n for room, n in refusals.items()}.get(path)

    async with Discord(database) as discord:
        discord.server.add_channel("cached")
        await discord.start()
        silent = ["deleted", "hidden", "proxied", "uncached"]
        for room in (*silent, "cached", "recent"):
            await discord.slash("/weather set Blizzard", room)
        assert await discord.stop() == 0
        change(database, "UPDATE channels SET seen_at = 1 WHERE id != ?", snowflake("recent"))

        discord.fail = fail
        await discord.start()
        await until(lambda: not channels(database, "seen_at = 1"), 20)
        await until(lambda: channels(database, "deleted_at"), 20)
        assert await discord.stop() == 0
        assert channels(database, "deleted_at") == {snowflake("deleted")}
        asked = [each for each in discord.requests if each.startswith("GET channels/")]
        assert sorted(each for each in asked if each.count("/") == 1) == sorted(
            f"GET channels/{snowflake(room)}" for room in silent
        )

        await discord.start(f"import bot.gateway.background as b; b.KEPT_DAYS = 0\n{RUN}")
        await until(lambda: len(rows(database, "SELECT * FROM games")) == 5, 20)
        assert "Blizzard" in (await discord.slash("/weather show", "hidden")).text
    assert "Traceback" not in discord.log.read_text()


class WithoutChannels(Discord):
    async def _in_channel(self, request, channel, rest, body, files):
        return await super()._in_channel(request, channel, ["unknown"], body, files)


async def test_a_post_to_an_unknown_channel_starts_its_30_days(database):
    async with WithoutChannels(database) as discord:
        await discord.start()
        await discord.slash("/roll d6")
        assert await discord.stop() == 0
        change(
            database, "INSERT INTO notices VALUES (1, ?, '1', 'Late', 0, '[]')", snowflake("table")
        )
        await discord.start()
        await until(lambda: channels(database, "deleted_at") == {snowflake("table")}, 20)
    assert "Traceback" not in discord.log.read_text()


async def test_using_a_channel_cancels_its_30_days(server, database):
    await server.slash("/roll d6")
    await server.env.advance_time(6)
    await server.dispatcher.store.channels.note_deleted(str(server.channel.id), clock.now())
    await server.slash("/weather show")
    await server.env.advance_time(6)
    assert channels(database, "deleted_at IS NULL") == {str(server.channel.id)}


@pytest.mark.parametrize(("status", "each_time"), [(403, MOST_ASKED), (503, 1)])
async def test_few_channels_are_asked_for_at_once_and_none_twice(
    server, database, status, each_time
):
    def asked():
        requests = server.env.http_requests
        return [each.path for each in requests if each.path.startswith("/channels/")]

    for number in range(1, 31):
        for channel, guild in ((number, server.guild.id), (100 + number, 5), (200 + number, None)):
            change(database, "INSERT INTO channels VALUES (?, ?, NULL, NULL, 1)", channel, guild)
    server.env.inject_error("GET", "/channels/*", status=status, times=None)
    for sweeps in (1, 2):
        await server.env.bot.get_cog("Background").check_channels()
        assert len(asked()) == len(set(asked())) == sweeps * each_time
    assert all(int(path.rpartition("/")[2]) <= 30 for path in asked())
