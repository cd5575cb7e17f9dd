"""Charges that wait for the defender's answer. ana plays Red and has the turn, and ben is asked."""

import pytest

from rules.ai.computer import has_orders, next_order
from rules.core.decisions import DEADLINE
from rules.core.dice import trial_dice
from rules.core.permissions import Viewpoint
from rules.core.players import Player
from rules.engine import apply
from rules.land.charges import ChargeDeclared, UnitCharge, UnitCharged
from rules.land.close_combat import FightHeldUp
from rules.land.compulsory_charges import OrderHeldUp
from rules.land.reactions import ChargeLapsed, DecisionEnded, React
from rules.table.asking import SetAsking
from rules.table.ending import EndGame
from rules.table.seats import BecomeReferee
from rules.table.set_up import waits_on
from rules.table.turns import EndTurn
from rules.table.unanswered import PassDeadline
from tests.support.legal_orders import legal_orders

ANA, BEN = Player("ana", "ana"), Player("ben", "ben")
ASK = SetAsking("charges", asks=True)
OWN_MAP = (
    "Orcs 10 width:5",
    "Boyz 10 width:5",
    "Bows 10 width:5 weapon:bow side:Blue",
    "Spears 10 width:5 side:Blue",
)
# The front edges are 6″ apart, and a charge reaches 8″.
BOTS_MAP = (
    'Orcs 10 width:5 at:"20, 20"',
    'Boyz 10 width:5 at:"40, 20"',
    'Bows 10 width:5 at:"20, 28" side:Blue',
    'Spears 10 width:5 at:"40, 28" side:Blue',
)


@pytest.fixture
def start(game):
    def start(*units, mapped=False):
        game(f"/game new land map:{mapped}")
        for unit in units or OWN_MAP:
            game(f"/unit add {unit} base:25")
        game.play("/turn next\n/game join Red\nas ben\n/game join Blue\nas ana")
        game(ASK, by="ben")

    return start


@pytest.fixture
def answer(game):
    def answer(reaction, dice="", by="ben"):
        return game(React(game.state.decision.questions[0].id, reaction), dice, by)

    return answer


def test_by_default_a_charge_is_rolled_at_once(game, start):
    start()
    game(SetAsking("charges", asks=False), by="ben")
    assert game("/unit charge Orcs Spears distance:6").event(UnitCharged).outcome == "contact"
    assert not game.state.decision


def test_asking_lasts_from_turn_to_turn_and_only_for_that_side(game, start):
    start()
    game(EndTurn(warned=True))
    assert game("/unit charge Bows Boyz distance:6", by="ben").event(UnitCharged)
    game(EndTurn(warned=True), by="ben")
    assert game("/unit charge Orcs Spears distance:6").event(ChargeDeclared)


@pytest.mark.parametrize(
    ("charge", "answers"),
    [
        ("Bows distance:6", ("hold", "shoot", "flee")),
        ("Bows distance:4", ("hold", "flee")),  # half the charger's reach leaves no time to shoot
        ("Bows distance:6 face:flank", ("hold", "flee")),
        ("Spears distance:6", ("hold", "flee")),
    ],
)
def test_a_charge_rolls_nothing_and_waits_with_the_possible_answers(game, start, charge, answers):
    start()
    assert not game(f"/unit charge Orcs {charge}").all_rolls
    assert game.state.decision.answers == answers
    assert waits_on(game.state) == [BEN]
    assert [order.reaction for order in legal_orders(Viewpoint(game.state, BEN))] == list(answers)


def test_the_answer_overrides_the_standing_order_and_leaves_it_as_it_was(game, start, answer):
    start()
    game("/unit set Bows reaction:flee", by="ben")
    game("/unit charge Orcs Bows distance:6")
    result = answer("shoot", "hit:1")
    assert result.dice("hit", by="Bows") == 5 and result.event(DecisionEnded)
    assert result.event(UnitCharged).outcome == "contact"
    assert game.unit("Bows").reaction == "flee" and waits_on(game.state) == [ANA]


def test_only_the_side_that_is_asked_answers_and_only_once(game, start):
    start()
    game("/unit charge Orcs Spears distance:6")
    game("/unit charge Boyz Bows distance:6")
    first, second = (charge.id for charge in game.state.decision.questions)
    game.refuses(React(first, "flee"), "Only a Blue player")
    game.refuses(PassDeadline(), "No decision has run out")
    game.refuses(React(first, "shoot"), "can only hold or flee", by="ben")
    game.refuses(React(second, "hold"), "no longer waits", by="ben")
    game("/game join Blue", by="cat")
    game(React(first, "hold"), by="cat")
    game.refuses(React(first, "flee"), "no longer waits", by="ben")


