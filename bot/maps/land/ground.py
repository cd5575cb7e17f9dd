"""The open ground, its terrain and, during set-up, the zones."""

import math
from collections.abc import Sequence
from random import Random

import shapely

from bot.maps import colours
from bot.maps.canvas import Canvas, backdrop
from bot.maps.colours import mixed
from bot.maps.ground_themes import Theme, theme_of
from bot.maps.sea.water import SQUARE, draw_grid
from bot.maps.terrain import draw_terrain
from bot.maps.terrain_plots import BOX, ROUND
from bot.maps.viewport import BOTTOM, LEFT, RIGHT, TOP, View
from bot.maps.weather import draw_weather, in_todays_light
from rules.board.free_space import zone_of
from rules.board.shapes import HEIGHT, WIDTH
from rules.core.pieces import SIDES, Pose, Section
from rules.core.state import State

PATCH = 12  # inches between the patches that vary the ground


def country(state: State, terrain: Sequence[Section], view: View, footer: int) -> Canvas:
    sheet = backdrop(_draw_ground, view, theme_of(state), tuple(terrain))
    canvas = Canvas(in_todays_light(sheet, state, footer), view)
    draw_weather(canvas, state)
    for side in SIDES if state.has_field and not state.turn else ():
        outline = view.pixels(shapely.get_coordinates(zone_of(state, side)).tolist())
        canvas.polygon(outline, (*mixed(colours.OF_SIDE[side], colours.WHITE, 0.5), 56))
        canvas.dashes(outline, colours.OF_SIDE[side], 2.5, 12)
    return canvas


def _draw_ground(canvas: Canvas, theme: Theme, terrain: Sequence[Section]) -> None:
    draw_country(canvas, theme)
    draw_terrain(canvas, terrain, theme)


def draw_country(canvas: Canvas, theme: Theme) -> None:
    canvas.box((LEFT, TOP, RIGHT, BOTTOM), theme.ground)
    _patches(canvas, theme)
    draw_grid(canvas, mixed(theme.ground, theme.shade, 0.2))
    _tufts(canvas, theme)


def _patches(canvas: Canvas, theme: Theme) -> None:
    """They are faint, so that nobody takes one for terrain."""
    chance, view = Random(1), canvas.view
    tones = mixed(theme.ground, theme.shade, 0.07), mixed(theme.ground, theme.summit, 0.18)
    for x in range(0, int(WIDTH), PATCH):
        for y in range(0, int(HEIGHT), PATCH):
            pose = Pose(x + chance.uniform(3, 9), y + chance.uniform(3, 9), chance.uniform(60, 110))
            size, tone = (chance.uniform(4, 7), chance.uniform(2.5, 4.5)), chance.choice(tones)
            if theme.tilled and chance.random() < 0.4:
                canvas.polygon(view.about(pose, BOX, *size), tones[1])
                for row in range(-4, 5):
                    furrow = view.about(pose, ((-0.95, row / 5), (0.95, row / 5)), *size)
                    canvas.line(furrow, tones[0], 2)
            else:
                swells = (1 + 0.16 * math.sin(3 * math.atan2(*each) + x + y) for each in ROUND)
                rim = ((a * swell, b * swell) for (a, b), swell in zip(ROUND, swells, strict=True))
                canvas.polygon(view.about(pose, rim, *size), tone)


def _tufts(canvas: Canvas, theme: Theme) -> None:
    chance, colour = Random(2), mixed(theme.ground, theme.shade, 0.35)
    for column in range(int(WIDTH // SQUARE)):
        for row in range(column % 2, int(HEIGHT // SQUARE), 2):
            place = [(each + chance.uniform(0.2, 0.8)) * SQUARE for each in (column, row)]
            x, y = canvas.view.pixel((place[0], place[1]))
            for lean in (-1, 0, 1):
                canvas.line([(x + 2 * lean, y), (x + 6 * lean, y - 8 + 2 * abs(lean))], colour, 1.5)
