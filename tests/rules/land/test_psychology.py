"""Panic, fear, terror, frenzy and stupidity. A unit with no profile is 4 3 3 3 3 1 3 1 7."""

import pytest

from rules.ai.land.unit_orders import next_land_order
from rules.combat.flight import RunDown
from rules.combat.panic import PanicTested
from rules.core.orders import Play
from rules.core.players import COMPUTER
from rules.core.units import LastRound
from rules.land.charges import UnitCharge, UnitCharged, passes_tests_to_charge
from rules.land.compulsory_charges import MustCharge, OrderOvertaken
from rules.land.move_rates import allowance_of
from rules.land.movement import MoveUnit
from rules.land.psychology import StupidityTested
from rules.land.unit_choices import UnitChoices
from rules.record import replace
from rules.table.turns import EndTurn

MAP = "/game new land map:true\n/weather set Clear"
BLOCK = "10 width:5 base:25"  # about 5″ wide and 2″ deep
CHARGE = "/unit charge Guard Horde distance:6"
LEADER = 'profile:"4 3 3 3 3 1 3 1 9"'


@pytest.fixture
def field(game):
    def field(*units):
        game.play("\n".join((MAP, *(f"/unit add {unit}" for unit in units))))

    return field


def north_of(game, name):
    return pytest.approx(game.unit(name).pose.y, abs=0.1)


@pytest.mark.parametrize(
    ("traits", "general", "needs"),
    [("musician", "", 8), ("musician", "general", 10), ("cold-blooded", "general", 9)],
)
def test_a_rally_uses_the_musician_and_the_general(game, list_units, traits, general, needs):
    list_units(f"10 traits:{traits}", "", f'/unit add Lord {LEADER} traits:"character,{general}"')
    game("/unit set Guard fleeing:true")
    roll = game("/weather rally unit:Guard").roll("rally")
    assert (roll.needs, len(roll.faces)) == (needs, 3 if traits == "cold-blooded" else 2)


def test_losses_and_the_panic_test_are_counted_by_the_phase(game, list_units):
    bows = ("/unit add Bows 3 weapon:bow", "/unit add More 3 weapon:bow")
    list_units("1 weapon:bow", "20 width:5", *bows, "/turn next")
    assert game("/unit hit Horde 5 3", "wound:6 panic:1").rolls("panic")
    assert not game("/unit hit Horde 1 3", "wound:6").rolls("panic")
    # The shooting starts with 14 models, so it takes 4 more.
    assert not game("/unit shoot Bows Horde", "hit:6 wound:6").rolls("panic")
    assert game("/unit shoot Guard Horde", "hit:6 wound:6 panic:1").rolls("panic")
    assert not game("/unit shoot More Horde", "hit:6 wound:6").rolls("panic")


def test_a_machines_crew_ignore_their_losses(game, list_units):
    list_units("", "3 weapon:cannon")
    assert not game("/unit hit Horde 2 3", "wound:6").rolls("panic")


@pytest.mark.parametrize(("fleeing", "y", "tests"), [(11, 25, 1), (10, 25, 0), (11, 27, 0)])
def test_stronger_friends_fleeing_within_four_inches_cause_panic(game, field, fleeing, y, tests):
    field(f"Guard {BLOCK} at:20,20", f"Rabble {fleeing} width:6 base:25 at:20,{y}")
    rabble = replace(game.unit("Rabble"), fleeing=True)
    game.state = replace(game.state, units=game.state.units | {rabble.id: rabble})
    assert len(game("/turn next", "panic:1 rally:1").rolls("panic", "Guard")) == tests


@pytest.mark.parametrize(
    ("victim", "tests"),
    [("2", 1), ("1", 0), ('1 profile:"4 3 3 3 3 5 3 1 7"', 1)],
)
def test_a_friend_wiped_out_within_four_inches_causes_panic(game, field, victim, tests):
    field(f"Near {BLOCK} at:20,20", f"Far {BLOCK} at:20,30", f"Few {victim} at:20,23")
    panics = game("/unit hit Few 5 5", "wound:6 panic:1").rolls("panic")
    assert [roll.by for roll in panics] == ["Near"] * tests


