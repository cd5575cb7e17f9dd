"""Small arms at sea: listed, offered and fired."""

import pytest

from rules import Refusal, apply
from rules.ai.sea.target_values import best_deck_shot
from rules.core.dice import trial_dice
from rules.land.shooting import UnitShoot
from rules.table.legal_orders import ShipChoices
from tests.support.legal_orders import ship_orders

IN_RANGE = """/game new sea
    /ship add frigate Raider "no guns" side:Red
    /ship add sloop Prize "1 cannon bow" side:Blue
    /ship add sloop Far "1 cannon bow" side:Blue
    /unit add Marines 4 weapon:handgun aboard:Raider
    /unit add Mates 2 weapon:pistol aboard:Raider
    /unit add Cooks 2 aboard:Prize
    /ship deploy Raider 30,20 E
    /ship deploy Prize 30,32.5 E
    /ship deploy Far 60,20 N"""


def accepted(state, order):
    try:
        apply(state, order, trial_dice())
    except Refusal:
        return False
    return True


@pytest.mark.parametrize(
    ("script", "shots"),
    [
        ("", 2),  # the handguns reach Prize at 10″, and nothing reaches Far at 25″
        ("/ship deploy Prize 30,30.5 E", 4),
        ('/ship add dreadnought Wall "no guns" side:Red\n/ship deploy Wall 30,26 E', 0),
        ("/ship set Raider state:fleeing", 0),
        ("/ship set Prize state:fled", 0),
        ("dice hit:1\n/unit shoot Marines Cooks", 0),
        ("/ship deploy Prize 30,23 E\ndice hit:1\n/ship board Raider Prize Mates", 0),
    ],
)
def test_the_legal_orders_list_just_the_shots_that_are_accepted(game, script, shots):
    game.play(f"{IN_RANGE}\n{script}")
    state, raider = game.state, game.ship("Raider")
    listed = {
        each for each in ship_orders(ShipChoices(state, raider)) if isinstance(each, UnitShoot)
    }
    own = (unit.id for unit in state.units.values() if unit.home == raider.id)
    tried = (UnitShoot(unit, target) for unit in own for target in state.units)
    assert listed == {order for order in tried if accepted(state, order)}
    assert len(listed) == shots


def test_a_gun_crew_is_the_better_target(game):
    game.play(IN_RANGE)
    shot = best_deck_shot(ShipChoices(game.state, game.ship("Raider")))
    assert (shot.unit.name, shot.target.name) == ("Marines", "B1 crew 1")


async def test_one_tap_sails_and_shoots(table):
    await table.play(f"{IN_RANGE}\n/turn next")
    assert "Marines at B1 crew 1. Handgun, 10″" in await table("/ship move Raider 0")
    assert "Marines shoot at B1 crew 1" in await table("press Hold and fire", "1 1 1 1")


async def test_the_panel_offers_each_target(table):
    await table.play(f"{IN_RANGE}\n/turn next\n/ship move Raider 0\npress Confirm move")
    assert "fire small arms: R1" in await table("/game status")
    assert "Fire small arms" in (await table("press Play my turn")).buttons
    assert "Marines shoot at Cooks" in await table("press Marines at Cooks", "1 1 1 1")
