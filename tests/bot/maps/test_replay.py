"""`/game replay`, from the commands that play a game to the frames of its animation."""

import asyncio
import io
import itertools
import math
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

from bot.base import clock
from bot.base.rate_limits import RateLimits
from bot.maps import colours
from bot.maps.alt_text import alt_text
from bot.maps.replay import gif as gif_module
from bot.maps.replay.background import FRAME_SIZE
from bot.maps.replay.frames import moments_between
from bot.maps.replay.gif import Gif
from bot.service.dispatcher import Dispatcher
from bot.service.render_pool import picture_files
from bot.store.store import open_store
from rules import Refusal
from rules.core.limits import LIMITS
from rules.record import replace
from tests.support.table import Table

SEA = """/game new sea
    /ship add frigate Hammer side:Red
    /ship add frigate Wren side:Blue
    /ship set Hammer at:20,20 heading:0
    /ship set Wren at:32,24 heading:0
    dice 6 1
    /turn next"""
LAND = """/game new land map:true
    /terrain add hedge length:12 at:50,24 heading:90
    /unit add Archers models:10 weapon:bow side:Red at:20,10 heading:0
    /unit add Reavers models:10 side:Blue at:20,37 heading:180
    dice 6 1
    /turn next"""


async def animation_of(table, line="/game replay"):
    (animation,) = (await table(line)).reply.pictures.values()
    return animation


async def moments_of(table):
    animation = await animation_of(table)
    states = [await animation.state_at(version) for version in animation.versions]
    return [moment for pair in itertools.pairwise(states) for moment in moments_between(*pair, 7)]


async def gif_of(animation):
    return bytes((await picture_files({"replay.gif": animation}))["replay.gif"])


def frames_of(gif):
    return (
        np.asarray(f.convert("RGB")) for f in ImageSequence.Iterator(Image.open(io.BytesIO(gif)))
    )


def places(shown, piece):
    return [moment.pieces[piece.id].pose.centre for moment in shown]


async def test_a_ship_sails_in_small_steps_and_then_her_shot_flies(table):
    await table.play(f"{SEA}\n/ship move Hammer 4\npress Confirm\n/ship fire-broadside Hammer Wren")
    shown = await moments_of(table)
    track = places(shown, await table.ship("Hammer"))
    assert track[-1] == pytest.approx((20, 24))
    assert all(0 <= b[1] - a[1] < 1 for a, b in itertools.pairwise([(20, 20), *track]))
    firing = [moment for moment in shown if moment.shots]
    assert len({moment.progress for moment in firing}) > 3
    assert places(firing, await table.ship("Hammer"))[0] == pytest.approx((20, 24))
    assert {moment.title for moment in shown} == {"Round 1, Red's turn"}


async def test_a_ship_that_fired_before_she_sailed_is_shown_so(table):
    await table.play(f"{SEA}\n/ship fire-broadside Hammer Wren")
    state, hammer = await table.state(), await table.ship("Hammer")
    await table.play(f"/ship set Hammer at:20,{hammer.pose.y + 4}")
    firing = [moment for moment in await moments_of(table) if moment.shots]
    assert set(places(firing, hammer)) == {state.traces[0].points[0]}


async def test_a_beaten_unit_runs_only_once_the_charge_has_struck(table):
    await table.play(LAND.replace("dice 6 1", "/unit deploy Reavers 20,17 180\ndice 6 1"))
    await table("/unit charge Archers Reavers")
    charged, reavers = await table.unit("Archers"), await table.unit("Reavers")
    await table("/unit fight Archers Reavers", dice="6 " * 12 + "3 3")
    shown = [moment for moment in await moments_of(table) if moment.trails]
    running = [moment for moment in shown if "Blue" in dict(moment.trails)]
    standing = shown[: -len(running)]
    assert set(places(standing, reavers)) == {reavers.pose.centre}
    assert places(standing, charged)[-1] == pytest.approx(charged.pose.centre, abs=0.1)


