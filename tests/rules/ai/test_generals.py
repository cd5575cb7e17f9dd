"""The generals' judgement in small positions. The computer is Red, and units face the enemy."""

import pytest

from rules.ai.computer import has_orders, next_order
from rules.ai.land.boxes import Boxes
from rules.ai.land.hard.appraisal import Appraisal
from rules.ai.land.hard.stakes import Stakes
from rules.ai.land.quarters import QUARTERS
from rules.board.shapes import distance
from rules.core.players import Player, Seat
from rules.land.charges import UnitCharge
from rules.land.close_combat import UnitFight
from rules.land.movement import MoveUnit
from rules.land.shooting import UnitShoot
from rules.land.table_quarters import held_quarters
from rules.land.unit_choices import UnitChoices
from rules.magic.casting import CastSpell
from rules.record import replace
from rules.table.asking import SetAsking
from rules.table.turns import EndTurn

ANA, BEN = Player("ana", "ana"), Player("ben", "ben")
BLOCK = '20 traits:"full command" points:150'
FEW = "5 points:40"
KNIGHTS = (
    '5 profile:"8 4 3 4 3 1 3 1 8" traits:cavalry unit-strength:2 melee:lance armour:2 points:150'
)
GUN = '3 weapon:"flame cannon" points:140'
LAST_TURN = 12


@pytest.fixture
def battle(game):
    """Start Red's turn in a battle of six rounds, with these units and commands."""

    def battle(*lines, turn=3, level="hard", scenario="land"):
        commands = (line if line[0] == "/" else f"/unit add {line}" for line in lines)
        game.play("\n".join((f"/game new {scenario} map:true rounds:6", *commands, "/turn next")))
        first = "Red" if turn % 2 else "Blue"
        seats = (Seat(ANA, "Red"), Seat(BEN, "Blue"))
        game.state = replace(game.state, level=level, seats=seats, turn=turn, first=first)

    return battle


def play_until(game, *kinds):
    """Give Red's orders up to the first of these kinds, or the turn's end, and return that one."""
    while not isinstance(order := next_order(game.stored, ANA), (*kinds, EndTurn)):
        game(order)
    return order


def charges_on(game, name):
    """Return the face that each of Blue's possible charges on a unit would meet."""
    blue = (unit for unit in game.state.units.values() if unit.side == "Blue")
    charges = (charge for unit in blue for charge in UnitChoices(game.state, unit).charges)
    return [charge.face for charge in charges if charge.target.name == name]


def charge(game, unit, target):
    return UnitCharge(game.unit(unit).id, game.unit(target).id)


@pytest.mark.parametrize(("level", "charges"), [("easy", True), ("normal", False), ("hard", False)])
def test_only_easy_makes_a_hopeless_charge(game, battle, level, charges):
    battle(f"Few {FEW} at:20,14", f"Horde {BLOCK} at:20,20 side:Blue", level=level)
    assert isinstance(next_order(game.stored, ANA), UnitCharge) == charges


def test_easy_goes_for_the_nearest_enemy_however_strong(game, battle):
    blue = (f"Horde {BLOCK} at:20,28 side:Blue", f"Prey {FEW} at:45,10 side:Blue")
    battle(f"Few {FEW} at:20,10", *blue, level="easy")
    before = distance(game.unit("Few"), game.unit("Horde"))
    play_until(game)
    assert distance(game.unit("Few"), game.unit("Horde")) == pytest.approx(before - 4, abs=0.1)


def test_normal_stops_once_outside_a_charge_and_then_goes_on(game, battle):
    battle(f"Guard {BLOCK} at:20,10", f"Horde {BLOCK} at:20,26 side:Blue", level="normal")
    play_until(game)
    assert 8 < distance(game.unit("Guard"), game.unit("Horde")) < 9
    game(EndTurn(warned=True))
    game(EndTurn(warned=True), by="ben")
    play_until(game)
    assert distance(game.unit("Guard"), game.unit("Horde")) < 8


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_its_last_move_takes_a_second_quarter(game, battle, level):
    red = (f"Guard {BLOCK} at:10,10", f'Few {FEW} at:"32,10 E"')
    battle(*red, f"Horde {BLOCK} at:10,40 side:Blue", turn=LAST_TURN, level=level)
    play_until(game)
    assert list(held_quarters(game.state).values()).count("Red") == 2


def test_hard_sends_a_character_out_to_deny_a_quarter(game, battle):
    red = (f"Guard {BLOCK} at:20,20", "Hero 1 traits:character points:50 at:10,10")
    battle(*red, f"Horde {BLOCK} at:20,44 side:Blue", "/unit set Hero with:Guard", turn=LAST_TURN)
    play_until(game)
    assert held_quarters(game.state) == {"south-west": "Red"}


def test_hard_sets_out_early_for_the_quarter_of_an_army_that_stands(game, battle):
    red = (f"Guard {BLOCK} at:10,6", f"Few {FEW} at:25,10", f"Watch {BLOCK} at:60,6")
    battle(*red, f"Horde {BLOCK} at:20,44 side:Blue")
    play_until(game)
    assert game.unit("Few").pose.y > 16


