"""What the armies' rules do to movement, sight and panic on the map."""

import pytest

from rules.land.movement import MoveUnit
from rules.land.skirmish_screens import ScreenTested

FOE = 'Foe 5 side:Blue at:"60,44" heading:S'
LAKE = '/terrain add water name:Lake at:"20,20" length:10'


@pytest.mark.parametrize(
    ("traits", "inches"),
    [
        ("longstrider", 10),
        ("charm of the jaguar warrior", 18),
        ("flyer, low flight", 10),
        ("cannot march, undead, general", 4),
    ],
)
def test_the_longest_move(game, deploy, traits, inches):
    deploy(f'Guard at:"20,5" heading:N traits:"{traits}"', FOE)
    game.refuses(MoveUnit("Guard", f"f{inches + 1}"), "Guard")
    game(MoveUnit("Guard", f"f{inches}"))


def test_the_relentless_march_near_an_enemy(game, deploy):
    deploy(
        'Guard 5 at:"20,10" heading:N traits:relentless',
        'Men 5 at:"40,10" heading:N',
        'Foe 5 side:Blue at:"30,10" heading:S',
    )
    game.refuses(MoveUnit("Men", "f8"), "cannot march")
    game(MoveUnit("Guard", "f8"))


def test_water_does_not_slow_the_aquatic_and_covers_them(game, deploy):
    deploy(
        LAKE,
        'Guard 2 at:"19,12" heading:N traits:aquatic',
        'Men 2 at:"21.5,12" heading:N',
        'Bows 5 side:Blue at:"20,30" heading:S weapon:bow',
    )
    game.refuses(MoveUnit("Men", "f8"), "Lake")
    game(MoveUnit("Guard", "f8"))
    game("/turn next")
    assert game("/unit shoot Bows Guard", "hit:1").roll("hit").needs == 5


@pytest.mark.parametrize(
    ("lost", "friend", "tests"),
    [
        ("shield", "shield", True),
        ("largely insignificant", "largely insignificant", False),
        ("skaven, expendable", "skaven", False),
        ("skaven, expendable", "skaven, expendable", True),
        ("skaven, expendable, swarm", "skaven, expendable", False),
        ("skaven", "skaven, expendable", True),
    ],
)
@pytest.mark.parametrize(
    "attack", ["/unit shoot Guard Lost", "/unit fight Guard Lost charging:true"]
)
def test_whose_destruction_causes_panic(game, deploy, lost, friend, tests, attack):
    deploy(
        'Guard 5 at:"20,15" heading:N weapon:bow',
        f'Lost 2 side:Blue at:"20,20" heading:S traits:"{lost}"',
        f'Friend 5 side:Blue at:"26,21" heading:S traits:"{friend}"',
    )
    result = game(attack, "Guard/hit:6 wound:6 panic:1")
    assert not game.unit("Lost").models
    assert bool(result.rolls("panic", "Friend")) == tests


@pytest.mark.parametrize(("traits", "tests"), [("shield", 1), ("largely insignificant", 0)])
def test_whose_flight_causes_panic(game, deploy, traits, tests):
    deploy(
        'Guard 5 at:"20,5" heading:N',
        f'Lost 10 side:Blue at:"20,20" heading:S traits:"{traits}"',
        'Friend 5 side:Blue at:"27,20" heading:S',
    )
    game("/unit set Lost fleeing:true")
    assert len(game("/turn next", "panic:1").rolls("panic")) == tests


SCREENED = (
    'Skinks 10 width:10 at:"20,12" heading:N traits:"skirmisher, skirmish screen"',
    'Foe 5 side:Blue at:"20,17" heading:S',
)


@pytest.mark.parametrize(("face", "may_move"), [(1, True), (6, False)])
def test_kroxigor_charge_through_skinks(game, deploy, face, may_move):
    deploy('Guard 3 at:"20,10" heading:N traits:"skirmish screen"', *SCREENED)
    assert game("/unit charge Guard Foe", f"test:{face}").event(ScreenTested).unit == "Skinks"
    assert game.unit("Guard").contacts
    if may_move:
        game(MoveUnit("Skinks", "1"))
    else:
        game.refuses(MoveUnit("Skinks", "1"), "Skinks")


def test_others_cannot_charge_through_skinks(game, deploy):
    deploy('Guard 3 at:"20,10" heading:N', *SCREENED)
    game.refuses("/unit charge Guard Foe", "Skinks")


def test_the_small_block_no_sight(game, deploy):
    rats = 'Rats 10 width:10 at:"20,13" heading:N traits:small'
    deploy('Guard 3 at:"20,10" heading:N weapon:bow', rats, SCREENED[1])
    assert game("/unit shoot Guard Foe", "hit:1").dice("hit") == 3


@pytest.mark.parametrize(("traits", "rolls"), [("lookout gnoblar", 1), ("shield", 0)])
def test_a_lookout_warns_a_character_in_a_unit_of_three(game, deploy, traits, rolls):
    deploy(
        "/weather set Clear",
        'Gun 3 weapon:cannon at:"36,5" heading:N',
        f'Foe 3 side:Blue at:"36,25" heading:S traits:"{traits}"',
        "Hero side:Blue traits:character with:Foe",
    )
    assert len(game("/unit shoot Gun Hero", "artillery:4,5 wound:1").rolls("look-out")) == rolls


@pytest.mark.parametrize(
    ("face", "enemy_at", "y", "charges"),
    [(2, 16, 10, False), (1, 16, 15, True), (1, 40, 18, False)],
)
def test_the_unruly_go_at_the_enemy_on_a_one(game, deploy, pose, face, enemy_at, y, charges):
    deploy(f'Foe 5 at:"20,{enemy_at}" heading:S', 'Herd 5 side:Blue at:"20,10" heading:N')
    game("/unit set Herd traits:unruly")
    game("/turn next", f"unruly:{face}")
    game("/turn next", "hit:1")
    assert (pose("Herd")[1], bool(game.unit("Herd").contacts)) == (y, charges)


async def test_a_failed_roll_to_bicker_or_be_unruly_is_reported(field, table):
    await field(
        'Foe 5 at:"20,40" heading:S',
        'Herd 5 side:Blue at:"20,10" heading:N traits:unruly',
        'Runts 5 side:Blue at:"40,10" heading:N traits:bicker',
    )
    said = await table("/turn next", "1 1")
    assert "Runts bicker" in said and "Herd rush 8″ toward the enemy" in said
