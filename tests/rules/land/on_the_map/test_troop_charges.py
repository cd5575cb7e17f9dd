"""Charges and flight for each kind of troops. Bases are an inch square, and Movement is 4."""

import math

import pytest

from rules.land.charge_odds import charge_chances
from rules.land.charges import UnitCharge, UnitCharged
from rules.land.movement import MoveUnit

GUARD = "Guard 5 at:20,12"
HORDE = "Horde 20 at:20,20 side:Blue"  # its front runs from 17.5 to 22.5 east, at 18 north
CHARGE = "/unit charge Guard Horde"
FLEES = "/unit set Horde reaction:flee"
CHARIOT = 'profile:"8 3 3 5 5 4 3 1 7" traits:chariot'


@pytest.mark.parametrize(
    ("guard", "inches"),
    [
        ("Guard 5 at:24,14.5", 3),
        # The corner is 4″ ahead and 3″ aside: 5″ away, after a wheel with a front of 5″.
        ('Guard 5 at:28,13.5 profile:"5 3 3 3 3 1 3 1 7"', 5 + 5 * math.atan(3 / 4)),
        ("Guard 5 at:28,14.5 traits:skirmisher", math.hypot(3, 3)),
        (f"Guard 1 at:26,14.5 {CHARIOT}", math.hypot(3, 3)),
    ],
)
def test_only_a_formed_charger_pays_for_a_wheel(game, deploy, guard, inches):
    deploy(guard, HORDE)
    approach = UnitCharge("Guard", "Horde").approach(game.state)
    assert approach.distance == pytest.approx(inches, abs=0.01)


def test_a_charge_that_the_wheel_makes_too_long_says_so(game, deploy):
    deploy("Guard 5 at:28,14.5", HORDE)
    game.refuses(CHARGE, "for the wheel", "short")


@pytest.mark.parametrize(
    ("lines", "end"),
    [
        (["Guard 5 at:26,12"], (23.6, 15.2, 323)),  # 4″ along a line of 6″ west and 8″ north
        ([GUARD, "/terrain add fence at:20,13.5"], (20, 14, 0)),  # an obstacle costs half
        (["Guard 5 at:20,3 traits:flyer", "Friends 3 at:20,8"], (20, 23, 0)),
    ],
)
def test_a_failed_charge_goes_toward_its_target(game, deploy, pose, lines, end):
    deploy(*lines, HORDE, FLEES)
    game(CHARGE, "flee:6")
    assert pose("Guard") == end


@pytest.mark.parametrize(
    ("horde", "face"),
    [
        ("1 traits:large-monster", "rear"),
        ("1 traits:cavalry", "rear"),
        (f"1 {CHARIOT}", "rear"),
        ("1", "front"),
        ("5 traits:skirmisher", "front"),
    ],
)
def test_who_has_a_rear(game, deploy, horde, face):
    deploy(GUARD, f"Horde {horde} at:20,18 heading:N side:Blue")
    game(CHARGE, "fear:1 terror:1")
    assert game.unit("Guard").contacts[0].face == face


@pytest.mark.parametrize("heading", ["N", "E", "S"])
@pytest.mark.parametrize(("start", "face"), [("20,26 S", "rear"), ("28,19 W", "flank")])
def test_skirmishers_form_up_against_their_first_charger(game, deploy, heading, start, face):
    horde = f"Horde 9 width:3 at:20,19 heading:{heading} side:Blue traits:skirmisher"
    deploy("Guard 3 at:20,12", f'Wing 3 at:"{start}"', horde)
    game.play(f"{CHARGE}\n/unit charge Wing Horde")
    assert [game.unit(name).contacts[0].face for name in ("Guard", "Wing")] == ["front", face]


def test_a_charger_that_is_too_close_stops_all_shooting(game, deploy):
    deploy("Guard 3 at:18,11", "Near 3 at:23,15", f"{HORDE} weapon:bow")
    game("/unit charge Near Horde")
    assert not game(CHARGE).all_rolls


def test_the_compulsory_charge_that_is_too_close_to_shoot_at_comes_first(game, deploy):
    frenzied = "Guard 3 at:18,11 traits:frenzy", "Near 3 at:23,15 traits:frenzy"
    deploy(*frenzied, f"{HORDE} weapon:bow")
    charges = game("/turn next", "hit:1 break:1").events(UnitCharged)
    assert [(one.unit, one.reaction) for one in charges] == [("Near", "hold"), ("Guard", "hold")]


def test_a_machine_never_shoots_at_a_charger(game, deploy):
    deploy(GUARD, 'Horde 3 at:20,20 side:Blue weapon:"organ gun"')
    assert not game(CHARGE).all_rolls


def test_a_crew_never_charges(game, deploy):
    deploy("Guard 3 at:20,14 weapon:cannon", HORDE)
    game.refuses(CHARGE, "cannot charge")


@pytest.mark.parametrize(("dice", "crew"), [("flee:6", 3), ("flee:1", 0)])
def test_an_abandoned_machine_is_destroyed_by_a_charge(game, deploy, dice, crew):
    deploy(GUARD, "Horde 3 at:20,17 side:Blue weapon:cannon", FLEES)
    game(CHARGE, dice)
    assert (game.unit("Horde").machine_lost, game.unit("Horde").models) == ("destroyed", crew)


@pytest.mark.parametrize("terrain", ["fence", "ruins"])
def test_a_chariot_charges_only_over_open_ground(game, deploy, terrain):
    deploy(f"Guard 1 at:20,9 {CHARIOT}", HORDE, f"/terrain add {terrain} at:20,14")
    game.refuses(CHARGE, "open ground")


