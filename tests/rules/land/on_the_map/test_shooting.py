"""Arcs, sight, cover and templates (L6, L13). Ballistic Skill 3 hits on a 4."""

import pytest

BOWS = "Bows 10 at:20,10 weapon:bow"  # its front is at 11 north, from 17.5 to 22.5 east
HORDE = "Horde 5 at:20,23.5 side:Blue"  # 12″ away
SHOOT, MISSES = "/unit shoot Bows Horde", "1 1 1 1 1"


@pytest.mark.parametrize(
    ("more", "needs"),
    [
        ("/terrain add rocks at:50,10", 4),
        ("/unit deploy Horde 20,23.51", 5),
        ("/terrain add hedge at:20,22", 5),
        ("/terrain add wall at:20,22", 6),
        ("/terrain add wall at:20,11.5", 4),  # the shooter's own
        ("/terrain add woods at:20,23.5", 5),  # exactly 2″ in
        ("/terrain add hill at:20,23.5", 4),
    ],
)
def test_range_and_cover_are_measured(game, deploy, more, needs):
    deploy(BOWS, HORDE, more)
    roll = game(SHOOT, "hit:1").roll("hit")
    assert (len(roll.faces), roll.needs) == (5, needs)


@pytest.mark.parametrize(
    ("more", "why"),
    [
        ("/terrain add hill at:20,17", "past Hill"),
        ("/terrain add house length:6 at:20,17", "past House"),
        ("/terrain add woods at:20,23.4", "more than 2″ of Woods"),
        ("Screen 6 width:6 at:20,17", "past Screen"),
        ("/unit deploy Horde 35,15.5", "19° outside"),  # its corner is 10″ across and 5″ ahead
        ("/unit deploy Horde 20,36", "0.5″ too far"),
    ],
)
def test_what_cannot_be_seen_or_reached_is_refused(game, deploy, more, why):
    deploy(BOWS, HORDE, more)
    game.refuses(SHOOT, why)


async def test_a_corner_on_the_arc_is_in_it_and_nothing_is_stated(table, field):
    await field(BOWS, "Horde 5 at:30,15.5 side:Blue")
    await table.refuses(f"{SHOOT} range:3", "The map gives")
    await table(SHOOT, MISSES)


def test_high_ground_shoots_in_two_ranks_over_units(game, deploy):
    deploy(BOWS, HORDE, "Screen 6 width:6 at:20,17", "/terrain add hill at:20,10")
    assert game(SHOOT, "hit:1").dice("hit") == 10


def test_skirmishers_see_behind_them(game, deploy):
    deploy(f"{BOWS} traits:skirmisher heading:S", HORDE)
    assert game(SHOOT, "hit:1").dice("hit") == 10


async def test_a_stone_needs_no_sight_and_scatters_onto_friends(table, field):
    gun, hill = 'Gun 3 weapon:"stone thrower" at:20,4', "/terrain add hill at:20,14"
    await field(gun, hill, HORDE, "Friends 15 width:15 at:20,27.5", "Seen 5 at:36,22 side:Blue")
    # 4″ straight on. The hole takes one, and one more is partly under on each side.
    said = await table("/unit shoot Gun Horde", "2 1 12  4 4  6  6 6")
    assert "at Horde: none slain, but it kills 3 of Friends" in said
    assert [(await table.unit(each)).models for each in ("Horde", "Friends")] == [5, 12]


def test_a_ball_bounces_on_into_the_next_unit(game, deploy):
    deploy("Gun 3 weapon:cannon at:20,4", HORDE, "Friends 10 at:20,26")
    # The guess is 9″. It lands at 17″ and stops at 23″, 28 north, past all three ranks.
    game("/unit shoot Gun Horde", "artillery:4,3 wound:2")
    assert [game.unit(each).models for each in ("Horde", "Friends")] == [4, 8]


async def test_a_ball_that_lands_short_of_terrain_bounces_whoever_it_has_passed(table, field):
    gun = "/unit weapon hotshot cannon flaming:true", "Gun 3 weapon:hotshot at:20,4"
    await field(*gun, "Scout at:20,8", "/terrain add hedge at:20,24.5")
    await table("/unit shoot Gun Hedge", "2 4  3")
    assert [each.fire for each in (await table.state()).sections.values()] == ["burning"]


async def test_a_flame_tests_all_that_it_comes_within_an_inch_of(table, field):
    near, far = "/terrain add fence Near at:25.2,29.75", "/terrain add fence Far at:14.7,29.75"
    await field('Gun 3 weapon:"flame cannon" at:20,4', "Imps 5 at:20,30 side:Blue", near, far)
    await table("/unit set Imps traits:fire-immune")
    # It starts 18″ out, and is 2½″ wide at 29.75 north.
    said = await table("/unit shoot Gun Imps", "3  1")
    assert "Near" in said and "Far" not in said
