"""A new special rule that is written only as data is typed, rolled and forecast."""

import msgspec
import pytest

from rules.data.special_rules import SPECIAL_RULES, TRAITS, SpecialRule
from rules.land.charge_forecast import forecast_charge
from rules.land.charges import UnitCharge
from rules.land.close_combat import Fought

HORSE = 'profile:"4 3 3 3 3 1 3 1 7, mount 8 3 0 3 3 1 1 1 5"'
CHARGE = "/unit fight Guard Horde charging:true"
DICE = "Guard/hit:6 hit:1 wound:6 armour:6 break:1,1"


@pytest.fixture
def define(monkeypatch):
    """Add a rule from its TOML. Each needs a name of its own, since rules are cached by name."""

    def define(name, text):
        rule = msgspec.toml.decode(text, type=SpecialRule)
        for table in (TRAITS, SPECIAL_RULES):
            monkeypatch.setitem(table, name, rule)

    return define


def add_units(game, guard="", horde=""):
    game(f"/unit add Guard 5 width:5 {guard}")
    game(f"/unit add Horde 5 width:5 side:Blue armour:4 {horde}")


def needs(result, purpose, by):
    return [roll.needs for roll in result.rolls(purpose, by)]


@pytest.mark.parametrize(
    ("name", "effect", "purpose", "expected"),
    [
        ("furious", 'does = "strength", amount = 1, when = ["charging"]', "wound", [3, 4]),
        ("patient", 'does = "strength", amount = 1, unless = ["charging"]', "wound", [4, 4]),
        ("tusked", 'does = "strength", amount = 2, applies_to = "mount"', "wound", [4, 2]),
        ("keen", 'does = "to hit", amount = 1', "hit", [3, 4]),
        ("cruel", 'does = "to wound", amount = 1, applies_to = "unit"', "wound", [3, 3]),
        ("holy", 'does = "to hit", amount = 1, against = ["undead"]', "hit", [4, 4]),
        ("brave", 'does = "to hit", amount = 1, near = "general", within = 6', "hit", [4, 4]),
    ],
)
def test_an_effect_applies_to_whom_and_when_it_says(game, define, name, effect, purpose, expected):
    define(name, f"effects = [{{ {effect} }}]")
    add_units(game, f"{HORSE} traits:{name}")
    assert needs(game(CHARGE, DICE), purpose, "Guard") == expected


def test_an_effect_may_need_a_friend_nearby(game, define):
    define("loyal", 'effects = [{ does = "to hit", amount = 1, near = "general", within = 6 }]')
    add_units(game, "traits:loyal")
    game("/unit add Lord traits:general")
    assert needs(game(CHARGE, DICE), "hit", "Guard") == [3]


def test_a_characters_rule_may_apply_to_his_whole_unit(game, define):
    define("shrouded", 'effects = [{ does = "to be hit", amount = -1, applies_to = "unit" }]')
    add_units(game)
    game("/unit add Seer traits:shrouded side:Blue with:Horde")
    assert needs(game(CHARGE, DICE), "hit", "Guard") == [5]


def test_a_rule_may_add_wounds(game, define):
    define("hardy", 'effects = [{ does = "wounds", amount = 1 }]')
    add_units(game, horde="traits:hardy")
    game(CHARGE, "Guard/hit:6 hit:1 wound:6 armour:1 break:1,1")
    assert (game.unit("Horde").models, game.unit("Horde").wounds_left) == (3, "1/2")


def test_a_character_lends_the_leadership_that_his_rule_adds(game, define):
    define("lordly", 'effects = [{ does = "leadership", amount = 2 }]')
    add_units(game)
    game("/unit add Lord traits:lordly with:Guard")
    assert needs(game("/unit test Guard"), "test", "Guard") == [9]


def test_a_granted_rule_counts_as_a_trait_does(game, define):
    define("winged", 'grants = ["flyer"]')
    add_units(game, "traits:winged")
    game("/unit charge Guard Horde distance:20")
    assert game.unit("Guard").contacts


def test_only_ones_may_be_rolled_again(game, define):
    define("deft", 'effects = [{ does = "reroll 1s to hit" }]')
    add_units(game, "traits:deft")
    hit = game(CHARGE, "Guard/hit:1,1,2,3,3 hit:1 break:1,1").event(Fought).fight.attacks[0].hit
    assert len(hit.again) == 2


def test_a_rule_may_have_several_effects(game, define):
    effects = ('"reroll wounds"', '"ignores armour"', '"combat result", amount = 2')
    effects += ('"rank bonus", amount = 1',)
    define("grim", f"effects = [{', '.join(f'{{ does = {effect} }}' for effect in effects)}]")
    add_units(game, "traits:grim")
    result = game(CHARGE, "Guard/hit:6,1,1,1,1 hit:1 wound:1,6 break:1,1")
    scored = {"wounds": 1, "grim": 2, "ranks": 1, "numbers": 1}
    assert result.event(Fought).fight.scores[0] == scored


@pytest.mark.parametrize(("once", "later"), [("turn", [9, 7, 9]), ("battle", [9, 7, 7])])
def test_a_rule_may_work_only_once(game, define, once, later):
    name = f"potion{once}"
    define(name, f'once = "a {once}"\neffects = [{{ does = "test bonus", amount = 2 }}]')
    game.play(f'/unit add Guard profile:"4 3 3 3 3 1 3 1 7" traits:{name}\n/turn next')
    found = [game("/unit test Guard").roll("test").needs for _ in range(2)]
    game("/turn next")
    found.append(game("/unit test Guard").roll("test").needs)
    assert found == later


def test_a_rule_for_one_battle_lasts_one_round_of_a_fight(game, define):
    define("elixir", 'once = "a battle"\neffects = [{ does = "strength", amount = 2 }]')
    add_units(game, "traits:elixir")
    first = game(CHARGE, DICE)
    game("/turn next")
    second = game("/unit fight Guard Horde", DICE)
    assert [needs(result, "wound", "Guard") for result in (first, second)] == [[2], [4]]


def test_the_odds_know_a_new_rule(game, define):
    define("deadly", 'effects = [{ does = "to hit", amount = 2 }]')
    game("/unit add Guard 1 width:1 traits:deadly")
    game('/unit add Horde 1 width:1 side:Blue profile:"4 3 3 3 3 2 3 0 7"')
    approach = UnitCharge("Guard", "Horde").approach(game.state)
    assert forecast_charge(game.state, approach).wins == pytest.approx(5 / 6 / 2)
