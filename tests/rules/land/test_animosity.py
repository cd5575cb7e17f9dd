"""Animosity. A unit with no profile is 4 3 3 3 3 1 3 1 7."""

import pytest

from rules.ai.land.unit_orders import next_land_order
from rules.combat.missile_fire import UnitShot
from rules.land.animosity import AnimosityFailed, AnimosityPassed
from rules.land.movement import MoveUnit
from rules.land.unit_choices import UnitChoices

BLOCK = "10 width:5 base:25"  # about 5″ wide and 2″ deep
MOB = f"{BLOCK} traits:animosity"
GET_EM, SHOW_EM = (f"animosity:6 Mob/animosity:1 quarrel:{face}" for face in (1, 6))


@pytest.fixture
def field(game):
    def field(*units):
        game.play("/game new land map:true\n/weather set Clear")
        game.play("\n".join(f"/unit add {unit}" for unit in units))

    return field


def test_a_two_passes_and_only_in_the_units_own_turn(game, list_units):
    list_units(MOB, MOB)
    result = game("/turn next", "animosity:2")
    assert result.event(AnimosityPassed).units == ("Guard",)
    assert not result.events(AnimosityFailed)
    game("/unit charge Guard Horde distance:5")


@pytest.mark.parametrize(
    ("guard", "more", "tests"),
    [
        ("5 traits:animosity", "", True),
        ("4 traits:animosity", "", False),
        ("4 traits:animosity", "/unit add Boss with:Guard", True),
        ('10 traits:"animosity, immune to psychology"', "", True),
        ('10 traits:"animosity, quell animosity"', "", False),
        (MOB, "/unit set Guard fleeing:true", False),
        (MOB, "/unit charge Guard Horde distance:5", False),
    ],
)
def test_who_tests(game, list_units, guard, more, tests):
    list_units(guard, BLOCK, more)
    assert bool(game("/turn next", "hit:1").rolls("animosity")) == tests


@pytest.mark.parametrize("face", [2, 3, 4, 5])
def test_a_squabbling_unit_does_nothing_for_a_turn(game, field, face):
    field(f"Mob {MOB} weapon:bow at:20,10", "Boss with:Mob", f"Foe {BLOCK} at:20,17 side:Blue")
    game("/turn next", f"animosity:1 quarrel:{face}")
    for order in (
        "/unit charge Mob Foe",
        "/unit shoot Mob Foe",
        "/unit fight Mob Foe charging:true",
    ):
        game.refuses(order)
    for name in ("Mob", "Boss"):
        game.refuses(MoveUnit(name, "1"), "squabbling")
        assert not list(UnitChoices(game.state, game.unit(name)).orders())
    assert next_land_order(game.state, "Red") is None
    game.play("/turn next\ndice animosity:2\n/turn next")
    game(MoveUnit("Mob", "1"))


def test_squabbling_is_enforced_off_the_map_and_overrules_frenzy(game, list_units):
    list_units(f'{BLOCK} weapon:bow traits:"animosity, frenzy"', BLOCK)
    game("/turn next", "animosity:1 quarrel:3")
    for order in ("charge Guard Horde", "shoot Guard Horde", "fight Guard Horde charging:true"):
        game.refuses(f"/unit {order}", "squabbling")


@pytest.mark.parametrize(("x", "fleeing", "rolls"), [(30, False, 2), (32, False, 1), (30, True, 1)])
def test_black_orcs_within_six_inches_give_a_second_roll(game, field, x, fleeing, rolls):
    field(f"Mob {MOB} at:20,10", f'Black {BLOCK} traits:"quell animosity" at:{x},10')
    black = game.unit("Black")
    game.state.units[black.id] = black.__replace__(fleeing=fleeing)
    assert game("/turn next", "animosity:1 quarrel:2 panic:1").dice("animosity") == rolls


def test_a_quelled_failure_is_ignored_unless_the_unit_is_marked_as_far_away(game, list_units):
    list_units(MOB, BLOCK, '/unit add Black 10 traits:"quell animosity"')
    assert not game("/turn next", "animosity:1,2").event(AnimosityFailed).result
    game.play('/unit orders Guard out-of-range:"other friends"\n/turn next')
    assert game("/turn next", "animosity:1,2 quarrel:2").event(AnimosityFailed).result == "squabble"


@pytest.mark.parametrize(("foe", "y"), [("20,30", 14), ("20,2", 14), ("20,15", 12)])
def test_well_show_em_is_an_extra_move_that_stops_short_of_the_enemy(game, field, foe, y):
    field(f"Mob {MOB} at:20,10", f"Foe {BLOCK} at:{foe} side:Blue")
    game("/turn next", SHOW_EM)
    assert game.unit("Mob").pose.y == pytest.approx(y, abs=0.2)
    assert UnitChoices(game.state, game.unit("Mob")).awaits_move


def test_off_the_map_the_extra_move_is_the_players(game, list_units):
    list_units(MOB, BLOCK)
    event = game("/turn next", "animosity:1 quarrel:6").event(AnimosityFailed)
    assert (event.inches, event.by_hand) == (4, True)


def test_get_em_shoots_the_nearest_unit_that_also_tests(game, field):
    field(f"Mob {MOB} weapon:bow at:20,10", f"Calm {BLOCK} at:27,10", f"Pals {MOB} at:10,10")
    result = game("/turn next", f"{GET_EM} hit:6,1,1,1,1 wound:6")
    assert result.event(UnitShot).target == "Pals" and game.unit("Pals").models == 9
    game.refuses(MoveUnit("Mob", "1"), "squabbling")
    game(MoveUnit("Pals", "1"))


def test_get_em_charges_a_friend_ahead_and_both_strike_at_once(game, field):
    field(f"Mob {MOB} at:20,10", f"Pals {MOB} at:20,17")
    result = game("/turn next", f"{GET_EM} hit:6 wound:6")
    assert (game.unit("Mob").models, game.unit("Pals").models) == (5, 5)
    assert not (result.rolls("animosity", "Pals") or result.rolls("panic") or result.rolls("break"))
    for name in ("Mob", "Pals"):
        game.refuses(MoveUnit(name, "turn left"), "squabbling")


@pytest.mark.parametrize("place", ["20,21", "20,5"])
def test_get_em_is_a_squabble_with_no_friend_in_reach_ahead(game, field, place):
    field(f"Mob {MOB} at:20,10", f"Pals {MOB} at:{place}")
    assert not game("/turn next", GET_EM).rolls("hit")
    game.refuses(MoveUnit("Mob", "1"), "squabbling")
