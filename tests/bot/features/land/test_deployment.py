"""Setting up a land battle on the bot's map, by buttons."""

import pytest

from bot.maps.drawing import draw
from bot.ui.reply import Scene
from rules.board.unit_positions import placed_units
from tests.bot.features.sea.test_panel import newest_message, primary_button_of
from tests.rules.table.test_random_terrain import check_deployed
from tests.support.server import answer


@pytest.fixture
async def deploying(table):
    """Return a set-up in which ben is ready, and ana has her Spearmen selected."""
    await table.play("""/game new land map:true
        /game join Red
        /army import "20 Spearmen; 10 Archers (bow); 1 Captain (with Spearmen)"
        as ben
        /game join Blue
        /game ready
        as ana
        press Deployment""")
    return table


async def test_one_button_starts_a_land_battle(table):
    assert "More" not in (await table("/help")).buttons
    said = await table("press Fight on land")
    state = await table.state()
    assert "More" not in said.buttons
    assert (state.round, state.active, state.rounds, state.has_land_map) == (1, "Red", 6, True)
    assert state.weather and state.theme and said.reply.pictures
    assert len(placed_units(state)) >= 12  # the computer may have had the first turn
    assert not any(unit.name.startswith("Blue") for unit in state.units.values())
    set_up, battle = said.text.split("Round 1", 1)
    assert "is ready" not in said and "Waiting for" not in said
    assert set_up.count(" knows ") == 2 and " knows " not in battle


async def test_the_menu_gives_land_the_map_and_a_rematch_keeps_it(table):
    said = await table.play("/game new\npress Land")
    assert primary_button_of(said).label == "Random terrain"
    assert "Battlefield: no terrain yet" in said
    assert primary_button_of(await table("press Random terrain")).label == "Join Red"
    await table.play("/game end\npress Confirm\npress Rematch")
    state = await table.state()
    assert (state.has_land_map, state.result) == (True, None)
    await table.play("in own\n/game new\npress We keep our own\npress Raid")
    assert not (await table.state()).has_land_map


async def test_the_page_adjusts_a_unit_quietly_and_leaves_ready_alone(deploying):
    before = (await deploying.unit("Spearmen")).pose
    for label in ("↓ Back", "↻ Turn", "Wider", "R3 Captain", "Leave Spearmen", "Join Archers"):
        reply = (await deploying(f"press {label}")).reply
        assert reply.private or (reply.recorded and reply.panel.pictures), label
    spears, state = await deploying.unit("Spearmen"), await deploying.state()
    assert (spears.pose.y < before.y, spears.pose.heading, spears.files) == (True, 15, 6)
    assert (await deploying.unit("Captain")).joined == (await deploying.unit("Archers")).id
    assert [seat.ready for seat in state.seats] == [False, True]


async def test_a_step_passes_a_neighbour_and_stops_at_the_zones_edge(deploying):
    await deploying.play("/unit deploy Spearmen 10,10\n/unit deploy Archers 14.5,10")
    await deploying.play("press Deployment\npress Right\npress Forward")
    spears = await deploying.unit("Spearmen")
    assert (spears.pose.x, round(spears.front.y, 1)) == (19, 12)
    page = (await deploying("press Deployment")).reply
    assert [button.label for button in page.buttons if button.disabled] == ["↑ Forward"]


async def test_the_rest_are_deployed_around_those_that_have_a_place(deploying):
    before = (await deploying.unit("Spearmen")).pose
    await deploying("/unit add Pikes 20")
    assert "1 not on the map" in await deploying("/game status")
    assert primary_button_of(await deploying("press Deployment")).label == "Deploy the rest"
    await deploying("press Deploy the rest")
    assert len(check_deployed(await deploying.state())) == 3
    assert (await deploying.unit("Spearmen")).pose == before


async def test_the_box_takes_a_position_and_a_refusal_leads_back(server):
    await server.slash("/game new land map:true")
    await server.slash("/game join Red")
    page = await server.click(await server.slash('/army import "20 Pikes"'), "Deployment")
    public = len(server.channel.history(viewer=server.ben))
    box = await server.ana.click(page, label="Position…")
    refused = answer(await server.ana.submit_modal(box, {"text": "30,20"}))
    assert "out of Red's zone" in refused.content
    page = await server.click(refused, "Back to deploying")
    box = await server.ana.click(page, label="Position…")
    await server.ana.submit_modal(box, {"text": "30, 6, heading NE"})
    assert "at 30, 6, heading NE" in newest_message(server).content
    assert newest_message(server).attachments
    assert len(server.channel.history(viewer=server.ben)) == public


@pytest.mark.parametrize(
    ("side", "left", "eastward"), [("Red", "← Left", -3), ("Blue", "→ Left", 3)]
)
async def test_left_is_the_units_own_and_the_unit_is_marked(table, side, left, eastward):
    await table.play(f'/game new land map:true\n/game join {side}\n/army import "20 Pikes"')
    before = await table.unit("Pikes")
    said = await table("press Deployment")
    assert "Forward is grey: no room that way in your zone" in said
    scene = said.reply.pictures["map.png"]
    assert scene.selected == before and draw(scene) != draw(Scene(scene.state))
    await table(f"press {left}")
    assert (await table.unit("Pikes")).pose.x == pytest.approx(before.pose.x + eastward)


async def test_steps_follow_a_turned_unit_and_grey_widths_say_why(deploying):
    await deploying.play("/unit set Spearmen models:3 width:1\n/unit deploy Spearmen 14,6 E")
    assert "Narrower is grey: it is one model wide" in await deploying("press Deployment")
    await deploying("press ↑ Left")
    pose = (await deploying.unit("Spearmen")).pose
    assert (pose.x, pose.y) == pytest.approx((14, 9))


@pytest.mark.parametrize(
    ("start", "rounds"),
    [
        ("/game new land opponent:computer points:500", 6),
        ("/game new land opponent:computer points:500 rounds:4", 4),
        ("/game new\npress Land", 6),
        ("/game challenge @ben scenario:land\nas ben\npress Accept\nin ana v ben", 6),
        ("/game new land", None),
    ],
)
async def test_a_land_battle_has_a_last_round_unless_people_typed_one_without(table, start, rounds):
    await table.play(start)
    assert (await table.state()).rounds == rounds