@pytest.mark.parametrize(("terrain", "wounds"), [("fence", 2), ("woods", 2), ("hill", 0)])
def test_a_fleeing_chariot_takes_hits_from_terrain(game, deploy, terrain, wounds):
    deploy(
        GUARD, f"Horde 1 at:20,18 side:Blue {CHARIOT}", f"/terrain add {terrain} at:20,25", FLEES
    )
    outcome = game(CHARGE, "flee:4 hits:3 wound:3,3,2" if wounds else "flee:4")
    assert game.unit("Horde").wounded == wounds  # Strength 6 wounds Toughness 5 on a 3
    assert outcome.dice("wound") == (3 if wounds else 0)


@pytest.mark.parametrize(("hits", "contacts"), [(3, 1), (4, 0)])
def test_an_overrunning_chariot_takes_hits_before_it_meets_an_enemy(game, deploy, hits, contacts):
    enemies = "Horde 1 at:20,16 side:Blue", "Fresh 5 at:20,24 side:Blue"
    deploy(f"Guard 1 at:20,12 {CHARIOT}", *enemies, "/terrain add fence at:20,20")
    game(CHARGE)
    game("/unit fight Guard Horde", f"hits:{hits} wound:6 pursue:4")
    assert (game.unit("Guard").models, len(game.unit("Fresh").contacts)) == (contacts, contacts)


@pytest.mark.parametrize(
    ("traits", "is_straight"), [("stubborn", False), ("ethereal", True), ("flyer", True)]
)
def test_who_flees_over_a_house(game, deploy, pose, traits, is_straight):
    horde = f"Horde 5 at:20,18 side:Blue traits:{traits}"
    deploy(GUARD, horde, "/terrain add house at:20,24", "/unit set Horde fleeing:true")
    game(CHARGE, "flee:6 fear:1")
    assert (pose("Horde")[0] == 20) == is_straight


@pytest.mark.parametrize(("wood", "way"), [("20,4", "out of"), ("20,19.5", "into")])
def test_a_flyer_cannot_fly_to_or_from_a_wood_in_a_charge(game, deploy, wood, way):
    deploy("Guard 1 at:20,6 traits:flyer", HORDE, f"/terrain add woods at:{wood}")
    game.refuses(CHARGE, "8″ on foot", f"cannot fly {way} Woods")


def test_a_flyer_that_charges_on_foot_catches_and_fails_as_a_walker(game, deploy, pose):
    deploy("Guard 1 at:20,12.5 traits:flyer", HORDE, "/terrain add woods at:20,11", FLEES)
    chances = charge_chances(game.state, UnitCharge("Guard", "Horde").approach(game.state))
    assert chances.catches == pytest.approx(3 / 36)  # from 5″ of 8″, a flight of 2″ or 3″
    game(CHARGE, "flee:2")
    assert (pose("Guard"), game.unit("Guard").flies) == ((20, 16.5, 0), True)


def test_a_fleeing_flyer_does_not_land_in_a_wood(game, deploy, pose):
    horde = "Horde 5 at:20,18 side:Blue traits:flyer"
    deploy(GUARD, horde, "/terrain add woods at:20,27", FLEES)
    game(CHARGE, "flee:3")
    assert (pose("Horde")[1] > 27, game.unit("Horde").inside) == (True, None)


def test_a_stupid_chariot_takes_hits_from_terrain(game, deploy):
    deploy("Guard 5 at:60,5", "Horde 5 at:60,40 side:Blue", "/terrain add ruins at:20,25")
    game('/unit add Cart 1 at:20,29 side:Blue profile:"8 3 3 5 5 4 3 1 7" traits:chariot,stupidity')
    game("/turn next", "stupidity:6 hits:2 wound:6")
    assert game.unit("Cart").wounded == 2


@pytest.mark.parametrize(
    ("traits", "reaction", "may_move"),
    [("fast-cavalry", "flee", True), ("fast-cavalry", "hold", False), ("cavalry", "flee", False)],
)
def test_fast_cavalry_that_chose_to_flee_move_after_rallying(
    game, deploy, traits, reaction, may_move
):
    horde = f"Horde 4 at:20,18 side:Blue weapon:bow traits:{traits} reaction:{reaction}"
    deploy(f"{GUARD} traits:fear", horde)
    game(CHARGE, "fear:6 flee:3")
    game("/turn next", "rally:1")
    game.refuses("/unit charge Horde Guard", "rallied")
    game.refuses("/unit shoot Horde Guard", "rallied")
    if may_move:
        game(MoveUnit("Horde", "2"))
        assert game.unit("Horde").this_turn.has_moved
    else:
        game.refuses(MoveUnit("Horde", "2"), "rallied")


async def test_a_rally_says_that_fast_cavalry_may_move(table, field):
    await field(GUARD, "Horde 4 at:20,18 side:Blue traits:fast-cavalry reaction:flee")
    await table(CHARGE, "3 3")
    assert "may still move" in await table("/turn next", "1 1")


async def test_a_crash_and_a_lost_machine_are_told(table, field):
    await field(
        GUARD,
        f"Horde 1 at:20,18 side:Blue reaction:flee {CHARIOT}",
        "/terrain add fence at:20,25",
        "Wing 5 at:50,12",
        "Gun 3 at:50,18 side:Blue weapon:cannon reaction:flee",
    )
    assert "crashes into Fence and is destroyed" in await table(CHARGE, "4 4 4  4  6 6 6 6")
    assert "the abandoned machine of Gun" in await table("/unit charge Wing Gun", "6 6")
