"""A player's games across a server."""

import shutil

import discord
import pytest

from bot.base import clock
from bot.service.dispatcher import Dispatcher
from bot.service.erasing import erase
from bot.store.store import open_store
from rules.core.limits import LIMITS
from tests.bot.gateway.test_erasure import rows
from tests.released.test_released import RELEASED
from tests.support.table import Table

DUEL = "as ana\n/game join Red\n/game ready\nas ben\n/game join Blue\ndice {}\n/game ready\nas ana"


async def listed(table, by=None):
    said = await table("/game mine", by=by)
    assert said.reply.private
    lines = (await table.whole(said)).splitlines()
    return [line.split()[1] for line in lines if line.startswith("•")]


async def test_those_that_wait_for_the_player_come_first_and_the_longest_wait_leads(
    table, monkeypatch
):
    for day, (room, dice) in enumerate((("his", "1 6"), ("old", "6 1"), ("new", "6 1"))):
        monkeypatch.setattr(clock, "now", lambda day=day: day * clock.DAY)
        await table.play(f"in {room}\n{DUEL.format(dice)}")
    assert (await table("/game mine")).text.splitlines() == [
        "Waiting for you: 2",
        "• old v ben · your turn · on 02 Jan at 00:00 UTC",
        "• new v ben · your turn · on 03 Jan at 00:00 UTC",
        "Waiting for others: 1",
        "• his v ben · waits for ben · on 01 Jan at 00:00 UTC",
    ]
    assert await listed(table, by="cy") == []


async def test_set_up_and_a_request_wait_for_a_player_too(duel):
    await duel.play("/game end\npress Ask them\nin sea\n/game new sea\nas ben\n/game join")
    said = await duel("/game mine")
    assert "Waiting for you: 2" in said and "answer a request" in said and "set-up" in said


@pytest.mark.parametrize(
    "going",
    [
        "/game leave",
        "/game end\npress Confirm",
        "/game delete\npress Confirm",
        "/game new sea\npress Confirm",
    ],
)
async def test_a_game_leaves_the_list(duel, database, going):
    assert await listed(duel) == ["table"]
    await duel.play(going)
    assert await listed(duel) == []
    assert not rows(database, "SELECT * FROM seats WHERE player = 'ana'")


async def test_undo_gives_a_seat_back(table):
    await table.play("/game join\n/game leave\n/game undo")
    assert await listed(table) == ["table"]


async def test_a_long_list_is_paged_and_limited(table):
    for room in range(LIMITS.listed_games + 1):
        await table.play(f"in r{room}\n/game join")
    text = await table.whole(await table("/game mine"))
    assert text.count("•") == 100 and "the 100 last played, of 101" in text


async def test_format_1_games_are_listed_and_their_rules_and_fleets_saved(database):
    shutil.copy(RELEASED / "format-1/games.sqlite", database)
    async with open_store(database) as store:
        table = Table(Dispatcher(store))
        assert {"land", "computer"} <= set(await listed(table))
        assert "finished" not in await table("/game mine")
        assert "as referee" in await table("/game mine", by="rex")
        await table.play(
            "in sea\n/game save-rules Old\n/fleet save Old\n/turn away everywhere:true"
        )
        assert "carronade" in await table.play("in next\n/game new sea rules:Old")


async def test_an_erased_user_has_no_seat_or_absence(duel, database):
    await duel("/turn away everywhere:true")
    await erase(database, "ana", "")
    assert rows(database, "SELECT player FROM seats") == [("ben",)]
    assert not rows(database, "SELECT * FROM absences")


async def test_only_channels_that_the_player_sees_on_this_server_are_linked(server):
    bot, guild = server.env.bot, server.env.create_guild("Rivals")
    elsewhere, visitor = guild.create_text_channel("table"), guild.add_member(server.ana.user)
    shut, gone, asked = map(server.guild.create_text_channel, ("shut", "gone", "asked"))
    await server.env.settle()
    await server.slash("/game join", visitor, elsewhere)
    for channel in (server.channel, shut, gone):
        await server.slash("/game join", channel=channel)
    club = bot.get_guild(server.guild.id)
    hidden = discord.PermissionOverwrite(view_channel=False)
    await club.get_channel(shut.id).set_permissions(club.default_role, overwrite=hidden)
    await club.get_channel(gone.id).delete()
    await server.env.settle()
    said = await server.slash("/game mine", channel=asked)
    assert said.ephemeral and said.content.count("<#") == 1
    assert server.channel.mention in said.content and "Left out: 1 game" in said.content


@pytest.mark.parametrize(("private", "removed"), [(False, False), (True, False), (True, True)])
async def test_an_archived_thread_is_linked_if_the_player_can_see_it(server, private, removed):
    club = server.env.bot.get_guild(server.guild.id)
    kind = discord.ChannelType.private_thread if private else discord.ChannelType.public_thread
    thread = await club.get_channel(server.channel.id).create_thread(name="Duel", type=kind)
    await thread.add_user(discord.Object(server.ana.id))
    await server.slash("/game join", channel=server.channel.threads[0])
    if removed:
        await thread.remove_user(discord.Object(server.ana.id))
    await server.env.settle()
    club._threads.clear()
    assert (thread.mention in (await server.slash("/game mine")).content) != removed
