"""Warping a ship that has no way ahead. The island in the south-east has a point at 50,10."""

import pytest

from rules.ai.sea.normal import choose_ship_move
from rules.board.courses import parse_course, write_course, write_short_course
from rules.sea.movement import Sail, way_ahead
from rules.table.legal_orders import ShipChoices
from tests.support.legal_orders import ship_orders


@pytest.fixture(autouse=True)
async def bow_to_the_island(table):
    await table("/game new sea", "4 6")
    await table.play("""/ship add sloop Bee "1 cannon bow" side:Red
        /ship add sloop Auk side:Blue
        /ship deploy Bee 50,13.02 S
        /ship deploy Auk 10,24 N""")


async def pose_of_bee(table):
    pose = (await table.ship("Bee")).pose
    return pytest.approx((pose.x, pose.y, pose.heading))


@pytest.mark.parametrize(
    ("orders", "end"),
    [
        ("astern 2", (50, 15.02, 180)),
        ("2″ astern then turn left 90", (50, 15.02, 90)),
        ("Back 1,5", (50, 14.52, 180)),
        ("warp starboard 180", (50, 13.02, 0)),
        ("starboard 90, astern 2", (52, 13.02, 270)),
    ],
)
async def test_a_warp_goes_astern_and_turns_on_the_centre(table, orders, end):
    assert "no way ahead" in await table(f'/ship move Bee "{orders}"')
    await table("press Confirm", "")
    assert await pose_of_bee(table) == end
    await table.refuses("/ship move Bee 1", "has moved")
    course = parse_course(orders)
    assert parse_course(write_short_course(course)) == parse_course(write_course(course)) == course


@pytest.mark.parametrize(
    ("ship", "orders", "cause"),
    [
        ("Bee", "astern 1.5, astern 1", "up to 2″ astern, not 2.5″"),
        ("Bee", "astern 2, port 90, 4", "whole move"),
        ("Bee", "warp port 10", "run into land"),
        ("Auk", "astern 1", "has one: starboard 45°, 2″"),
    ],
)
async def test_an_illegal_warp_is_refused(table, ship, orders, cause):
    await table.refuses(f'/ship move {ship} "{orders}"', cause)


async def test_a_warp_may_not_back_into_a_ship(table):
    await table("/ship deploy Auk 50,18.02 E")
    await table.refuses('/ship move Bee "astern 2"', "run into B1 Auk")
    await table('/ship move Bee "astern 1"')


async def test_the_panel_plans_a_warp_and_its_buttons_steer_one(table):
    await table("/turn next")
    assert "Plan: warp" in await table("/ship move Bee")
    await table("press Warp to head SE")
    assert "warp astern 2″, port 75°" in await table("press Port")
    assert "warp astern 1½″, port 75°" in await table("press Less")
    await table("press Confirm")
    assert await pose_of_bee(table) == (50, 14.52, 105)


async def test_warps_are_among_the_legal_orders(table):
    bee = await table.ship("Bee")
    assert Sail(bee.id, "warp back2") in ship_orders(ShipChoices(await table.state(), bee))


@pytest.mark.parametrize(
    "trap",
    [
        "",
        "/ship deploy Bee 30,3.1 S",
        "/ship deploy Bee 30,24 S\n/terrain add house Hut at:30,18\n/fire ignite Hut force:true",
        """/ship add dreadnought West "no guns" side:Red
        /ship add dreadnought East "no guns" side:Red
        /ship deploy West 26.4,7 S
        /ship deploy East 33.6,7 S
        /ship deploy Bee 30,3.1 S""",
    ],
    ids=["island", "edge", "fire", "dead end"],
)
async def test_the_admiral_gets_a_ship_out(table, trap):
    await table.play(f"{trap}\n/turn next")
    assert not way_ahead(await table.state(), await table.ship("Bee"))
    for _ in range(6):
        order = choose_ship_move(await table.state(), await table.ship("Bee"))
        said = await table(f'/ship move Bee "{order.course}"')
        await table("press Confirm move" if "Confirm move" in said.buttons else "press Confirm")
        if way_ahead(await table.state(), await table.ship("Bee")):
            return
        await table.play("/turn next\n/turn next")
    pytest.fail("It is still boxed in.")
