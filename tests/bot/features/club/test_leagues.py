"""Leagues, through real commands."""

import asyncio
import itertools
import re

import pytest

from bot.base import clock
from bot.service.dispatcher import Dispatcher
from bot.service.erasing import erase
from bot.store.store import open_store
from bot.ui.buttons import Press
from bot.ui.reply import Caller
from rules import Player
from rules.core.limits import LIMITS
from rules.table.seats import Leave
from tests.bot.gateway.test_erasure import rows, stored
from tests.support.league import concede, open_games, start_league
from tests.support.table import Table


def standings(said):
    return re.findall(r"^\d+\. .*", said.text, re.MULTILINE)


@pytest.fixture
async def room(table):
    """The one game of a league that ana organises: cy is Red, and ben Blue."""
    await start_league(table, "cy ben", "fog")
    ((_, _, room),) = await open_games(table)
    await table.play(f"in {room}\nas ben")
    return room


async def test_six_players_with_a_drop_out_an_award_and_a_restart(database):
    """The earlier name always wins, except that fay is awarded her game against ana."""

    async def play_round(table):
        for red, blue, room in await open_games(table):
            if {red, blue} == {"ana", "fay"}:
                awarded = await table.play("in table\n/league award fay\npress Confirm")
                assert "ana awards" in awarded and not awarded.reply.private
                assert "Victory to fay" in await table.play(f"in {room}\n/game log entry:2")
            else:
                await concede(table, room, max(red, blue))

    async with open_store(database) as store:
        table = Table(Dispatcher(store))
        await start_league(table, "ana ben cy dee eve fay")
        await play_round(table)
        await play_round(table)
    async with open_store(database) as store:
        table = Table(Dispatcher(store))
        assert "forfeits 3 games" in await table.play("as cy\n/league leave\npress Confirm\nas ana")
        for _ in range(3):
            await play_round(table)
        said = await table.play("in table\n/league table")
    # Before dropping out, cy beat dee and lost to ana.
    # Dee, eve and fay are parted by their own games.
    assert standings(said) == [
        "1. ana 12 points (4W 0D 1L)",
        "2. ben 12 points (4W 0D 1L)",
        "3. dee 6 points (2W 0D 3L)",
        "4. eve 6 points (2W 0D 3L)",
        "5. fay 6 points (2W 0D 3L)",
        "6. cy 3 points (1W 0D 4L), dropped out",
    ]
    assert "The tie on 12 points is broken by the games between them: ana 3, ben 0." in said
    assert "The tie on 6 points is broken by the games between them: dee 6, eve 3, fay 0." in said
    assert "ana wins Cup" in said
    assert rows(database, "SELECT count(*) FROM games") == [(13,)]


async def test_a_game_played_to_its_last_round_is_recorded(table):
    await start_league(table, "ana ben", "raid")
    ((_, _, room),) = await open_games(table)
    await table.play(f"in {room}\n/game ready\nas ben\n/game ready")
    for _ in range(2 * (await table.state()).rounds):
        await table("/turn next", by=(await table.state()).players_to_move()[0].name)
    said = await table("/league table")
    assert standings(said) == ["1. ana 1 point (0W 1D 0L)", "1. ben 1 point (0W 1D 0L)"]
    assert "ana and ben share Cup" in said


async def test_the_size_of_a_win_is_recorded(table):
    await start_league(table, "ana ben", "raid")
    ((red, blue, room),) = await open_games(table)
    await table.play(f"in {room}\nas {red}\n/unit add Guard points:100")
    await table.play(f"as {blue}\n/unit add Horde points:100\n/game ready\nas {red}\n/game ready")
    await table("/unit set Horde models:0", by=blue)
    mover = (await table.state()).players_to_move()[0].name
    if "End turn anyway" in (await table.attempt("/turn next", by=mover)).buttons:
        await table("press End turn anyway", by=mover)
    assert f"{red} won (a massacre)" in await table.play("/league table\npress All rounds")


@pytest.mark.parametrize(
    "line",
    [
        "/game leave",
        "/game join Red",
        "/game new sea",
        "/game delete",
        "/game option covered-gun-decks on",
        "/fleet define-gun carronade ball 12 8 d3 10",
        "/weather set Blizzard",
        "/turn next force:true",
    ],
)
async def test_a_player_cannot_dodge_or_change_a_league_game(table, room, line):
    await table.refuses(line, "league game")


async def test_a_scenarios_ground_stays_and_more_can_be_agreed(table):
    await start_league(table, "ana ben", "raid")
    ((_, _, room),) = await open_games(table)
    await table.play(f"in {room}\n/terrain add wood")
    await table.refuses('/terrain remove "West Hedge"', "its ground")


async def test_nobody_joins_unseats_or_takes_the_chair_unasked(table, room):
    await table.refuses("/game undo", "opening")
    await table.refuses("/game join Red", "seats are fixed", by="dee")
    manager = Caller(Player("ben", "ben"), table.session.channel, manager=True)
    assert not (await table.dispatcher.handle(manager, Press(Leave("cy")))).ok
    await table("/game referee", by="dee")
    assert not (await table.state()).referee


