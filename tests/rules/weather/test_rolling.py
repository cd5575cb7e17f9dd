"""The seasonal chart and the D66 tables, cell by cell."""

import pytest

from tests.support.game import Game

D66 = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
TABLES = {
    "jungle": "11-12 Severe Lightning, 13-14 Rain Storm, 15-16 Extremely Humid, 21-22 Heavy "
    "Downpour, 23-24 Wind Storm, 25-54 Clear, 55-56 Humid, 61-62 Drizzle, 63-64 High Winds, "
    "65-66 Blistering Heat",
    "temperate": "11-13 Severe Lightning, 14-16 Rain Storm, 21-23 Heavy Downpour, 24-53 Clear, "
    "54-56 Wind Storm, 61-63 Drizzle, 64-66 High Winds",
    "arctic": "11-12 Blizzard, 13-14 Heavy Snow, 15-16 Heavy Snow and Freezing, 21-22 Wind Storm, "
    "23-24 Snow Storm, 25-54 Clear, 55-56 Flurries, 61-62 Flurries and Freezing, 63-64 Freezing "
    "Winds, 65-66 Dead Cold",
}
SEASONS = {
    "spring": "Frigid Normal Normal Normal Normal Steaming",
    "Fall": "Frigid Normal Normal Normal Normal Steaming",
    "winter": "Normal Frigid Frigid Frigid Frigid Normal",
    "summer": "Normal Steaming Steaming Steaming Steaming Normal",
}


def weather_from(season, faces):
    """Return the weather that these faces give in a new game."""
    game = Game()
    result = game(f"/weather roll {season}", f"weather:{faces}")
    assert result.dice("weather") == len(faces.split(","))
    return game.state.weather


@pytest.mark.parametrize("region", TABLES)
def test_every_cell_of_a_table(region):
    rows = [(int(row[:2]), int(row[3:5]), row[6:]) for row in TABLES[region].split(", ")]
    for roll in D66:
        (expected,) = (name for low, high, name in rows if low <= roll <= high)
        assert weather_from(region, ",".join(str(roll))).condition == expected


@pytest.mark.parametrize("season", SEASONS)
def test_every_cell_of_the_seasonal_chart(season):
    for face, expected in enumerate(SEASONS[season].split(), 1):
        assert weather_from(season, f"{face},3,3").table == expected


@pytest.mark.parametrize(
    ("dice", "expected"), [("3,3", "Clear"), ("1,1,3", "Blistering Heat"), ("6,6,4", "Sand Storm")]
)
def test_a_desert_replaces_anything_but_clear(dice, expected):
    assert weather_from("desert", dice).condition == expected


async def test_a_roll_is_told_with_its_condition_and_its_table(table):
    said = await table("/weather roll summer", "2 6 1")
    assert said.text.startswith("Weather: Drizzle\n")
    assert "the Steaming table" in said
    await table.play("in desert")
    assert "Weather: Sand Storm" in await table("/weather roll desert", "6 6 4")


async def test_lizardmen_roll_again_until_it_is_not_frigid(table):
    said = await table("/weather roll winter lizardmen:true", "2 5 6 6 4")
    assert "High Winds" in said
    assert "after 2 and 5, too cold for Lizardmen" in said


async def test_lizardmen_in_the_arctic_are_offered_a_way_out(table):
    said = await table.refuses("/weather roll arctic lizardmen:true", "Lizardmen")
    assert said.buttons == ["Normal table", "Arctic anyway"]
    assert "Drizzle" in await table("press Normal", "6 1")


async def test_weather_is_rolled_once_and_corrected_in_public(table):
    await table("/weather roll arctic", "1 1")
    await table.refuses("/weather roll summer", "already Blizzard", "/weather set")
    said = await table('/weather set "light snow storm"', "")
    assert "ana set the weather from Blizzard to Snow Storm" in said
    assert not said.reply.private


async def test_setting_the_weather_succeeds_whatever_was_rolled(table):
    await table("/weather set Clear")
    assert "ana kept the weather Clear" in await table("/weather set Clear", "")
