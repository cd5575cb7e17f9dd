"""Challenges, in the terminal."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.base import clock
from bot.service.erasing import erase
from bot.ui.buttons import read_press
from bot.ui.reply import Caller
from rules import Player


def stored(database, table):
    """Return what one table of the database holds."""
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(f"SELECT * FROM {table}").fetchall()


async def test_accepting_seats_both_on_the_terms_of_a_new_game_and_play_can_start(table):
    terms = "scenario:harbour points:300 rules:club"
    offer = await table(f"/game challenge @Ben {terms}")
    assert "ana challenges Ben" in offer and "300 points each" in offer and "club rules" in offer
    assert offer.reply.ping == [Player("ben", "Ben")]
    assert "The game is in ana v ben." in await table("press Accept", by="ben")
    await table(f"/game new {terms}")
    typed = await table.state()
    await table.play("in ana v ben")
    state = await table.state()
    assert [(s.player.id, s.side) for s in state.seats] == [("ana", "Red"), ("ben", "Blue")]
    for term in ("scenario", "points", "rounds", "options", "sections", "mapped"):
        assert getattr(state, term) == getattr(typed, term)
    await table.refuses("/game new sea", "Only its players", by="cleo")
    await table.play(
        "press Preset fleet\nas ben\npress Preset fleet\npress Ready\nas ana\npress Ready"
    )
    assert (await table.state()).turn == 1


async def test_a_game_in_the_challenges_channel_is_left_alone(duel):
    before = await duel.state()
    await duel("/game challenge scenario:land points:1000")
    assert not (await duel("press Accept", by="cleo")).buttons
    assert await duel.state() == before
    await duel.play("in ana v cleo")
    assert (await duel.state()).has_land_map


async def test_two_accepts_at_once_make_one_game(table, database):
    offer = await table("/game challenge")
    assert offer.buttons == ["Accept", "Withdraw"]
    press = read_press(offer.reply.buttons[0].id)
    callers = [Caller(Player(name, name), table.session.channel) for name in ("ben", "cleo")]
    won, lost = await asyncio.gather(
        *(table.dispatcher.handle(caller, press) for caller in callers)
    )
    assert (won.ok, lost.ok, lost.private) == (True, False, True)
    assert "has been accepted. The game is in `ana v ben`" in lost.text
    assert (len(stored(database, "games")), stored(database, "challenges")) == (1, [])


async def test_each_game_gets_a_channel_that_can_be_typed_however_long_the_names(table):
    rooms = []
    for _ in range(2):
        await table("/game challenge", by="a" * 30)
        rooms.append((await table("press Accept", by="b" * 30)).reply.text.split("`")[1])
    assert len(set(rooms)) == 2
    for room in rooms:
        await table.play(f"in {room}")
        assert len((await table.state()).seats) == 2


@pytest.mark.parametrize(
    ("by", "label", "words"),
    [("ben", "Decline", "ben declines ana's"), ("ana", "Withdraw", "ana withdraws their")],
)
async def test_only_its_own_players_settle_a_challenge(table, by, label, words):
    await table("/game challenge ben")
    for button in ("Accept", "Decline"):
        await table.refuses(f"press {button}", "your own challenge")
        await table.refuses(f"press {button}", "is for ben", by="cleo")
    await table.refuses("press Withdraw", "Only ana", by="ben")
    assert words in await table(f"press {label}", by=by)
    await table.refuses("press Accept", "declined or withdrawn", by="ben")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("ANA", "yourself"),
        ("computer", "opponent:computer"),
        ("scenario:moon", "moon"),
        ("points:5000", "A fleet's points"),
        ("scenario:land rules:club", "at sea"),
        ("rules:mine", "mine"),
    ],
)
async def test_a_challenge_that_could_not_be_played_is_refused(table, database, options, words):
    await table.refuses(f"/game challenge {options}", words)
    assert not stored(database, "challenges")


async def test_a_sixth_challenge_needs_one_withdrawn_or_lapsed(table, monkeypatch):
    await table.play("/game challenge\n" * 4 + "/game challenge ben")
    await table.refuses("/game challenge", "5 challenges")
    await table.play("press Withdraw: ben\n/game challenge")
    later = clock.now() + 14 * clock.DAY
    monkeypatch.setattr(clock, "now", lambda: later)
    await table.refuses("press Accept", "lapsed", by="ben")
    await table("/game challenge")


@pytest.mark.parametrize(("user", "channel"), [("ana", ""), ("ben", ""), (None, "terminal:table")])
async def test_erasing_either_player_or_the_channel_takes_the_challenge(
    table, database, user, channel
):
    await table.play("/game challenge ben\nas cleo\nin other\n/game challenge")
    await erase(database, user, channel)
    assert [row[2] for row in stored(database, "challenges")] == ["cleo"]


@pytest.mark.parametrize("line", ["press Accept", "/league table", "/league start"])
async def test_club_business_does_not_offer_to_end_an_open_tables_turn(table, line):
    await table.play("/fire ignite hedge\n/game challenge")
    assert (await table.refuses(line)).buttons == ["Help"]
