"""The real process, when a league's threads are archived or deleted."""

import re

import pytest

from benchmarks.crash_rows import rows, state_in
from tests.bot.gateway.test_held_up import SHORT_WAITS, button, discord  # noqa: F401 (a fixture)
from tests.support.wire import RUN, until
from tests.support.wire_records import snowflake

# ruff: noqa: F811


async def start(discord, program=SHORT_WAITS + RUN):
    """Returns the thread of the one game, which ana organises and plays in."""
    await discord.start(program)
    await discord.slash("/league new Cup")
    for player in ("ana", "ben"):
        await discord.slash("/league join", by=player)
    await discord.slash("/league start")
    return await linked_thread(discord)


def tables(discord):
    return [each for each in discord.messages.values() if "Organised by" in each.content]


async def linked_thread(discord, other_than=None):
    def links():
        return set(re.findall(r"<#(\d+)>", "".join(each.content for each in tables(discord))))

    await until(lambda: links() - {other_than})
    (thread,) = links()
    return thread


async def award(discord, winner):
    question = (await discord.slash(f"/league award {winner}")).message
    await discord.press(question, button(question, "Confirm and award"), "table")
    await until(lambda: f"{winner} wins Cup" in tables(discord)[-1].content)


@pytest.mark.parametrize("reopens", [True, False])
async def test_a_table_in_an_archived_thread_stays_current(discord, reopens):
    about = {"type": 11, "name": "League", "auto_archive_duration": 60}
    home = discord.server.add_thread(snowflake("table"), about)["id"]
    await discord.start(SHORT_WAITS + RUN)
    await discord.slash("/league new Cup", home)
    for player in ("ana", "ben", "cat"):
        await discord.slash("/league join", home, player)
    await discord.slash("/league start", home)
    thread = await linked_thread(discord)
    assert discord.server.threads[thread]["thread_metadata"]["auto_archive_duration"] == 7 * 24 * 60
    await until(lambda: rows(discord.database, "SELECT 1 FROM leagues WHERE tended = revision"))
    discord.server.set_archived(home, True)
    discord.fail = lambda *request: 403 * (not reopens and request == ("PATCH", f"channels/{home}"))
    loser = state_in(discord.database, thread).players("Red")[0].name
    question = (await discord.slash("/game end", thread, loser)).message
    await discord.press(question, button(question, "Confirm and concede"), thread, loser)
    await until(lambda: "3 points" in tables(discord)[-1].content)
    assert len(tables(discord)) == (1 if reopens else 2)


async def test_the_players_are_pinged_when_the_league_is_won(discord):
    await start(discord)
    await award(discord, "ben")
    await until(lambda: "final table" in str(discord.posts))
    (news,) = (text for _, text in discord.posts if "final table" in text)
    assert all(f"<@{snowflake(player)}>" in news for player in ("ana", "ben"))


@pytest.mark.parametrize("running", [True, False])
async def test_a_deleted_thread_is_replaced_with_its_game_whole(discord, running):
    old = await start(discord)
    await discord.slash("/weather roll summer", old)
    for line in ("/fleet preset", "/game ready"):
        for player in ("ana", "ben"):
            await discord.slash(line, old, player)
    state, log = state_in(discord.database, old), (await discord.slash("/game log", old)).text
    assert state.turn
    if not running:
        await discord.stop()
    await discord.delete_thread(old)
    if not running:
        await discord.start(SHORT_WAITS + RUN)
    new = await linked_thread(discord, other_than=old)
    (call,) = discord.history(new)
    assert all(f"<@{snowflake(player)}>" in call.content for player in ("ana", "ben"))
    assert state_in(discord.database, new) == state
    assert (await discord.slash("/game log", new)).text == log
    assert f"<#{new}>" in (await discord.slash("/game mine")).text
    player = state.players_to_move()[0].name
    status = await discord.press(call, button(call, "Catch up"), new, player)
    await until(status.answered.is_set)
    assert any(each["style"] == 1 for each in status.message.buttons)
    assert not (await discord.slash("/roll d6", new, player)).private
    assert "You play in that game" in (await discord.slash("/league award ana")).text
    await award(discord, "ben")
    await until(lambda: "Victory to ben" in next(discord.history(new)).content)
    assert list(discord.server.threads) == [new]


async def test_a_crash_in_the_middle_of_a_move_makes_no_second_thread(discord):
    dying = "import os, bot.store.leagues as a; a.Leagues.note_thread = lambda *_: os._exit(9)\n"
    old = await start(discord, program=dying + SHORT_WAITS + RUN)
    await discord.delete_thread(old)
    await discord.process.wait()
    await discord.start(SHORT_WAITS + RUN)
    new = await linked_thread(discord, other_than=old)
    assert list(discord.server.threads) == [new]
    assert sum("was deleted" in each.content for each in discord.history(new)) == 1
    assert not (await discord.slash("/fleet preset", new)).private


async def test_the_organiser_can_award_their_own_game_if_it_can_get_no_new_thread(discord):
    old = await start(discord)
    discord.fail = lambda method, path: 403 * (method == "POST" and path.endswith("threads"))
    await discord.delete_thread(old)
    await until(lambda: "held up" in tables(discord)[0].content)
    question = (await discord.slash("/league award ana")).message
    press = await discord.press(question, button(question, "Confirm and award"), "table")
    await until(press.answered.is_set)
    assert "ana wins" in press.text
    assert "ana wins Cup" in (await discord.slash("/league table")).text
