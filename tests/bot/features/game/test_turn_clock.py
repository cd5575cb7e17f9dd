"""The turn clock, through real commands. Its outages and reminders are tested on Discord."""

import sqlite3
from contextlib import closing

import pytest

from bot.base import clock
from bot.store.erasing_users import erase_user
from bot.ui.markup import local_time, to_plain
from rules.table.turn_clock import late_players
from tests.support.league import open_games, start_league

START = 1_800_000_000
SEA = """/game new sea points:200 clock:2
    /game join Red
    /weather set Clear
    /fleet preset
    as ben
    /game join Blue
    /fleet preset
    /game ready
    as ana
    dice roll-off:6,1
    /game ready"""
OWN_MAP = """/game new land clock:2
    /game join Red
    /unit add Orcs 10
    as ben
    /game join Blue
    /unit add Spears 10
    /game ready
    as ana
    dice roll-off:6,1
    /game ready"""
END_TURN = "/turn next"


@pytest.fixture
def wait(table, monkeypatch):
    """Stop the time. Return a function that lets days pass, and gives what the bot then says."""
    now = [START]
    monkeypatch.setattr(clock, "now", lambda: now[0])

    async def wait(days):
        now[0] += round(days * clock.DAY)
        return await table.session.resume(table.session.channel)

    return wait


def on_day(day):
    return to_plain(local_time(START + day * clock.DAY))


async def deadline_is(table, name, day):
    return f"Time runs out for {name} {on_day(day)}" in await table("/game status")


async def test_a_game_has_no_clock_unless_it_asks_for_one(table, wait):
    assert "Time runs out" not in await table.play(OWN_MAP.replace(" clock:2", ""))
    assert not await wait(100)


async def test_the_terms_and_the_deadline_are_shown(table, wait):
    assert "a clock of 3 days a turn" in await table("/game challenge ben clock:3")
    assert "Clock: 2 days a turn" in await table("/game new sea clock:2")
    assert f"Time runs out for ana {on_day(2)}. Then I play the turn." in await table.play(SEA)
    assert f"your time runs out {on_day(2)}" in await table("/game mine")
    assert f"their time runs out {on_day(2)}" in await table("/game mine", by="ben")


async def test_a_late_turn_at_sea_is_played_and_summarised(table, wait):
    await table.play(SEA)
    before = await table.state()
    assert not await wait(1.99)
    reply = await wait(0.01)
    text, after = to_plain(reply.text), await table.state()
    assert text.startswith("ana's time ran out, so I play their turn.") and " moved." in text
    assert "Round 1, Blue's turn" in text and f"Time runs out for ben {on_day(4)}" in text
    assert [player.name for player in reply.ping] == ["ana", "ben"]
    assert [ship.pose for ship in before.afloat("Red")] != [s.pose for s in after.afloat("Red")]
    assert "Running out 3 turns in a row concedes" in await table("press Why?")


async def test_the_deadline_is_on_the_first_page_of_a_long_announcement(table, wait, monkeypatch):
    await table.play(SEA)
    monkeypatch.setattr("bot.ui.fitting.PAGE_LENGTH", 200)
    text = to_plain((await wait(2)).text)
    assert "Page 1 of" in text and f"Time runs out for ben {on_day(4)}" in text


async def test_the_third_in_a_row_concedes_and_a_turn_of_ones_own_starts_again(table, wait):
    await table.play(OWN_MAP)

    async def miss():
        text = to_plain((await wait(2)).text)
        await table.attempt(END_TURN, by="ben")
        return text

    assert "with nothing moved" in await miss() and "2 in a row" in await miss()
    assert "Then they concede" in await table("/game status")
    await table(END_TURN)
    await table(END_TURN, by="ben")
    assert "1 in a row" in await miss() and "2 in a row" in await miss()
    assert "ana conceded" in await miss()
    assert (await table.state()).result.winner == "Blue"