def test_a_friend_run_down_by_chargers_causes_panic_and_loses_the_battle_standard(game, field):
    field(
        f"Guard {BLOCK} at:20,10",
        f"Horde {BLOCK} at:20,14 side:Blue reaction:flee",
        'Herald traits:"character, battle standard" side:Blue with:Horde',
        f"Near {BLOCK} at:27,17 side:Blue",
    )
    result = game("/unit charge Guard Horde", "flee:1 panic:1")
    assert result.event(PanicTested).friend == "Horde"
    assert result.event(RunDown).special_rules == ("battle standard",)
    assert game.unit("Guard").captured_standards == (game.unit("Herald").id,)
    assert game.unit("Herald").lost_rules == ("battle standard",)


@pytest.mark.parametrize(
    ("models", "face", "tests"), [(5, "rear", 1), (4, "rear", 0), (5, "front", 0)]
)
def test_a_unit_in_a_fight_panics_at_a_flank_charge(game, list_units, models, face, tests):
    list_units(BLOCK, BLOCK, f"/unit add Wing {models} width:5", CHARGE, "/turn next")
    result = game(f"/unit charge Wing Horde face:{face}", "panic:6")
    assert (len(result.rolls("panic")), game.unit("Horde").fleeing) == (tests, bool(tests))
    assert not result.rolls("pursue")  # nobody has won a round


def test_a_unit_that_is_charged_twice_in_one_turn_was_not_yet_in_a_fight(game, list_units):
    list_units(BLOCK, BLOCK, "/unit add Wing 5 width:5", "/turn next", CHARGE)
    assert not game("/unit charge Wing Horde face:rear").rolls("panic")


@pytest.mark.parametrize("outcome", ["won", "drew"])
@pytest.mark.parametrize("cause", ["/unit hit Horde 3 3", "/unit charge Wing Horde face:rear"])
def test_a_unit_that_panics_in_a_fight_is_pursued_by_a_winner(game, list_units, cause, outcome):
    list_units(BLOCK, BLOCK, "/unit add Wing 5 width:5", CHARGE, "/turn next")
    guard = replace(game.unit("Guard"), last_round=LastRound(0, (game.unit("Horde").id,), outcome))
    game.state = replace(game.state, units=game.state.units | {guard.id: guard})
    pursuits = game(cause, "wound:6 panic:6").rolls("pursue")
    assert [roll.by for roll in pursuits] == ["Guard"] * (outcome == "won")


def test_a_unit_that_fails_to_charge_what_it_fears_does_nothing_more(game, field):
    field(f"Guard {BLOCK} at:20,10 weapon:bow", f"Horde {BLOCK} at:20,16 side:Blue traits:fear")
    assert game("/unit charge Guard Horde", "fear:4").event(UnitCharged).outcome == "daunted"
    assert north_of(game, "Guard") == 10
    assert not list(UnitChoices(game.state, game.unit("Guard")).orders())


@pytest.mark.parametrize(("models", "flees"), [(9, True), (10, False)])
def test_a_unit_that_fears_its_charger_flees_only_if_outnumbered(game, list_units, models, flees):
    list_units(f"{BLOCK} traits:fear", f"{models} width:5 weapon:bow")
    result = game(CHARGE, "fear:6 flee:6 hit:1")
    horde = game.unit("Horde")
    assert (horde.fleeing, horde.this_turn.afraid) == (flees, not flees)
    assert [roll.purpose for roll in result.all_rolls] == ["fear", "flee" if flees else "hit"]


def test_a_character_who_causes_fear_counts_only_his_own_strength(game, list_units):
    list_units(BLOCK, "2 width:2", '/unit add Count traits:"character, fear" with:Guard')
    game(CHARGE, "fear:6")
    assert game.unit("Horde").this_turn.afraid


