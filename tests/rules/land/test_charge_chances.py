"""The chance that a charge arrives. Leadership 7 passes 21 times in 36."""

import pytest

from rules.land.charge_odds import charge_chances
from rules.land.charges import UnitCharge

PASS, FAIL = 21 / 36, 15 / 36
BLOCK = "10 width:5"


@pytest.mark.parametrize(
    ("guard", "horde", "chances", "tests"),
    [
        (BLOCK, BLOCK, (1, 0, 0), ()),
        (BLOCK, f"{BLOCK} traits:fear", (PASS, 0, 0), ("fear",)),
        (f"{BLOCK} traits:fear", BLOCK, (1, 0, FAIL), ("fear",)),
        # From 5″ of 8″, a flight of 2″ or 3″ is caught.
        (f"{BLOCK} traits:fear", "5 width:5", (PASS, FAIL * 3 / 36, 0), ("fear",)),
        (f"{BLOCK} traits:terror", BLOCK, (PASS, FAIL * 3 / 36, 0), ("terror",)),
        (f"{BLOCK} traits:terror", f"{BLOCK} reaction:flee", (0, 3 / 36, 0), ()),
        # One bow hits on 5s and wounds on 4s, and one of four models is a quarter.
        ("4 width:4", "1 weapon:bow", (1 - FAIL / 6, 0, 0), ("stand and shoot",)),
        ("1", "1 weapon:bow", (1 - 1 / 12, 0, 0), ("stand and shoot",)),
        ('5 profile:"2D6 3 3 3 3 1 3 1 7"', BLOCK, (30 / 36, 0, 0), ()),
    ],
)
def test_the_chances_of_a_charge(game, list_units, guard, horde, chances, tests):
    list_units(guard, horde)
    found = charge_chances(
        game.state, UnitCharge("Guard", "Horde", distance=5).approach(game.state)
    )
    assert (found[:3], found.tests) == (pytest.approx(chances), tests)


def test_the_weather_and_a_flank_panic_come_first(game, list_units):
    list_units(BLOCK, BLOCK, "/unit add Wing 5 width:5", "/unit charge Guard Horde")
    game.play("/turn next\n/weather set Humid")
    found = charge_chances(
        game.state, UnitCharge("Wing", "Horde", face="rear").approach(game.state)
    )
    assert (found.contact, found.tests) == (pytest.approx(PASS / 2), ("weather", "flank panic"))
