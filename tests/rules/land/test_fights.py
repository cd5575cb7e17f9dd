"""Fights on land, from the first blow to the pursuit."""

import pytest

FIGHT = "/unit fight Guard Horde"
CHARGE = f"{FIGHT} charging:true"
# No Attacks, so that only the other side rolls.
IDLE = 'profile:"4 3 3 3 3 1 3 0 7"'
POSTS = f"3 width:3 {IDLE} traits:unbreakable"
HORSE = 'profile:"4 3 3 3 3 1 3 1 7, mount 8 3 0 4 3 1 2 1 5" traits:cavalry'


@pytest.mark.parametrize(
    ("guard", "order", "dice", "slain"),
    [
        ("3 width:2", FIGHT, "4 4  4 3", 1),
        ("3 width:2 melee:halberd", FIGHT, "4 4  3 2", 1),
        ('3 width:2 melee:"great weapon"', FIGHT, "4 4  2 1", 1),
        ('3 width:2 melee:"two hand weapons"', FIGHT, "4 4 3 3  4 3", 1),
        ("3 width:2 melee:spear", FIGHT, "4 4 3  4 3", 1),
        ("3 width:2 melee:spear", CHARGE, "4 4  4 3", 1),
        ("3 width:2 melee:lance traits:cavalry", CHARGE, "4 4  2 1", 1),
        ("3 width:2 melee:lance traits:cavalry", FIGHT, "4 4  4 3", 1),
        ("3 width:2 melee:spear traits:cavalry", CHARGE, "4 4  3 2", 1),
        ("3 width:2 melee:spear traits:cavalry", FIGHT, "4 4  4 3", 1),
        (f"3 width:1 melee:lance {HORSE}", CHARGE, "4 2  4 2", 1),
        (f"3 width:1 {HORSE}", FIGHT, "4 3  4 3", 1),
    ],
)
async def test_who_strikes_and_how_hard(table, field, left, guard, order, dice, slain):
    await field(guard, POSTS)
    await table(order, dice)
    assert await left() == f"3, {3 - slain}"


@pytest.mark.parametrize(
    ("guard", "horde", "order", "dice", "outcome"),
    [
        ("width:2", "width:2", CHARGE, "4 4 4 4", "3, 1"),
        ("", "", f"{CHARGE} models:2 target-models:3", "4 4 4 4  4 4", "2, 1"),
        ("width:1", "width:1", FIGHT, "4 4  4 4", "2, 2"),
        ("width:1", 'width:1 profile:"4 3 3 3 3 1 4 1 7"', FIGHT, "4 4", "2, 3"),
        (
            'width:1 melee:"great weapon"',
            'width:1 profile:"4 3 3 3 3 1 1 1 7"',
            FIGHT,
            "4 4",
            "2, 3",
        ),
        ('width:1 melee:"great weapon"', "width:1", CHARGE, "4 2", "3, 2"),
    ],
)
async def test_the_slain_do_not_strike_back(table, field, left, guard, horde, order, dice, outcome):
    await field(f"3 traits:unbreakable {guard}", f"3 traits:unbreakable {horde}")
    await table(order, dice)
    assert await left() == outcome


@pytest.mark.parametrize(
    ("guard", "horde", "options", "margin"),
    [
        ("4 width:4", "3 width:3", "", 1),
        ("11 width:4", "11 width:11", "", 1),
        ("24 width:4", "24 width:24", "", 3),
        ("12 width:3", "11 width:11", "", 1),
        ("12 width:4 traits:skirmisher", "11 width:11", "", 1),
        ("2 width:2 unit-strength:3", "5 width:5", "", 1),
        ("4 width:4 traits:standard position:high-ground", "4 width:4", "", 2),
        ("5 width:5", "4 width:4", "face:flank bonus:2", 4),
        ("5 width:5", "12 width:4", "face:rear", 1),
        ("4 width:4", "8 width:4", "face:rear bonus:1", 1),
    ],
)
async def test_the_result_sets_the_break_test(table, field, left, guard, horde, options, margin):
    await field(f"{guard} {IDLE} pursue:false", f"{horde} {IDLE}", "/turn next")
    await table(f"{CHARGE} {options}", f"1 {6 - margin}")
    assert "flees" not in await left()
    await table("/game undo")
    await table(f"{CHARGE} {options}", f"1 {7 - margin}  1 1")
    assert "flees" in await left("Horde")


