"""Each condition against each kind of weapon and troop. The grids are read off the rule text."""

import pytest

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
async def weather(table, request):
    await table(f'/weather set "{request.param}"')
    shooting, others = CONDITIONS[request.param]
    return shooting.split(), set(others.split())


async def test_shooting(table, weather):
    for weapon, cell in zip(WEAPONS, weather[0], strict=True):
        shoot = f'/weather shoot "{weapon}"'
        if cell == "-":
            assert "cannot shoot" in await table(f"{shoot} 1", "")
            continue
        reach, die = int(cell.rstrip("?")), "4" if "?" in cell else ""
        assert "may shoot" in await table(f"{shoot} {reach}", die)
        assert "cannot shoot" in await table(f"{shoot} {reach + 0.01}", "")
        if die:
            assert "cannot shoot" in await table(f"{shoot} {reach}", "3")


async def test_charging_and_rallying(table, weather):
    for traits, suffers in TROOPS.items():
        felt = weather[1] & set(suffers.split())
        tests = bool(felt & {"humid", "heat"})
        charge = await table(f'/weather charge 3 traits:"{traits}"', "4" if tests else "")
        assert ("Failed charge" if tests else "May charge") in charge
        rally = await table(f'/weather rally 8 "{traits}"', "3 4")
        assert ("Keeps fleeing" if "cold" in felt else "Rallies") in rally


async def test_flying_high(table, weather):
    said = await table.attempt("/unit add Harpies position:flying-high")
    assert said.reply.ok != ("grounded" in weather[1])
