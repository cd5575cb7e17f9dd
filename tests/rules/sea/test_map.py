"""Deploying, measuring and moving on the map. The wind blows east and the current runs south."""

import pytest

from rules.board.courses import parse_course, write_course
from rules.sea.fleeing_and_drifting import RolledMoveMade
from rules.sea.gunnery.broadside import Volley

TWO_SHIPS = """dice wind:4 current:6
    /game new sea
    /ship add frigate Hammer "2 cannon port, 1 cannon bow, 1 mortar starboard"
    /ship add sloop Wren
    /ship deploy Hammer 30,20 E"""


@pytest.fixture
def game(game):
    game.play(TWO_SHIPS)
    return game


@pytest.fixture
async def table(table):
    await table.play(TWO_SHIPS)
    return table


async def pose_of(table, name):
    pose = (await table.ship(name)).pose
    return pytest.approx((pose.x, pose.y, pose.heading), abs=0.05)


async def test_ships_are_placed_in_their_zones_clear_of_each_other(table):
    await table.play("in crowded\n/game new sea")
    for number in range(8):
        await table(f'/ship add dreadnought "Hulk {number}"')
    for ship in (await table.state()).ships.values():
        assert ship.pose.x <= 9 if ship.side == "Red" else ship.pose.x >= 63


@pytest.mark.parametrize(
    ("where", "cause"),
    [
        ("30,22.4 E", "overlap R1 Hammer"),
        ("22,41", "overlap land"),
        ("2,24 E", "over the table's edge"),
        ("80,24", "from 0 to 72"),
        ("middle", "like `30,20`"),
        ("40,30 up", "compass point"),
    ],
)
def test_a_ship_needs_clear_water(game, where, cause):
    game.refuses(f"/ship deploy Wren {where}", cause)


async def test_a_ship_is_deployed_in_set_up_and_corrected_after(table):
    assert "heading NE" in await table('/ship deploy Wren "(40, 30)" north-east')
    await table("/turn next")
    await table.refuses("/ship deploy Wren 45,30", "/ship set")
    assert "is now at 45, 30, heading 100°" in await table("/ship set Wren at:45,30 heading:100")


@pytest.mark.parametrize(
    ("wren", "inches", "point_blank"), [("30,25.5 E", 3, True), ("30,25.51 E", 3.01, False)]
)
def test_the_range_is_measured_from_gun_to_hull(game, wren, inches, point_blank):
    game(f"/ship deploy Wren {wren}")
    result = game("/ship fire-broadside Hammer Wren", "artillery:6 misfire:6 wound:1")
    volley = result.event(Volley)
    assert (volley.facing, len(volley.guns), volley.range) == ("port", 2, inches)
    assert bool(result.rolls("artillery")) != point_blank


def test_a_gun_holds_its_fire_if_the_target_is_outside_its_arc(game):
    # From the after gun at (28, 21.5), the nearest corner, (34, 28), is at 42.7°.
    game("/ship deploy Wren 37,27 E")
    volley = game("/ship fire-broadside Hammer Wren").event(Volley)
    assert len(volley.guns) == 1
    assert volley.held == ("it lies 20° ahead of the port arc",)


def test_a_raking_shot_is_guessed_from_the_targets_far_end(game):
    # Its far end is 16″ off, so the guess is 6″.
    game("/ship deploy Wren 47,20 E")
    (gun,) = game("/ship fire-broadside Hammer Wren", "artillery:5 wound:1").event(Volley).guns
    assert (gun.flight.lands, gun.hits) == (16, 1)


def test_a_refusal_says_by_how_much_and_a_wider_arc_mends_it(game):
    game("/ship deploy Wren 20,28 E")
    # From the after gun at (28, 21.5) to the corner at (23, 29) is 33.7°.
    game.refuses("/ship fire-broadside Hammer Wren port", "11° behind the port arc")
    game.refuses("/ship fire-broadside Hammer Wren range:3", "map measures")
    game.play("/game option gun-arc 90\n/ship fire-broadside Hammer Wren port")


def test_hulls_and_land_block_all_but_lobs(game):
    game.play("""/ship add dreadnought Screen side:Red
        /ship deploy Screen 30,26 E
        /ship deploy Wren 30,38 E""")
    game.refuses("/ship fire-broadside Hammer Wren port", "R2 Screen is in the way")
    game("/ship deploy Hammer 30,20 W")
    game("/ship fire-broadside Hammer Wren starboard")
    game.play("/ship deploy Hammer 10,41 E\n/ship deploy Wren 31,41 E")
    game.refuses("/ship fire-broadside Hammer Wren bow", "land is in the way")


@pytest.mark.parametrize(
    "typed",
    [
        "6, port 45, 4",
        "fwd 6 left 45 4",
        "6in p45 4in",
        "6″ then wheel 45° to port, then 4 inches ahead",
        "3 3; 45 left; f4",
    ],
)
def test_a_course_as_people_write_it(typed):
    assert write_course(parse_course(typed)) == "6″, port 45°, 4″"


@pytest.mark.parametrize(
    ("orders", "cause"),
    [
        ("sideways 3", "goes ahead or wheels"),
        ("back 3", "no way ahead may warp"),
        ("-3", "goes ahead or wheels"),
        ("45°", "goes ahead or wheels"),
        ("14 1/2", "that course is 14.5″"),
        ("14½", "that course is 14.5″"),
        ("port 181", "from 0 to 180"),
        ("14.01", "can go 14″ (12, +2 with the wind); that course is 14.01″"),
        ("starboard 90, 7.3", "can go 12″; that course is 12.01″, of which wheeling is 4.71″"),
        ("port 135, 3", "10″ (12, −2 against the wind)"),
    ],
)
async def test_a_course_that_cannot_be_sailed(table, orders, cause):
    await table.refuses(f'/ship move Hammer "{orders}"', cause)


