"""The open ground, its terrain and, during set-up, the zones."""

import math
from collections.abc import Sequence
from random import Random

import shapely

from bot.maps import colours
from bot.maps.canvas import Canvas, backdrop
from bot.maps.colours import mixed
from bot.maps.ground_themes import TEMPERATE, Theme, theme_of
from bot.maps.icons import draw_flame
from bot.maps.sea.water import SQUARE, draw_grid
from bot.maps.terrain import BOX, ROUND, Plot, draw_terrain
from bot.maps.viewport import BOTTOM, INCH, LEFT, RIGHT, TOP, View
from bot.maps.weather import draw_weather, in_todays_light
from rules.board.free_space import zone_of
from rules.board.shapes import HEIGHT, WIDTH, footprint, placed_terrain
from rules.core.pieces import SIDES, Point, Pose, Section
from rules.core.state import State
from rules.data.fire import FIRE
from rules.fire.spreading import is_spent, threats

PATCH = 12  # inches between the patches that vary the ground
GLOW = (255, 140, 30, 96)
WARNING = (226, 84, 8)
PUFFS = 5


def country(state: State, terrain: Sequence[Section], view: View, footer: int) -> Canvas:
    sheet = backdrop(_draw_ground, view, theme_of(state), tuple(terrain))
    canvas = Canvas(in_todays_light(sheet, state, footer), view)
    draw_weather(canvas, state)
    for side in SIDES if state.has_land_map and not state.turn else ():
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


def threatened(state: State) -> list[Section]:
    beside = (state.sections[each] for each in threats(state))
    return [each for each in beside if each.pose and each.burns and not is_spent(state, each)]


def draw_fires(canvas: Canvas, state: State) -> None:
    """The glow reaches as far as the fire does."""
    fires = [section for section in placed_terrain(state) if section.fire == "burning"]
    for fire in fires:
        canvas.shape(footprint(fire).buffer(FIRE.reach, 4), GLOW)
    for section in threatened(state):
        edge = shapely.get_coordinates(footprint(section).buffer(0.4, 2)).tolist()
        draw_warning(canvas, canvas.view.pixels(edge))
    plots = [Plot(canvas, fire, TEMPERATE) for fire in fires]
    for plot in plots:
        for x, y in plot.scatter(3.4):
            for puff in range(1, PUFFS + 1):
                drift = (puff + plot.chance.uniform(-0.3, 0.3)) * plot.inch
                at = (x + drift * (0.3 + 0.1 * puff), y - drift * 0.9 - plot.inch * 0.5)
                canvas.disc(at, (0.5 + 0.17 * puff) * plot.inch, (84, 78, 78, 104 - 15 * puff))
    for plot in plots:
        for at in plot.scatter(2.1):
            draw_flame(canvas, at, plot.chance.uniform(0.65, 1.05) * plot.inch / INCH)


def draw_warning(canvas: Canvas, edge: list[Point]) -> None:
    canvas.line(edge, colours.FLAME_HEART, 4)
    canvas.dashes(edge, WARNING, 4, 8)
