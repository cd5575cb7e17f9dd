"""Each hull's thresholds and speeds, from the author's table."""

import pytest

# Toughness, speed, wounds, guns, masts, points, and the most wounds at which it is crippled.
HULLS = {
    "sloop": (7, 10, 10, 2, 1, 15, 3),
    "frigate": (8, 12, 15, 4, 1, 25, 5),
    "Man’O’War": (9, 15, 20, 6, 2, 50, 6),
    "battleship": (10, 18, 25, 8, 2, 65, 8),
    "dreadnought": (10, 20, 30, 10, 3, 75, 10),
}


@pytest.mark.parametrize("hull", HULLS)
async def test_a_hulls_figures(table, hull):
    toughness, speed, wounds, guns, masts, points, crippled = HULLS[hull]
    await table.refuses(f'/ship add {hull} Gull "{guns + 1} cannon"', f"at most {guns} guns")
    assert f"{points + 100 * guns} points" in await table(f"/ship add {hull} Gull")
    shown = await table("/ship show Gull")
    assert f"{wounds}/{wounds}\nT{toughness}," in shown
    assert shown.text.count("3/3") == masts
    assert f"{speed + 2}″ with the wind, {speed}″ across it, {speed - 2}″" in await table(
        "/ship move Gull"
    )

    assert "crippled" not in await table(f"/ship set Gull wounds:{crippled + 1}", "")
    assert "crippled" in await table(f"/ship set Gull wounds:{crippled}", "")
    said = await table("/ship move Gull")
    assert f"If it fires: {speed / 2 + 2:g}″ with the wind, {speed / 2:g}″ across" in said
    assert f"If it does not: {speed + 2}″" in said


async def test_masts_come_off_before_halving_and_the_wind_after(table):
    await table.play("/ship add dreadnought Hulk\n/ship set Hulk wounds:10 masts:1")
    assert "If it fires: 7″ with the wind, 5″ across it, 3″ against" in await table(
        "/ship move Hulk"
    )


async def test_a_ship_without_sails_ignores_the_wind(table):
    await table("/ship add frigate Ironclad traits:no-sails")
    assert "may go 12″." in await table("/ship move Ironclad")


@pytest.mark.parametrize(
    ("dice", "flows"),
    [
        ("wind:1 current:6", "north south"),
        ("wind:2 current:4", "west east"),
        ("wind:5 current:3", "east west"),
    ],
)
def test_the_first_ship_brings_wind_and_current(game, dice, flows):
    game("/ship add sloop Wren", dice)
    assert not game("/ship add sloop Tern").all_rolls
    state = game.state
    assert f"{state.wind} {state.current}" == flows


async def test_the_wind_is_shown_and_set(table):
    await table("/weather wind north", "")
    assert "left the sea as it was" in await table("/weather wind north", "")
    await table("/ship add sloop Wren", "6")
    assert "Wind toward the north ↑, current toward the south ↓." in await table("/weather wind")


@pytest.mark.parametrize(
    ("options", "states"),
    [
        ("wounds:0", ("sunk",)),
        ("state:sunk burning:true", ("sunk",)),
        ("masts:0 burning:true", ("burning", "drifting")),
        ("state:aground", ("aground",)),
        ("state:fleeing", ("fleeing",)),
        ("state:captured", ("captured",)),
    ],
)
async def test_a_correction_sets_a_state_and_another_takes_it_back(table, options, states):
    await table("/ship add sloop Wren")
    sound = await table.ship("Wren")
    assert "(set by ana)" in await table(f"/ship set Wren {options}", "")
    assert (await table.ship("Wren")).states == states
    await table("/ship set Wren 10 1 false afloat", "")
    assert await table.ship("Wren") == sound


async def test_a_correction_is_bounded_and_guns_are_fixed_in_play(table):
    await table("/ship add sloop Wren")
    await table.refuses("/ship set Wren wounds:11", "from 0 to 10")
    assert "carries 1 mortar bow" in await table('/ship set Wren guns:"mortar bow"')
    await table("/turn next")
    await table.refuses("/ship set Wren guns:cannon", "fixed")
    await table("/ship remove Wren")
    assert not (await table.state()).units