async def test_a_result_outlasts_a_rematch_and_deleting(table, room):
    await concede(table, room, "ben")
    await table.refuses("/game undo", "over", by="ben")
    await table.play("as cy\npress Rematch\n/game option covered-gun-decks on")
    await table.play("/game end\npress Confirm\n/game delete\npress Confirm")
    await table.play("in table\n/roll d6\n/game delete\npress Confirm")
    assert "cy wins Cup" in await table("/league table")


async def test_games_that_end_at_once_open_the_next_round_once(table, database):
    await start_league(table, "ana ben cy dee")
    seats = []
    for red, _, room in await open_games(table):
        seats.append(Table(table.dispatcher))
        await seats[-1].play(f"in {room}\nas {red}\n/game end")
    await asyncio.gather(*(seat("press Confirm") for seat in seats))
    assert [room[:7] for *_, room in await open_games(table)] == ["round 2"] * 2
    assert rows(database, "SELECT count(*) FROM games") == [(4,)]


@pytest.mark.parametrize("saved", [False, True])
async def test_a_restart_in_the_middle_of_pairing_opens_each_game_once(database, saved):
    async with open_store(database) as store:
        append, calls = store.games.append, itertools.count()

        async def dying(*steps):
            first = not next(calls)
            if first or saved:
                await append(*steps)
            if not first:
                raise asyncio.CancelledError

        store.games.append = dying
        with pytest.raises(asyncio.CancelledError):
            await start_league(Table(Dispatcher(store)), "ana ben cy dee eve fay")
    async with open_store(database) as store:
        table = Table(Dispatcher(store))
        await table.session.update_leagues()
        assert len(await open_games(table)) == 3
    assert rows(database, "SELECT count(*) FROM games") == [(3,)]


async def test_an_award_loses_to_a_result_that_came_first(table, room):
    await table.refuses("/league award ben", "Only ana")
    await table.play("as ana\n/league award\npress ben wins")
    await concede(table, room, "ben")
    await table.refuses("press Confirm and award", "over")
    assert "cy wins Cup" in await table("/league table")


async def test_an_organiser_gains_only_from_an_opponent_who_stalls(table, monkeypatch):
    await start_league(table, "ana ben")
    ((_, _, room),) = await open_games(table)
    await table.play(f"in {room}\n/fleet preset\n/game ready")
    await table.refuses("/league award ana", "3 days")
    await table.refuses("/league award ben draw:true", "3 days")
    later = clock.now() + 3 * clock.DAY
    monkeypatch.setattr(clock, "now", lambda: later)
    assert "ana wins Cup" in await table.play("/league award ana\npress Confirm")


async def test_a_bye_scores_nothing_and_two_drop_outs_do_not_meet(table):
    assert "ana has a bye" in await start_league(table, "ana ben cy")
    await table.play("/league leave\npress Confirm\nas ben\n/league leave\npress Confirm")
    said = await table("/league table")
    assert standings(said)[0] == "1. cy 6 points (2W 0D 0L)"
    assert "not played" in await table("press All rounds")


async def test_ending_early_frees_its_games_and_ending_again_erases_it(table, room, database):
    await table.refuses("/league end", "Only ana")
    assert "ended early" in await table.play("as ana\n/league end\npress Confirm")
    await table("/game leave", by="ben")
    await table.play("/league end\npress Confirm and erase")
    await table.refuses("/league table", "no league")
    assert b"Cup" not in stored(database)


async def test_entering_has_its_limits(table):
    await table.refuses("/league join", "/league new")
    await table.refuses("/league new Cup land rules:club", "at sea")
    await table.play("/league new Cup\npress Join league")
    await table.refuses("/league join", "already")
    await table.refuses("/league start", "at least 2")
    await table.refuses("/league new Plate", "one league at a time")
    await table("/league leave")
    for number in range(LIMITS.league_players):
        await table("/league join", by=f"{number}{'_' * 30}")
    await table.refuses("/league join", "at most 12")
    await table.play("/league start\n/league table\npress All rounds\n/league award")
    await table.refuses("/league join", "has started")


async def test_a_new_league_replaces_a_finished_one_and_its_buttons(table, room, database):
    await concede(table, room, "ben")
    await table.play("in table\n/league new Plate\npress Confirm")
    assert "nobody yet" in await table("/league table")
    assert not rows(database, "SELECT * FROM fixtures")


async def test_an_erased_user_drops_out_and_an_erased_channel_takes_its_league(table, database):
    await start_league(table, "zebedee ben")
    await erase(database, "zebedee", "")
    await table.session.update_leagues()
    assert "ben wins Cup" in await table("/league table")
    assert b"zebedee" not in b"".join(
        map(str.encode, map(str, rows(database, "SELECT * FROM entrants")))
    )
    await erase(database, None, "terminal:table")
    assert b"Cup" not in stored(database)


async def test_an_erased_game_is_not_opened_again_and_can_be_awarded(table, room, database):
    await erase(database, None, table.session.channel)
    await table.session.update_leagues()
    assert "its game was erased" in await table.play("in table\nas ana\n/league table")
    assert "a draw (awarded)" in await table.play(
        "/league award cy draw:true\npress Confirm\n/league table\npress All rounds"
    )