async def test_the_frames_show_the_ship_moving_north(table):
    await table.play(f"{SEA}\n/ship move Hammer 4\npress Confirm")
    levels = []
    for frame in frames_of(await gif_of(await animation_of(table))):
        decks = abs(frame[:, :240].astype(int) - colours.DECK).sum(axis=2) < 12
        levels.append(np.nonzero(decks[60:])[0].mean())
    assert len(set(map(round, levels))) > 5
    assert levels[0] - levels[-1] == pytest.approx(4 * frame.shape[1] / 72, abs=2)


async def test_an_undone_order_does_not_appear(table):
    await table.play(f'{SEA}\n/ship move Hammer "right 45, 1"\npress Confirm')
    await table.play("/game undo\n/ship move Hammer 2\npress Confirm")
    track = places(await moments_of(table), await table.ship("Hammer"))
    assert all(x == pytest.approx(20) and 20 < y <= 22.01 for x, y in track)


async def test_an_undone_turn_does_not_appear(table):
    await table.play(f"{LAND}\n/fire ignite Hedge\n/turn next")
    if (await table.state()).turn == 1:
        await table("press End turn anyway")
    await table("/game undo")
    assert {moment.title for moment in await moments_of(table)} == {"Round 1, Red's turn"}


async def test_troops_march_and_a_fire_grows(table):
    await table.play(f'{LAND}\n/unit move Archers 4\npress Confirm\ndice 6\n/fire ignite "Hedge 1"')
    shown = await moments_of(table)
    track = places(shown, await table.unit("Archers"))
    assert math.dist(track[0], track[-1]) > 3
    assert max(itertools.starmap(math.dist, itertools.pairwise(track))) < 1
    growing = [
        moment.progress for moment in shown if [s.label for s in moment.new_fires] == ["Hedge 1"]
    ]
    assert growing == sorted(set(growing)) and len(growing) > 3
    first, *_, last = frames_of(await gif_of(await animation_of(table)))
    flames = [(abs(f.astype(int) - colours.FLAME).sum(axis=2) < 12).any() for f in (first, last)]
    assert flames == [False, True]


async def test_sparks_cross_to_where_a_fire_spreads(table):
    await table.play(f'{LAND}\ndice 6\n/fire ignite "Hedge 1"\n/unit move Archers 1\npress Confirm')
    await table("/turn next", dice="6 6")
    animation = await animation_of(table)
    spreading = [
        moment for moment in await moments_of(table) if moment.title.endswith("Blue's turn")
    ]
    assert [section.label for section in spreading[0].new_fires] == ["Hedge 2"]
    frames = list(frames_of(await gif_of(animation)))[-len(spreading) - 1 :]
    alight = [(abs(f.astype(int) - colours.FLAME).sum(axis=2) < 40).sum() for f in frames]
    assert alight[0] < alight[-1]


async def test_with_no_map_or_no_turn_the_reason_is_private(table):
    await table.refuses("/game replay", "Nothing has been played")
    await table.play("/game new land\n/turn next")
    await table.refuses("/game replay", "no map", "/game report")
    assert "Replay" not in (await table.play("/game end\npress Confirm")).buttons
    await table("/game new sea")
    await table.refuses("/game replay", "No turn has been played")
    await table.play(f"in another\n{SEA}")
    await table.refuses("/game replay", "No turn has been played")
    await table.refuses("/game replay 2", "numbered 1 to 1")


async def test_the_end_offers_it_and_the_button_outlasts_the_game(table):
    await table.play(f"{SEA}\n/ship move Hammer 4\npress Confirm")
    await table.play("/game end\npress Confirm\n/game new land")
    animation = await animation_of(table, "press Replay")
    assert "animated replay of 1 round" in alt_text(animation) and "Hammer" in alt_text(animation)
    assert (await animation_of(table, "/game replay 1")).versions == animation.versions


