"""Small arms and close combat."""

import pytest

from rules.combat.attack_numbers import to_hit_in_melee


@pytest.fixture(autouse=True)
async def two_units(table):
    await table.play("/unit add Archers 2 weapon:bow\n/unit add Orcs 10 side:Blue")


@pytest.mark.parametrize(
    ("options", "dice", "outcome"),
    [
        ("12", "4 3 4", "at Orcs: 1 slain"),
        ("12.1", "4 5 3", "(4 5, needs 5+)"),
        ("13 moved:true", "6 5 4", "needs 6+"),
        ("13 cover:hard", "6 6 4 3 4", "(6 6, needs 6+), then (4 3, needs 4+)"),
        ("13 moved:true cover:hard models:1", "6 4", "then (4, needs 5+)"),
        ('12 "repeater crossbow"', "5 4 4 4 1", "(5 4 4 4, needs 5+)"),
        ('3 "throwing axe"', "4 4 3 2", "at S4"),
        ("", "1 1", "12″, assumed"),
    ],
)
async def test_shooting(table, options, dice, outcome):
    assert outcome in await table(f"/unit shoot Archers Orcs {options}", dice)
    await table.refuses("/unit shoot Archers Orcs", "already shot")


async def test_armour_is_worsened_by_strength_and_piercing_and_a_ward_follows(table):
    await table("/unit set Orcs armour:4 ward:6")
    said = await table("/unit shoot Archers Orcs 5 handgun", "4 4 3 3 6 5 6")
    assert "armour saves 1 (6 5, needs 6+), ward saves 1 (6, needs 6+)" in said


async def test_the_weather_applies_to_small_arms(table):
    await table('/weather set "Wind Storm"')
    await table.refuses("/unit shoot Archers Orcs 13", "only short range")
    assert "stopped by the weather" in await table("/unit shoot Archers Orcs 12", "3")
    await table.refuses("/unit shoot Archers Orcs 12", "already shot")
    await table.play("/turn next\ndice 4\n/weather shoot bow unit:Archers")
    await table("/unit shoot Archers Orcs 12", "1 1")


@pytest.mark.parametrize(("skill", "enemy", "needs"), [(4, 3, 3), (3, 3, 4), (3, 6, 4), (3, 7, 5)])
def test_the_score_to_hit_in_melee(skill, enemy, needs):
    assert to_hit_in_melee(skill, enemy) == needs


async def test_chargers_strike_first_and_the_loser_tests_with_the_margin(table):
    await table('/unit set Orcs models:3 profile:"4 3 3 3 3 1 9 1 7"')
    said = await table("/unit fight Archers Orcs true", "4 4 4 4  1  3 3")
    assert "Archers win by 2" in said
    assert "Orcs break (3+3, needs 5 or less)" in said
    await table.refuses("/unit fight Archers Orcs", "already fought")


async def test_without_a_charge_initiative_decides(table):
    await table('/unit set Orcs profile:"4 3 3 3 3 1 4 1 7"')
    said = await table("/unit fight Archers Orcs target-models:2 bonus:1", "4 4 4 1  1")
    assert "Archers and Orcs draw" in said
    assert "Left: Archers (1), Orcs (10)" in said


async def test_the_heat_may_stop_a_charge_unless_it_was_found_short(table):
    await table("/weather set Humid")
    assert "failed charge" in await table("/unit fight Archers Orcs true", "4")
    await table("/turn next")
    await table("/weather charge distance:4 unit:Archers", "")
    await table("/unit fight Archers Orcs true target-models:1", "1 1 1")


async def test_a_character_fights_beside_his_unit_and_shares_its_test(table):
    await table.play("""/unit add Spears 1
        /unit add Hero profile:"4 6 5 4 4 2 6 2 9" with:Spears
        /unit add Ogres 1 profile:"4 3 3 3 3 3 1 1 7" side:Blue""")
    # The Hero hits twice on 3s and wounds once on a 3; the Spears and Ogres miss; the Ogres hold.
    said = await table("/unit fight Spears Ogres", "3 3 3 2 1 1 3 3")
    assert "Spears wins by 1" in said
    assert "Ogres has 2/3 wounds left" in said
    await table.refuses("/unit fight Hero Ogres", "already fought")
    await table("/turn next")
    # All miss, and the Ogres win by their bonus: one test, on the Hero's Ld 9 less 1.
    said = await table("/unit fight Ogres Spears bonus:1", "1 1 1 1 4 5")
    assert "Spears breaks (4+5, needs 8 or less; on Hero's Leadership of 9)" in said
    for line in ("/unit fight Hero Ogres", "/weather charge unit:Hero"):
        await table.refuses(line, "while fleeing")


async def test_a_unit_does_not_shoot_in_the_turn_that_it_rallies(table):
    await table("/unit set Archers fleeing:true")
    await table("/weather rally unit:Archers", "1 1")
    await table.refuses("/unit shoot Archers Orcs", "just rallied")