@pytest.mark.parametrize("terms", ["sea points:200", "land points:300 map:true sealed-lists:true"])
async def test_a_game_ends_even_if_both_players_vanish_in_set_up(table, wait, terms):
    await table.play(f"/game new {terms} clock:1\n/game join Red\nas ben\n/game join Blue")
    assert await deadline_is(table, "ana and ben", 1)
    assert "ana's time ran out, so I set up for them" in to_plain((await wait(1)).text)
    state = await table.state()
    assert state.weather and state.pieces_of("Red") and state.pieces_of("Blue")
    while await wait(1):
        pass
    state = await table.state()
    assert (state.turn, state.result.how) == (5, "conceded")
    assert state.result.winner != state.first


async def test_set_up_keeps_the_force_that_a_late_player_has_chosen(table, wait):
    await table.play(SEA.rpartition("\n")[0].replace("dice roll-off:6,1", ""))
    fleets = [ship.name for ship in (await table.state()).ships.values()]
    await wait(2)
    state = await table.state()
    assert state.turn == 1 and [ship.name for ship in state.ships.values()] == fleets
    assert not any(seat.missed for seat in state.seats)


async def test_a_player_is_told_when_a_late_players_terrain_unlocks_their_list(table, wait):
    await table.play("""/game new land map:true sealed-lists:true clock:1
        /game join Red
        /weather set Clear
        /army preset
        /game ready
        as ben
        /game join Blue""")
    assert "changes the terrain, so ana must lock again" in to_plain((await wait(1)).text)


async def test_a_clock_set_in_set_up_binds_nobody_until_they_are_ready_again(table, wait):
    await table.play("/game new land\n/game join Red\nas ben\n/game join Blue\n/game ready\nas ana")
    assert "ben must press Ready again" in await table("/game option clock 1")
    await table("/game ready")
    assert not await wait(30)
    assert on_day(31) in await table("/game ready", by="ben")


async def test_the_bot_never_agrees_to_trusted_declarations_for_a_late_player(table, wait):
    await table.play("/game new land clock:1\n/game join Red\nas ben\n/game join Blue\nas ana")
    await table.play("/game option declarations trusted\n/game ready")
    assert not await wait(30)
    assert "Round 1" in await table("/game ready", by="ben")


async def test_spoiling_ones_own_fleet_cannot_hold_up_set_up_for_ever(table, wait):
    await table.play("/game new sea points:200 clock:2\n/game join Red\n/weather set Clear")
    await table.play("/fleet preset\nas ben\n/game join Blue\n/fleet preset\nas ana")

    async def spoil():
        for ship in (await table.state()).afloat("Red"):
            await table(f'/ship remove "{ship.name}"')
        await table("/game ready", by="ben")

    await wait(1)
    await table("/game ready")
    await spoil()
    assert await deadline_is(table, "ana", 2)
    for days in (1, 2):
        await wait(days)
        await spoil()
    assert "ana conceded" in to_plain((await wait(2)).text)


async def test_a_late_turn_on_land_waits_for_the_answer_to_its_charge_and_goes_on(table, wait):
    await table.play("""/game new land map:true clock:2
        /unit add Orcs 20 width:5 points:200
        /unit add Archers 10 side:Blue points:50
        /unit deploy Orcs "36 22" north
        /unit deploy Archers "36 27" south
        /turn next
        /game join Red
        as ben
        /game join Blue
        /turn orders charges:ask""")
    text = to_plain((await wait(2)).text)
    assert "ana's time ran out" in text and "The game waits for ben" in text
    assert "Time runs out" not in text
    said = await table("press Hold")
    state = await table.state()
    assert (state.turn, state.seats[0].missed) == (2, 1) or state.result, said


async def test_in_play_the_clock_changes_only_with_allow_even_if_trusted(table, wait):
    await table.play(OWN_MAP)
    await table("/game option declarations trusted")
    await table("press Allow", by="ben")
    await wait(1)
    assert "Allow" in (await table("/game option clock 5")).buttons
    await table("press Allow", by="ben")
    assert await deadline_is(table, "ana", 6)
    assert "Allow" in (await table("/game undo")).buttons