async def test_a_long_game_is_thinned_and_keeps_to_its_bytes(table, monkeypatch):
    await table.play("/terrain add woods at:30,20\n" + "/turn next\n" * 30)
    said = await table("/game replay")
    assert f"shows {LIMITS.replay_turns} of the 30 turns" in said
    (animation,) = said.reply.pictures.values()
    turns = [(await animation.state_at(version)).turn for version in animation.versions]
    assert (turns[0], turns[-1]) == (1, 30) and len(turns) <= LIMITS.replay_turns + 1
    whole = await gif_of(animation)
    tight = replace(LIMITS, replay_bytes=len(whole) // 2)
    monkeypatch.setattr(gif_module, "LIMITS", tight)
    shortened = await gif_of(animation)
    assert len(shortened) <= tight.replay_bytes
    assert (list(frames_of(shortened))[-1] == list(frames_of(whole))[-1]).all()


def test_a_gif_gives_back_its_frames():
    random, gif, frames = np.random.default_rng(0), Gif(), []
    palettes = [random.integers(0, 256, 3 * 255).tolist() for _ in range(2)]
    noise = random.integers(0, 255, FRAME_SIZE[::-1], np.uint8)
    for palette, patch in (0, 0), (0, 9), (1, 9), (1, 20):
        noise[40 : 40 + patch, 70 : 70 + patch] = 3
        frame = Image.fromarray(noise.copy())
        frame.putpalette(palettes[palette])
        gif.add(frame, 100, at_rest=False)
        frames.append(np.asarray(frame.convert("RGB")))
    assert np.array_equal(list(frames_of(bytes(gif.save()))), frames)


@pytest.mark.parametrize(
    ("most", "kept"),
    [(9, [0, 1, 2, 3, 4, 5, 6, 7, 8]), (6, [0, 2, 4, 5, 7, 8]), (3, [0, 4, 8]), (1, [8])],
)
def test_too_long_a_gif_loses_frames_in_motion_first_and_never_the_last(monkeypatch, most, kept):
    monkeypatch.setattr(gif_module, "MOST_FRAMES", most)
    gif = Gif()
    for number in range(9):
        gif.add(Image.new("P", (4, 4), (number, 0, 0)), 100, at_rest=number % 4 == 0)
    assert [frame[0, 0, 0] for frame in frames_of(bytes(gif.save()))] == kept


async def test_a_map_and_a_command_pass_a_replay(table):
    await table.play(f"{SEA}\n/ship move Hammer 4\npress Confirm\n/ship fire-broadside Hammer Wren")
    replay = asyncio.create_task(gif_of(await animation_of(table)))
    assert await picture_files((await table("/map")).reply.pictures)
    assert not replay.done()
    await replay


async def test_a_game_erased_before_it_is_drawn_is_not_shown(table):
    await table.play(f"{SEA}\n/ship move Hammer 4\npress Confirm")
    animation = await animation_of(table)
    await table.play(f"/game delete\npress Confirm\n{SEA}\n/ship move Hammer 2\npress Confirm")
    assert await picture_files({"replay.gif": animation}) == {}


@pytest.mark.parametrize("room", ["finished harbour", "computer"])
async def test_a_format_1_game_replays(database, room):
    shutil.copy(Path(__file__).parents[2] / "released/format-1/games.sqlite", database)
    async with open_store(database) as store:
        table = Table(Dispatcher(store))
        await table.play(f"in {room}")
        assert any(moment.trails for moment in await moments_of(table))
        assert Image.open(io.BytesIO(await gif_of(await animation_of(table)))).n_frames > 7


async def test_on_discord_it_has_alt_text_and_is_rationed(server):
    for line in "/terrain add woods at:30,20", "/turn next", "/turn next":
        await server.slash(line)
    for _ in range(LIMITS.replays):
        message = await server.slash("/game replay")
    (file,) = message.attachments
    assert file.filename == "replay-1.gif" and "animated replay" in file.description
    refused = await server.slash("/game replay")
    assert refused.ephemeral and "replays in a minute" in refused.content


def test_all_users_share_a_ration_too(monkeypatch):
    limits, now = RateLimits(), clock.now()
    for player in range(LIMITS.all_replays):
        limits.take(str(player), "replays")
    with pytest.raises(Refusal, match="busy with other replays"):
        limits.take("late", "replays")
    monkeypatch.setattr(clock, "now", lambda: now + 90)
    limits.take("late", "replays")
