"""Crippling, flight, fire and drift."""

import pytest


@pytest.fixture(autouse=True)
async def a_battered_sloop(table):
    await table('/ship add frigate Hammer "2 cannon port, 1 flaming cannon bow"', "1 2")
    await table.play("/ship add sloop Wren\n/ship set Wren wounds:4\n/turn next")


async def test_one_break_test_follows_the_volley_that_cripples(table):
    said = await table("/ship fire-broadside Hammer Wren range:3", "2 1 2 1 4 4")
    assert "crippled and holds (4+4, needs 8 or less)" in said
    await table("/ship fire-broadside Hammer Wren bow range:3", "2 1")


async def test_a_broken_ship_flees_once_before_it_may_rally(table):
    await table("/weather set Blizzard")
    assert "breaks" in await table("/ship fire-broadside Hammer Wren range:3", "2 1 1 4 5")
    assert "flees 13″" in await table("/turn next", "1 2")
    await table.refuses("/ship fire-broadside Wren Hammer", "fleeing")
    await table("/turn next", "")
    assert "keeps fleeing (3+4, needs 6 or less)" in await table("/turn next", "3 4 6 6")
    await table("/turn next", "")
    assert "rallies" in await table("/turn next", "3 3")
    await table.refuses("/ship move Wren", "rallied")
    await table.refuses("/ship fire-broadside Wren Hammer", "rallied")
    await table.play("/turn next\n/turn next\n/ship fire-broadside Wren Hammer")


async def test_a_ship_runs_instead_of_firing_and_may_leave_the_table(table):
    said = await table("/ship run Hammer", "2 3")
    assert "runs 17″" in said
    assert "R1 hit the shore" not in said.buttons
    await table.refuses("/ship fire-broadside Hammer Wren", "ran this turn")
    await table.refuses("/ship run Hammer", "has moved")
    assert "R1 left the table" in (await table("/game status")).buttons
    assert "has fled" in await table("press left the table", "")


async def test_a_ship_that_has_fired_cannot_run(table):
    await table("/ship fire-broadside Hammer Wren range:3", "1 1")
    await table.refuses("/ship run Hammer", "has fired")


async def test_fire_hits_every_turn_and_its_break_test_comes_before_flight(table):
    await table("/ship set Wren burning:true")
    said = await table("/turn next", "3 6 6 1 1")
    assert "S8 hit wounds (3, needs 3+), 3/10" in said
    assert "flees 12″" in said
    assert "does not wound" in await table("/turn next", "2")


async def test_the_switches_for_ship_fires(table):
    await table.play("""/ship set Hammer burning:true
        /game option ship-fire-turns own
        /game option ship-fire-goes-out on""")
    await table("/turn next", "")
    assert "14/15" in await table("/turn next", "4 4")
    await table("/turn next", "")
    assert "goes out" in await table("/turn next", "3")
    assert not (await table.ship("Hammer")).burning


async def test_drift_overrides_flight_and_grounding_hurts_once(table):
    await table("/ship set Wren masts:0 state:fleeing")
    assert "drifts 5″ toward the west" in await table("/turn next", "2 3")
    assert "0/10" in await table("press shore", "4")
    await table.refuses("press shore", "sunk")


async def test_a_ship_aground_stays_put_and_may_still_fire(table):
    await table.play("/ship set Hammer masts:0\n/turn next\n/turn next")
    assert "13/15, aground" in await table("press shore", "2")
    await table.refuses("press shore", "settled")
    await table("/turn next", "")
    await table("/turn next", "")
    await table.refuses("/ship move Hammer", "aground")
    await table("/ship fire-broadside Hammer Wren")
