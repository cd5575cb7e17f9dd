"""Batteries, scenarios and victory."""

import re
from pathlib import Path

import pytest

from bot.base.problem import Problem
from bot.features.game import scenario_files


@pytest.fixture
async def harbour(table):
    await table.play("""/game new harbour
        /battery add cannon Fort
        /ship add frigate Raider "1 flaming cannon bow, 1 cannon bow" Red
        /ship deploy Raider 45,40.6 E""")


@pytest.mark.parametrize(("option", "price"), [("each-half", 45), ("pair-half", 22.5)])
async def test_the_price_of_a_pair(table, option, price):
    await table("/game new harbour")
    await table.attempt(f"/game option battery-price {option}")
    assert f"{price} points the pair" in await table('/battery add "bolt thrower"')
    assert (await table("/fleet export")).text == "battery: bolt thrower"
    await table("/ship remove B2")
    assert not (await table.state()).ships


async def test_a_new_pair_takes_numbers_that_are_free(table):
    await table.play("/game new harbour\n/battery add mortar\n/battery add mortar\n/ship remove B1")
    assert "Battery 5 and B6 Battery 6" in await table("/battery add mortar")


async def test_a_battery_stays_on_land_and_fires_all_round(table, harbour):
    await table.refuses("/ship deploy B1 50,24", "wholly on land")
    await table.refuses("/ship move B1 1", "never moves")
    await table.refuses("/ship board Raider B1", "only ships")
    await table("/battery fire B1 Raider")
    await table.play("/ship deploy Raider 60,14 W\n/battery fire B2 Raider")


async def test_a_battery_is_destroyed_by_three_wounds_or_its_own_gun(table, harbour):
    await table("/turn next")
    # From 8.43″, with the far side at 10.44″, a throw of 10″ lands on it.
    assert "B1 Fort 1 is destroyed" in await table("/ship fire-broadside Raider B1", "5 2 6")
    await table("/ship set Raider at:45,20")
    said = await table("/battery fire B2 Raider", "6 1")
    assert "Red wins" in said
    assert "Score: Red 100, Blue 0" in said


async def test_only_a_flaming_gun_fires_at_terrain_and_only_once(table, harbour):
    await table("/ship deploy Raider 50,18 E")
    said = await table('/ship fire-broadside Raider "South Jetty"', "5 3 3")
    assert "the cannon is not flaming" in said
    assert "South Jetty does not catch" in said
    await table.refuses('/ship fire-broadside Raider "South Jetty"', "cannot catch fire this turn")


async def test_the_harbour_works_without_a_map(table):
    await table.play('/game new harbour map:false\n/ship add sloop Wren "flaming cannon"')
    assert "Granary catches" in await table("/ship fire-broadside Wren Granary range:12", "4 4")
    assert "Score: Red 30" in await table("/game status")


@pytest.mark.parametrize(
    ("damage", "verdict"),
    [
        ("leadership:9", "a draw"),
        ("wounds:3", "Red 57.5"),
        ("masts:0 wounds:3 state:aground", "Red 57.5"),
    ],
)
async def test_the_last_round_is_scored(table, damage, verdict):
    await table.play(f"""/game new sea rounds:1
        /ship add sloop Wren cannon
        /ship add sloop Tern cannon
        /ship set Tern {damage}
        /turn next
        /turn next""")
    said = await table("/turn next", "")
    assert verdict in said
    assert {"Report", "Rematch"} <= set(said.buttons)


async def test_a_correction_does_not_end_the_game_until_the_turn_does(table):
    await table.play("/game new sea\n/ship add sloop Wren\n/ship add sloop Tern\n/turn next")
    assert "wins" not in await table("/ship set Tern wounds:0")
    assert "Red wins" in await table("/turn next")


async def test_an_open_table_has_no_last_round_or_winner(table):
    await table.play("/ship add sloop Wren\n/ship add sloop Tern\n/ship set Tern wounds:1")
    await table("/turn next")
    assert "wins" not in await table("/ship fire-broadside Wren Tern range:1", "6 6")
    await table.play("/turn next\n" * 13)


@pytest.fixture
def folder(tmp_path):
    before = dict(scenario_files.OFFERED)
    yield tmp_path
    scenario_files.OFFERED.clear()
    scenario_files.OFFERED.update(before)


async def test_a_host_adds_the_scenario_in_the_docs(table, folder):
    page = (Path(__file__).parents[3] / "docs/house-rules.md").read_text(encoding="utf-8")
    (folder / "straits.toml").write_text(re.search("```toml(.*?)```", page, re.S)[1], "utf-16")
    scenario_files.add_scenarios(folder)
    assert "Lighthouse 50" in await table("/game new straits")
    await table("/battery add mortar")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("colour = 1", "no field “colour”"),
        ("land = [[[0, 0], [9, 9], [0, 9], [9, 0]]]", "cross itself"),
        ('terrain = [{ kind = "house", name = "Hut", at = "90,9" }]', "from 0 to 72"),
        ("rounds = 0", "from 1 to"),
    ],
)
def test_a_faulty_scenario_is_named_at_start_up(folder, text, cause):
    (folder / "bad.toml").write_text(f'title = "Bad"\nobjective = "None."\n{text}')
    with pytest.raises(Problem, match=f"bad.toml.*{cause}"):
        scenario_files.add_scenarios(folder)


async def test_a_move_offers_a_shot_at_the_shore_however_many_ships_bear(table):
    await table.play("""/game new harbour
        /ship add frigate Raider "1 flaming cannon bow" Red
        /ship deploy Raider 20,24 E""")
    for tag, north in enumerate((15, 19, 33), 1):
        await table.play(f"/ship add sloop Guard{tag} side:Blue\n/ship deploy B{tag} 52,{north} E")
    await table("/ship move Raider 1")
    offered = "".join((await table("press Confirm")).buttons)
    assert all(f"R1 at {mark}" in offered for mark in ("B1", "B2", "B3", "North Jetty"))


async def test_an_attacker_is_told_who_may_buy_batteries(table):
    await table.play("/game new harbour\n/game join Red\n/fleet preset")
    await table.refuses("/battery add cannon", "here Blue")
    await table.refuses("/ship fire-broadside", "no enemy")
