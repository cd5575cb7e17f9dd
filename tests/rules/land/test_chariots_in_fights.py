"""Chariots and other kinds of troops in a fight, with the sixth edition's numbers."""

import pytest

from rules.armies.importing import MusterArmy, read_army
from rules.armies.typed.lists import write_typed_list
from rules.land.close_combat import Fought
from rules.record import replace

CHARGE = "/unit fight Chariot Horde charging:true"
MISS = "hit:1 break:1,1"
CHARIOT = (
    "1 Chariot (9 2 3 3 4 3 3 1 6, mount 9 3 0 3 3 1 3 1 3, chariot, impact {}, 3 crew, 2 steeds, "
    "unit strength 4, armour 2+{})"
)


@pytest.fixture
def chariot(game):
    def chariot(horde, impact="S4", more=""):
        game(f'/army import text:"{CHARIOT.format(impact, more)}"')
        game(f"/unit add Horde side:Blue {horde}")

    return chariot


@pytest.mark.parametrize(
    ("impact", "more", "hits", "needs"),
    [("S4", "", 3, 3), ("S5", ", scythes", 4, 2), ("2D6 S4", "", 6, 3)],
)
def test_impact_hits_come_before_all_else_and_count(game, chariot, impact, more, hits, needs):
    chariot('20 width:5 traits:"strikes first, unbreakable"', impact, more)
    result = game(CHARGE, f"hits:3 wound:6 {MISS}")
    fight = result.event(Fought).fight
    assert (result.dice("wound"), result.roll("wound").needs) == (hits, needs)
    assert (fight.attacks[0].is_impact, fight.scores[0]["wounds"]) == (True, hits)


def test_there_are_no_impact_hits_without_a_charge(game, chariot):
    chariot("20 width:5")
    assert not game("/unit fight Horde Chariot charging:true", MISS).rolls("hits")


@pytest.mark.parametrize(("face", "dice"), [("front", [3, 2]), ("flank", [3])])
def test_all_the_crew_strike_and_the_steeds_only_to_the_front(game, chariot, face, dice):
    chariot("20 width:5")
    result = game(f"/unit fight Horde Chariot charging:true face:{face}", MISS)
    assert [len(roll.faces) for roll in result.rolls("hit", "Chariot")] == dice


def test_a_crewman_strikes_with_his_own_profile_and_weapon(game, chariot):
    chariot("20 width:5", more=", great weapon, crewman 9 4 0 3 4 3 3 1 6 with spear")
    result = game(CHARGE, "hits:1 hit:6 wound:1 break:1,1")
    hits, wounds = result.rolls("hit", "Chariot"), result.rolls("wound", "Chariot")[1:]
    struck = [
        (len(hit.faces), hit.needs, wound.needs) for hit, wound in zip(hits, wounds, strict=True)
    ]
    # Against WS 3 and T 3: the spearman has WS 4 and S 3+1, and the other two WS 2 and S 3+2.
    assert sorted(struck) == [(1, 3, 3), (2, 4, 2), (2, 4, 4)]


def test_impact_hits_never_reach_a_character_in_a_unit(game, chariot):
    chariot("2 width:5")
    game.play("/unit add Chief side:Blue with:Horde\n/unit orders Chariot strike:characters")
    game(CHARGE, f"hits:6 wound:6 {MISS}")
    assert (game.unit("Horde").models, game.unit("Chief").models) == (0, 1)


def test_impact_hits_fall_on_a_monster_and_not_its_rider(game, chariot):
    chariot('profile:"4 3 3 3 3 2 3 1 9, mount 6 3 0 5 5 4 2 3 7" traits:rides-large-monster')
    game(CHARGE, f"hits:2 wound:6 {MISS}")
    assert (game.unit("Horde").wounded, game.unit("Horde").mount_wounded) == (0, 2)


def test_a_hand_weapon_and_shield_work_against_impact_hits(game, chariot):
    chariot("20 width:5 armour:4 traits:shield")
    assert game(CHARGE, f"hits:1 wound:6 {MISS}").roll("armour").needs == 4


