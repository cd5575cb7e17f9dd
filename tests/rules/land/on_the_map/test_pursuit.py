"""Panic, flight, pursuit and overrun after a fight on the map. Bases are an inch square."""

import pytest

from rules.combat.contact import is_charging
from rules.combat.flight import put_to_flight
from rules.core.dice import trial_dice
from rules.core.orders import Play
from rules.core.players import COMPUTER
from rules.core.units import LastRound
from rules.land.deployment import unplaced_units
from rules.land.movement import MoveUnit
from rules.land.pursuit import Pursued, pursue_after_panic
from rules.land.pursuit_moves import FreshEnemyMet, PursuitBlocked
from rules.land.victory import points_lost, wiped_out
from rules.record import replace

GUARD = "Guard 5 at:20,10"  # after its charge, its centre is at 20, 17.5
HORDE = "Horde 5 at:20,18.5 side:Blue"
RESERVE = "Reserve 5 at:60,40 side:Blue"
ROUT = "Guard/hit:6,1,1,1,1 hit:1 wound:6 break:6"
SLAUGHTER = "Guard/hit:6 hit:1 wound:6 panic:1"


@pytest.fixture
def fight(game, deploy):
    """Have Guard charge Horde on a map with these units, and fight a round with these dice."""

    def fight(dice, *units):
        deploy(*units)
        game("/unit charge Guard Horde")
        return game("/unit fight Guard Horde", dice)

    return fight


def test_an_overrun_that_a_friend_stops_says_how_far_it_went(fight):
    """The Guard's front is at 18, and the friend's nearer edge at 22."""
    outcome = fight(f"{SLAUGHTER} pursue:6", GUARD, HORDE, RESERVE, "Friend 5 at:20,22.5")
    blocked = outcome.event(PursuitBlocked)
    assert (blocked.by, blocked.moved) == ("Friend", pytest.approx(4, abs=0.1))


def test_the_rolls_go_break_panic_restrain_flee_pursue(fight):
    near = "Near 5 at:31,18.5 side:Blue"
    outcome = fight(f"{ROUT} panic:1 restrain:6", f"{GUARD} pursue:false", HORDE, near)
    purposes = [roll.purpose for roll in outcome.all_rolls]
    assert purposes[-5:] == ["break", "panic", "restrain", "flee", "pursue"]


@pytest.mark.parametrize(("wounds", "tests"), [(4, 0), (5, 1)])
def test_destroying_a_single_model_panics_friends_only_if_it_had_five_wounds(fight, wounds, tests):
    horde = f'Horde at:20,18.5 side:Blue profile:"4 3 3 3 3 {wounds} 3 1 7"'
    guard = f'{GUARD} profile:"4 3 3 3 3 1 3 3 7"'
    outcome = fight(SLAUGHTER, guard, horde, "Hero traits:character at:26,18.5 side:Blue")
    assert len(outcome.rolls("panic", "Hero")) == tests


def test_a_unit_flees_from_the_enemy_of_greatest_unit_strength(game, deploy, pose):
    deploy(GUARD, "Horde 20 at:20,20 side:Blue", "Big 20 at:10,20 heading:E")
    game("/unit charge Guard Horde")
    game("/unit charge Big Horde", "panic:1")
    game("/unit fight Guard Horde", "hit:1 break:6 flee:6 pursue:1")
    assert pose("Horde") == (32, 20, 90)


@pytest.mark.parametrize(
    ("other", "heading"),
    [
        ("Other 1 at:40,45", 0),
        ("Other 1 at:20,45 side:Blue", 20),  # round a friend
        ("Other 1 at:23,45", 340),  # keeping 4″ from an enemy
    ],
)
def test_later_flight_is_toward_the_edge_and_round_other_units(game, deploy, pose, other, heading):
    deploy(GUARD, "Horde 1 at:20,36 side:Blue", other, "/unit set Horde fleeing:true")
    game("/turn next", "rally:6 flee:1 panic:1")
    assert pose("Horde")[2] == heading


