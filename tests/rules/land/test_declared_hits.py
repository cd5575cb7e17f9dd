"""Spells and breath, the panic that they cause, and the fires that they start."""

import pytest

OGRES = '4 profile:"6 3 2 4 4 3 2 3 7"'
RIDER = 'profile:"4 5 5 4 4 2 5 3 9, mount 6 5 0 5 5 4 4 4 7" traits:rides-large-monster armour:2'


@pytest.mark.parametrize(
    ("horde", "hits", "dice", "outcome"),
    [
        ("20", "2D6 4", "hits:1,2 wound:3,2,6", "18"),
        ("20 armour:4 ward:5", "3 4", "wound:3 armour:5,4,4 ward:5,4", "19"),
        ("20 armour:2 ward:5", "2 4 no-armour:true", "wound:3 armour:6 ward:5,4", "19"),
        ("20", "1 4 wounds:D6", "wound:3 wounds:6", "19"),
        # The 6 does not pass to the next model.
        (OGRES, "2 4 wounds:D6", "wound:4 wounds:6,2 panic:3,4", "3"),
        ('20 profile:"4 3 3 3 7 1 3 1 7"', "2 3", "wound:6", "20"),
        ("9", "2 3", "wound:4 panic:6", "7"),
        ("8", "2 3", "wound:4 panic:3,4", "6"),
        ("8", "2 3", "wound:4 panic:4,4", "6 flees"),
        ("8 width:4", "2 3", "wound:4 panic:4,4", "6 flees"),
        ("8 traits:cold-blooded", "2 3", "wound:4 panic:6,3,4", "6"),
        ("8 traits:stubborn", "2 3", "wound:4 panic:4,4", "6 flees"),
        ("8 traits:undead", "2 3", "wound:4 panic:6", "6"),
        ("8 traits:unbreakable", "2 3", "wound:4 panic:6", "6"),
        ("8 traits:daemon", "2 3", "wound:4 panic:6", "6"),
        ("8 traits:immune-to-psychology", "2 3", "wound:4 panic:6", "6"),
        ('profile:"4 3 3 3 3 4 3 1 7"', "3 3", "wound:4 panic:6", "1"),
    ],
)
def test_hits_go_through_to_casualties_and_panic(
    game, list_units, survivors, horde, hits, dice, outcome
):
    list_units("", horde)
    result = game(f"/unit hit Horde {hits}", dice)
    assert survivors("Horde") == outcome
    assert result.dice("flee") == (2 if "width" in horde else 0)


def test_flames_wound_the_flammable_twice(game, list_units):
    list_units("", f"{OGRES} traits:flammable")
    game("/unit hit Horde 1 4 flaming:true", "wound:4")
    assert game.unit("Horde").wounds_left == "1/3"


def test_a_turns_losses_add_up_to_one_panic_test(game, list_units, survivors):
    def tests_panic(hits):
        return bool(game(f"/unit hit Horde {hits} 3", "wound:4 panic:3,4").rolls("panic"))

    list_units("", "8", "/turn next")
    assert not tests_panic(1)
    game("/turn next")
    assert [tests_panic(hits) for hits in (1, 1, 2)] == [False, True, False]
    assert survivors("Horde") == "3"


@pytest.mark.parametrize("where", ["inside", "beside"])
async def test_flames_test_the_targets_terrain_last_and_once_a_turn(table, field, where):
    await table("/terrain add hedge Thorn")
    await field("", f"4 {where}:Thorn")
    await table("/unit hit Horde 1 3", "1")
    assert "catches" not in await table("/unit hit Horde 1 3 flaming:true", "4  3 4  2")
    await table("/unit hit Horde 1 3 flaming:true", "1")
    await table("/turn next")
    assert "Thorn catches" in await table("/unit hit Horde 1 3 flaming:true", "1  3")


async def test_only_flames_are_aimed_at_terrain(table):
    await table("/terrain add house Mill")
    await table.refuses("/unit hit Mill 1 4", "flaming")
    assert "Mill catches" in await table("/unit hit Mill 1 4 flaming:true", "4")


async def test_hits_on_a_ridden_monster_are_shared_and_the_survivor_goes_on(table, field):
    await field("", RIDER)
    # Two on the monster, which has no save, and one on the rider, who saves it.
    await table("/unit hit Horde 3 4", "4 4 5  6 6 6 6")
    ridden = await table.unit("Horde")
    assert (ridden.wounded, ridden.mount_wounded) == (0, 2)
    await table("/unit hit Horde 2 4 no-armour:true", "5 6  4 4  1 1")
    alone = await table.unit("Horde")
    assert (alone.models, alone.profile.toughness, alone.wounds_left) == (1, 5, "2/4")
    assert alone.armour is None


async def test_a_character_outlives_his_unit_where_it_stood(table, field):
    await table("/terrain add woods Elm")
    await field("", "2 inside:Elm", "/unit add Chief side:Blue with:Horde")
    await table("/unit hit Horde 2 3", "4 4")
    assert "Elm catches" in await table("/unit hit Chief 1 3 flaming:true", "1 4")
    assert "Chief" in await table("/turn next", "1 1  1")


@pytest.mark.parametrize(
    ("horde", "options", "dice", "verdict"),
    [
        ("", "", "4 5", "pass"),
        ("", "modifier:-1", "4 5", "fail"),
        ("traits:cold-blooded", "", "6 4 5", "pass"),
    ],
)
async def test_a_leadership_test_uses_the_units_leader(table, field, horde, options, dice, verdict):
    await field("", f"5 {horde}", '/unit add Chief 1 "4 3 3 3 3 1 3 1 9" side:Blue with:Horde')
    assert verdict in await table(f"/unit test Horde {options}", dice)
