"""How each kind of troops moves. A unit has Movement 4 unless its profile says otherwise."""

import pytest

from rules.ai.land.pathfinding import Steering, nearest_route, route_to
from rules.core.refusal import Refusal
from rules.land.charges import longest_charge
from rules.land.movement import MoveUnit
from rules.land.routes import plot_route
from rules.land.steps import parse_steps, write_steps
from rules.land.unit_choices import UnitChoices
from rules.record import replace

GUARD = "Guard 20 width:5 at:20,10"  # its front is at 12 north, from 17.5 to 22.5 east
FAST = 'profile:"8 3 3 3 3 1 3 1 7"'
HORDE = "Horde 5 at:28,10 side:Blue"
WOOD = "/terrain add woods Oak at:20,16.5"  # its south edge is at 14 north
WALL = "/terrain add wall at:20,13"
SCOUTS = "Guard 5 at:20,11.5 traits:skirmisher"
RIDERS = f'Guard 10 width:5 at:20,11 traits:"fast cavalry" {FAST}'
CHARIOT = f"Guard at:20,11.5 traits:chariot {FAST}"
GIANT = "Guard at:20,11.5 traits:large-monster"
DRAGON = 'Guard at:20,11.5 traits:"large-monster, flyer"'


@pytest.fixture
def plot(game):
    return lambda steps: plot_route(game.state, game.unit("Guard"), parse_steps(steps))


@pytest.mark.parametrize(
    ("lines", "steps", "furthest", "why"),
    [
        ((GUARD,), "turn about,", 3, "not turn or change formation"),
        ((GUARD,), "width 4,", 2, "2″ for a new width"),
        ((GUARD,), "width 7,", 2, "2″ for a new width"),
        ((GUARD, WOOD), "", 3, "cannot march through Oak"),
        ((GUARD, "/terrain add wall at:20,10"), "", 2, "2″ for Wall"),
        ((GUARD, HORDE, "/unit set Horde fleeing:true"), "", 8, "at a march"),
        ((SCOUTS, HORDE, WOOD, WALL), "", 8, "at a march"),
        (("Guard at:20,11.5", HORDE, WOOD, WALL), "", 8, "at a march"),
        ((GIANT, HORDE), "turn left,", 4, "cannot march with Horde"),
        ((GIANT, WOOD), "", 3, "for Oak"),
        ((GIANT,), "turn left,", 8, "at a march"),
        ((RIDERS,), "turn right, width 4,", 16, "at a march"),
        ((RIDERS, HORDE), "", 8, "cannot march with Horde"),
        ((CHARIOT,), "", 8, "never marches"),
        ((CHARIOT, WOOD), "", 2, "keeps to open ground, and cannot enter Oak"),
        ((CHARIOT, "/terrain add wall at:20,11.5"), "", 4, "4″ for Wall"),
        ((DRAGON, WOOD), "", 3, "must walk, since it cannot fly into Oak"),
        ((DRAGON, WOOD, HORDE), "10,", 10, "never doubled"),
        (("Guard 3 at:20,16 traits:flyer", WOOD), "", 8, "cannot fly out of Oak"),
    ],
)
def test_each_kind_goes_as_far_as_its_rules_allow(game, deploy, plot, lines, steps, furthest, why):
    deploy(*lines)
    refusal, route = plot(f"{steps} {furthest + 0.1}"), plot(f"{steps} {furthest}")
    assert isinstance(refusal, Refusal) and why in str(refusal)
    assert route.end.traits == game.unit("Guard").traits


@pytest.mark.parametrize(
    ("steps", "cost", "is_reform", "files", "centre"),
    [
        ("turn left", 1, False, 4, (20, 10)),
        ("width 6", 2, False, 6, (20, 10)),
        ("width 10", 4, False, 10, (20, 11)),
        ("width 5, right 90", 4, True, 5, (20, 10)),
        ("width 4, right 90", 4, True, 4, (20, 10)),
        ("width 3", 4, True, 3, (20, 8.5)),
    ],
)
def test_a_change_of_formation_has_its_cost(deploy, plot, steps, cost, is_reform, files, centre):
    deploy(GUARD)
    route = plot(steps)
    assert (route.cost, route.is_reform, route.end.files) == (cost, is_reform, files)
    assert route.end.pose.centre == pytest.approx(centre)


