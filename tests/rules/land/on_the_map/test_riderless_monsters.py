"""A monster whose rider is slain tests on its own Leadership, and may then act by itself."""

import pytest

from rules.core.units import Profile
from rules.land.movement import MoveUnit
from rules.land.riderless_monsters import MonsterMoveDue
from rules.record import replace

BEAST = 'Beast profile:"6 3 0 5 5 4 3 3 6" traits:large-monster'
RIDER = 'Rider traits:"character, rides-large-monster, general" with:Beast'
RESERVE = "Reserve 5 at:60,40 side:Blue"


@pytest.fixture
def unseat(game, deploy):
    """Kill the rider of Blue's Beast, and start its turn with this roll on the table."""

    def unseat(face, *others):
        beast = f"{BEAST} at:30,30 side:Blue", f"{RIDER} side:Blue"
        deploy(*beast, RESERVE, "Guard 5 at:5,5", *others)
        game("/unit set Rider models:0")
        return game("/turn next", f"monster:6 riderless:{face} hit:6 wound:6 panic:1")

    return unseat


@pytest.mark.parametrize(
    ("face", "result"),
    [(1, "leaves"), (2, "leaves"), (3, "attacks"), (4, "attacks"), (5, "stays"), (6, "stays")],
)
def test_a_failed_test_rolls_on_the_table(game, unseat, face, result):
    assert unseat(face).roll("monster").needs == 6
    beast = game.unit("Beast")
    assert (beast.riderless, "unbreakable" in beast.traits) == (result, result == "stays")
    assert not game("/turn next").rolls("monster")


def test_it_makes_for_the_nearest_edge_and_leaves(game, unseat, pose):
    unseat(1)
    assert pose("Beast") == (30, 42, 0)
    game.play("/turn next\n/turn next")
    assert game.unit("Beast").fled


def test_it_charges_the_nearest_unit_if_that_is_an_enemy(game, unseat):
    unseat(3, "Near 5 at:30,22", "Friend 5 at:30,42 side:Blue")
    assert [contact.enemy for contact in game.unit("Beast").contacts] == [game.unit("Near").id]


def test_it_strikes_the_nearest_unit_if_that_is_a_friend(game, unseat):
    assert unseat(3, "Near 5 at:38,18", "Friend 5 at:30,22 side:Blue").dice("hit", "Beast") == 3
    assert game.unit("Friend").models == 2


def test_it_goes_at_full_speed_toward_a_unit_that_is_out_of_reach(unseat, pose):
    unseat(3, "Near 5 at:30,10")
    assert pose("Beast") == (30, 18, 180)


def test_the_test_waits_until_its_fight_has_ended(game, deploy):
    deploy(f"{BEAST} at:20,10", RIDER, "Horde 5 at:20,18 side:Blue", RESERVE)
    game.play("/unit charge Beast Horde\n/unit set Rider models:0")
    assert not game("/turn next", "hit:1 break:1").rolls("monster")
    outcome = game("/unit fight Horde Beast", "Beast/hit:6 hit:1 wound:6 break:6 monster:1")
    assert outcome.all_rolls[-1].purpose == "monster"
    assert game.unit("Beast").riderless == "obeys"


def test_off_the_map_the_players_are_told_what_it_must_do(game):
    game.play(f"/unit add {BEAST}\n/unit add {RIDER}\n/unit set Rider models:0")
    assert game("/turn next", "monster:6 riderless:1").event(MonsterMoveDue).behaviour == "leaves"


def test_a_monster_tests_as_soon_as_its_rider_is_shot(game, deploy):
    deploy('Dragon traits:"character, rides-large-monster" at:30,30 side:Blue', "Guard 5 at:5,5")
    dragon = replace(game.unit("Dragon"), mount=Profile.of("6 3 0 5 5 4 3 3 6"))
    game.state = replace(game.state, units=game.state.units | {dragon.id: dragon})
    outcome = game("/unit hit Dragon 1 6", "who:6 wound:6 monster:6 riderless:5")
    assert (outcome.roll("monster").needs, game.unit("Dragon").riderless) == (6, "stays")


def test_a_monster_that_is_out_of_control_takes_no_orders(game, unseat):
    unseat(5, "Near 5 at:30,22")
    game.refuses("/unit charge Beast Near", "takes no orders")
    game.refuses(MoveUnit("Beast", "2"), "takes no orders")


@pytest.mark.parametrize(
    ("rule", "lost"),
    [("nogg's banner of butchery",) * 2, ("knight's vow", "blessing of the lady")],
)
def test_a_monster_is_not_said_to_have_lost_its_slain_riders_rules(game, deploy, rule, lost):
    lord = f'Lord profile:"4 5 3 4 4 1 5 3 9 6 5 0 5 5 4 3 4 7" traits:"large-monster, {rule}"'
    deploy(f"{lord} at:30,30 side:Blue", RESERVE, "Guard 5 at:5,5")
    used = replace(game.unit("Lord"), lost_rules=(lost,))
    game.state = replace(game.state, units=game.state.units | {used.id: used})
    game("/unit hit Lord 1 10", "who:6 wound:6")
    assert (game.unit("Lord").slain_part, game.unit("Lord").lost_rules) == ("rider", ())
