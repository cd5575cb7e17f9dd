"""Who sees whom, who shoots, and cover, for each kind of troops. Ballistic Skill 3 hits on a 4."""

import pytest

from rules.combat.missile_fire import UnitShot
from rules.land.movement import MoveUnit
from rules.land.shot_odds import odds_of_shot
from rules.land.unit_choices import UnitChoices
from rules.record import replace

BOWS = "Bows 10 at:20,10 weapon:bow"  # its front is at 11 north, from 17.5 to 22.5 east
HORDE = "Horde 5 at:20,22.5 side:Blue"  # 11″ away, with its front at 22 north
SHOOT = "/unit shoot Bows Horde"
HEDGE, SCREEN = "/terrain add hedge length:12 at:20,17", "Screen 12 width:12 at:20,17"
LARGE = 'traits:"large target"'
RIDERS = 'Bows 5 at:20,10 traits:"cavalry, fast cavalry"'


def volley(game):
    """Return the number of shots at Horde, and the score that they need."""
    roll = game(SHOOT, "hit:1").roll("hit")
    return len(roll.faces), roll.needs


@pytest.mark.parametrize("kind", ["large-monster", "cavalry", "chariot", '"flyer, large-monster"'])
def test_a_lone_monster_rider_or_chariot_sees_only_ahead(game, deploy, kind):
    deploy(f"Bows at:20,16 weapon:bow heading:S traits:{kind}", HORDE)
    game.refuses(SHOOT, "outside the front arc")
    game.refuses("/unit charge Bows Horde", "outside the front arc")


@pytest.mark.parametrize(("kind", "shots"), [("1", 1), ("8 traits:flyer", 8)])
def test_a_lone_man_and_a_unit_of_flyers_shoot_all_round(game, deploy, kind, shots):
    deploy(f"Bows {kind} at:20,12 weapon:bow heading:S", HORDE)
    assert volley(game) == (shots, 4)


def test_a_character_has_the_arc_of_his_unit(game, deploy):
    hero = "/unit add Bows weapon:bow traits:character with:Guard"
    deploy("Guard 5 at:20,12.5 heading:S", hero, HORDE)
    game.refuses(SHOOT, "outside the front arc")


@pytest.mark.parametrize(
    ("lines", "past"),
    [
        ((HORDE, HEDGE), "Hedge"),
        ((HORDE, "/terrain add wall length:12 at:20,20.7"), "Wall"),  # 1.05″ from Horde
        ((HORDE, f"{SCREEN} traits:skirmisher"), "Screen"),
        ((f"{HORDE} {LARGE}", f"{SCREEN} {LARGE}"), "Screen"),
        ((f"{HORDE} {LARGE}", "/terrain add woods length:12 at:20,17"), "more than 2″"),
    ],
)
def test_what_blocks_sight(game, deploy, lines, past):
    deploy(BOWS, *lines)
    game.refuses(SHOOT, f"cannot see Horde past {past}")


@pytest.mark.parametrize(
    ("lines", "shots", "needs"),
    [
        ((BOWS, HORDE, "/terrain add wall length:12 at:20,20.75"), 5, 6),  # Horde is 1″ behind it
        ((BOWS, HORDE, "/terrain add hedge length:12 at:20,12"), 5, 4),  # the shooter's own
        ((BOWS, HORDE, "/terrain add fence length:12 at:20,17"), 5, 5),
        ((BOWS, HORDE, HEDGE, "/terrain add hill at:20,10"), 10, 5),
        ((BOWS, HORDE, HEDGE, "/terrain add hill at:20,23"), 5, 5),
        ((BOWS, f"{HORDE} {LARGE}", HEDGE), 10, 4),
        ((f"{BOWS} {LARGE}", HORDE, HEDGE), 5, 5),
        ((BOWS, f"{HORDE} {LARGE}", SCREEN), 10, 3),
        ((f"{BOWS} {LARGE}", HORDE, SCREEN), 5, 4),
        ((BOWS, HORDE, f"{SCREEN} traits:swarm"), 5, 4),
    ],
)
def test_what_is_seen_over(game, deploy, lines, shots, needs):
    deploy(*lines)
    assert volley(game) == (shots, needs)


@pytest.mark.parametrize(
    ("terrain", "needs"),
    [
        (["wall length:4 at:19.5,21.6"], 4),  # one model of the five is past its end
        (["wall length:4 at:19.5,21.6", "hedge length:3 at:23,21.4"], 5),
        (["wall length:4 at:18.5,21.6", "house length:5 at:22.5,19.8"], 6),  # the rest are hidden
        (["woods length:4 at:19.5,24"], 4),
        (["reeds length:6 at:20,22.5"], 5),
        (["rocks length:6 at:20,20"], 6),
        (["woods length:6 at:20,24"], 5),
    ],
)
def test_a_unit_has_the_cover_of_its_least_covered_model_in_sight(game, deploy, terrain, needs):
    deploy(BOWS, HORDE, *(f"/terrain add {piece}" for piece in terrain))
    assert volley(game) == (5, needs)