@pytest.mark.parametrize(
    ("guard", "horde", "dice", "outcome"),
    [
        (IDLE, IDLE, "2 3  3 4  3 3", "3 flees"),
        (IDLE, IDLE, "2 3  3 4  3 4", "0"),
        (IDLE, 'profile:"7 3 3 3 3 1 3 0 7"', "2 3  3 4 1  3 4", "3 flees"),
        ('profile:"6 3 3 3 3 1 3 0 7"', IDLE, "2 3  3 4  3 3", "3 flees"),
        ('profile:"4 3 3 3 3 1 3 0 7, mount 8 0 0 0 3 1 1 0 5"', IDLE, "2 3  3 4  3 3 1", "0"),
        (IDLE, f"{IDLE} traits:stubborn", "3 4", "3"),
        (IDLE, f"{IDLE} traits:cold-blooded", "6 2 2", "3"),
        (IDLE, f"{IDLE} traits:unbreakable", "", "3"),
        (IDLE, f"{IDLE} traits:immune-to-psychology", "2 3  3 4  3 3", "3 flees"),
        (IDLE, 'profile:"4 3 3 3 3 2 3 0 7" traits:undead', "", "2"),
    ],
)
async def test_losing_by_three(table, field, left, guard, horde, dice, outcome):
    await field(f"3 width:3 {guard}", f"3 width:3 {horde}")
    await table(f"{FIGHT} bonus:3", dice)
    assert await left("Horde") == outcome


async def test_several_units_share_one_result(table, field, left):
    await field("2 width:2", f"12 width:4 {IDLE}", "/unit add Wing 5 width:1")
    await table("/unit charge Guard Horde", "")
    await table("/unit charge Wing Horde face:flank", "")
    # Three wounds and a flank against numbers, the ranks being lost: a test on 4. Both pursue.
    await table(FIGHT, "4 4 4 4  4 4  2 3  6 5  1 1  5 5")
    assert await left() == "2, 9 flees"
    assert not any(unit.contacts for unit in (await table.state()).units.values())
    await table.refuses("/unit fight Wing Horde")


async def test_units_stay_locked_and_fight_once_a_turn(table, field):
    await field(f"3 width:3 weapon:bow {IDLE}", POSTS, "/unit add Bows weapon:bow", "/turn next")
    await table(CHARGE, "")
    await table.refuses(FIGHT, "already")
    await table.refuses("/unit shoot Bows Horde 10", "fight")
    await table.play("/turn next\n/turn next")
    await table.refuses("/unit shoot Guard Horde 10", "fight")
    await table(FIGHT, "")


@pytest.mark.parametrize(("dice", "outcome"), [("2 2", "0, 1"), ("2 3  3 3  3 3", "0, 0")])
async def test_a_character_takes_the_place_of_his_slain_unit(table, field, left, dice, outcome):
    await field("2 width:2", f"2 width:2 {IDLE}")
    await table(f"/unit add Chief {IDLE} side:Blue with:Horde width:1")
    await table(CHARGE, f"4 4 4 4  {dice}")
    assert await left("Horde", "Chief") == outcome
    chief = await table.unit("Chief")
    assert [each.enemy for each in (await table.unit("Guard")).contacts] == [
        chief.id
    ] * chief.models


async def test_a_character_who_outlives_a_winning_unit_pursues(table, field, left):
    await field(f"1 width:1 {IDLE}", "2 width:1", f"/unit add Chief {IDLE} with:Guard width:1")
    await table(f"{FIGHT} bonus:3", "4 4  6 6  1 1  1 1")
    assert await left("Guard", "Horde", "Chief") == "0, 0, 1"


async def test_a_character_strikes_beside_his_unit_and_shares_its_fate(table, field, left):
    await field(f"5 width:5 {IDLE}", f"2 width:2 {IDLE}")
    await table('/unit add Chief 1 "4 3 3 3 3 1 3 2 9" side:Blue with:Horde')
    await table(FIGHT, "3 3  4 5  1 1  1 1")
    assert await left("Horde", "Chief") == "0, 0"


@pytest.mark.parametrize(("slain", "flight", "outcome"), [(6, "", "2"), (7, "1 1", "1 flees")])
async def test_a_unit_rallies_in_its_own_turn_with_a_quarter_left(
    table, field, left, slain, flight, outcome
):
    await field("", "8 width:4", "/turn next")
    await table(f"/unit hit Horde {slain} 3", "4 " * slain + "6 6  1 1")
    await table.refuses("/weather rally unit:Horde", "turn")
    if "Rally Horde" in (await table("/turn next", flight)).buttons:
        await table("press Rally Horde", "3 4")
    assert await left("Horde") == outcome
