"""Flames and smoke, and what they threaten."""

import shapely

from bot.maps import colours
from bot.maps.canvas import Canvas
from bot.maps.ground_themes import TEMPERATE
from bot.maps.icons import draw_flame
from bot.maps.terrain_plots import Plot
from bot.maps.viewport import INCH
from rules.board.shapes import footprint, placed_terrain
from rules.core.pieces import Point, Section
from rules.core.state import State
from rules.data.fire import FIRE
from rules.fire.spreading import is_spent, threats

GLOW = (255, 140, 30, 96)
WARNING = (226, 84, 8)
PUFFS = 5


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
