"""The convoy scenario: merchantmen, their way off the table, and its score."""

import pytest

from rules import apply
from rules.ai.sea.convoy import steer_merchantman
from rules.ai.sea.target_values import wound_value
from rules.core.dice import trial_dice
from rules.core.pieces import Spent
from rules.record import replace
from tests.support.selfplay import admiral, idle_player, play


@pytest.fixture
async def convoy(table):
    await table.play("""
        /game new convoy points:300 rounds:2
        /ship add sloop Guard guns:"1 cannon bow" side:Red
        /ship add sloop Wolf guns:"1 cannon bow" side:Blue
        /ship deploy Wolf at:40,16
        /turn next
    """)
    return table


@pytest.mark.parametrize(("points", "ships"), [(100, 1), (300, 2), (400, 2), (600, 3)])
async def test_a_convoy_grows_with_the_fleets_and_costs_nothing(table, points, ships):
    await table(f"/game new convoy points:{points}")
    assert f"Convoy: {ships} at sea" in await table("/game status")
    await table("/game join side:Red")
    assert f"of {points} points" in await table("/fleet preset")
    assert "merchantman" not in await table("/fleet export")
    state = await table.state()
    assert {ship.owner for ship in state.ships.values()} == {state.seats[0].player.id}


async def test_the_panel_takes_a_merchantman_off_the_far_edge_to_score(convoy):
    assert "from the east edge" in await convoy("/ship move R1")
    await convoy("/ship set R1 at:62,30")
    assert "safely through, for 60 points" in await convoy("/ship move R1")
    assert "R1 Fair Return is safely through" in await convoy("press Confirm")
    status = await convoy.whole(await convoy("/game status"))
    assert "Convoy: 1 safe, 1 at sea" in status
    assert "Red 60, Blue 0" in status


async def test_a_merchantman_may_run_to_safety(convoy):
    await convoy("/ship set R1 at:62,24")
    assert "safely through" in await convoy("/ship run R1", "1 1")


async def test_over_another_edge_it_has_fled(convoy):
    await convoy("/ship set R1 at:50,42 heading:N")
    await convoy("/ship move R1 orders:5")
    assert "has fled" in await convoy("press Confirm and flee")
    assert "Red 0, Blue 60" in await convoy.whole(await convoy("/game status"))


async def test_those_still_at_sea_at_the_end_score_half_for_the_raiders(convoy):
    said = await convoy.play("/turn next\n" * 4)
    assert "Blue wins" in said
    assert "Blue 30: R1 Fair Return, too late" in said


async def test_with_no_raider_left_the_convoy_is_safe(convoy):
    await convoy("/ship set Wolf state:sunk")
    assert "Red 235, Blue 0" in await convoy("/turn next")


async def test_players_cannot_buy_change_or_remove_merchantmen(table):
    await table.refuses("/game new convoy map:false", "bot's map")
    await table("/game new convoy")
    for line in ("/ship remove R1", "/ship set R1 leadership:10", "/unit add Guards aboard:R1"):
        await table.refuses(line, "is a merchantman")
    await table.refuses("/ship add merchantman Spare", "type of ship")


async def test_the_admiral_values_a_merchantman_and_steers_it_round_an_island(convoy):
    await convoy("/ship set R1 at:22,40 heading:E")
    state, ship = await convoy.state(), await convoy.ship("Fair Return")
    assert wound_value(state, ship) == pytest.approx(60 * 1.1 / 15)
    for _ in range(6):
        if not ship.fate:
            state, _ = apply(state, steer_merchantman(state, ship), trial_dice())
            ship = replace(state.ships[ship.id], spent=Spent())
            state = replace(state, ships=state.ships | {ship.id: ship})
    assert ship.fate == "safe"


@pytest.mark.parametrize(
    ("red", "blue", "winner"), [(admiral, idle_player, "Red"), (idle_player, admiral, "Blue")]
)
def test_the_admiral_can_win_from_either_side(red, blue, winner):
    assert play(1, "convoy", red, blue).winner == winner


async def test_the_menu_of_battles_has_room_for_the_convoy_and_for_land_armies(table):
    assert {"Convoy", "Fog", "Harbour", "No limit"} <= set((await table("/game new")).buttons)
    assert "Red escorts merchantmen" in await table("press Convoy")
