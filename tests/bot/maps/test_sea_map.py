"""The picture, and the text that must arrive without it."""

import io
import itertools
import threading

import discord
import shapely
from PIL import Image

from benchmarks.tables import crowded_sea
from bot.maps.drawing import draw, paint
from bot.service import render_pool
from bot.ui.reply import Scene


def test_twenty_ships_each_have_a_label_of_their_own():
    labels = paint(Scene(crowded_sea(20))).labels
    assert len(labels) >= 20
    boxes = [shapely.box(*label.box) for label in labels]
    assert not any(a.intersects(b) for a, b in itertools.combinations(boxes, 2))


def test_the_picture_is_a_small_png_that_shows_what_changed():
    state = crowded_sea(20)
    plain, with_arcs = draw(Scene(state)), draw(Scene(state, state.in_play()[0]))
    assert Image.open(io.BytesIO(plain)).format == "PNG"
    assert plain != with_arcs
    assert max(len(plain), len(with_arcs)) < 300_000


async def test_a_turn_carries_a_map_drawn_off_the_event_loop(server, monkeypatch):
    threads = set()
    monkeypatch.setattr(
        render_pool, "draw", lambda _: threads.add(threading.current_thread()) or b"png"
    )
    await server.slash("/game new sea")
    assert [each.filename for each in (await server.slash("/turn next")).attachments] == ["map.png"]
    assert len(threads) == 1
    assert threading.current_thread() not in threads


async def test_a_picture_follows_its_text(server):
    assert (await server.slash("/game new sea")).attachments
    assert [request.method for request in server.env.http_requests][-2:] == ["POST", "PATCH"]


async def test_the_text_arrives_if_drawing_fails(server, monkeypatch, errors):
    await server.slash("/game new sea")
    monkeypatch.setattr(render_pool, "draw", None)
    turn = await server.slash("/turn next")
    assert "Red's turn" in turn.content
    assert not turn.attachments
    assert errors.pop().message == "Could not draw a map"


async def test_the_text_arrives_and_says_so_if_files_are_forbidden(server):
    bare = {server.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel = server.guild.create_text_channel("bare", overwrites=bare)
    opened = await server.slash("/game new sea", channel=channel)
    assert "Attach Files" in opened.content
    assert not opened.attachments
