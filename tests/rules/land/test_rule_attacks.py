"""Breath weapons, and other attacks that special rules give."""

import pytest

from rules.ai.land.unit_orders import suggested_order
from rules.land.rule_attacks import measured_attacks, odds_of_attack
from rules.land.unit_choices import UnitChoices

DRAGON = '1 profile:"6 6 0 6 6 6 3 5 8" traits:"large-monster, fiery breath S4"'
BREATHE = "/unit use Guard breath Horde"
FIELD = f"""
    /game new land map:true
    /weather set Clear
    /unit add Guard {DRAGON} at:"36,10" heading:N
    /unit add Horde 20 width:5 side:Blue at:"36,17" heading:S
    /turn next
"""


@pytest.mark.parametrize(("face", "hits"), [(3, 4), (4, 16)])
def test_a_breath_hits_those_wholly_under_and_the_rest_on_a_four(game, list_units, face, hits):
    list_units(DRAGON, "20 width:5 armour:4")
    result = game(f"{BREATHE} 4", f"partial:{face} wound:3 armour:5")
    assert (result.dice("partial"), result.dice("wound")) == (12, hits)
    assert (result.roll("wound").needs, result.roll("armour").needs) == (3, 5)
    game.refuses(f"{BREATHE} 4", "already")


@pytest.mark.parametrize(
    ("before", "command", "cause"),
    [
        ("", f"{BREATHE} 8.1", "8″"),
        ("", f"{BREATHE} 8", "no part of Horde"),
        ("", "/unit use Guard gaze Horde", "fiery breath S4"),
        ("", "/unit use Horde breath Guard", "no rule"),
        ("", "/unit use Guard breath Guard", "Red too"),
        ("/unit add Mob 5 side:Blue", "/unit use Guard breath", "several"),
        ('/weather set "Rain Storm"', BREATHE, "only crossbows"),
        ("/unit charge Guard Horde distance:2", BREATHE, "charged"),
    ],
)
def test_a_breath_that_cannot_be_made(game, list_units, before, command, cause):
    list_units(DRAGON, "20 width:5 traits:unbreakable", before)
    game.refuses(command, cause)


@pytest.mark.parametrize(("move", "cause"), [("9", "marched"), ("right 90", "arc")])
def test_a_breath_needs_sight_and_no_march(game, move, cause):
    game.play(FIELD.replace("36,17", "36,25"))
    game(f'/unit move Guard orders:"{move}"')
    game.refuses(BREATHE, cause)


def test_a_monster_may_move_and_breathe_at_the_only_enemy_in_reach(game):
    game.play(FIELD)
    game("/unit move Guard orders:1")
    assert game("/unit use Guard breath", "wound:1").dice("wound")


@pytest.mark.parametrize(("trait", "tests"), [("fiery breath S4", 1), ("breath weapon S4", 0)])
def test_only_a_fiery_breath_tests_the_terrain(game, list_units, trait, tests):
    game("/terrain add woods Elm")
    list_units(f'1 traits:"{trait}"', "20 inside:Elm")
    assert game(f"{BREATHE} 4", "wound:1 ignite:1").dice("ignite") == tests


def test_a_breaths_odds_are_those_of_its_dice(game):
    game.play(FIELD)
    (aim,) = measured_attacks(game.state, game.unit("Guard"))
    odds = odds_of_attack(game.state, aim)
    result = game(aim.order, "partial:1 wound:1")
    hits = result.dice("wound") + result.dice("partial") / 2
    assert odds == {game.unit("Horde").id: pytest.approx(hits * 4 / 6)}


def test_an_attack_with_a_range_rolls_its_number_of_hits(game, list_units):
    game('/rule define Spit "attack: 2D6 S3, range 12, no armour save"')
    list_units("1 traits:Spit", "40 armour:2")
    result = game("/unit use Guard Spit Horde 12", "hits:2,3 wound:4")
    assert (result.dice("armour"), game.unit("Horde").models) == (0, 35)


async def test_the_panel_offers_a_breath_with_its_odds(table):
    said = await table.play(f"{FIELD}\npress Play my turn\npress Go to the shots")
    assert "fiery breath S4, 4½″, about" in said
    await table.play("dice partial:4 wound:6 panic:1,1\npress Fire everything")
    assert (await table.unit("Horde")).models < 20


async def test_the_reply_names_the_rule_and_the_slain(table, field):
    await field(DRAGON, "20 width:5")
    said = await table.play(f"dice partial:1 wound:6\n{BREATHE} 4")
    assert "Guard uses fiery breath S4 on Horde: 4 slain" in said


def test_the_computer_breathes_on_an_enemy_in_reach(game):
    game.play(FIELD)
    order = suggested_order(UnitChoices(game.state, game.unit("Guard")), "shots")
    assert game(order, "partial:6 wound:6").dice("wound") > 0
