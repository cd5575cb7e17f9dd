"""Reminders, and forgetting a server."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.base import clock
from bot.store.encoding import decompress
from bot.store.store import open_store
from rules.table.set_up import waits_on


@pytest.fixture
def wait(server, monkeypatch):
    """Let hours go by unattended, as if the bot were down, and return what it then posts."""
    real, skipped = clock.now, [0]
    monkeypatch.setattr(clock, "now", lambda: real() + skipped[0])

    async def wait(hours):
        skipped[0] += hours * clock.HOUR
        before = len(server.env.http_requests)
        await server.env.advance_time(61)
        return [each.json["content"] for each in server.env.http_requests[before:]]

    return wait


async def test_a_player_is_reminded_after_a_day_and_at_most_three_times(server, wait):
    up, other, _ = await server.play_duel()
    assert not await wait(23.9)
    (reminder,) = await wait(0.1)
    assert (up.mention in reminder, other.mention in reminder) == (True, False)
    await server.restart()
    assert [len(await wait(24)) for _ in range(4)] == [1, 1, 0, 0]
    await server.slash("/turn next", by=up)
    assert other.mention in (await wait(24))[0]


async def test_set_up_reminds_whoever_has_something_to_do(server, wait):
    ana, ben = server.ana, server.ben

    async def reminded():
        (text,) = await wait(24)
        return [each for each in (ana, ben) if each.mention in text], text

    await server.slash("/game new sea")
    await server.slash("/game join Red")
    assert not await wait(48)
    await server.slash("/game join Blue", by=ben)
    assert not await wait(23)
    who, text = await reminded()
    assert who == [ana, ben] and "Set-up is waiting" in text and "roll the weather" in text
    await server.slash("/weather set Blizzard")
    await server.slash("/fleet preset")
    who, text = await reminded()
    assert who == [ben] and "ben: choose a fleet" in text
    await server.slash("/fleet preset", by=ben)
    await server.slash("/game ready", by=ben)
    await server.restart()
    who, text = await reminded()
    assert who == [ana] and "ana: press Ready" in text
    assert [len(await wait(24)) for _ in range(3)] == [1, 1, 0]


async def stall_league_game(server):
    """ana organises a league and is ready for its one game, which ben has not touched."""
    await server.slash("/league new Cup")
    for player in (server.ana, server.ben):
        await server.slash("/league join", by=player)
    await server.slash("/league start")
    await server.env.advance_time(5)
    (thread,) = server.channel.threads
    for line in ("/fleet preset", "/game ready"):
        await server.slash(line, channel=thread)
    await server.env.advance_time(61)
    return thread


@pytest.mark.parametrize("quiet", ["/turn remind 0", "/turn remind 500", "/turn away 20"])
async def test_a_league_game_always_warns_before_it_can_be_awarded(server, wait, quiet):
    thread = await stall_league_game(server)
    assert "always sends one" in (await server.slash(quiet, server.ben, thread)).content
    assert not await wait(47)
    (warning,) = await wait(1)
    assert server.ben.mention in warning and "can be awarded" in warning
    assert not await wait(100)


async def test_after_an_outage_an_award_waits_a_day_for_its_reminder(server, wait):
    await stall_league_game(server)
    assert len(await wait(100)) == 1
    assert "answer a reminder" in (await server.slash("/league award ana")).content
    await wait(24)
    assert "That awards" in (await server.slash("/league award ana")).content


async def test_a_game_stored_in_set_up_by_format_2_is_looked_at(database):
    shutil.copy(Path(__file__).parents[2] / "released/format-2/games.sqlite", database)
    channel = "1456074443980800019"
    with closing(sqlite3.connect(database)) as stored, stored:
        # Its game on Discord goes back to the entry before the first turn.
        ((game,),) = stored.execute("SELECT id FROM games WHERE channel = ?", (channel,))
        states = stored.execute("SELECT version, state FROM states WHERE game = ?", (game,))
        turns = {version: json.loads(decompress(state)).get("turn") for version, state in states}
        last = max(version for version, turn in turns.items() if not turn)
        stored.execute(
            "UPDATE games SET version = ?, waiting_since = NULL, next_reminder = NULL WHERE id = ?",
            (last, game),
        )
    async with open_store(database) as store:
        found = await store.games.latest(channel)
        (player,) = waits_on(found.state)
        due = (await store.reminders.settings(channel, player.id)).due(found)
        assert (game, channel) in await store.reminders.games_to_check(due, 10)


async def test_reminders_do_not_pile_up_after_downtime(server, wait):
    await server.play_duel()
    assert [len(await wait(hours)) for hours in (200, 0, 1)] == [1, 0, 0]


async def test_a_player_changes_pauses_or_stops_them(server, wait):
    up, other, _ = await server.play_duel()
    await server.slash("/turn remind 2", by=up)
    assert await wait(2)
    assert not (await server.slash("/turn away 3", by=up)).ephemeral
    assert "(away, back" in (await server.slash("/game status", by=other)).content
    assert [len(await wait(hours)) for hours in (71, 1)] == [0, 1]
    await server.slash("/turn remind 0", by=up)
    assert not await wait(1000)
    assert "Waiting for" in (await server.slash("/game status", by=other)).content


async def test_being_away_covers_one_channel_or_all_and_says_which(server, wait):
    up, other, _ = await server.play_duel()
    there, server.channel = server.channel, server.guild.create_text_channel("second")
    await server.slash("/game join", by=up)
    here = await server.slash("/turn away 9", by=up)
    assert "this channel only" in here.content
    assert len(await wait(24)) == 1

    assert "all their games" in (await server.click(here, "For all my games", by=up)).content
    assert "(away, back" in (await server.slash("/game status", other, there)).content
    assert (await server.slash("/game mine", by=up)).content.count("you are away") == 2
    assert not await wait(8 * 24)

    assert "back in all" in (await server.slash("/turn away 0", by=up)).content
    assert len(await wait(0)) == 1


async def test_an_absence_covers_a_game_that_starts_during_it_and_then_ends(server, wait):
    for player in (server.ana, server.ben):
        assert (await server.slash("/turn away 3 everywhere:true", by=player)).ephemeral
    await server.play_duel()
    assert [len(await wait(hours)) for hours in (71, 1)] == [0, 1]


@pytest.mark.parametrize(("status", "tries_again"), [(403, False), (404, False), (500, True)])
async def test_only_a_passing_failure_is_tried_again(server, wait, status, tries_again):
    await server.play_duel()
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", status=status)
    assert await wait(24)
    assert bool(await wait(24)) == tries_again


async def test_a_reminder_needs_no_cached_channel(server, wait):
    await server.play_duel()
    server.env.bot.get_guild(server.guild.id)._channels.clear()  # as an archived thread is
    assert await wait(24)


@pytest.mark.parametrize(("returns", "kept"), [(False, False), (True, True)])
async def test_a_servers_games_are_erased_thirty_days_after_removal(server, wait, returns, kept):
    await server.slash("/weather set Blizzard")
    bot = server.env.bot
    guild = bot.get_guild(server.guild.id)

    async def game_is_kept():
        await bot.get_cog("Background").forget()
        return bool((await server.dispatcher.state_of(str(server.channel.id))).weather)

    bot._connection.parse_guild_delete({"id": guild.id})
    await server.env.settle()
    await wait(29 * 24)
    assert await game_is_kept()
    if returns:
        bot._connection._add_guild(guild)
    await wait(24)
    assert await game_is_kept() == kept


async def test_a_reminder_names_the_phase_of_a_land_turn(server, wait):
    await server.slash("/game new land")
    await server.slash("/unit add Archers side:Red")
    await server.slash("/unit add Orcs side:Blue")
    await server.play_duel()
    (reminder,) = await wait(24)
    assert "the charges phase" in reminder
