"""Charges, rallies, lightning and changing weather, for listed units and bare numbers."""

import pytest

from rules.combat.charge_weather import ChargeJudged


@pytest.mark.parametrize(
    ("options", "face", "tests", "allowed"),
    [
        ("3 4 4", 6, 0, True),
        ("3 4 4.1", 3, 1, True),
        ("3 4 8", 4, 1, False),
        ("3 4 8.1", 1, 0, False),
        ("7", 6, 1, False),
        ("4 mount-toughness:3", 4, 1, False),
        ("3 mount-toughness:5", 4, 1, False),
    ],
)
def test_a_long_charge_tests_the_lowest_toughness(game, options, face, tests, allowed):
    game("/weather set Humid")
    result = game(f"/weather charge {options}", f"weather:{face}")
    assert (result.dice("weather"), result.event(ChargeJudged).allowed) == (tests, allowed)


async def test_a_charges_verdict_is_worded(table):
    await table("/weather set Humid")
    assert "The unit may charge" in await table("/weather charge 3 4 4.1", "3")
    assert "The unit makes a failed charge in the heat" in await table("/weather charge 3 4 8", "4")
    assert "reaches only 8″" in await table("/weather charge 3 4 8.1", "")


async def test_a_mounts_profile_gives_its_move_and_toughness(table):
    await table("/weather set Humid")
    await table('/unit add Knights 5 "Knight 4 4 3 4 4 1 3 1 8 / Horse 8 3 - 3 3 1 3 1 5"')
    assert "may charge" in await table("/weather charge distance:8 unit:Knights", "")
    assert "failed charge" in await table("/weather charge distance:9 unit:Knights", "4")


async def test_a_character_shares_its_units_test_for_the_turn(table):
    await table.play("""/weather set Humid
        /unit add Spears 20
        /unit add Duke profile:"4 6 5 4 5 3 6 4 9" with:Spears""")
    assert "Duke makes a failed charge in the heat" in await table("/weather charge unit:Duke", "4")
    assert "Spears make a failed charge" in await table("/weather charge unit:Spears", "")
    assert "Spears rally" in await table("/weather rally unit:Spears", "4 5")
    await table.refuses("/weather rally unit:Duke", "until next turn")
    await table("/turn next")
    assert "may charge" in await table("/weather charge unit:Spears", "1")


async def test_a_listed_unit_rolls_to_shoot_once_a_turn(table):
    await table.play("/weather set Drizzle\n/unit add Archers 10")
    await table("/weather shoot bows unit:Archers", "2")
    assert "cannot shoot" in await table("/weather shoot bows unit:Archers", "")


@pytest.mark.parametrize(
    ("start", "face", "end"),
    [
        ("Flurries", 1, "Clear"),
        ("Flurries", 2, "Flurries"),
        ("Flurries", 5, "Flurries"),
        ("Flurries", 6, "Heavy Snow"),
        ("Flurries and Freezing", 1, "Dead Cold"),
        ("Flurries and Freezing", 6, "Heavy Snow and Freezing"),
    ],
)
async def test_flurries(table, start, face, end):
    await table(f'/weather set "{start}"')
    assert f"Weather: {end} (" in await table("/turn next", str(face))
    await table("/turn next", "3" if start == end else "")


async def test_changing_weather_rolls_each_round_after_the_first(table):
    await table("/game option changing-weather on")
    await table("/weather roll arctic", "3 3")
    await table("/unit add Eagles position:flying-high")
    for dice in ("", "", "5", ""):
        await table("/turn next", dice)
    said = await table("/turn next", "6 1 1")
    assert "Weather: Blizzard" in said
    assert "brings down Eagles" in said


async def test_chosen_weather_changes_on_a_table_that_has_it(table):
    await table.play('/game option changing-weather on\n/weather set "Dead Cold"')
    await table.play("/turn next\n/turn next")
    assert "Blizzard" in await table("/turn next", "6 1 1")


@pytest.fixture
async def thunder(table):
    await table('/weather set "Severe Lightning"')


@pytest.mark.parametrize(
    ("unit", "dice", "left", "flees"),
    [
        ("8", "lightning:1,2", 8, False),
        ("8", "lightning:1 hits:3 wound:2,1 panic:6", 7, False),
        ("8", "lightning:1 hits:3 wound:2 panic:4,3", 6, False),
        ("9", "lightning:1 hits:3 wound:2 panic:6", 7, False),
        ("8 armour:1 ward:5", "lightning:1 hits:6 wound:2 armour:6 ward:5,4,4 panic:4", 6, True),
        ("1 traits:character", "lightning:1 hits:1 wound:6", 0, False),
        ('1 "4 5 5 4 4 3 5 3 8" character', "lightning:1 hits:3 wound:6 panic:6", 1, False),
    ],
)
def test_lightning_strikes_on_a_double_one(game, unit, dice, left, flees):
    game.play(f'/weather set "Severe Lightning"\n/unit add Archers {unit} position:high-ground')
    assert game("/turn next", dice).dice("lightning") == 2
    assert (game.unit("Archers").models, game.unit("Archers").fleeing) == (left, flees)


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("1 1 3 2 1", "1 slain"),
        ("1 1 3 2 2 4 3", "pass a panic test"),
        ("1 1 3 2 2 4 4", "fail a panic test"),
    ],
)
async def test_a_lightning_strike_is_worded(table, thunder, dice, words):
    await table("/unit add Archers 8 position:high-ground")
    assert words in await table("/turn next", dice)


async def test_lightning_seeks_only_the_active_sides_high_units(table, thunder):
    await table.play("""/unit add Low 5
        /unit add High 5 position:flying-high
        /unit add Hero with:High position:flying-high
        /unit add Foe 5 side:Blue position:high-ground""")
    assert "misses High" in await table("/turn next", "2 2")
    assert "misses Foe" in await table("/turn next", "2 2")


async def test_a_panicked_unit_is_offered_a_rally_in_its_next_turn(table, thunder):
    await table("/unit add Archers 4 position:high-ground")
    assert "Rally Archers" not in (await table("/turn next", "1 1 1 2 6 6")).buttons
    await table("/turn next")
    await table("/turn next", "")  # they have fled off the hill, so no lightning seeks them
    assert "Archers rally" in await table("press Rally", "3 4")
    assert not (await table.unit("Archers")).fleeing


async def test_with_no_units_listed_the_roll_is_offered_once(table, thunder):
    await table("/turn next", "")
    said = await table("press Lightning: 2", "3 4 1 1 5 2 1 6")
    assert "strikes Unit 2" in said
    assert "2 wounds" in said
    await table.refuses("press Lightning: 1", "has been rolled")
    assert "flees" in await table("/weather lightning 1 models:4", "1 1 1 2 6 6")


async def test_there_is_no_lightning_in_fair_weather(table):
    await table.refuses("/weather lightning 1", "no lightning in Clear")


async def test_the_chart_gives_exact_chances(table):
    # Summer is 2/6 Normal and 4/6 Steaming, where a Rain Storm is 3 and 2 rolls in 36.
    assert "Rain Storm: 7/108" in await table("/weather chart summer", "")
    assert "Sand Storm: 1/4" in await table("/weather chart desert")
    assert "24–53 Clear, 1/2" in await table.whole(await table("/weather chart"))