def test_a_unit_at_the_table_edge_is_not_expected_to_rally(game, battle):
    blue = (f"Edge {FEW} at:20,47 side:Blue", f"Middle {FEW} at:40,26 side:Blue")
    battle(f"Guard {BLOCK} at:20,10", *blue)
    stakes = Stakes(game.state, "Red")
    assert stakes.rallies(game.unit("Edge")) == 0 < stakes.rallies(game.unit("Middle"))


def test_normal_does_not_walk_alone_up_to_two_regiments(game, battle):
    blue = (f"Horde {BLOCK} at:17,32 side:Blue", f"Mob {BLOCK} at:23,32 side:Blue")
    battle(f"Guard {BLOCK} at:20,10", *blue, level="normal")
    play_until(game)
    assert game.unit("Guard").pose.y > 10
    assert distance(game.unit("Guard"), game.unit("Horde")) > 13


def test_normal_goes_round_a_wood_that_would_hold_it_up(game, battle):
    wood = "/terrain add woods Wood length:6 at:20,18"
    battle(wood, f"Guard {BLOCK} at:20,8", f"Horde {BLOCK} at:20,42 side:Blue", level="normal")
    play_until(game)
    assert abs(game.unit("Guard").pose.x - 20) > 2


def test_hard_charges_the_target_that_is_worth_most(game, battle):
    blue = ("Cheap 5 points:20 at:16,22 side:Blue", "Dear 5 points:120 at:24,22 side:Blue")
    battle(f"Knights {KNIGHTS} at:20,10", *blue)
    assert next_order(game.stored, ANA) == charge(game, "Knights", "Dear")


def test_hard_combines_charges_that_it_would_not_make_alone(game, battle):
    horde = '25 profile:"1 4 3 4 3 1 3 1 7" traits:"full command" points:200'
    position = (f"Guard {BLOCK} at:20,14", f"Horde {horde} at:20,22 side:Blue")
    battle(*position, f'Knights {KNIGHTS} at:"34,22 W"')
    both = game.state
    play_until(game, MoveUnit, UnitFight)
    assert all(game.unit(name).this_turn.charged for name in ("Guard", "Knights"))
    game.state = replace(both, units={k: u for k, u in both.units.items() if u.name != "Knights"})
    assert not isinstance(next_order(game.stored, ANA), UnitCharge)


def test_hard_moves_to_where_it_can_charge_a_flank(game, battle):
    battle(f"Knights {KNIGHTS} at:36,10", f"Horde {BLOCK} at:20,24 side:Blue")
    play_until(game)
    game(EndTurn(warned=True))
    game(EndTurn(warned=True), by="ben")
    assert [one.face for one in UnitChoices(game.state, game.unit("Knights")).charges] == ["flank"]


def test_hard_turns_its_flank_away_from_a_charge(game, battle):
    battle(f"Guard {BLOCK} at:20,20", f'Knights {KNIGHTS} at:"32,20 W" side:Blue')
    assert charges_on(game, "Guard") == ["flank"]
    play_until(game)
    assert charges_on(game, "Guard") in ([], ["front"])


def test_hard_steps_out_of_a_charge_that_it_would_lose(game, battle):
    battle("Few 5 points:100 at:20,14", f"Horde {BLOCK} at:20,23 side:Blue")
    assert charges_on(game, "Few")
    play_until(game)
    assert not charges_on(game, "Few")


def test_hard_gets_out_of_range_of_shots(game, battle):
    bows = "Bows 20 width:20 weapon:bow points:160 at:20,38 side:Blue"
    battle('Lord 1 profile:"4 3 3 3 3 1 3 1 7" points:200 at:20,15', bows, turn=11)
    play_until(game)
    assert distance(game.unit("Lord"), game.unit("Bows")) > 24 + 4


def test_hard_brings_its_general_to_the_line(game, battle):
    lord = 'Lord 1 profile:"4 5 3 4 4 3 4 3 10" traits:general points:100 at:36,10'
    red = (f"Guard {BLOCK} at:16,12", f"Watch {BLOCK} at:16,18")
    battle(lord, *red, f"Horde {BLOCK} at:16,44 side:Blue")
    play_until(game)
    assert min(distance(game.unit("Lord"), game.unit(one)) for one in ("Guard", "Watch")) <= 12


@pytest.mark.parametrize(("turn", "reaction"), [(3, "flee"), (11, None)])
def test_hard_flees_from_a_charge_only_with_time_to_rally(game, battle, turn, reaction):
    scouts = 'Scouts 5 profile:"4 2 3 3 3 1 3 1 9" points:150 at:20,20'
    battle(scouts, f"Horde {BLOCK} at:20,29.8 side:Blue", turn=turn)
    game("/unit move Scouts hold")
    play_until(game)
    assert game.unit("Scouts").reaction == reaction


