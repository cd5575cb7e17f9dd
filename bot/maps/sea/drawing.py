"""Draws the map of a sea battle, layer by layer."""

from bot.maps import colours
from bot.maps.canvas import Canvas
from bot.maps.ground_themes import TEMPERATE
from bot.maps.hidden_zones import label_hidden_zones
from bot.maps.icons import draw_smoking_flame
from bot.maps.labels import Label, draw_labels, draw_leader_lines
from bot.maps.margins import FOOTER_Y, draw_margins
from bot.maps.sea.allies import allies_key_height, allies_of, draw_allies_key
from bot.maps.sea.labels import SeaLayout
from bot.maps.sea.overlays import (
    draw_arcs,
    draw_convoy_exit,
    draw_course,
    draw_grapples,
    draw_hits_and_misses,
    draw_traces,
)
from bot.maps.sea.ships import draw_hull, draw_ship, ships_on_map
from bot.maps.sea.water import sea_canvas
from bot.maps.terrain import draw_terrain
from bot.maps.viewport import BOTTOM, PIXELS_PER_INCH, pixel
from bot.maps.weather import draw_weather
from bot.ui.reply import Scene
from rules.board.geometry import offset
from rules.board.shapes import footprint, placed_terrain, pose_of
from rules.core.pieces import SIDES, Platform, Pose

SELECTION_RIM = 0.8  # inches of gold round a selected ship


def paint_sea_map(scene: Scene) -> tuple[Canvas, list[Label]]:
    """Draw a sea battle, and return the canvas with the labels that were placed on it."""
    state, allies = scene.state, allies_of(scene.state)
    canvas = sea_canvas(state, allies_key_height(allies))
    ships, terrain = ships_on_map(state), placed_terrain(state)
    draw_terrain(canvas, terrain, TEMPERATE)
    draw_weather(canvas, state)
    exit_point = draw_convoy_exit(canvas, state)
    rings = draw_arcs(canvas, state, scene.focus) if isinstance(scene.focus, Platform) else []
    if not scene.focus:
        draw_traces(canvas, state)
    draw_course(canvas, scene)
    draw_grapples(canvas, state)
    if isinstance(scene.selected, Platform) and scene.selected.pose:
        marked = footprint(scene.selected).buffer(SELECTION_RIM, 6)
        canvas.shape(marked, colours.GOLD, colours.INK, 3)
    for ship in ships:
        draw_ship(canvas, ship)
    if not scene.focus:
        draw_hits_and_misses(canvas, state)
    for ship in (ship for ship in state.afloat() if ship.burning and ship.pose):
        draw_smoking_flame(canvas, pixel(offset(pose_of(ship), -ship.hull.length / 3)))
    for fire in (section for section in terrain if section.fire == "burning"):
        for end in (-1, 1):
            draw_smoking_flame(canvas, pixel(offset(pose_of(fire), end * fire.length / 4)))
    draw_margins(canvas, state)
    _draw_side_key(canvas)
    draw_allies_key(canvas, allies)

    track = (pose_of(scene.start).centre, *scene.path) if scene.start else ()
    layout = SeaLayout(ships, terrain, allies, track)
    label_hidden_zones(layout, state)
    for reach, point in rings:
        colour = colours.OF_SIDE[scene.focus.side] if scene.focus else colours.INK
        layout.add_note(point, f"{reach:g}″", colour)
    if exit_point and state.convoy:
        layout.add_note(exit_point, "Convoy's way out", colours.OF_SIDE[state.convoy.side])
    draw_leader_lines(canvas, layout.labels)
    draw_labels(canvas, layout.labels)
    return canvas, layout.labels


def _draw_side_key(canvas: Canvas) -> None:
    """Draw a sample hull for each side in the bottom margin."""
    for side, x in zip(SIDES, (34, 45.5), strict=True):
        pose = Pose(x, (BOTTOM - FOOTER_Y) / PIXELS_PER_INCH, 90)
        draw_hull(canvas, side, pose, 5.6, 2.2, colours.OF_SIDE[side])
        canvas.text(pixel((x + 3.4, pose.y)), side, 31, colours.OF_SIDE[side], anchor="lm")
