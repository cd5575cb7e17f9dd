"""Plotting a move against one of the harbour's targets."""

import pytest


@pytest.fixture(autouse=True)
async def raid(table):
    await table.play("""/game new harbour
        /ship add frigate Torch "1 flaming great cannon port" side:Red
        /ship add sloop Plain side:Red
        /ship add sloop Guard side:Blue
        /terrain add house Light at:40,12
        /ship deploy Guard 50,30 N
        /ship deploy Torch 40,24 E
        /turn next""")


@pytest.mark.parametrize("mark", ["Granary", "Light"])
async def test_the_move_brings_guns_to_bear_and_fires_them_at_it(table, mark):
    assert f"1 port gun at {mark}" in await table(f"/ship move Torch engage:{mark}")
    assert mark in await table("press and fire")
    assert (await table.ship("Torch")).spent.fired


async def test_the_panel_offers_what_scores_to_a_ship_that_can_burn_it(table):
    assert "Engage Tavern" not in (await table("/ship move Plain")).buttons
    assert "no flaming gun" in await table("/ship move Plain engage:Tavern")
    await table("/ship move Torch")
    assert "1 port gun at Tavern" in await table("press Engage Tavern")


async def test_what_burns_already_is_refused(table):
    await table("/fire ignite Tavern force:true")
    await table.refuses("/ship move Torch engage:Tavern", "already burning")
