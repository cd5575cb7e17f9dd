"""The path of an order, and its dice."""

import asyncio
import hashlib
import hmac
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

import rules
from bot.ui.buttons import Press
from bot.ui.reply import Caller
from rules import Dice, EndTurn, Player, RollWeather, State, apply, sealed
from rules.core.limits import LIMITS


async def test_an_order_delivered_twice_is_carried_out_once(dispatcher):
    caller = Caller(Player("1", "ana"), "channel", cause="an interaction")
    replies = [await dispatcher.handle(caller, Press(EndTurn())) for _ in range(2)]
    assert [reply.ok for reply in replies] == [True, False]
    assert (await dispatcher.state_of("channel")).turn == 1


async def test_an_order_that_clashes_takes_no_other_down_with_it(dispatcher):
    causes = ["one", "two", "one", "three"]
    callers = (Caller(Player("1", "ana"), f"room {n}", cause=each) for n, each in enumerate(causes))
    replies = await asyncio.gather(*(dispatcher.handle(each, Press(EndTurn())) for each in callers))
    assert [reply.ok for reply in replies] == [True, True, False, True]


def test_a_program_can_play_with_the_public_names_alone():
    before = State()
    after, events = apply(before, RollWeather("summer"), Dice(sealed("seed", "1"), [1, 6, 6]))
    assert (before.weather, after.weather.condition) == (None, "High Winds")
    assert all(isinstance(event, rules.Event) for event in events)
    assert all(hasattr(rules, name) for name in rules.__all__)


def test_a_sealed_die_is_the_documented_hmac():
    digest = hmac.new(b"seed", b"cause:4:0", hashlib.sha256).digest()
    assert sealed("seed", "cause")(6, 4) == int.from_bytes(digest[:8], "big") % 6 + 1


def test_sealed_dice_are_even():
    faces = Counter(sealed("seed", "cause")(6, index) for index in range(6000))
    chi_squared = sum((faces[face] - 1000) ** 2 / 1000 for face in range(1, 7))
    assert chi_squared < 20.5  # exceeded by fair dice one time in a thousand


LONG = "The Very Long Name of a Piece of Terrain"


async def test_a_request_too_long_for_a_button_still_has_one_that_outlives_a_restart(server):
    await server.slash(f'/terrain add hedge "{LONG}"')
    asked = await server.slash(f'/terrain add tent "{LONG[4:]}" near:"{LONG}" length:3')
    await server.restart()
    added = await server.click(asked, "Tinder")
    assert f"Added {LONG[4:]} (tent, tinder), near {LONG}" in added.content


async def test_only_a_channels_newest_long_requests_are_kept(table, database):
    for number in range(LIMITS.long_buttons // 3 + 2):
        await table.refuses(f'/terrain add tent "{LONG[4:]} {number}" near:"{LONG}"', "How readily")
    with closing(sqlite3.connect(database)) as connection:
        (kept,) = connection.execute("SELECT count(*) FROM long_requests").fetchone()
    assert kept == LIMITS.long_buttons


@pytest.mark.parametrize("step", ["lay_out", "_limit_pictures", "has_orders"])
async def test_a_fault_after_saving_is_answered_and_does_not_deny_the_order(
    table, errors, monkeypatch, step
):
    monkeypatch.setattr(f"bot.service.dispatcher.{step}", None)
    assert "was carried out" in await table.attempt("/turn next")
    assert errors.pop().exc_info
    assert (await table.state()).turn == 1


async def test_a_fault_in_laying_out_a_look_is_answered(table, errors, monkeypatch):
    monkeypatch.setattr("bot.service.dispatcher.lay_out", None)
    await table.refuses("/help", "nothing has changed")
    assert errors.pop().exc_info
