"""L13 and L14, with Movement 4."""

import pytest

GUARD = "Guard 20 at:20,10"  # its front is at 12 north, from 17.5 to 22.5 east
FIRE = "/terrain set Hedge fire:burning"


@pytest.mark.parametrize(
    ("steps", "end", "pace"),
    [
        ("hold", (20, 10, 0), "held"),
        ("4", (20, 14, 0), "moved"),
        ("8", (20, 18, 0), "marched"),
        ("right 90", (20.5, 14.5, 90), "marched"),
        ("turn left, 3", (17, 10, 270), "moved"),
        ("turn about, 3", (20, 7, 180), "moved"),
        ("width 10, right 45", (20, 10, 45), "reformed"),
    ],
)
async def test_a_move_ends_where_its_steps_lead(table, field, move, place, steps, end, pace):
    await field(GUARD)
    await move("Guard", steps)
    assert (await place("Guard"), (await table.unit("Guard")).this_turn.pace) == (end, pace)


async def test_a_refusal_says_by_how_much(field, move):
    await field(GUARD)
    await move("Guard", "8.25", "0.25″ too far")
    await move("Guard", "right 90, 1", "0.85″ too far")
    await move("Guard", "width 4, 3", "1″ too far")
    await move("Guard", "turn about, 7.5", "1″ for turning")
    assert "a spell" in await move("Guard", "20", special="a spell")
    await move("Guard", "1", "already moved", special="a spell")


@pytest.mark.parametrize(
    ("ground", "furthest"),
    [
        ("woods at:20,16.5", 3),  # 2″ in the open, and 1″ at double
        ("water at:26,16.5", 3),  # only its right-hand file is in it
        ("wall at:20,13", 2),
        ("hedge length:12 at:20,13", 2),  # two sections are one obstacle
        ("hill at:20,16", 8),
    ],
)
async def test_ground_takes_its_toll(field, move, ground, furthest):
    await field(GUARD, f"/terrain add {ground}")
    await move("Guard", f"{furthest + 0.1}", "too far")
    await move("Guard", f"{furthest}")


@pytest.mark.parametrize(("north", "refused"), [(20.5, "Horde within 8″"), (20.51, None)])
async def test_an_enemy_within_eight_inches_forbids_a_march(field, move, north, refused):
    await field(GUARD, f"Horde 5 at:20,{north} side:Blue")
    await move("Guard", "5", refused)


async def test_a_march_forfeits_shooting_and_a_shot_the_move(table, field, move):
    await field(f"{GUARD} weapon:bow", "Bows 5 at:30,10 weapon:bow", "Horde 5 at:25,30 side:Blue")
    await move("Guard", "5")
    await table.refuses("/unit shoot Guard Horde", "marched")
    await table("/unit shoot Bows Horde", "1 1 1 1 1")
    await move("Bows", "1", "already shot")


async def test_a_unit_ends_an_inch_from_enemies_and_passes_through_nothing(field, move):
    await field(GUARD, "Horde 5 at:20,16.5 side:Blue", "Rear 5 at:20,6")
    await move("Rear", "8", "run into Guard")
    await move("Guard", "3.25", "0.75″ from Horde")
    await move("Guard", "3")


async def test_a_column_cannot_turn_its_front_through_a_house(field, move):
    await field(
        "File 10 width:1 at:20,10 heading:E traits:skirmisher", "/terrain add house at:20,12"
    )
    await move("File", "turn left, 10", "run into House", special="a spell")


async def test_skirmishers_go_any_way_and_flyers_over_everything(field, move, place):
    hawks, house = "Hawks 2 at:40,10 traits:flyer", "/terrain add house at:40,15"
    await field("Scouts 5 at:20,10 traits:skirmisher", hawks, house, "Gun 3 weapon:cannon at:9,9")
    await move("Scouts", "right 90, 8, left 90")
    assert await place("Scouts") == (28, 10, 0)
    await move("Gun", "5", "does not march")
    await move("Hawks", "5", "overlap House")
    await move("Hawks", "21", "1″ too far")
    await move("Hawks", "20")


async def test_troops_pass_under_those_flying_high(field, move):
    await field("Guard 5 at:20,10", "Hawks 2 at:20,12 side:Blue traits:flyer position:flying-high")
    await move("Guard", "4")


async def test_no_path_comes_within_an_inch_of_a_fire(table, field, move):
    others = "Hawks 2 at:26,10 traits:flyer", "Imps 2 at:14,14.5 traits:fire-immune"
    await field(GUARD, *others, "/terrain add hedge length:18 at:20,16.5")
    await table(FIRE)
    await move("Guard", "3", "1″ from burning Hedge")
    await move("Hawks", "15", "pass within")
    await move("Guard", "2.99")
    await move("Imps", "2")


async def test_a_unit_beside_a_fire_may_leave_it_but_not_through_it(table, field, move):
    await field("Guard 5 at:20,10", "/terrain add hedge at:20,11.5")
    await table(FIRE)
    await move("Guard", "2", "run into Hedge")
    await move("Guard", "turn about, 2")


async def test_a_random_movement_is_rolled_as_the_turn_starts(table, field, move):
    await field('Spawn 2 at:20,40 side:Blue profile:"2D6 3 3 3 3 1 3 1 7"')
    await table("/turn next", "2 3")
    await move("Spawn", "6", "can go 5″")
