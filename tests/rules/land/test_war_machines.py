"""Templates, grapeshot, short-handed crews and "Look out, Sir", as the sixth edition has them."""

import re

import pytest

from rules.combat.missile_fire import Aiming
from rules.land.shot_odds import odds_of_shot
from rules.record import replace

SHOOT = "/unit shoot Guard Horde"
ON_TARGET = "artillery:1 scatter:6"
HERO = '/unit add Hero profile:"4 5 3 4 4 2 5 3 9" traits:character side:Blue with:Horde'


@pytest.mark.parametrize(("face", "hits"), [(3, 5), (4, 21)])
def test_a_model_partly_under_a_template_is_hit_on_a_four(game, list_units, face, hits):
    list_units('3 weapon:"stone thrower"', "25 width:5")
    result = game(f"{SHOOT} 20", f"{ON_TARGET} partial:{face} wound:1")
    assert (result.dice("partial"), result.roll("partial").needs) == (16, 4)
    assert result.dice("wound") == hits


def test_the_model_at_the_centre_is_hit_however_big_it_is(game, list_units):
    list_units('3 weapon:"stone thrower"', "1 base:100x100")
    result = game(f"{SHOOT} 20", f"{ON_TARGET} wound:1")
    assert (result.dice("partial"), result.dice("wound")) == (0, 1)


def test_a_mortars_centre_and_outer_hits_differ(game, list_units):
    list_units("3 weapon:mortar", '25 width:5 armour:4 profile:"4 3 3 3 3 3 3 1 7"')
    result = game(f"{SHOOT} 20", f"{ON_TARGET} partial:1 wound:6 armour:5 wounds:3")
    assert [(len(roll.faces), roll.needs) for roll in result.rolls("wound")] == [(1, 2), (20, 4)]
    assert (result.dice("armour"), result.roll("armour").needs) == (20, 5)
    assert (result.dice("wounds"), game.unit("Horde").wounded) == (1, 2)


def test_the_weathers_limit_on_sight_binds_a_mortar(game, list_units):
    list_units("3 weapon:mortar", "20", "/weather set Blizzard")
    game.refuses(f"{SHOOT} 25", "24″")


@pytest.mark.parametrize(
    ("machine", "distance", "needs"),
    [("organ gun", 20, 5), ("flame cannon", 20, 4), ("cannon", 8, 4)],
)
def test_how_much_a_machine_worsens_a_save_of_two(game, list_units, machine, distance, needs):
    list_units(f'3 weapon:"{machine}"', "10 width:10 armour:2")
    result = game(f"{SHOOT} {distance}", "artillery:1 partial:6 wound:6 armour:6")
    assert result.roll("armour").needs == needs


@pytest.mark.parametrize(
    ("machine", "wounds", "tests"),
    [
        ("flame cannon", 1, 1),
        ("flame cannon", 9, 0),
        ("screaming skull catapult", 9, 1),
        ("stone thrower", 1, 0),
    ],
)
def test_some_machines_force_a_panic_test(game, list_units, machine, wounds, tests):
    list_units(f'3 weapon:"{machine}"', f'40 width:5 profile:"4 3 3 3 3 {wounds} 3 1 7"')
    faces = ",".join("6" + "1" * 30)
    result = game(f"{SHOOT} 20", f"{ON_TARGET} partial:4 wound:{faces} wounds:1 panic:1,1")
    horde = game.unit("Horde")
    assert (horde.models, horde.wounded) == ((39, 0) if wounds == 1 else (40, 1))
    assert len(result.rolls("panic")) == tests


@pytest.mark.parametrize(
    ("horde", "fleeing", "slain"), [("", False, 4), ("traits:skirmisher", False, 1), ("", True, 1)]
)
def test_a_bolt_hits_one_skirmisher_or_fleeing_model(game, list_units, horde, fleeing, slain):
    list_units('3 weapon:"bolt thrower"', f"20 width:5 {horde}")
    game.play(f"/unit set Horde fleeing:{fleeing}" if fleeing else "")
    game(f"{SHOOT} 20", "hit:6 wound:6")
    assert game.unit("Horde").models == 20 - slain


@pytest.mark.parametrize(
    ("distance", "toughness", "is_grapeshot"), [(8, 3, True), (8.1, 3, False), (8, 8, False)]
)
def test_the_gunner_loads_grapeshot_when_it_does_more(
    game, list_units, distance, toughness, is_grapeshot
):
    list_units("3 weapon:cannon", f'20 width:10 profile:"4 3 3 3 {toughness} 1 3 1 7"')
    aiming = Aiming(game.unit("Guard"), game.unit("Horde"), distance)
    odds = odds_of_shot(game.state, aiming, game.state.weapons["cannon"])
    result = game(f"{SHOOT} {distance}", "artillery:4 wound:1")
    assert odds.is_grapeshot == is_grapeshot
    assert (result.dice("wound"), result.roll("wound").needs) == (
        (8, 3) if is_grapeshot else (2, 2)
    )
    assert (odds.wounds == pytest.approx(30 / 6 * 4 / 6)) == is_grapeshot