async def test_a_move_is_previewed_in_private_and_then_confirmed(table):
    await table.play("/ship deploy Wren 45,15 N\n/turn next")
    preview = await table('/ship move Hammer "s90 7"', "")
    assert preview.reply.private
    assert preview.reply.pictures["map.png"].path
    assert "2 port guns at B1 Wren's mast, 7″" in preview
    assert await pose_of(table, "Hammer") == (30, 20, 90)
    moved = await table("press Confirm", "")
    assert await pose_of(table, "Hammer") == (35.5, 15.5, 180)
    assert "R1 at B1 Wren (port)" in moved.buttons
    await table.refuses("press Confirm", "has moved")


async def test_confirm_checks_again(table):
    await table("/ship move Hammer 10")
    await table("/ship deploy Wren 40,20 N")
    await table.refuses("press Confirm", "run into B1 Wren on leg 1")
    await table.play("/ship move Hammer 5\npress Confirm")


async def test_a_crippled_ship_chooses_between_speed_and_firing(table):
    await table.play("/ship set Hammer wounds:5\n/ship deploy Wren 38,28 E")
    assert "port guns" in await table("/ship move Hammer 8")
    assert "at that speed it cannot fire" in await table("/ship move Hammer 8.5")
    await table("press Confirm")
    await table.refuses("/ship fire-broadside Hammer Wren", "full speed")


async def test_sailing_off_the_table_is_warned_of_and_counts_as_fled(table):
    await table("/ship deploy Hammer 36,6 S")
    assert "count as fled" in await table("/ship move Hammer 2.1")
    assert "has fled" in await table("press Confirm")


async def test_engage_brings_guns_to_bear(table):
    await table("/ship deploy Wren 20,30 N")
    await table.refuses("/ship fire-broadside Hammer Wren")
    await table.play("/ship move Hammer\npress Engage B1\npress Confirm")
    await table("/ship fire-broadside Hammer Wren")


async def test_a_run_turns_for_the_nearest_edge_and_may_stop_short_of_it(table):
    assert "runs 10″ toward the south" in await table("/ship run Hammer 10", "1 1")
    assert await pose_of(table, "Hammer") == (30, 10, 180)
    await table.play("/turn next\n/ship set Wren at:60,24 state:fleeing")
    said = await table("/turn next", "1 1")
    assert "flees 14″ toward the east" in said  # 10, +2 with the wind, +2 rolled
    assert "has fled" in said


@pytest.mark.parametrize(
    ("hammer", "wren", "dice", "y", "obstacle", "wounds", "states"),
    [
        ("30,20", "50,24", "drift:2,3", 15, None, 15, ("drifting",)),
        ("30,20", "30,14 E", "drift:6,6", 16.5, "B1 Wren", 15, ("drifting",)),
        ("50,15", "50,24", "drift:6,6 wounds:4", 11.5, "land", 11, ("aground",)),
        ("30,5", "50,24", "drift:2,2", 1.5, None, 15, ("fled",)),
    ],
)
def test_drift_on_the_map(game, hammer, wren, dice, y, obstacle, wounds, states):
    game.play(f"/ship deploy Hammer {hammer}\n/ship deploy Wren {wren}\n/ship set Hammer masts:0")
    assert game("/turn next", dice).event(RolledMoveMade).obstacle == obstacle
    ship = game.ship("Hammer")
    assert (ship.wounds, ship.states) == (wounds, states)
    pose = (ship.pose.x, ship.pose.y, ship.pose.heading)
    assert pose == pytest.approx((int(hammer[:2]), y, 90), abs=0.05)


async def test_a_drift_on_the_map_says_what_stopped_it_and_asks_nothing(table):
    await table.play("/ship deploy Wren 30,14 E\n/ship set Hammer masts:0")
    said = await table.play("dice drift:6,6\n/turn next")
    assert "meets B1 Wren after 3½″" in said
    assert not any("shore" in label for label in said.buttons)
    said = await table.play("/turn next\ndice drift:6,6\n/turn next")
    assert "R1 Hammer cannot drift, with B1 Wren in the way (rolled 6+6)" in said


async def test_placed_terrain_finds_its_own_neighbours(table):
    await table.play("in field\n/terrain add hedge at:30,20 length:12")
    assert "near Hedge 2." in await table("/terrain add house Mill at:39,20")
    assert "near" not in await table("/terrain add house Barn at:27,23.01")
    await table.refuses("/terrain link Barn Hedge", "1.01″")
    await table("/terrain set Mill at:50,20")
    assert "Mill: house, normal, at 50, 20." in await table("/map")
    assert (await table("/turn next")).reply.pictures


async def test_fire_crosses_between_ship_and_shore_when_switched_on(table):
    await table.play("/terrain add jetty at:30,23\n/fire ignite jetty force:true")
    await table("/turn next", "4")
    await table("/game option fire-crosses-to-ships on")
    assert "R1 Hammer: 25%" in await table("/fire status")
    assert "R1 Hammer catches fire from Jetty" in await table("/turn next", "4 4 1")
    assert "Jetty catches fire from R1 Hammer" in await table("/turn next", "1 4 1")


def test_no_ship_sails_up_to_a_fire(game):
    game.play("/terrain add jetty at:42,20 heading:N\n/fire ignite jetty force:true")
    game.refuses("/ship move Hammer 6.25", "within 1″ of burning Jetty")
    game("/ship move Hammer 6.2")


async def test_the_map_in_words_gives_a_ships_ranges(table):
    await table("/ship deploy Wren 30,30 E")
    assert "B1 Wren: 7.5″, bearing N; in the port arc." in await table("/map Hammer")
    await table.play("in unmapped")
    await table.refuses("/map", "no map")
