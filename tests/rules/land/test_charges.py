"""Charges, and the standing orders that answer them."""

import pytest

from rules.land.charges import UnitCharged

CHARGE = "/unit charge Guard Horde"
BOWS = "2 width:2 weapon:bow"


@pytest.mark.parametrize(
    ("guard", "horde", "options", "dice", "reaction", "outcome", "arrives"),
    [
        ("", "2 width:2", "distance:8", "", "hold", "4, 2", True),
        ("traits:flyer", "2 width:2", "distance:20", "", "hold", "4, 2", True),
        ("", "2 width:2", "distance:12 special:Banner", "", "hold", "4, 2", True),
        ("", BOWS, "distance:4.1", "hit:5,4 wound:3", "shoot", "4, 2", True),
        ("", BOWS, "distance:8", "hit:5,4 wound:4 panic:3,4", "shoot", "3, 2", True),
        ("", BOWS, "distance:8", "hit:5,4 wound:4 panic:4,4", "shoot", "3 flees, 2", False),
        ("", BOWS, "distance:4", "", "hold", "4, 2", True),
        ("", BOWS, "distance:8 face:flank", "", "hold", "4, 2", True),
        ("", f"{BOWS} reaction:hold", "distance:8", "", "hold", "4, 2", True),
        ("", "2 width:2 weapon:blunderbuss", "distance:8", "", "hold", "4, 2", True),
        ("", "2 width:2 reaction:flee", "distance:5", "flee:1,2", "flee", "4, 0", False),
        ("", "2 width:2 reaction:flee", "distance:5", "flee:2,2", "flee", "4, 2 flees", False),
        ("", "2 width:2 reaction:flee", "", "flee:1,1", "flee", "4, 2 flees", False),
        ("", "2 width:2 reaction:flee traits:undead", "distance:5", "", "hold", "4, 2", True),
    ],
)
def test_a_charge(
    game, list_units, survivors, guard, horde, options, dice, reaction, outcome, arrives
):
    list_units(f"4 width:4 {guard}", horde)
    result = game(f"{CHARGE} {options}", dice)
    assert result.event(UnitCharged).reaction == reaction
    assert result.dice("hit") == (2 if reaction == "shoot" else 0)
    assert (survivors(), bool(game.unit("Guard").contacts)) == (outcome, arrives)
    game.refuses(f"{CHARGE} {options}")


async def test_a_charge_by_a_special_rule_names_the_rule(table, field):
    await field("4 width:4", "2 width:2")
    assert "Banner" in await table(f"{CHARGE} distance:12 special:Banner", "")


@pytest.mark.parametrize(
    ("guard", "horde", "distance", "cause"),
    [
        ("", "", 8.1, "8″"),
        ("traits:flyer", "", 20.1, "20″"),
        ("", "position:flying-high", 2, "flying high"),
    ],
)
def test_a_charge_that_cannot_arrive(game, list_units, guard, horde, distance, cause):
    list_units(guard, horde)
    game.refuses(f"{CHARGE} distance:{distance}", cause)


@pytest.mark.parametrize(
    ("guard", "distance", "dice", "rolls", "arrives"),
    [
        ("", 5, "weather:3 hit:4", ["weather", "hit"], True),
        ("", 5, "weather:4", ["weather"], False),
        ("", 4, "", [], True),
        ("traits:flyer", 10, "", [], True),
    ],
)
def test_the_heat_is_tested_before_the_reaction(
    game, list_units, guard, distance, dice, rolls, arrives
):
    list_units(f"4 width:4 {guard}", BOWS, "/weather set Humid")
    result = game(f"{CHARGE} distance:{distance}", dice)
    assert [roll.purpose for roll in result.all_rolls] == rolls
    assert bool(game.unit("Guard").contacts) == arrives


async def test_a_unit_shoots_at_one_charger_a_turn(table, field):
    await field("4 width:4", BOWS, "/unit add Wing 4 width:4")
    await table(CHARGE, "5 4  4  4 4  1 1")
    await table("/unit charge Wing Horde", "")
    assert (await table.unit("Wing")).contacts


def test_a_fight_rolls_for_no_charger_if_another_of_them_cannot_charge(game):
    game.play("""
        /game new land
        /unit add Guard 10
        /unit add Trolls 3 traits:stupid
        /unit add Horde 10 side:Blue traits:fear
        /weather set Clear
    """)
    game("/turn next", "stupidity:6,6")
    game.refuses('/unit fight "Guard, Trolls" Horde charging:true', "failed a stupidity test")
