"""The odds of a shot, against sums done from the rules' words and against rolled shots."""

from functools import partial

import pytest

from benchmarks.shot_odds import HIGHEST_Z, compare
from bot.features.land.panel.odds import shot_text
from rules.ai.sea.target_values import model_attacks
from rules.combat.missile_fire import Aiming
from rules.combat.shooting_weather import MayShoot
from rules.land.listing_units import AddUnit
from rules.land.shot_odds import odds_of_shot
from rules.land.unit_choices import UnitChoices
from rules.units.unit_spec import UnitSpec
from tests.rules.land.test_war_machine_odds import Block, ball, jet, lob, mean_kills
from tests.rules.land.test_war_machine_odds import field as gun_and_mob

DRAGON_RIDER = '1 profile:"4 6 3 4 3 3 6 4 9 6 5 0 5 5 4 3 4 7" traits:large-monster'


def odds(game, distance=10, target=None):
    unit = game.unit("Guard")
    aiming = Aiming(unit, target or game.unit("Horde"), distance)
    return odds_of_shot(game.state, aiming, game.state.weapons[unit.weapon])


@pytest.mark.parametrize(
    ("guard", "horde", "mean"),
    [
        ("6 weapon:bow", "20", 6 / 2 / 2),
        ("6 weapon:bow traits:poison", "20", 6 * (1 / 6 + 2 / 6 / 2)),
        ("6 weapon:bow", "20 traits:regeneration ward:4", 6 / 2 / 2 / 2 / 2),
        ("6 weapon:bow", "1 traits:cavalry", 1 - (3 / 4) ** 6),
        ("1 weapon:bow", DRAGON_RIDER, 4 / 6 * (4 / 6 / 6 + 2 / 6 / 2)),
        ('3 weapon:"bolt thrower"', "1", 2 / 6 * 5 / 6),
        ('3 weapon:"bolt thrower"', "10 width:5", 3 / 6 * (5 / 6 + 5 / 6 * 5 / 6)),
        ('3 weapon:"organ gun"', "20", (2 + 4 + 6 + 8 + 10) / 6 * 5 / 6),
    ],
)
def test_a_shots_mean_wounds(game, list_units, guard, horde, mean):
    list_units(guard, horde)
    assert odds(game).wounds == pytest.approx(mean)


@pytest.mark.parametrize(("machine", "block", "falls", "armour"), [
    ("cannon", Block(5, 4, 20), ball, 2),
    ("mortar", Block(9, 5, 30, toughness=4), partial(lob, strength=6, radius=2.5), None),
    ("flame cannon", Block(5, 4, 22), jet, None),
])  # fmt: skip
def test_a_machines_odds_count_every_fall_of_shot(machine, block, falls, armour):
    state, _ = gun_and_mob(machine, block, armour)
    expected = sum(share * mean_kills(hits, block) for _, share, hits in falls(block))
    aiming = Aiming(*state.units.values(), block.distance)
    found = odds_of_shot(state, aiming, state.weapons[machine])
    assert found.wounds == pytest.approx(float(expected))


def test_a_champions_shot_counts_at_his_own_skill(game):
    game(AddUnit("Guard", UnitSpec(2, weapon="bow", champion="4 3 5 3 3 1 3 1 7")))
    game("/unit add Horde 20 side:Blue")
    assert odds(game).wounds == pytest.approx((3 / 6 + 5 / 6) / 2)


def test_the_weathers_test_counts_until_it_is_taken(game, list_units):
    list_units("6 weapon:bow", "20", "/weather set Drizzle")
    before = odds(game, 5)
    assert (before.wounds, before.weather_needs) == (pytest.approx(0.75), 4)
    game(MayShoot(unit="Guard"), "weather:4")
    after = odds(game, 5)
    assert (after.wounds, after.weather_needs) == (pytest.approx(1.5), None)


def test_the_chance_to_light_terrain_counts_the_misses(game, list_units):
    game.play('/terrain add woods Elm\n/unit weapon "fire bow" bow flaming:true')
    list_units('2 weapon:"fire bow"', "20")
    assert odds(game, target=game.terrain("Elm")).alight == pytest.approx((1 - (2 / 6) ** 2) / 2)


def test_the_panel_names_the_weathers_test_and_counts_it(game, list_units):
    game.play("/game new land map:true\n/weather set Drizzle")
    list_units('4 weapon:bow at:"36,5" heading:N', '20 at:"36,12" heading:S')
    choices = UnitChoices(game.state, game.unit("Guard"))
    assert "about 0.5 wounds, counting a 4+ weather test" in shot_text(choices, choices.shots[0])


def test_a_boarding_estimate_counts_special_rules_and_saves(game, list_units):
    list_units('5 traits:frenzy melee:"two hand weapons"', "5 armour:5 traits:shield")
    found = model_attacks(game.unit("Guard"), game.unit("Horde"), game.state.options)
    assert found == (3, pytest.approx(1 / 2 / 2 / 2))


@pytest.mark.parametrize("seed", range(4))
def test_the_odds_of_a_random_shot_agree_with_its_dice(seed):
    assert compare(seed, shots=120).z_score < HIGHEST_Z
