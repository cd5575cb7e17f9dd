"""The page on which a player deploys a fleet."""

import pytest

from bot.maps.alt_text import alt_text
from rules.core.pieces import Pose


@pytest.fixture
async def fleet(table):
    """Red's frigates, 8″ by 3″, in a zone that runs from 0, 0 to 16, 48."""
    await table.play("""/game new sea
        /game join Red
        /ship add frigate Auk
        /ship add frigate Tern
        /ship deploy Tern at:8,40 heading:E
        /ship deploy Auk at:8,10 heading:E""")
    return table


@pytest.mark.parametrize(
    ("label", "pose"),
    [
        ("↑ Port", Pose(8, 12, 90)),
        ("↓ Starboard", Pose(8, 8, 90)),
        ("→ Ahead", Pose(10, 10, 90)),
        ("← Astern", Pose(6, 10, 90)),
        ("↺ Turn", Pose(8, 10, 45)),
        ("↻ Turn", Pose(8, 10, 135)),
    ],
)
async def test_a_press_moves_the_ship_a_step_in_private(fleet, label, pose):
    await fleet("press Deployment")
    page = await fleet(f"press {label}")
    assert (await fleet.ship("Auk")).pose == pose
    assert page.reply.private and "Deploying R1 Auk" in page


async def test_a_ship_stops_at_the_edge_of_its_zone_and_the_button_goes_grey(fleet):
    await fleet.play("/ship deploy Auk at:11,10\npress Deployment")
    page = await fleet("press Ahead")
    assert (await fleet.ship("Auk")).pose == Pose(12, 10, 90)
    assert "Ahead is grey: no room that way in your zone." in page


async def test_a_ship_steps_past_another(fleet):
    await fleet.play("/ship deploy Tern at:8,13\npress Deployment\npress Port")
    assert (await fleet.ship("Auk")).pose == Pose(8, 16, 90)


async def test_a_ship_shifts_if_it_needs_the_room_to_turn(fleet):
    await fleet.play("/ship deploy Auk at:8,1.5\npress Deployment\npress ↺ Turn\npress ↺ Turn")
    assert (await fleet.ship("Auk")).pose == Pose(8, 4, 0)


async def test_the_page_keeps_the_chosen_ship_and_marks_it(fleet):
    await fleet.play("press Deployment\npress Next ship")
    page = await fleet("press Astern")
    assert "Deploying R2 Tern: frigate, at 6, 40, heading E." in page
    assert "A gold outline marks Tern." in alt_text(page.reply.pictures["map.png"])
    assert "Deploying R1 Auk" in await fleet("press R1 Auk")


async def test_a_battery_stays_on_land_and_does_not_turn(table):
    await table.play("/game new harbour\n/game join Blue\n/battery add cannon")
    page = await table("press Deployment")
    steps = [each for each in page.reply.buttons if each.label[0] in "↑→↓←" and not each.disabled]
    assert steps and not any("Turn" in label for label in page.buttons)
    assert "deploys at" in await table(f"press {steps[0].label}")