@pytest.mark.parametrize(("strength", "left", "saves"), [(6, 1, 1), (7, 0, 0)])
def test_a_wound_of_strength_seven_destroys_a_chariot(game, chariot, strength, left, saves):
    chariot(f'1 width:1 profile:"4 3 3 {strength} 3 1 3 1 7"')
    result = game("/unit fight Horde Chariot charging:true", f"Horde/hit:6 wound:6 armour:1 {MISS}")
    assert (game.unit("Chariot").models, result.dice("armour")) == (left, saves)


def test_a_chariot_is_immune_to_poison(game, chariot):
    chariot("1 width:1 traits:poison")
    result = game("/unit fight Horde Chariot charging:true", f"Horde/hit:6 wound:1 {MISS}")
    assert (result.dice("wound"), result.dice("armour")) == (1, 0)


@pytest.mark.parametrize(
    ("traits", "ranks"), [("cavalry", 1), ("fast cavalry", 0), ("skirmisher", 0), ("flyer", 0)]
)
def test_light_troops_have_no_rank_bonus(game, list_units, traits, ranks):
    list_units(f'10 width:5 traits:"{traits}"', "5 width:5")
    fight = game("/unit fight Guard Horde charging:true", MISS).event(Fought).fight
    assert fight.scores[0].get("ranks", 0) == ranks


def test_a_swarm_never_breaks(game, list_units):
    list_units("20 width:5", "2 width:2 traits:swarm")
    result = game("/unit fight Guard Horde charging:true", "hit:1")
    assert (result.rolls("break"), game.unit("Horde").fleeing) == ([], False)


def test_a_flyers_enemy_gets_nothing_for_high_ground(game, list_units):
    list_units("5 width:5 traits:flyer", "5 width:5 position:high-ground")
    assert game("/unit fight Guard Horde charging:true", MISS).event(Fought).fight.margin == 0


def test_each_typed_chariot_is_a_unit_of_its_own(game):
    game('/army import text:"2 Carts (8 3 3 5 5 4 3 1 7, chariot, 161 points)"')
    assert [(unit.models, unit.points) for unit in game.state.units.values()] == [(1, 81), (1, 80)]


def test_a_passenger_has_the_chariots_save_and_is_thrown_from_its_wreck(game, chariot):
    chariot('2 width:2 profile:"4 3 3 7 3 1 3 1 7"')
    game('/unit add Lord profile:"4 3 3 3 3 3 3 1 9" with:Chariot')
    result = game("/unit fight Horde Chariot charging:true", f"Horde/hit:6 wound:6 {MISS}")
    assert (game.unit("Chariot").models, game.unit("Lord").wounded) == (0, 1)
    assert result.rolls("wound")[-1].needs == 2  # Strength 5


def test_a_passenger_who_is_struck_has_the_chariots_save(game, chariot):
    chariot("1 width:1")
    game('/unit add Lord profile:"4 3 3 3 3 3 3 1 9" with:Chariot')
    result = game("/unit fight Horde Lord charging:true", f"Horde/hit:6 wound:6 {MISS}")
    assert result.roll("armour", "Lord").needs == 2


@pytest.mark.parametrize(("who", "left"), [(5, (0, 1)), (6, (1, 0))])
def test_a_ball_hits_either_a_chariot_or_its_passenger(game, chariot, who, left):
    chariot("3 weapon:cannon")
    game('/unit add Lord profile:"4 3 3 3 3 2 3 1 9" with:Chariot')
    game("/unit shoot Horde Chariot range:20", f"artillery:3 who:{who} wound:6 wounds:6 armour:1")
    assert (game.unit("Chariot").models, game.unit("Lord").models) == left


def test_a_chariot_and_a_monsters_price_survive_an_export(game):
    rider = (
        "1 Lord (4 5 3 4 4 3 5 3 9, mount 6 5 0 5 5 5 3 4 7, rides-large-monster, fiery breath S4, "
        "400 points, monster cost 250)"
    )
    game(f'/army import text:"{CHARIOT.format("2D6 S4", "")}; {rider}"')
    before = list(game.state.units.values())
    game(MusterArmy(read_army("\n".join(write_typed_list(game.state, before)), game.state), "Red"))
    after = [
        replace(unit, id=old.id)
        for unit, old in zip(game.state.units.values(), before, strict=True)
    ]
    assert after == before
    assert (after[0].impact_dice, after[1].mount_points) == ("2D6", 250)