def test_hard_does_not_pursue_out_of_a_quarter_on_the_last_turn(game, battle):
    battle(f"Guard {BLOCK} at:20,16", f"Few {FEW} at:20,22 side:Blue", turn=LAST_TURN)
    game("/unit charge Guard Few")
    play_until(game, UnitFight)
    assert not game.unit("Guard").pursues


def test_hard_guards_a_lead_and_presses_without_one(game, battle):
    battle(f"Guard {BLOCK} at:20,10", f"Horde {BLOCK} at:20,40 side:Blue")
    level = Stakes(game.state, "Red").caution
    game("/unit set Horde models:5", by="ben")
    assert Stakes(game.state, "Red").caution > level


def test_hard_shoots_to_bring_a_unit_below_half_strength_at_the_end(game, battle):
    blue = ("Worn 20 points:100 at:14,20 side:Blue", "Fresh 20 points:140 at:26,20 side:Blue")
    red = "Bows 10 width:10 weapon:bow points:80 at:20,10"
    battle(red, *blue, "/unit set Worn models:10", turn=LAST_TURN)
    game("/unit move Bows hold")
    assert play_until(game, UnitShoot).target == game.unit("Worn").id


def test_hard_lights_the_wood_that_the_enemy_hides_in(game, battle):
    wood = "/terrain add woods Wood length:6 at:20,26"
    battle(wood, f"Gun {GUN} at:20,10", "Hidden 10 points:150 at:20,27.5 side:Blue")
    assert play_until(game, UnitShoot).target == game.terrain("Wood").id


def test_hard_keeps_clear_of_what_may_catch(game, battle):
    hedge = '/terrain add hedge Hedge length:12 at:"20,12 E"'
    bows = "Bows 5 weapon:crossbow points:100 at:15,10.8"
    battle(hedge, bows, f"Horde {BLOCK} at:20,40 side:Blue")
    far_end = replace(game.terrain("Hedge 2"), fire="burning")
    game.state = replace(game.state, sections=game.state.sections | {far_end.id: far_end})
    assert game.unit("Bows").beside
    play_until(game)
    assert not (game.unit("Bows").beside or game.unit("Bows").inside)


def test_hard_casts_its_spells(game, battle):
    wizard = 'Mage 1 traits:"wizard 1" points:60 at:20,10'
    spell = '/magic spells Mage fire "Fire Ball"'
    battle(wizard, f"Horde {BLOCK} at:20,30 side:Blue", spell)
    assert play_until(game, CastSpell).spell == "Fire Ball"


def test_hard_burns_a_building_in_the_raid(game, battle):
    battle(f"Gun {GUN} at:19,14", f"Few {FEW} at:60,44 side:Blue", scenario="raid")
    assert game.state.sections[play_until(game, UnitShoot).target].worth


def test_hard_defends_the_raid_by_going_for_the_flames(game, battle):
    blue = (f"Gun {GUN} at:16,22 side:Blue", "Guns 3 weapon:cannon points:170 at:24,22 side:Blue")
    battle(f"Knights {KNIGHTS} at:20,10", *blue, scenario="raid")
    game.state = replace(game.state, scenario=replace(game.state.scenario, defender="Red"))
    assert next_order(game.stored, ANA) == charge(game, "Knights", "Gun")


def test_hard_gives_the_same_order_whatever_the_enemys_secrets(game, battle):
    battle(f"Knights {KNIGHTS} at:20,10", f"Few {FEW} at:20,25.5 side:Blue")
    before, order = game.stored, next_order(game.stored, ANA)
    game("/unit set Few reaction:flee pursue:false", by="ben")
    assert game.stored.secrets != before.secrets
    assert next_order(game.stored, ANA) == order == charge(game, "Knights", "Few")


def test_hard_waits_for_each_answer_to_a_charge(game, battle):
    red = (f"Knights {KNIGHTS} at:20,10", f"Lancers {KNIGHTS} at:50,10")
    battle(*red, f"Few {FEW} at:20,20 side:Blue", f"More {FEW} at:50,20 side:Blue")
    game(SetAsking("charges", asks=True), by="ben")
    game(next_order(game.stored, ANA))
    assert game.state.decision and not has_orders(game.stored, ANA)


def test_hard_sends_the_unit_with_least_to_lose_into_the_enemys_quarter(game, battle):
    lord = 'Lord 1 profile:"4 5 3 4 4 3 4 3 9" traits:general points:50 with:Guard'
    red = (f"Guard {BLOCK} at:14,18", lord, "Levy 20 points:200 at:26,16")
    battle(*red, f"Horde {BLOCK} at:6,44 side:Blue", turn=7)
    duties = Appraisal(game.state, "Red").duties
    north_west = (QUARTERS.distance_to(Boxes.of([game.unit("Horde")]).front) == 0).argmax()
    assert [key for key, duty in duties.items() if duty.quarter == north_west] == [
        game.unit("Levy").id
    ]
