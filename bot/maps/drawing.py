"""A scene, layer by layer."""

from typing import NamedTuple

from bot.maps import colours
from bot.maps.canvas import Canvas, encode
from bot.maps.ground_themes import TEMPERATE
from bot.maps.icons import draw_flames
from bot.maps.labels import Label
from bot.maps.land.drawing import paint_field
from bot.maps.margins import draw_frame
from bot.maps.sea.labels import Labels
from bot.maps.sea.overlays import (
    draw_arcs,
    draw_course,
    draw_goal,
    draw_grapples,
    draw_strikes,
    draw_traces,
)
from bot.maps.sea.ships import allies_of, charted_ships, draw_key, draw_ship, key_height
from bot.maps.sea.water import ground, is_sea
from bot.maps.terrain import draw_terrain
from bot.maps.viewport import pixel
from bot.maps.weather import draw_weather
from bot.ui.reply import Scene
from rules.board.geometry import offset
from rules.board.shapes import placed_terrain, pose_of
from rules.core.pieces import Platform


class Chart(NamedTuple):
    canvas: Canvas
    labels: list[Label]


def draw(scene: Scene) -> bytes:
    """Draw a scene as a PNG."""
    return encode(paint(scene).canvas.image)


def paint(scene: Scene) -> Chart:
    return _sea_chart(scene) if is_sea(scene.state) else Chart(*paint_field(scene))


def _sea_chart(scene: Scene) -> Chart:
    state, allies = scene.state, allies_of(scene.state)
    canvas = ground(state, key_height(allies))
    ships, terrain = charted_ships(state), placed_terrain(state)
    draw_terrain(canvas, terrain, TEMPERATE)
    draw_weather(canvas, state)
    goal = draw_goal(canvas, state)
    rings = draw_arcs(canvas, state, scene.focus) if isinstance(scene.focus, Platform) else []
    if not scene.focus:
        draw_traces(canvas, state)
    draw_course(canvas, scene)
    draw_grapples(canvas, state)
    for ship in ships:
        draw_ship(canvas, ship)
    if not scene.focus:
        draw_strikes(canvas, state)
    for ship in (ship for ship in state.afloat() if ship.burning and ship.pose):
        draw_flames(canvas, pixel(offset(pose_of(ship), -ship.hull.length / 3)))
    for fire in (section for section in terrain if section.fire == "burning"):
        for way in (-1, 1):
            draw_flames(canvas, pixel(offset(pose_of(fire), way * fire.length / 4)))
    draw_frame(canvas, state)
    draw_key(canvas, allies)

    labels = Labels(ships, terrain, allies)
    for reach, point in rings:
        colour = colours.OF_SIDE[scene.focus.side] if scene.focus else colours.INK
        labels.note(point, f"{reach:g}″", colour)
    if goal and state.convoy:
        labels.note(goal, "Convoy's way out", colours.OF_SIDE[state.convoy.side])
    labels.draw(canvas)
    return Chart(canvas, labels.placed)
