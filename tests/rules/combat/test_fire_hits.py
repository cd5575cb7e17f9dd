"""Models in and beside a fire, with the wound chart and saves."""

import pytest

from rules.combat.attack_numbers import to_wound
from rules.core.options import Options

# Strength 1 to 10 down the side, Toughness 1 to 10 across; 7 cannot wound.
WOUND_CHART = """4566777777 3456677777 2345667777 2234566777 2223456677
                 2222345667 2222234566 2222223456 2222222345 2222222234"""


def test_the_wound_chart():
    for strength, row in enumerate(WOUND_CHART.split(), 1):
        for toughness, needs in enumerate(map(int, row), 1):
            assert to_wound(strength, toughness, Options()) == needs
            assert to_wound(strength, toughness, Options(sixes_always_wound="on")) == min(needs, 6)


@pytest.mark.parametrize(
    ("options", "dice", "outcome"),
    [
        ("inside:1", "3 2 1", "1 wound from the fire: 1 slain"),
        ("inside:2 near:1", "1 1 5 2 2 2 3", "4 wounds from the fire: 2 slain"),
        ("near:2 toughness:4", "3 4", "1 wound from"),
        ("near:1 traits:flammable wounds:3", "3", "2 wounds from the fire: none slain"),
        ("near:2 magic-armour:4", "3 4 3 5", "1 wound from"),
        ("inside:1 magic-armour:5 ward:4+", "1 2 4", "unharmed by the fire"),
        ("near:1 magic-armour:1 ward:6", "3 1 5", "1 wound from"),
        ("inside:1 toughness:9", "", "S5 cannot wound"),
        ("inside:9 traits:fire-immune", "", "unharmed"),
    ],
)
async def test_hits_on_bare_numbers(table, options, dice, outcome):
    assert outcome in await table(f"/fire hits {options}", dice)


async def test_a_unit_is_offered_its_roll_when_its_cover_catches(table):
    await table.play("""/terrain add hedge
        /terrain add woods near:hedge
        /unit add Scouts 2 inside:woods armour:2
        /unit add Salamander traits:fire-immune beside:woods
        /fire ignite hedge force:true""")
    said = await table("/turn next", "4 4")
    assert "Scouts are caught inside burning Woods" in said
    assert "Salamander" not in said
    said = await table("press Fire hits on Scouts", "1 2 1 1 3 4")  # half are lost: a panic test
    assert "1 left. Survivors must move" in said
    await table.refuses("/fire hits near:1 unit:Scouts", "once a turn")
    assert "Scouts" not in await table("/turn next")


async def test_the_models_must_be_counted(table):
    await table.refuses("/fire hits", "how many models")
    await table("/unit add Scouts 2")
    await table.refuses("/fire hits inside:2 near:1 unit:Scouts", "all but 2 models")