def test_a_column_gains_no_ground_by_turning(deploy, plot):
    deploy("Guard 10 width:1 at:20,10 heading:E")
    end = plot("turn left").end
    assert (end.files, end.front.y) == (10, 10.5)


@pytest.mark.parametrize("traits", ["", "traits:skirmisher", 'traits:"fast cavalry"'])
@pytest.mark.parametrize("steps", ["width 1", "width 1, turn about"])
def test_a_unit_cannot_stretch_into_a_column_to_gain_ground(deploy, plot, traits, steps):
    deploy(f"Guard 20 width:5 at:20,24 {traits}")
    assert "the ground that its new shape would gain" in str(plot(steps))


@pytest.mark.parametrize(
    ("traits", "steps", "may_shoot"),
    [
        ("", "width 5, right 10", False),
        ("", "width 4", True),
        ("traits:skirmisher", "4", True),
        ("traits:skirmisher", "4.5", False),
        ('traits:"fast cavalry"', "width 5, right 10", True),
    ],
)
def test_a_reform_or_a_march_forfeits_the_shot(game, deploy, traits, steps, may_shoot):
    deploy(f"{GUARD} weapon:bow {traits}", "Horde 5 at:20,25 side:Blue")
    game(MoveUnit("Guard", steps))
    assert bool(UnitChoices(game.state, game.unit("Guard")).shots) == may_shoot


def test_plans_keep_to_the_rules_of_a_march(game, deploy, plot):
    deploy(GUARD)
    state, unit = game.state, game.unit("Guard")
    assert write_steps(route_to(state, unit, (20, 1)).steps) == "turn about, 3″"
    assert write_steps(Steering(state, unit, plot("8")).turned_about().steps) == "turn about, 3″"
    nearest = nearest_route(state, unit, parse_steps("turn left, 7"))
    assert write_steps(nearest.steps) == "turn left, 3″"


def test_a_planned_chariot_goes_round_a_wood(game, deploy):
    deploy(CHARIOT, WOOD)
    route = route_to(game.state, game.unit("Guard"), (20, 40))
    assert route.cost > 7 and not route.slowed_by


def test_a_machine_slows_as_it_loses_crew(game, deploy, plot):
    deploy("Guard 3 weapon:cannon at:20,10")
    crewman = replace(game.unit("Guard"), models=1, starting_models=3)
    assert (plot("1").allowance, plot_route(game.state, crewman, ()).allowance) == (4, 2)


def test_an_enemy_that_was_near_as_the_turn_started_forbids_a_march(game, deploy, plot):
    deploy(GUARD, HORDE)
    game("/unit set Horde fleeing:true")
    assert "Horde was within 8″ when the turn started" in str(plot("5"))


def test_a_unit_goes_at_its_slowest_models_pace_until_he_leaves(game, deploy, plot):
    thane = 'Thane at:20,12.6 traits:character profile:"3 5 4 4 4 2 3 3 9"'
    deploy(GUARD, thane, "/unit set Thane with:Guard")
    assert (plot("1").allowance, longest_charge(game.unit("Guard"))) == (6, 6)
    game(MoveUnit("Thane", "5"))
    assert plot("1").allowance == 8


def test_a_column_of_skirmishers_gains_no_ground_by_pivoting_part_way(game):
    game.play("""/game new land map:true
        /unit add Column 20 width:1 traits:skirmisher at:"60,10" heading:E
        /turn next""")
    game.refuses('/unit move Column orders:"left 60, 4.3"', "too far")


def test_a_passenger_does_not_slow_his_chariot(game):
    game.play("""/game new land map:true
        /unit add Cart profile:"8 3 3 5 5 4 3 1 7" traits:chariot at:"10,10" heading:N
        /unit add Lord with:Cart
        /turn next
        /unit move Cart orders:8""")
    assert game.unit("Cart").pose.y == 18


def test_a_machine_may_pivot_and_fire(game):
    game.play("""/game new land map:true
        /weather set Clear
        /unit add Gun 3 weapon:cannon at:"10,10" heading:N
        /unit add Foe 10 at:"20,30" side:Blue
        /turn next
        /unit move Gun orders:"right 30\"""")
    assert game("/unit shoot Gun Foe", "artillery:1").rolls("artillery")
