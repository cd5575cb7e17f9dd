"""Charges, flight, pursuit and panic (L7, L10, L11, L15), with Movement 4."""

import pytest

GUARD = "Guard 5 at:20,10"
HORDE = "Horde 20 at:20,20 side:Blue"  # its front is at 18 north, 7.5″ away
CHARGE = "/unit charge Guard Horde"


@pytest.mark.parametrize(
    ("start", "face", "end"),
    [
        ("23,10 N", "front", (20, 17.5, 0)),
        ("26.5,13.5 N", "front", (20, 17.5, 0)),  # on the line between two zones
        ("30,20 W", "flank", (23, 20, 270)),
        ("20,30.5 S", "rear", (20, 22.5, 180)),
    ],
)
def test_a_charge_is_set_square_on_a_face(game, deploy, pose, start, face, end):
    deploy(f'Guard 5 at:"{start}"', HORDE)
    assert not game(CHARGE).all_rolls
    assert (game.unit("Guard").contacts[0].face, pose("Guard")) == (face, end)


@pytest.mark.parametrize(
    ("more", "why"),
    [
        ("/unit deploy Guard 20,9", "0.5″ short"),
        ("/terrain add fence at:20,14", "1.5″ short"),
        ("/unit deploy Guard 20,10 S", "outside the front arc"),
        ("Screen 20 width:20 at:20,14", "cannot see"),
        ("Screen 4 at:20,11.5", "run into Screen"),  # it sees past, and cannot get past
        ("/terrain add rocks at:20,12.5", "run into Rocks"),
        ("/unit set Horde position:flying-high", "flying high"),
    ],
)
def test_a_charge_that_cannot_arrive_is_refused(game, deploy, more, why):
    deploy(GUARD, HORDE, more)
    game.refuses(CHARGE, why)


@pytest.mark.parametrize("traits", ["stubborn", "flyer"])
async def test_nobody_charges_past_a_fire(table, field, traits):
    await field(f"{GUARD} traits:{traits}", HORDE, "/terrain add fence at:20,14")
    await table("/fire ignite Fence", "6")
    await table.refuses(CHARGE, "burning Fence")


async def test_a_second_charger_takes_the_nearest_room_and_a_third_has_none(table, field, place):
    await field(GUARD, HORDE, "Right 5 at:26,11", "Left 5 at:14,11", "Last 5 at:20,9")
    await table.play(f"{CHARGE}\n/unit charge Right Horde\n/unit charge Left Horde")
    assert [await place("Right"), await place("Left")] == [(25, 17.5, 0), (15, 17.5, 0)]
    await table.refuses("/unit charge Last Horde special:haste", "no room")


async def test_a_charge_comes_before_a_move_and_a_fight_needs_one(table, field, move):
    await field(GUARD, HORDE)
    await table.refuses("/unit fight Guard Horde", "7.5″ from Horde")
    await table.refuses(f"{CHARGE} distance:2", "The map gives")
    await move("Guard", "1")
    await table.refuses(CHARGE, "already moved")


@pytest.mark.parametrize(
    ("guard", "end"),
    [
        (GUARD, (20, 14, 0)),
        (f"{GUARD} traits:skirmisher heading:S", (20, 14, 0)),
        ("Guard 5 at:20,3 traits:flyer", (20, 16.5, 0)),  # it stops 1″ short
    ],
)
async def test_a_failed_charge_goes_its_movement(table, field, move, place, guard, end):
    await field(guard, HORDE, "/weather set Humid")
    await table(CHARGE, "6")
    assert await place("Guard") == end
    await move("Guard", "1", "already charged")


@pytest.mark.parametrize(("north", "shots"), [(13.5, 0), (13.4, 5)])
def test_a_charger_from_over_half_its_reach_is_shot_at(game, deploy, north, shots):
    deploy(f"Guard 5 at:20,{north}", f"{HORDE} weapon:bow")
    assert game(CHARGE, "hit:1").dice("hit") == shots
    assert game.unit("Guard").contacts


@pytest.mark.parametrize(
    ("dice", "guard", "horde"),
    [("flee:1,2", (20, 16, 0), (20, 23, 0)), ("flee:1,1", (20, 20, 0), None)],
)
def test_a_fleeing_target_escapes_or_is_caught(game, deploy, pose, dice, guard, horde):
    deploy("Guard 5 at:20,11.5", HORDE, "/unit set Horde reaction:flee")
    game(CHARGE, dice)
    x, y, heading = guard
    assert (pose("Guard"), pose("Horde")) == ((x, y - 0.5, heading), horde)


@pytest.mark.parametrize(("pursuit", "models"), [("1,2", 4), ("3,3", 0)])
def test_a_rout_is_pursued_and_shakes_friends_within_six_inches(
    game, deploy, pose, pursuit, models
):
    friends = "Near 5 at:31,18.5 side:Blue", "Far 5 at:8.9,18.5 side:Blue"
    deploy(GUARD, "Horde 5 at:20,18.5 side:Blue", *friends)
    game(CHARGE)
    dice = f"Guard/hit:6,1,1,1,1 Horde/hit:1 wound:6 break:6 flee:3 pursue:{pursuit} panic:1"
    assert game("/unit fight Guard Horde", dice).roll("panic").by == "Near"
    assert game.unit("Horde").models == models
    assert pose("Horde") == ((20, 24.5, 0) if models else None)
    assert pose("Guard") == (20, 20.5 if models else 23.5, 0)


async def test_a_fight_that_is_due_is_rolled_as_the_turn_ends(table, field, move):
    await field(GUARD, "Horde 5 at:20,18.5 side:Blue")
    await table(CHARGE)
    await table("/turn next", "1 " * 10)
    await move("Horde", "turn about, 2", "in a fight")


def test_panic_runs_from_the_enemy_and_on_through_friends(game, deploy, pose):
    deploy(GUARD, "Horde 4 at:20,20 side:Blue", "Rear 20 at:20,24 side:Blue")
    game("/unit hit Horde 1 5", "wound:6 panic:6 flee:2")
    assert pose("Horde") == (20, 26.5, 0)


@pytest.mark.parametrize(
    ("dice", "end"), [("3 4", (20, 42, 180)), ("4 4  2 3", (20, 47, 0)), ("4 4  3 3", None)]
)
async def test_a_fleeing_unit_rallies_or_makes_for_the_edge(table, field, place, dice, end):
    await field(GUARD, "Horde 5 at:20,42 heading:E side:Blue", "Rest 5 at:60,40 side:Blue")
    await table.refuses("/weather rally unit:Guard", "not fleeing")
    await table("/unit set Horde fleeing:true")
    await table("/turn next", dice)
    assert (await place("Horde"), (await table.unit("Horde")).fled) == (end, not end)
