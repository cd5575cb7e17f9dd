"""A paymaster's key and death, and the Temple Guard's duty to a Slann. Leadership is 7."""

import pytest

from rules import Refusal
from rules.land.army_tests import OrderStoppedByTests
from rules.land.movement import MoveUnit

PAYMASTER = "/unit add Clerk side:Blue traits:paymaster"
RESERVE = "/unit add Reserve 10 side:Blue"
SLAY = "/unit fight Guard Clerk charging:true", "hit:6 wound:6"
SHOOT = "/unit shoot Guard Clerk range:4", "hit:6 wound:6"


def test_the_key_is_a_battle_standard(game, list_units):
    list_units("20 width:5", "5 width:5", PAYMASTER)
    result = game("/unit fight Guard Horde charging:true", "hit:1 break:6,6,1,1")
    assert len(result.rolls("break")) == 2


def test_his_army_tests_for_panic_once_when_the_fights_are_over(game, list_units, survivors):
    list_units("5 width:5", "10", RESERVE, PAYMASTER, "/turn next")
    assert not game(*SLAY).rolls("panic")
    result = game("/turn next", "panic:1,1,6,6")
    assert [roll.needs for roll in result.rolls("panic")] == [7, 7]
    assert survivors("Guard", "Horde", "Reserve") == "5, 10, 10 flees"
    assert not game("/turn next").rolls("panic")


def test_a_death_by_shooting_is_tested_before_the_first_fight(game, list_units):
    list_units("5 weapon:bow", "10", "/unit add Pikes 10", PAYMASTER, "/turn next")
    assert not game(*SHOOT).rolls("panic")
    result = game("/unit fight Pikes Horde", "panic:1 hit:1 break:1")
    assert len(result.rolls("panic", "Horde")) == 1 and result.rolls("hit")


def test_a_fight_that_the_panic_prevents_leaves_the_panic_standing(game, list_units):
    list_units("5 weapon:bow", "10", RESERVE, "/unit add Pikes 10", PAYMASTER, "/turn next")
    game(*SHOOT)
    assert game("/unit fight Horde Pikes", "panic:6").event(OrderStoppedByTests)
    assert game.unit("Horde").fleeing


@pytest.mark.parametrize(("enemy", "rolls"), [("Guard", 2), ("Pikes", 1)])
def test_his_army_hates_only_the_unit_that_took_the_key(game, list_units, enemy, rolls):
    list_units("5 width:5", "10 width:5", "/unit add Pikes 5 width:5", PAYMASTER, "/turn next")
    game(*SLAY)
    game("/turn next", "panic:1")
    result = game(f"/unit fight Horde {enemy} charging:true", "hit:1 break:1")
    assert len(result.rolls("hit", "Horde")) == rolls


GUARD = '/unit add Temple 10 width:5 traits:"sacred duty"'
SLANN = "/unit add Toad traits:slann"


@pytest.mark.parametrize("lines", [(GUARD, SLANN), (SLANN, GUARD)])
def test_a_slann_is_put_with_the_temple_guard_and_nobody_else_is(game, lines):
    game.play("\n".join(("/unit add Hero traits:character", *lines)))
    assert (game.unit("Toad").joined, game.unit("Hero").joined) == (game.unit("Temple").id, None)


@pytest.mark.parametrize(
    "order",
    ["/unit set Toad with:none", "/unit set Toad with:Saurus", MoveUnit("Toad", "2")],
)
def test_a_slann_cannot_leave_the_temple_guard(game, order):
    game("/game new land map:true")
    game.play(f"{GUARD} at:20,6\n{SLANN} at:30,6\n/unit add Saurus 10 at:40,6\n/turn next")
    assert not game.unit("Toad").front
    with pytest.raises(Refusal, match="Toad cannot leave Temple, because of its sacred duty"):
        game(order)


async def test_an_import_says_that_the_slann_is_with_his_guard(table):
    said = await table('/army import text:"1 Toad (slann); 10 Temple (sacred duty)"')
    assert "Toad is put with Temple, because of sacred duty" in said