@pytest.mark.parametrize(
    ("charger", "target", "tests"),
    [
        ("fear", "fear", []),
        ("terror", "fear", ["Horde/fear"]),
        ("fear", "terror", ["Guard/fear"]),
        ("terror", "terror", []),
        ("terror", "shield", ["Horde/terror"]),
        ("shield", "terror", ["Guard/terror"]),
        ("frenzy", "terror", []),
        ("terror", "unbreakable", []),
    ],
)
def test_who_tests_for_fear_and_terror(game, list_units, charger, target, tests):
    list_units(f"{BLOCK} traits:{charger}", f"{BLOCK} traits:{target}")
    rolls = game(CHARGE, "fear:1 terror:1").all_rolls
    assert [f"{roll.by}/{roll.purpose}" for roll in rolls] == tests


def test_a_charger_that_fails_its_terror_test_flees(game, list_units, survivors):
    list_units(BLOCK, "1 traits:terror")
    game(CHARGE, "terror:6")
    assert survivors() == "10 flees, 1"


def test_a_fleeing_unit_takes_no_test_when_charged(game, list_units):
    list_units("1 traits:terror", BLOCK, "/unit set Horde fleeing:true")
    assert [roll.purpose for roll in game(CHARGE).all_rolls] == ["flee"]


def test_terror_is_tested_within_six_inches_once_a_battle(game, field):
    giant = "Giant traits:terror at:20,16 side:Blue"
    field(f"Guard {BLOCK} at:20,10", f"Far {BLOCK} at:20,25", giant)
    assert [roll.by for roll in game("/turn next", "terror:1").rolls("terror")] == ["Guard"]
    assert game("/unit charge Guard Giant", "fear:6").rolls("fear")
    assert not game.play("/turn next\n/turn next").rolls("terror")


def test_charges_are_numbered_as_they_arrive(game, list_units):
    list_units(BLOCK, BLOCK, "/unit add Wing 4 width:4", "/unit charge Wing Horde", CHARGE)
    assert [game.unit(name).this_turn.charge_number for name in ("Wing", "Guard")] == [1, 2]


@pytest.mark.parametrize(
    ("guard", "horde", "dice", "fights"),
    [
        ("10", "5 traits:fear", "fear:1", True),
        ("10", "5 traits:fear", "fear:6", False),
        ("10 traits:fear", "10", "fear:6", True),
        ("10 traits:fear", "9", "fear:6", False),
    ],
)
def test_fear_applies_to_units_with_no_width(game, list_units, guard, horde, dice, fights):
    list_units(guard, horde)
    play = Play(game.state, game._dice(dice), COMPUTER)
    assert passes_tests_to_charge(play, game.unit("Guard"), game.unit("Horde"), None) == fights
    assert play.current(game.unit("Guard")).this_turn.charged == (None if fights else "failed")


def test_the_undead_can_only_hold(game, list_units):
    list_units(f"{BLOCK} traits:fear", f"{BLOCK} traits:undead weapon:bow")
    assert game(CHARGE).event(UnitCharged).reaction == "hold"


@pytest.fixture
def frenzied(game, field):
    field(
        f"Guard {BLOCK} at:20,10 traits:frenzy",
        "Bows 5 width:5 weapon:bow at:28,8",
        f"Horde {BLOCK} at:20,16 side:Blue",
        f"Other {BLOCK} at:26,18 side:Blue",
    )
    game("/turn next")


@pytest.mark.parametrize("order", [MoveUnit("Bows", "1"), EndTurn()])
def test_the_frenzied_charge_the_nearest_enemy_when_the_charges_end(game, frenzied, order):
    charge = game(order, "hit:1 break:1").event(UnitCharged)
    assert (charge.target, charge.special_rules) == ("Horde", ("frenzy",))


def test_the_frenzied_can_do_nothing_but_charge(game, frenzied):
    game.refuses(MoveUnit("Guard", "hold"), "must charge", "frenzy")
    game.refuses(MoveUnit("Bows", "30"), "too far")
    orders = UnitChoices(game.state, game.unit("Guard")).orders()
    assert {type(order) for order in orders} == {UnitCharge}
    assert isinstance(next_land_order(game.state, "Red"), UnitCharge)


