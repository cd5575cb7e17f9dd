"""The common magic items, the rules that armies share, and pikes, as they are rolled."""

import pytest

from rules.land.close_combat import Fought

MAN = 'profile:"4 3 3 3 3 1 3 1 7"'
FIGHT = "/unit fight Guard Horde"
DICE = "hit:6 wound:6 armour:1 ward:1 break:1,1"


def add_units(game, guard="", horde="", models=5):
    game(f"/unit add Guard {models} width:5 {MAN} {guard}")
    game(f"/unit add Horde {models} width:5 side:Blue {MAN} {horde}")


def needs(result, purpose, by):
    return [roll.needs for roll in result.rolls(purpose, by)]


@pytest.mark.parametrize(
    ("item", "hit", "wound", "attacks"),
    [("sword of striking", 3, 4, 5), ("sword of might", 4, 3, 5), ("sword of battle", 4, 4, 10)],
)
def test_a_magic_sword_replaces_the_great_weapon(game, item, hit, wound, attacks):
    add_units(game, f'traits:"{item}" melee:"great weapon"')
    result = game(f"{FIGHT} charging:true", DICE)
    assert (needs(result, "hit", "Guard"), needs(result, "wound", "Guard")) == ([hit], [wound])
    assert len(result.rolls("hit", "Guard")[0].faces) == attacks


def test_a_biting_blade_worsens_armour_and_is_magical(game):
    add_units(game, 'traits:"biting blade"', "armour:4 traits:ethereal")
    assert game(f"{FIGHT} charging:true", DICE).roll("armour").needs == 5


@pytest.mark.parametrize(("weapon", "save"), [("hand weapon", 4), ("spear", 5), ("halberd", None)])
def test_an_enchanted_shield_is_used_like_any_shield(game, weapon, save):
    add_units(game, horde=f'armour:5 traits:"enchanted shield" melee:"{weapon}"')
    rolls = game(f"{FIGHT} charging:true", DICE).rolls("armour")
    assert [roll.needs for roll in rolls] == ([save] if save else [])


def test_a_talisman_of_protection_is_a_ward_of_six(game):
    add_units(game, horde='traits:"talisman of protection"')
    assert game(f"{FIGHT} charging:true", DICE).roll("ward").needs == 6


@pytest.mark.parametrize(
    ("trait", "shown"), [("talisman of protection", True), ("daemonic aura", False)]
)
async def test_a_rules_ward_is_shown_among_the_saves_if_it_always_applies(table, trait, shown):
    await table(f'/unit add Baron traits:"{trait}"')
    assert ("Saves: ward" in await table("/unit show Baron")) == shown


def test_a_war_banner_adds_to_the_result_until_its_standard_is_captured(game):
    add_units(game, 'traits:"standard, war banner"')
    scores = game(FIGHT, "hit:1 break:1,1").event(Fought).fight.scores
    assert scores[0]["war banner"] == 1
    game("/turn next")
    game(FIGHT, "Guard/hit:1 hit:6,6,6,1,1 wound:6 break:6,6 flee:6,6 pursue:1,1 pursuit:1,1")
    assert "war banner" not in game.unit("Guard").rules


@pytest.mark.parametrize(("traits", "rolled"), [("", False), ('traits:"immune to poison"', True)])
def test_poison_must_roll_to_wound_the_immune(game, traits, rolled):
    add_units(game, "traits:poison", traits)
    assert bool(game(f"{FIGHT} charging:true", DICE).rolls("wound", "Guard")) == rolled


@pytest.mark.parametrize(("traits", "tests"), [("", 1), ('traits:"immune to panic"', 0)])
def test_heavy_losses_do_not_panic_the_immune(game, traits, tests):
    add_units(game, traits)
    game("/turn next")
    result = game("/unit hit Guard hits:2 strength:6", "wound:6 panic:1,1")
    assert len(result.rolls("panic")) == tests


@pytest.mark.parametrize(("charger", "wound"), [("", 4), ("traits:cavalry", 3)])
def test_pikes_strike_before_chargers_in_four_ranks(game, charger, wound):
    add_units(game, "melee:pike", charger, models=25)
    result = game("/unit fight Horde Guard charging:true", "hit:6 wound:1 break:1,1")
    assert [len(roll.faces) for roll in result.rolls("hit")] == [20, 5]
    assert needs(result, "wound", "Guard") == [wound]
