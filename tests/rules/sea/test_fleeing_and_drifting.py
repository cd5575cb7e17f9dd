"""Break tests, fleeing, running, burning and drifting, without the bot's map."""

import pytest

from rules.sea.fleeing_and_drifting import RolledMoveMade

BATTERED_SLOOP = """dice wind:1 current:2
    /ship add frigate Hammer "2 cannon port, 1 flaming cannon bow"
    /ship add sloop Wren
    /ship set Wren wounds:4
    /turn next"""
FIRE = "/ship fire-broadside Hammer Wren range:3"


@pytest.fixture
def game(game):
    game.play(BATTERED_SLOOP)
    return game


@pytest.fixture
async def table(table):
    await table.play(BATTERED_SLOOP)
    return table


def test_one_break_test_follows_the_volley_that_cripples(game):
    assert game(FIRE, "wound:2 wounds:1 break:4,4").roll("break").needs == 8
    assert game.ship("Wren").states == ("crippled",)
    assert not game(f"{FIRE} facing:bow", "wound:2 wounds:1").rolls("break")


def test_a_broken_ship_flees_once_before_it_may_rally(game):
    game("/weather set Blizzard")
    game(FIRE, "wound:2,1 wounds:1 break:4,5")
    result = game("/turn next", "flee:1,2")
    assert result.event(RolledMoveMade).distance == 13
    assert not result.rolls("rally")
    game.refuses("/ship fire-broadside Wren Hammer", "fleeing")
    assert not game("/turn next").all_rolls
    result = game("/turn next", "rally:3,4")
    assert result.roll("rally").needs == 6
    assert result.event(RolledMoveMade).how == "flees"
    assert not game("/turn next").all_rolls
    assert not game("/turn next", "rally:3,3").rolls("flee")
    assert game.ship("Wren").morale == "steady"
    game.refuses("/ship run Wren", "rallied")
    game.refuses("/ship fire-broadside Wren Hammer", "rallied")
    game.play("/turn next\n/turn next\n/ship fire-broadside Wren Hammer")


async def test_the_wording_of_a_break_test_that_is_passed(table):
    said = await table.play(f"dice wound:2 wounds:1 break:4,4\n{FIRE}")
    assert "crippled and holds (4+4, needs 8 or less)" in said


async def test_the_wording_of_breaking_fleeing_and_rallying(table):
    assert "breaks" in await table.play(f"dice wound:2,1 wounds:1 break:4,5\n{FIRE}")
    assert "flees 13″" in await table.play("dice flee:1,2\n/turn next")
    said = await table.play("/turn next\ndice rally:4,5\n/turn next")
    assert "keeps fleeing (4+5, needs 8 or less)" in said
    assert "rallies" in await table.play("/turn next\ndice rally:3,3\n/turn next")
    await table.refuses("/ship move Wren", "rallied")


async def test_a_ship_runs_instead_of_firing_and_may_leave_the_table(table):
    said = await table("/ship run Hammer", "2 3")
    assert "runs 17″" in said
    assert "R1 hit the shore" not in said.buttons
    await table.refuses("/ship fire-broadside Hammer Wren", "ran this turn")
    await table.refuses("/ship run Hammer", "has moved")
    assert "R1 left the table" in (await table("/game status")).buttons
    assert "has fled" in await table("press left the table", "")


def test_a_ship_that_has_fired_cannot_run(game):
    game(FIRE, "wound:1")
    game.refuses("/ship run Hammer", "has fired")


def test_fire_hits_every_turn_and_its_break_test_comes_before_flight(game):
    game("/ship set Wren burning:true")
    result = game("/turn next", "wound:3 break:6,6 flee:1,1")
    assert result.roll("wound").needs == 3
    assert result.event(RolledMoveMade).distance == 12
    assert game("/turn next", "wound:2").dice("wound") == 1
    assert game.ship("Wren").wounds == 3


async def test_the_wording_of_a_ships_fire(table):
    await table("/ship set Wren burning:true")
    said = await table.play("dice wound:3 break:1,1\n/turn next")
    assert "takes a wound at S8 (3, needs 3+): 3/10" in said
    assert "takes no wound" in await table.play("dice wound:2\n/turn next")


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