def test_a_queued_charge_at_a_unit_now_in_a_fight_is_rolled_by_itself(game, start, answer):
    start()
    game("/unit charge Orcs Spears distance:6")
    assert not game("/unit charge Boyz Spears distance:6").event(ChargeDeclared).is_first
    assert [charge.unit for charge in answer("hold").events(UnitCharged)] == ["Orcs", "Boyz"]
    assert not game.state.decision


@pytest.mark.parametrize("flight", ["flee:1", "flee:6"])  # caught, and not
def test_a_charge_at_a_unit_that_has_fled_lapses_and_frees_its_unit(game, start, answer, flight):
    start()
    game("/unit charge Orcs Spears distance:5")
    game("/unit charge Boyz Spears distance:6")
    assert answer("flee", f"{flight} panic:1").event(ChargeLapsed).unit == "Boyz"
    assert game("/unit charge Boyz Bows distance:6").event(ChargeDeclared).is_first


def test_on_the_map_a_queued_charge_is_measured_again(game, start, answer):
    start(BOTS_MAP[0], 'Boyz 10 width:5 at:"26, 20"', *BOTS_MAP[2:], mapped=True)
    game.play("/unit charge Orcs Bows\n/unit charge Boyz Bows")
    before = game.unit("Boyz").front
    assert "no longer be reached" in answer("flee", "flee:6").event(ChargeLapsed).reason
    assert (game.unit("Boyz").front, game.unit("Boyz").this_turn.charged) == (before, None)


def test_a_unit_with_no_choice_is_never_asked_about(game, start):
    start(OWN_MAP[0], "Bones 10 width:5 traits:undead side:Blue")
    assert game("/unit charge Orcs Bones distance:6", "fear:1").event(UnitCharged)
    assert not game.state.decision


def test_while_it_waits_only_charges_and_standing_orders_may_be_given(game, start):
    start()
    game("/unit charge Orcs Spears distance:6")
    for order in ("/turn next", "/unit test Boyz", "/unit set Boyz models:9", "/unit remove Orcs"):
        game.refuses(order, "waits for ben")
    game.refuses("/unit charge Orcs Bows distance:6", "already charged")
    game.play("/unit set Boyz pursue:false\nas ben\n/unit orders Bows strike:characters\n/roll d6")
    assert {type(order) for order in legal_orders(Viewpoint(game.state, ANA))} == {UnitCharge}


def test_the_deadline_settles_every_charge_by_the_standing_orders(game, start):
    start()
    game.play("/unit charge Orcs Spears distance:6\n/unit charge Boyz Bows distance:6")
    game("/unit set Spears reaction:flee", by="ben")
    state, events = apply(game.stored, PassDeadline(), trial_dice(), DEADLINE)
    assert [e.reaction for e in events if isinstance(e, UnitCharged)] == ["flee", "shoot"]
    assert not state.decision


def test_a_forced_turn_settles_it_first(game, start):
    start()
    game("/unit charge Orcs Spears distance:6")
    game(BecomeReferee(), by="ref")
    assert game("/turn next", by="ref").event(UnitCharged).reaction == "hold"
    assert (game.state.decision, game.state.active) == (None, "Blue")


def test_leaving_or_conceding_leaves_nothing_waiting(game, start):
    start()
    game("/unit charge Orcs Spears distance:6")
    waiting = game.state
    assert game("/game leave", by="ben").event(UnitCharged) and not game.state.decision
    game.state = waiting
    game(EndGame("conceded"), by="ben")
    assert not game.state.decision and not waits_on(game.state)


def test_a_fight_that_begins_with_a_charge_waits_too(game, start, answer):
    start("Orcs 10", "Mob 10 side:Blue")
    assert game("/unit fight Orcs Mob charging:true distance:6").event(FightHeldUp)
    answer("hold")
    assert game("/unit fight Orcs Mob").rolls("hit", by="Orcs")


@pytest.mark.parametrize("order", [EndTurn(warned=True), "/unit move Boyz orders:1"])
def test_a_compulsory_charge_waits_and_holds_up_the_order_after_it(game, start, answer, order):
    start(f"{BOTS_MAP[0]} traits:frenzy", *BOTS_MAP[1:], mapped=True)
    result = game(order)
    assert result.event(ChargeDeclared).special_rules == ("frenzy",) and result.event(OrderHeldUp)
    assert game.state.active == "Red" and not game.unit("Boyz").this_turn.pace
    assert answer("hold").event(UnitCharged).special_rules == ("frenzy",)
    assert not game(order).events(OrderHeldUp)


def test_the_computer_declares_all_its_charges_and_then_waits(game, start, answer):
    weak = (unit.replace(" 10 ", " 5 ") for unit in BOTS_MAP[2:])
    start(*BOTS_MAP[:2], *weak, mapped=True)
    while has_orders(game.stored, ANA):
        game(next_order(game.state, ANA))
    assert len(game.state.decision.questions) == 2
    answer("hold")
    assert not has_orders(game.stored, ANA)
    answer("hold")
    assert has_orders(game.stored, ANA)