async def test_a_request_stops_the_clock_and_gives_back_nothing_that_was_used(table, wait):
    await table.play(OWN_MAP)
    await wait(1.5)
    await table("/unit set Orcs models:12")
    assert not await wait(1)
    await table.play("/game status\npress Withdraw request")
    assert await deadline_is(table, "ana", 3)
    await table.play("/unit set Orcs models:9\n/game undo")
    assert await deadline_is(table, "ana", 3)


async def test_requests_stop_the_clock_for_at_most_as_long_again(table, wait):
    await table.play(OWN_MAP)
    for _ in range(3):
        await table("/unit set Orcs models:12")
        assert not await wait(1.25)
    assert "ana's time ran out" in to_plain((await wait(0.25)).text)
    assert not (await table.state()).seats[1].missed  # ben never answered, but had no turn to play


async def test_the_clock_stops_while_the_other_side_answers_a_charge(table, wait):
    await table.play(OWN_MAP)
    await table("/turn orders charges:ask", by="ben")
    await wait(1.75)
    await table("/unit charge Orcs Spears distance:6")
    assert "did not answer in time" in to_plain((await wait(0.5)).text)
    assert await deadline_is(table, "ana", 2.5)


async def test_being_away_stops_the_clock_for_fourteen_days_a_game(table, wait):
    await table.play(OWN_MAP)
    said = await table("/turn away days:10")
    assert "at least 4 days of" in said and on_day(12) in said
    assert not await wait(6)
    said = await table("/turn away days:0")
    assert "another 8 days" in said and on_day(8) in said
    assert "only for the 8 days" in await table("/turn away days:30")
    assert not await wait(9.9)
    assert await wait(0.1)
    assert "used all of this game's time away" in await table("/turn away days:3")


async def test_being_away_everywhere_covers_other_games_and_those_that_start_meanwhile(table, wait):
    await table.play(f"{OWN_MAP}\nin club\n/turn away days:5 everywhere:true")
    await wait(1)
    await table.play(OWN_MAP)
    assert await deadline_is(table, "ana", 7)
    await table.play("in table")
    assert await deadline_is(table, "ana", 7)
    assert "with 13 days of time away left" in await table("/game mine")
    await table.play("in club\n/turn away days:0\nin table")
    assert await deadline_is(table, "ana", 3)


async def test_only_a_late_ally_is_played_for_and_the_third_miss_costs_only_their_seat(table, wait):
    allied = SEA.replace("as ben", "as cat\n/game join Red\nas ana\npress Allow\nas ben")
    allied = allied.replace(
        "/game ready", "as cat\n/fleet preset\n/game ready\nas ben\n/game ready", 1
    )
    await table.play(allied)
    for miss in (1, 2, 3):
        await table.attempt(END_TURN)
        await table.attempt(END_TURN)
        own = [ship.pose for ship in (await table.state()).afloat("Red") if ship.owner == "ana"]
        text = to_plain((await wait(2)).text)
        assert "cat's time ran out" in text and "ana's time" not in text
        if miss < 3:
            state = await table.state()
            assert own == [ship.pose for ship in state.afloat("Red") if ship.owner == "ana"]
            await table.attempt(END_TURN, by="ben")
            await table.attempt(END_TURN, by="ben")
    state = await table.state()
    assert not state.result and {ship.owner for ship in state.afloat("Red")} == {"ana"}
    assert await deadline_is(table, "ana", 8)


async def test_the_computer_answers_a_turn_that_was_played_for_its_opponent(table, wait):
    await table("/game new sea points:200 opponent:computer clock:1")
    await table("/game join")
    await wait(1)
    text = to_plain((await wait(1)).text)
    assert text.index("ana's time ran out") < text.index("The admiral has played")
    assert await deadline_is(table, "ana", 3)


async def test_undoing_a_late_turn_needs_allow_and_takes_back_all_of_it(table, wait):
    await table.play(SEA)
    before = await table.state()
    await wait(2)
    await table("/game undo")
    await table("press Allow", by="ben")
    state = await table.state()
    assert (state.ships, state.seats) == (before.ships, before.seats)
    assert await deadline_is(table, "ana", 4)


