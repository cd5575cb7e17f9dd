"""Charges, and the standing orders that answer them."""

import pytest

CHARGE = "/unit charge Guard Horde"
BOWS = "2 width:2 weapon:bow"


@pytest.mark.parametrize(
    ("guard", "horde", "options", "dice", "outcome", "arrives"),
    [
        ("", "2 width:2", "distance:8", "", "4, 2", True),
        ("traits:flyer", "2 width:2", "distance:20", "", "4, 2", True),
        ("", "2 width:2", "distance:12 special:Banner", "", "4, 2", True),
        ("", BOWS, "distance:4.1", "5 4  3", "4, 2", True),
        ("", BOWS, "distance:8", "5 4  4  3 4", "3, 2", True),
        ("", BOWS, "distance:8", "5 4  4  4 4  1 1", "3 flees, 2", False),
        ("", BOWS, "distance:4", "", "4, 2", True),
        ("", BOWS, "distance:8 face:flank", "", "4, 2", True),
        ("", f"{BOWS} reaction:hold", "distance:8", "", "4, 2", True),
        ("", "2 width:2 weapon:blunderbuss", "distance:8", "", "4, 2", True),
        ("", "2 width:2 reaction:flee", "distance:5", "1 2", "4, 0", False),
        ("", "2 width:2 reaction:flee", "distance:5", "2 2", "4, 2 flees", False),
        ("", "2 width:2 reaction:flee", "", "1 1", "4, 2 flees", False),
        ("", "2 width:2 reaction:flee traits:undead", "distance:5", "", "4, 2", True),
    ],
)
async def test_a_charge(table, field, left, guard, horde, options, dice, outcome, arrives):
    await field(f"4 width:4 {guard}", horde)
    said = await table(f"{CHARGE} {options}", dice)
    assert ("Banner" in said) == ("special" in options)
    assert (await left(), bool((await table.unit("Guard")).contacts)) == (outcome, arrives)
    await table.refuses(f"{CHARGE} {options}")


@pytest.mark.parametrize(
    ("guard", "horde", "distance", "cause"),
    [
        ("", "", 8.1, "8″"),
        ("traits:flyer", "", 20.1, "20″"),
        ("", "position:flying-high", 2, "flying high"),
    ],
)
async def test_a_charge_that_cannot_arrive(table, field, guard, horde, distance, cause):
    await field(guard, horde)
    await table.refuses(f"{CHARGE} distance:{distance}", cause)


@pytest.mark.parametrize(
    ("guard", "distance", "dice", "arrives"),
    [
        ("", 5, "3  4 4", True),
        ("", 5, "4", False),
        ("", 4, "", True),
        ("traits:flyer", 10, "", True),
    ],
)
async def test_the_heat_is_tested_before_the_reaction(table, field, guard, distance, dice, arrives):
    await field(f"4 width:4 {guard}", BOWS, "/weather set Humid")
    await table(f"{CHARGE} distance:{distance}", dice)
    assert bool((await table.unit("Guard")).contacts) == arrives


async def test_a_unit_shoots_at_one_charger_a_turn(table, field):
    await field("4 width:4", BOWS, "/unit add Wing 4 width:4")
    await table(CHARGE, "5 4  4  4 4  1 1")
    await table("/unit charge Wing Horde", "")
    assert (await table.unit("Wing")).contacts
