"""A land turn goes charges, moves, shots and fights."""

import pytest

from rules.core.permissions import Viewpoint
from rules.core.players import Player
from rules.land.charges import UnitCharged
from rules.land.close_combat import Fought
from rules.land.movement import UnitMoved
from rules.table.turns import EndTurn
from tests.support.legal_orders import legal_orders

ARMIES = """/unit add Spears 10 width:5 at:20,20
    /unit add Swords 10 width:5 at:30,20
    /unit add Bows 5 width:5 weapon:bow at:40,20
    /unit add Orcs 10 width:5 side:Blue at:20,26
    /unit add Goblins 10 width:5 side:Blue at:30,26
    /unit add Wolves 10 width:5 side:Blue at:40,30"""
ORDERS = {
    "charges": "/unit charge Swords Goblins",
    "moves": "/unit move Swords 1",
    "shots": "/unit shoot Bows Wolves",
    "fights": "/unit fight Spears Orcs",
}


def start(game, *red):
    """Begin Red's first turn, with Spears having charged Orcs. With no players it is open."""
    game.play(f"/game new land map:true\n{ARMIES}")
    for player, side in [(name, "Red") for name in red] + [("ben", "Blue")] * bool(red):
        game(f"/game join {side}", by=player)
    for player in (*red, "ben") if red else ():
        game("/game ready", "roll-off:6,1", by=player)
    game.play("/unit charge Spears Orcs" if red else "/turn next\n/unit charge Spears Orcs")


@pytest.mark.parametrize(
    ("later", "earlier"),
    [("moves", "charges"), ("shots", "charges"), ("shots", "moves"), ("fights", "shots")],
)
def test_an_order_from_a_later_phase_closes_the_earlier_ones(game, later, earlier):
    start(game, "ana")
    game(ORDERS[later].replace("Swords 1", "Bows 1"), "hit:1")
    game.refuses(ORDERS[earlier], f"too late for {earlier}")
    listed = legal_orders(Viewpoint(game.state, Player("ana", "ana")))
    assert earlier not in {order.phase for order in listed}


def test_the_next_turn_starts_again_with_the_charges(game):
    start(game, "ana")
    game(ORDERS["shots"], "hit:1")
    game(EndTurn(warned=True), "hit:1 break:1")
    game(EndTurn(warned=True), "hit:1 break:1", by="ben")
    assert game(ORDERS["charges"]).event(UnitCharged).outcome == "contact"


def test_an_open_table_follows_the_phases_and_refuses_nothing(game):
    start(game)
    game(ORDERS["shots"], "hit:1")
    game(ORDERS["charges"])
    assert game.state.open_table_phase == "shots"


def test_a_fight_that_begins_with_its_charge_closes_nothing(game):
    start(game, "ana")
    game("/unit fight Swords Goblins charging:true", "hit:1 break:1")
    assert game("/unit move Bows 1").events(UnitMoved)


def test_a_declaration_belongs_to_no_phase(game):
    start(game, "ana")
    game(ORDERS["shots"], "hit:1")
    game("/unit charge Swords Goblins special:haste")
    assert game.allow().event(UnitCharged).outcome == "contact"


def test_allies_have_their_own_phases_and_the_fights_wait_for_both(game):
    start(game, "ana", "cal")
    game(ORDERS["shots"], "hit:1")
    game.refuses(ORDERS["fights"], "wait for cal")
    game(ORDERS["charges"], by="cal")
    game(EndTurn(warned=True), by="cal")
    assert game(ORDERS["fights"], "hit:1 break:1").events(Fought)