def test_a_compulsory_charge_stands_if_it_prevents_the_order(game, frenzied):
    result = game("/unit shoot Bows Horde")
    assert "cannot be shot at" in result.event(OrderOvertaken).reason
    assert game.unit("Guard").contacts
    assert not game.unit("Bows").this_turn.has_shot


def test_off_the_map_the_frenzied_are_reminded(game, list_units):
    list_units("5 traits:frenzy", "5 traits:frenzy")
    assert game("/turn next").event(MustCharge).units == ("Guard",)


@pytest.mark.parametrize(
    ("ahead", "y"),
    [(30, 12), (13, 11)],
)
def test_the_stupid_go_ahead_at_half_speed_and_stop_at_friends(game, field, ahead, y):
    field(f"Guard {BLOCK} at:20,10 traits:stupidity", f"Friend {BLOCK} at:20,{ahead}")
    game("/turn next", "stupidity:4")
    assert north_of(game, "Guard") == y
    game.refuses(MoveUnit("Guard", "1"), "stupidity")
    game("/turn next")
    assert game.unit("Guard").is_stupid
    game("/turn next", "stupidity:3")
    assert not game.unit("Guard").is_stupid


def test_the_stupid_charge_an_enemy_in_their_way(game, field):
    field(f"Guard {BLOCK} at:20,10 traits:stupidity", f"Horde {BLOCK} at:20,13.5 side:Blue")
    assert game("/turn next", "stupidity:6").event(UnitCharged).outcome == "contact"


def test_the_stupid_who_leave_the_table_have_fled(game, field):
    field(f"Guard {BLOCK} at:20,2 heading:S traits:stupidity", "Spare at:40,10")
    game("/turn next", "stupidity:6")
    assert game.unit("Guard").fled


def test_off_the_map_the_stupid_are_moved_by_their_player(game, list_units):
    list_units(f"{BLOCK} traits:stupidity reaction:flee", BLOCK)
    assert game("/turn next", "stupidity:6").event(StupidityTested).to_move == 2
    game.refuses(CHARGE, "stupidity")
    game("/turn next")
    assert game("/unit charge Horde Guard").event(UnitCharged).reaction == "hold"


@pytest.mark.parametrize(("x", "allowance"), [(34, 8), (36, 4)])
def test_the_undead_march_only_near_their_general(game, field, x, allowance):
    field(f"Guard {BLOCK} at:20,10 traits:undead", f'Count traits:"character, general" at:{x},10')
    assert allowance_of(game.state, game.unit("Guard")) == allowance


@pytest.mark.parametrize("kind", ["woods", "house"])
def test_the_ethereal_move_through_terrain(game, field, kind):
    field('Ghost traits:ethereal profile:"8 3 3 3 3 1 3 1 7" at:20,10')
    game(f"/terrain add {kind} Thing at:20,18")
    game(MoveUnit("Ghost", "16"))
    assert north_of(game, "Ghost") == 26


def test_the_stupid_do_not_shoot(game, list_units):
    list_units("5 width:5 weapon:bow traits:stupidity", "5 width:5")
    game("/turn next", "stupidity:6,6")
    game.refuses("/unit shoot Guard Horde range:10", "stupidity")


def test_a_charge_that_the_bot_makes_as_a_turn_starts_needs_nobodys_leave(game):
    game.play("""/game new land map:true
        /game join Red
        /weather set Clear
        /unit add Guard 5 width:5 at:"36,11" heading:N
        as ben
        /game join Blue
        /unit add Trolls 3 width:3 traits:stupidity at:"36,40" heading:S
        /game ready
        as ana
        dice roll-off:6,1
        /game ready""")
    trolls = game.unit("Trolls")
    near = replace(trolls, front=replace(trolls.front, y=game.unit("Guard").front.y + 1.5))
    game.state = replace(game.state, units=game.state.units | {near.id: near})
    game(EndTurn(warned=True), "stupidity:6,6", by="ana")
    assert game.unit("Trolls").contacts