@pytest.mark.parametrize(
    ("target", "shots", "needs"),
    [
        ("5 traits:skirmisher", 5, 5),
        ("5 traits:flyer", 5, 5),
        ('3 traits:"flyer, large target"', 10, 4),
        ("1", 5, 5),
        ("1 traits:skirmisher", 5, 5),
        ("1 traits:cavalry", 5, 4),
        (f"1 {LARGE} unit-strength:5", 10, 3),
    ],
)
def test_targets_off_the_map(game, target, shots, needs):
    game.play(f"/unit add Bows 10 width:5 weapon:bow\n/unit add Horde {target} side:Blue")
    assert volley(game) == (shots, needs)


@pytest.mark.parametrize(("north", "why"), [(14, "cannot see Horde past Wall"), (17, "short")])
def test_a_charger_sees_over_a_wall_only_if_his_target_is_right_behind_it(game, deploy, north, why):
    deploy("Guard 5 at:20,9", "Horde 20 at:20,20 side:Blue", f"/terrain add wall at:20,{north}")
    game.refuses("/unit charge Guard Horde", why)


@pytest.mark.parametrize(
    ("machine", "other_at", "why"),
    [
        ("stone thrower", "32,24", None),
        ("stone thrower", "50,4", "must see some enemy in that direction"),
        ("mortar", "32,24", "cannot see Horde past Hill"),
    ],
)
def test_a_lob_at_a_hidden_target(game, deploy, machine, other_at, why):
    gun, other = f'Bows 3 at:20,4 weapon:"{machine}"', f"Other 5 at:{other_at} side:Blue"
    deploy(gun, HORDE, other, "/terrain add hill at:20,17")
    if why:
        game.refuses(SHOOT, why)
    else:
        assert game(SHOOT, "artillery:6 misfire:6").rolls("artillery")


def test_a_war_machine_is_not_skirmishers(game, deploy):
    deploy(BOWS, "Horde 3 at:20,22.5 side:Blue weapon:cannon traits:skirmisher")
    assert volley(game) == (5, 4)


def test_the_odds_count_every_skirmisher_and_the_penalty_for_shooting_at_them(game, deploy):
    deploy(f"{BOWS} traits:skirmisher heading:S", "Horde 10 at:20,22.5 side:Blue traits:skirmisher")
    choices = UnitChoices(game.state, game.unit("Bows"))
    (aiming,) = choices.shots
    # Ten shots hit on a 5 and wound on a 4.
    assert odds_of_shot(game.state, aiming, choices.weapon).wounds == pytest.approx(10 / 3 / 2)


def test_all_skirmishers_shoot_off_the_map(game):
    game.play("/unit add Bows 12 width:5 weapon:bow traits:skirmisher\n/unit add Horde 5 side:Blue")
    assert volley(game) == (12, 4)


def test_fast_cavalry_shoot_behind_them_but_do_not_charge_there(game, deploy):
    deploy(f"{RIDERS} weapon:bow heading:S", "Horde 5 at:20,16 side:Blue")
    game.refuses("/unit charge Bows Horde", "outside the front arc")
    assert volley(game) == (5, 4)


@pytest.mark.parametrize(("weapon", "modifiers"), [("bow", {"marched": -1}), ("pistol", {})])
def test_fast_cavalry_shoot_after_a_march(game, deploy, weapon, modifiers):
    deploy(f'{RIDERS} weapon:{weapon} profile:"4 3 3 3 3 1 3 1 7"', HORDE)
    game(MoveUnit("Bows", "7"))
    assert game(SHOOT, "hit:1").event(UnitShot).modifiers == modifiers


def test_skirmishers_who_go_over_their_movement_do_not_shoot(game, deploy):
    deploy(f"{BOWS} traits:skirmisher", HORDE)
    game(MoveUnit("Bows", "4.5"))
    game.refuses(SHOOT, "may shoot next turn")


@pytest.mark.parametrize("models", [1, 10])
def test_even_a_turn_stops_a_crossbow(game, deploy, models):
    deploy(f"Bows {models} at:20,10 weapon:crossbow heading:E", HORDE)
    game(MoveUnit("Bows", "turn left"))
    game.refuses(SHOOT, "may move or fire, but not both")


def test_a_unit_that_rallied_does_not_shoot(game, deploy):
    deploy(f"{RIDERS} weapon:bow", HORDE)
    game("/unit set Bows fleeing:true")
    game("/weather rally unit:Bows", "rally:1")
    game.refuses(SHOOT, "only just rallied")


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"machine_lost": "spiked"}, "its machine has been spiked"),
        ({"machine_lost": "destroyed"}, "its machine has been destroyed"),
        ({"jammed_through": 1}, "short of crew"),
    ],
)
def test_a_machine_that_is_lost_or_not_ready_cannot_fire(game, deploy, change, why):
    deploy("Bows 3 at:20,4 weapon:cannon", HORDE)
    gun = replace(game.unit("Bows"), **change)
    game.state = replace(game.state, units={**game.state.units, gun.id: gun})
    game.refuses(SHOOT, why)


async def test_the_map_says_that_fast_cavalry_shoot_all_round_and_charge_ahead(table, field):
    await field(f"{RIDERS} weapon:bow heading:S", HORDE)
    said = await table("/map unit:Bows")
    assert "″, to its front." in said and "long range 24″, all round." in said
    assert "in sight to shoot, but not to charge" in said