async def test_a_late_turn_that_was_cut_short_is_resumed(table, wait, monkeypatch):
    await table.play(SEA)
    with monkeypatch.context() as crash:
        crash.setattr("bot.service.late_turns.MOST_ORDERS", 1)
        await wait(2)
    assert late_players(await table.state())
    games = table.dispatcher.store.games
    assert await games.awaiting_computer(on_discord=False) == [table.session.channel]
    await wait(0)
    state = await table.state()
    assert (state.turn, state.seats[0].missed) == (2, 1)


async def test_a_league_in_which_one_player_vanishes_plays_to_its_end(table, wait):
    said = await start_league(table, "ana ben cat", "sea points:200 clock:1")
    assert "a clock of 1 day a turn" in said
    while games := await open_games(table):
        ((red, blue, room),) = games
        await table.play(f"in {room}")
        await table.refuses("/game option clock off", "league game", by=red)
        present = [name for name in (red, blue) if name != "cat"]
        await table("/weather set Clear", by=present[0])
        for name in present:
            await table("/fleet preset", by=name)
        while not (state := await table.state()).result:
            awaited = [seat for seat in state.seats if not seat.ready]
            names = [one.name for one in state.players_to_move() or (s.player for s in awaited)]
            if here := [name for name in names if name != "cat"]:
                await table.attempt(END_TURN if state.turn else "/game ready", by=here[0])
            else:
                await wait(1)
        assert "cat" not in (red, blue) or state.players(state.result.winner)[0].name != "cat"
        await table.session.update_leagues()
    assert "3. cat 0 points (0W 0D 2L)" in await table("/league table")


async def test_a_land_game_in_a_league_has_a_last_round(table):
    assert "6 rounds a game" in await start_league(table, "ana ben", "land")
    ((*_, room),) = await open_games(table)
    await table.play(f"in {room}")
    assert (await table.state()).rounds == 6


async def test_erasing_leaves_nothing_of_a_players_time(table, wait, database):
    def stored():
        with closing(sqlite3.connect(database)) as connection:
            return str(connection.execute("SELECT timers, time_up FROM games").fetchall())

    await table.play(OWN_MAP)
    assert '"ben"' in stored()
    erase_user(database, "ben")
    assert '"ben"' not in stored() and await deadline_is(table, "ana", 2)
    await table.play("/game delete\npress Confirm")
    assert stored() == "[]"


SETTING_UP = """/game new land clock:2
    /game join Red
    /weather set Clear
    /unit add Orcs 10
    as ben
    /game join Blue
    /unit add Spears 10
    as ana"""
CHANGES = [
    "/game option decision-hours 24",
    "/unit add Trolls 3",
    "/unit set Orcs models:40",
    '/rule define Rage "+1 Strength"',
]


@pytest.mark.parametrize("change", CHANGES)
async def test_a_rivals_change_of_terms_gives_a_whole_period_to_see_it(table, wait, change):
    await table.play(f"{SETTING_UP}\n/game ready")
    await wait(1.75)
    await table(change)
    assert await deadline_is(table, "ben", 3.75)
    assert not await wait(1.75)
    assert "Round 1" in await table("/game ready", by="ben")


@pytest.mark.parametrize("change", CHANGES)
async def test_changing_the_terms_gives_ones_own_side_no_time(table, wait, change):
    await table.play(f"{SETTING_UP}\nas cat\n/game join Red\nas ana")
    await table.attempt("press Allow")
    await wait(1.75)
    await table(change)
    assert await deadline_is(table, "ana and cat", 2)


async def test_taking_back_an_allys_ready_gives_them_no_time(table, wait):
    await table.play(f"{SETTING_UP}\nas cat\n/game join Red\nas ana")
    await table.attempt("press Allow")
    await wait(1.5)
    await table("/game ready", by="cat")
    await table("/weather set Fog")
    assert await deadline_is(table, "ana and cat", 2)


async def test_a_change_to_a_sealed_list_moves_no_deadline(table, wait):
    await table.play(SETTING_UP.replace("clock:2", "clock:2 sealed-lists:true"))
    await wait(1)
    await table("/unit add Trolls 3")
    assert await deadline_is(table, "ana and ben", 2)
