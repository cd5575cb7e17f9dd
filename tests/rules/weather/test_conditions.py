"""Each condition against each kind of weapon and troop. The grids are read off the rule text."""

import pytest

from rules.combat.charge_weather import ChargeJudged
from rules.combat.rallying import RallyTested
from rules.combat.shooting_weather import ShotJudged

# Bow, handgun, crossbow, javelin, cannon, bolt thrower, stone thrower. A number is how far it may
# shoot, ? means only on a 4+, and - means not at all.
WEAPONS = ("bow", "handgun", "crossbow", "javelin", "cannon", "bolt thrower", "stone thrower")
FREE = "24 24 30 8 48 48 60"
WINDY = "12 12 15 4 48 48 60"
BLIND = "24 24 24 8 24 24 60"
BLIND_AND_WINDY = "12 12 15 4 24 24 60"
# Shooting, then whether it is cold, forbids flying high, and which charge test it brings.
CONDITIONS = {
    "Clear": (FREE, ""),
    "Severe Lightning": (FREE, ""),
    "Rain Storm": ("- - 15 4 - 24 60", "grounded"),
    "Heavy Downpour": ("- - 24 8 - 24 60", ""),
    "Drizzle": ("24? 24? 30 8 48? 48 60", ""),
    "Wind Storm": ("12? 12? 15 4 48? 48 60", "grounded"),
    "High Winds": (WINDY, "grounded"),
    "Humid": (FREE, "humid"),
    "Extremely Humid": (FREE, "humid"),
    "Blistering Heat": (FREE, "heat"),
    "Sand Storm": (BLIND_AND_WINDY, "grounded"),
    "Blizzard": (BLIND_AND_WINDY, "grounded cold"),
    "Heavy Snow": (BLIND, ""),
    "Heavy Snow and Freezing": (BLIND, "cold"),
    "Snow Storm": (WINDY, "grounded"),
    "Flurries": (FREE, ""),
    "Flurries and Freezing": (FREE, "cold"),
    "Freezing Winds": (WINDY, "grounded cold"),
    "Dead Cold": (FREE, "cold"),
}
# What each kind of troop suffers from.
TROOPS = {
    "none": "humid cold",
    "heavy armour": "humid heat cold",
    "barding, cavalry": "humid heat cold",
    "heavy-armour living undead": "humid heat cold",
    "heavy-armour, undead": "",
    "heavy-armour, daemon": "",
    "heavy-armour, lizardman": "heat cold",
    "heavy-armour, large-monster": "heat cold",
    "heavy-armour, rides-large-monster": "cold",
    "heavy-armour, flyer": "humid heat cold",
    "heavy-armour, flying-high": "cold",
}


@pytest.fixture(params=CONDITIONS)
def weather(game, request):
    """Set the game's weather, and return its row of the grid."""
    game(f'/weather set "{request.param}"')
    shooting, others = CONDITIONS[request.param]
    return shooting.split(), set(others.split())


def test_shooting(game, weather):
    def shoot(weapon, distance, face=4):
        """Return whether the weapon may shoot, and how many dice decided it."""
        result = game(f'/weather shoot "{weapon}" {distance}', f"weather:{face}")
        return result.event(ShotJudged).allowed, result.dice("weather")

    for weapon, cell in zip(WEAPONS, weather[0], strict=True):
        if cell == "-":
            assert shoot(weapon, 1) == (False, 0)
            continue
        reach, dice = int(cell.rstrip("?")), cell.count("?")
        assert shoot(weapon, reach) == (True, dice)
        assert shoot(weapon, reach + 0.01) == (False, 0)
        if dice:
            assert shoot(weapon, reach, face=3) == (False, 1)


def test_charging_and_rallying(game, weather):
    for traits, suffers in TROOPS.items():
        felt = weather[1] & set(suffers.split())
        must_test = bool(felt & {"humid", "heat"})
        charge = game(f'/weather charge 3 traits:"{traits}"', "weather:4")
        assert charge.dice("weather") == int(must_test)
        assert charge.event(ChargeJudged).allowed != must_test
        rally = game(f'/weather rally 8 "{traits}"', "rally:3,4")
        assert rally.event(RallyTested).test.passed != ("cold" in felt)


def test_flying_high(game, weather):
    add_flyers = "/unit add Harpies position:flying-high"
    if "grounded" in weather[1]:
        game.refuses(add_flyers)
    else:
        game(add_flyers)
        assert game.unit("Harpies").position == "flying-high"


async def test_each_verdict_is_put_into_words(table):
    await table("/weather set Drizzle")
    assert "may shoot" in await table("/weather shoot bow 24", "4")
    assert "cannot shoot" in await table("/weather shoot bow 24", "3")
    assert "cannot shoot" in await table("/weather shoot bow 25", "")
    assert "The unit may charge" in await table("/weather charge 3", "")
    assert "The unit rallies" in await table("/weather rally 8", "3 4")
    await table("/weather set Humid")
    assert "The unit makes a failed charge in the heat" in await table("/weather charge 3", "4")
    await table('/weather set "Dead Cold"')
    assert "The unit keeps fleeing" in await table("/weather rally 8", "3 4")
