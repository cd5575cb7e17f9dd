"""Fights on land, from the first blow to the pursuit."""

import pytest

from rules.land.close_combat import Fought

FIGHT = "/unit fight Guard Horde"
CHARGE = f"{FIGHT} charging:true"
# No Attacks, so that only the other side rolls.
IDLE = 'profile:"4 3 3 3 3 1 3 0 7"'
POSTS = f"3 width:3 {IDLE} traits:unbreakable"
HORSE = 'profile:"4 3 3 3 3 1 3 1 7, mount 8 3 0 4 3 1 2 1 5" traits:cavalry'


@pytest.mark.parametrize(
    ("guard", "order", "blows"),  # for the riders and then any mounts: attacks, and score to wound
    [
        ("3 width:2", FIGHT, [(2, 4)]),
        ("3 width:2 melee:halberd", FIGHT, [(2, 3)]),
        ('3 width:2 melee:"great weapon"', FIGHT, [(2, 2)]),
        ('3 width:2 melee:"two hand weapons"', FIGHT, [(4, 4)]),
        ("3 width:2 melee:spear", FIGHT, [(3, 4)]),
        ("3 width:2 melee:spear", CHARGE, [(2, 4)]),
        ("3 width:2 melee:lance traits:cavalry", CHARGE, [(2, 2)]),
        ("3 width:2 melee:lance traits:cavalry", FIGHT, [(2, 4)]),
        ("3 width:2 melee:spear traits:cavalry", CHARGE, [(2, 3)]),
        ("3 width:2 melee:spear traits:cavalry", FIGHT, [(2, 4)]),
        (f"3 width:1 melee:lance {HORSE}", CHARGE, [(1, 2), (1, 3)]),
        (f"3 width:1 {HORSE}", FIGHT, [(1, 4), (1, 3)]),
    ],
)
def test_who_strikes_and_how_hard(game, list_units, survivors, guard, order, blows):
    list_units(guard, POSTS)
    result = game(order, "hit:4 wound:6,1,1,1")
    rolls = zip(result.rolls("hit"), result.rolls("wound"), strict=True)
    assert [(len(hit.faces), wound.needs) for hit, wound in rolls] == blows
    assert survivors() == "3, 2"


@pytest.mark.parametrize(
    ("guard", "horde", "order", "attacks", "outcome"),
    [
        ("width:2", "width:2", CHARGE, (2, 0), "3, 1"),
        ("", "", f"{CHARGE} models:2 target-models:3", (2, 1), "2, 1"),
        ("width:1", 'width:1 profile:"4 3 3 3 3 1 4 1 7"', FIGHT, (0, 1), "2, 3"),
        (
            'width:1 melee:"great weapon"',
            'width:1 profile:"4 3 3 3 3 1 1 1 7"',
            FIGHT,
            (0, 1),
            "2, 3",
        ),
        ('width:1 melee:"great weapon"', "width:1", CHARGE, (1, 0), "3, 2"),
    ],
)
def test_the_slain_do_not_strike_back(
    game, list_units, survivors, guard, horde, order, attacks, outcome
):
    list_units(f"3 traits:unbreakable {guard}", f"3 traits:unbreakable {horde}")
    result = game(order, "hit:4 wound:4")
    assert (result.dice("hit", "Guard"), result.dice("hit", "Horde")) == attacks
    assert survivors() == outcome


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
        ("4 width:4", "8 width:4", "face:rear bonus:3", 1),
    ],
)
@pytest.mark.parametrize("breaks", [False, True])
def test_the_result_sets_the_break_test(
    game, list_units, survivors, guard, horde, options, margin, breaks
):
    list_units(f"{guard} {IDLE} pursue:false", f"{horde} {IDLE}", "/turn next")
    result = game(f"{CHARGE} {options}", f"break:1,{6 - margin + breaks}")
    assert result.event(Fought).fight.margin == margin
    assert result.roll("break", by="Horde").needs == 7 - margin
    assert ("flees" in survivors("Horde")) == breaks


@pytest.mark.parametrize(
    ("guard", "horde", "dice", "outcome"),
    [
        (IDLE, IDLE, "break:2,3 flee:3,4 pursue:3,3", "3 flees"),
        (IDLE, IDLE, "break:2,3 flee:3,4 pursue:3,4", "0"),
        (IDLE, 'profile:"7 3 3 3 3 1 3 0 7"', "break:2,3 flee:3,4,1 pursue:3,4", "3 flees"),
        ('profile:"6 3 3 3 3 1 3 0 7"', IDLE, "break:2,3 flee:3,4 pursue:3,3", "3 flees"),
        (
            'profile:"4 3 3 3 3 1 3 0 7, mount 8 0 0 0 3 1 1 0 5"',
            IDLE,
            "break:2,3 flee:3,4 pursue:3,3,1",
            "0",
        ),
        (IDLE, f"{IDLE} traits:stubborn", "break:3,4", "3"),
        (IDLE, f"{IDLE} traits:cold-blooded", "break:6,2,2", "3"),
        (IDLE, f"{IDLE} traits:unbreakable", "break:6,6", "3"),
        (IDLE, f"{IDLE} traits:immune-to-psychology", "break:2,3 flee:3,4 pursue:3,3", "3 flees"),
        (IDLE, 'profile:"4 3 3 3 3 2 3 0 7" traits:undead', "break:6,6", "2"),
    ],
)
def test_losing_by_three(game, list_units, survivors, guard, horde, dice, outcome):
    list_units(f"3 width:3 {guard}", f"3 width:3 {horde}")
    game(f"{FIGHT} bonus:3", dice)
    assert survivors("Horde") == outcome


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


@pytest.mark.parametrize(
    ("dice", "outcome"), [("break:2,2", "0, 1"), ("break:2,3 flee:3 pursue:3", "0, 0")]
)
def test_a_character_takes_the_place_of_his_slain_unit(game, list_units, survivors, dice, outcome):
    list_units("2 width:2", f"2 width:2 {IDLE}")
    game(f"/unit add Chief {IDLE} side:Blue with:Horde width:1")
    game(CHARGE, f"hit:4 wound:4 {dice}")
    assert survivors("Horde", "Chief") == outcome
    chief = game.unit("Chief")
    assert [contact.enemy for contact in game.unit("Guard").contacts] == [chief.id] * chief.models


def test_a_character_who_outlives_a_winning_unit_pursues(game, list_units, survivors):
    list_units(f"1 width:1 {IDLE}", "2 width:1", f"/unit add Chief {IDLE} with:Guard width:1")
    result = game(f"{FIGHT} bonus:3", "hit:4 wound:4 break:6 flee:1 pursue:1")
    assert result.roll("pursue").by == "Chief"
    assert survivors("Guard", "Horde", "Chief") == "0, 0, 1"


def test_a_character_strikes_beside_his_unit_and_shares_its_fate(game, list_units, survivors):
    list_units(f"5 width:5 {IDLE}", f"2 width:2 {IDLE}")
    game('/unit add Chief 1 "4 3 3 3 3 1 3 2 9" side:Blue with:Horde')
    result = game(FIGHT, "hit:3 break:4,5 flee:1 pursue:1")
    assert result.dice("hit", by="Chief") == 2
    assert survivors("Horde", "Chief") == "0, 0"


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
