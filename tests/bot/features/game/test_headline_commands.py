"""The commands that a newcomer tries first, in an empty channel and in the weeks after."""

import pytest

from bot.features.game.help import help_titles
from bot.ui.buttons import read_press
from bot.ui.reply import Caller
from rules.core.players import Player


async def test_a_second_roll_offers_a_new_battle_and_the_old_log_is_kept(table):
    await table.play("dice 5 5 5\n/weather roll summer\n/fire ignite hedge\n/turn next")
    await table.refuses("/weather roll winter", "already Humid")
    said = await table("press New battle", "2 3 3")
    state = await table.state()
    assert "Frigid" in said and state.weather.table == "Frigid"
    assert not (state.turn or state.sections or state.result)
    assert "Humid" in await table("/game log game:1")


async def test_a_double_tap_on_new_battle_starts_only_one(table):
    await table("/weather roll summer")
    (button,) = (await table.attempt("/weather roll winter")).reply.buttons
    caller = Caller(Player("ana", "ana"), table.session.channel, pressed="private")
    replies = [await table.dispatcher.handle(caller, read_press(button.id)) for _ in range(2)]
    assert [(reply.ok, bool(reply.dice)) for reply in replies] == [(True, True), (False, False)]


async def test_new_battle_never_ends_a_seated_game(table):
    await table.play("/game new land\n/weather roll summer")
    await table.refuses("/weather roll winter", "New battle")
    await table("/game join Red", by="ben")
    await table.refuses("press New battle", "taken seats")
    assert "New battle" not in (await table.attempt("/weather roll winter", by="ben")).buttons


async def test_two_hulls_start_the_next_game_once_one_is_over(table):
    await table.play("/ship add sloop Wren\n/game end\npress Confirm")
    await table.refuses("/ship fire-broadside Wren Tern", "over")
    assert "B1 Sloop joins Blue" in await table("/ship fire-broadside frigate sloop")


async def test_an_ambiguous_topic_has_a_button_for_each_meaning(table):
    assert (await table.attempt("/help broadside")).buttons[:2] == [
        "/ship fire-broadside",
        "Broadsides",
    ]
    assert "every ready gun" in await table("press Broadsides")


@pytest.mark.parametrize(("typed", "title"), [("fir", "Ships on fire"), ("bording", "Boarding")])
async def test_many_meanings_and_misspellings_are_offered_too(table, typed, title):
    said = await table.attempt(f"/help {typed}")
    assert title in said.buttons


async def test_every_title_that_a_button_can_hold_finds_its_topic(table):
    for title in help_titles():
        assert (await table.attempt(f'/help "{title}"')).reply.ok, title
