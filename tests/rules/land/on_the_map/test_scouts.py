"""Scouts in set-up. Red's zone runs up to 12″ north, and Blue's starts at 36″."""

import pytest

from rules.board.shapes import distance
from rules.core.dice import trial_dice
from rules.core.orders import Play
from rules.core.players import Player
from rules.land.deployment import settle_unit
from rules.record import replace
from rules.table.moving_scouts import ScoutsMadeRoom, ScoutsParted, ScoutsRecalled
from tests.released.test_released import migrated_units
from tests.rules.armies.inference.test_names_in_lists import listed

SET_UP = """/game new land map:true
    /terrain add woods Copse at:20,22
    /terrain add woods Grove at:28,26
    /terrain add woods Far at:60,30
    /game join Red
    /unit add Rangers 5 traits:scouts at:20,22
    as ben
    /game join Blue
    /unit add Shades 5 traits:scouts at:40,42
    as ana"""


@pytest.fixture
def scouting(game):
    game.play(SET_UP)
    return game


def is_in_red_zone(unit):
    return unit.pose.y + unit.extent.length / 2 <= 12.001


def start(game, dice=""):
    return game.play(f"/weather set clear\n/game ready\nas ben\ndice {dice}\n/game ready")


def test_scouts_may_stand_in_terrain_or_in_their_zone(scouting):
    assert scouting.unit("Rangers").inside == scouting.terrain("Copse").id
    scouting("/unit deploy Rangers 50,6")
    assert scouting.unit("Rangers").pose.centre == (50, 6)
    scouting.refuses("/unit add Spears 5 at:28,24", "out of Red's zone")


@pytest.mark.parametrize(
    ("at", "fault"),
    [
        ("45,18", "would touch no terrain."),
        ("60,30", "″ from Blue's zone."),
        ("45,30", "would touch no terrain and be"),
    ],
)
def test_a_refusal_names_what_failed_and_a_place_that_works(scouting, at, fault):
    refusal = scouting.refuses(f"/unit deploy Rangers {at}", fault, "more than 10″")
    scouting(f"/unit deploy Rangers {str(refusal).split('`')[1]}")
    assert not is_in_red_zone(scouting.unit("Rangers"))


def test_exactly_ten_inches_from_the_enemys_zone_is_too_near(scouting):
    limit = 26 - scouting.unit("Rangers").extent.length / 2
    scouting.refuses(f"/unit deploy Rangers 28,{limit:.3f}", "10″ from Blue's zone")
    scouting(f"/unit deploy Rangers 28,{limit - 0.05:.3f}")


def test_only_a_character_who_scouts_may_be_with_them_outside_the_zone(scouting):
    scouting.refuses("/unit add Baron 1 traits:character with:Rangers", "Baron does not scout")
    scouting("/unit add Baron 1 traits:character at:10,5")
    scouting.refuses("/unit set Baron with:Rangers", "Baron does not scout")
    scouting('/unit add Guide 1 traits:"character, scouts" with:Rangers')
    scouting.refuses("/unit set Guide traits:character", "Guide does not scout")
    scouting("/unit set Guide with:none")
    assert distance(scouting.unit("Guide"), scouting.terrain("Copse")) == 0
    scouting.play("/unit deploy Rangers 20,5\n/unit set Baron with:Rangers")
    scouting.refuses("/unit deploy Rangers 20,22", "Baron does not scout")


@pytest.mark.parametrize("change", ["models:20", "width:1", "models:1"])
def test_scouts_whose_shape_changes_stay_at_their_terrain(scouting, change):
    advice = str(scouting.refuses("/unit deploy Rangers 8,22")).split("`")[1]
    scouting.play(f"/unit deploy Rangers {advice}\n/unit set Rangers {change}")
    assert distance(scouting.unit("Rangers"), scouting.terrain("Copse")) <= 0.1


@pytest.mark.parametrize("order", ["/terrain remove Copse", "/terrain set Copse at:8,18"])
def test_scouts_who_lose_their_terrain_go_back_to_their_zone(scouting, order):
    assert scouting(order).event(ScoutsRecalled).audience == ("ana",)
    assert is_in_red_zone(scouting.unit("Rangers"))


def test_the_enemy_who_removes_their_terrain_is_told_nothing(scouting):
    events = scouting("/terrain remove Copse", by="ben").events(ScoutsRecalled)
    assert all(event.audience and "ben" not in event.audience for event in events)
    start(scouting)
    assert is_in_red_zone(scouting.unit("Rangers"))


def test_random_terrain_leaves_scouts_at_terrain_or_in_their_zone(scouting):
    scouting("/terrain random forest")
    unit, terrain = scouting.unit("Rangers"), scouting.state.sections.values()
    assert is_in_red_zone(unit) or any(distance(unit, section) <= 0.1 for section in terrain)


def test_a_unit_that_stops_being_scouts_goes_back_to_its_zone(scouting):
    scouting("/unit set Rangers traits:none")
    assert is_in_red_zone(scouting.unit("Rangers"))


@pytest.mark.parametrize(
    ("dice", "stays", "moves"), [("3,3,5,2", "Rangers", "Shades"), ("1,6", "Shades", "Rangers")]
)
@pytest.mark.parametrize("at", ["28,26", "20,23"])
def test_the_loser_of_a_roll_off_moves_over_ten_inches_away(scouting, dice, stays, moves, at):
    scouting("/unit deploy Rangers 20,23")
    scouting(f"/unit deploy Shades {at}", by="ben")
    held = scouting.unit(stays).pose
    assert start(scouting, f"scouts:{dice}").event(ScoutsParted).moved == (moves,)
    assert scouting.unit(stays).pose == held
    assert distance(scouting.unit(stays), scouting.unit(moves)) > 10


def test_scouts_who_are_far_apart_roll_nothing(scouting):
    scouting("/unit deploy Shades 60,30", by="ben")
    result = start(scouting)
    assert scouting.state.turn and not result.rolls("scouts") and not result.events(ScoutsMadeRoom)
    assert scouting.unit("Rangers").pose.centre == (20, 22)


def test_settling_moves_only_a_unit_whose_place_is_illegal(scouting):
    rangers, player = scouting.unit("Rangers"), Player("ana", "ana")
    assert settle_unit(Play(scouting.state, trial_dice(), player), rangers) == rangers
    bare = replace(scouting.state, sections={})
    settled = settle_unit(Play(bare, trial_dice(), player), rangers)
    assert is_in_red_zone(settled) and settled.inside is None


@pytest.mark.parametrize("name", ["Scout", "Scouts", "Scout (Skinks)", "Éclaireurs"])
def test_a_listed_or_stored_rule_becomes_the_trait(name):
    for spec in (listed(name), listed(rules=(name,))):
        assert (spec.traits, spec.notes) == ("scouts", None)
    (unit,) = migrated_units({"notes": [name]})
    assert (unit.traits, unit.notes) == (("scouts",), ())


def test_a_units_name_does_not_make_it_scouts():
    assert listed(name="Scouts").traits is None