@pytest.mark.parametrize(
    ("fresh", "face", "end"),
    [("at:21,24", "front", (21, 23, 0)), ("at:20,26 heading:E", "flank", (20, 23, 0))],
)
def test_a_pursuit_into_a_fresh_enemy_is_a_charge(game, fight, pose, fresh, face, end):
    fresh = f"Fresh 5 side:Blue reaction:flee {fresh}"
    outcome = fight(f"{ROUT} panic:1 flee:1 pursue:4", GUARD, HORDE, fresh)
    assert (outcome.event(FreshEnemyMet).face, pose("Guard")) == (face, end)
    assert not outcome.rolls("flee", "Fresh")
    assert game.unit("Guard").pursued_in == game.state.turn
    assert not game("/turn next").rolls("hit")
    assert is_charging(game.state, game.unit("Guard"))
    assert game("/unit fight Fresh Guard", "hit:1 break:1").rolls("hit", "Guard")


def test_a_fresh_enemy_that_causes_terror_forces_no_test(fight):
    outcome = fight(f"{SLAUGHTER} pursue:4", GUARD, HORDE, "Fresh at:20,24 side:Blue traits:terror")
    assert outcome.events(FreshEnemyMet) and not (outcome.rolls("terror") or outcome.rolls("fear"))


def test_a_fleeing_unit_that_is_met_flees_again(fight, pose):
    fresh = "Fresh 5 at:20,24 side:Blue", "/unit set Fresh fleeing:true"
    fight(f"{SLAUGHTER} pursue:4 flee:6", GUARD, HORDE, *fresh)
    assert (pose("Guard"), pose("Fresh")) == ((20, 25.5, 0), (20, 36, 0))


def test_a_pursuer_passes_close_by_an_enemy_for_its_full_distance(fight, pose):
    fight(f"{SLAUGHTER} pursue:6", GUARD, HORDE, "Fresh 5 at:25.5,24 side:Blue")
    assert pose("Guard") == (20, 29.5, 0)


def test_a_pursuer_that_meets_nobody_stops_an_inch_from_enemies(fight, pose):
    fight(f"{SLAUGHTER} pursue:3", GUARD, HORDE, "Fresh 5 at:20,25 side:Blue")
    assert pose("Guard") == (20, 23, 0)


def test_pursuers_who_leave_the_table_come_back_in_their_own_turn(game, fight, pose):
    army = "Guard 5 at:20,36 points:50", "Chief traits:character with:Guard"
    fight(f"{SLAUGHTER} pursue:6", *army, "Horde 5 at:20,44 side:Blue", "Rest 5 at:20,30 side:Blue")
    guard = game.unit("Guard")
    assert not (guard.pose or game.unit("Chief").pose or points_lost(game.state, guard))
    assert not (wiped_out(game.state) or unplaced_units(game.state, [guard]))
    game.refuses("/unit deploy Guard 30,30", "off the table")
    game.refuses("/unit deploy Chief 30,30", "off the table")
    game.refuses(MoveUnit("Guard", "2"), "off the table")
    game("/turn next")
    game.refuses("/unit charge Rest Guard", "off the table")
    game("/turn next")
    assert pose("Guard") == (20, 47.5, 180)
    assert not game.unit("Chief").returns_at
    game.refuses("/unit charge Guard Rest", "cannot charge")


@pytest.mark.parametrize(("outcome", "pursuits"), [("won", 1), ("drew", 0), ("lost", 0)])
def test_a_unit_that_panics_in_a_fight_is_pursued_only_by_a_winner(game, deploy, outcome, pursuits):
    deploy(GUARD, HORDE)
    game("/unit charge Guard Horde")
    play, horde = Play(game.state, trial_dice(), COMPUTER), game.unit("Horde")
    play.add(replace(game.unit("Guard"), last_round=LastRound(0, (horde.id,), outcome)))
    put_to_flight(play, horde)
    pursue_after_panic(play, horde, 2)
    assert sum(isinstance(event, Pursued) for event in play.events) == pursuits
    assert play.current(horde).models == (0 if pursuits else 5)