@pytest.mark.parametrize(
    ("lost", "dice", "missed"),
    [
        (1, "artillery:1", 0),
        (2, "artillery:1", 1),
        (2, "artillery:6 misfire:2", 2),
        (2, "artillery:6 misfire:4", 1),
    ],
)
def test_with_two_crew_lost_a_machine_misses_a_turn_after_each_shot(
    game, list_units, lost, dice, missed
):
    list_units("3 weapon:cannon", "20", "/turn next")
    crew = replace(game.unit("Guard"), models=3 - lost, starting_models=3)
    game.state = replace(game.state, units=game.state.units | {crew.id: crew})
    game(f"{SHOOT} 20", f"{dice} wound:1")
    for _ in range(missed):
        game.play("/turn next\n/turn next")
        game.refuses(f"{SHOOT} 20", "Guard")
    game.play("/turn next\n/turn next")
    assert game(f"{SHOOT} 20", "artillery:1").rolls("artillery")


def test_a_misfire_may_destroy_the_machine(game, list_units):
    list_units("3 weapon:cannon", "20")
    game(f"{SHOOT} 20", "artillery:6 misfire:1")
    assert game.unit("Guard").machine_lost == "destroyed"


@pytest.mark.parametrize("target", ["Horde", "Hero"])
@pytest.mark.parametrize(
    ("models", "face", "rolled", "left"), [(5, 2, 1, "4, 1"), (5, 1, 1, "5, 0"), (3, 2, 0, "3, 0")]
)
def test_look_out_sir_moves_a_balls_hit_to_a_trooper(
    game, list_units, survivors, target, models, face, rolled, left
):
    list_units("3 weapon:cannon", f"{models} width:5 traits:immune-to-psychology", HERO)
    dice = f"artillery:4 look-out:{face} wound:6 wounds:6"
    assert game(f"/unit shoot Guard {target} 20", dice).dice("look-out") == rolled
    assert survivors("Horde", "Hero") == left


def test_a_character_bigger_than_his_troops_gets_no_warning(game, list_units):
    list_units("3 weapon:cannon", "5 width:5", HERO.replace("character", "character,cavalry"))
    assert not game(f"{SHOOT} 20", "artillery:4 wound:6 wounds:1").rolls("look-out")
    assert game.unit("Hero").wounded == 1


def test_the_odds_count_look_out_sir(game, list_units):
    list_units("3 weapon:cannon", "5 width:5")
    aiming, cannon = (
        Aiming(game.unit("Guard"), game.unit("Horde"), 20),
        game.state.weapons["cannon"],
    )
    kills = odds_of_shot(game.state, aiming, cannon).wounds
    game.play(HERO)
    found = odds_of_shot(game.state, aiming, cannon).by_unit
    on_hero = kills / 6 * (1 + 2 + 2) / 3
    assert found == pytest.approx({aiming.target.id: kills * 5 / 6, game.unit("Hero").id: on_hero})


async def test_the_reply_tells_of_templates_warnings_and_grapeshot(table, field):
    await field("3 weapon:mortar", "25 width:5", HERO, "/unit add Gun 3 weapon:cannon")
    said = await table.play(f"dice {ON_TARGET} partial:1 look-out:2 wound:1\n{SHOOT} 20")
    assert "4 models partly under, none hit" in said
    assert "Look out, Sir: a trooper takes the hit for Hero" in said
    assert "firing grapeshot" in await table.play("dice artillery:1\n/unit shoot Gun Horde 2")


async def test_the_plan_fires_guessed_shots_first_and_names_grapeshot(table):
    said = await table.play("""
        /game new land map:true
        /weather set Clear
        /unit add Archers 5 weapon:bow at:"28,10" heading:N
        /unit add Gun 3 weapon:cannon at:"36,10" heading:N
        /unit add Horde 10 width:10 side:Blue at:"36,17" heading:S
        /turn next
        press Play my turn
        press Go to the shots
    """)
    assert re.search(r"Gun at .* with grapeshot\.\n.*Archers at", str(said))


def test_a_skull_catapults_hits_are_magical(game, list_units):
    list_units('3 weapon:"screaming skull catapult"', "1 traits:ethereal")
    game(f"{SHOOT} 20", f"{ON_TARGET} wound:6")
    assert not game.unit("Horde").models
