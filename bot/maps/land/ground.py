"""Draws the background of a land map: open ground, terrain, deployment zones and fires."""

import math
from collections.abc import Sequence
from random import Random

import shapely

from bot.maps import colours
from bot.maps.canvas import Canvas, cached_background
from bot.maps.colours import mix
from bot.maps.grid import GRID_INCHES, draw_grid
from bot.maps.ground_themes import TEMPERATE, Theme, theme_of
from bot.maps.icons import draw_flame
from bot.maps.terrain import CIRCLE_POINTS, SQUARE_POINTS, TerrainPainter, draw_terrain
from bot.maps.viewport import BOTTOM, LEFT, PIXELS_PER_INCH, RIGHT, TOP, View
from bot.maps.weather import draw_weather, tint_for_weather
from rules.board.free_space import deployment_zone_of
from rules.board.shapes import HEIGHT, WIDTH, footprint, placed_terrain
from rules.core.pieces import SIDES, Point, Pose, Section
from rules.core.state import State
from rules.data.fire import FIRE
from rules.fire.spreading import stays_burnt_out, threatened_sections

PATCH_SPACING = 12  # inches between the patches that vary the ground
FIRE_GLOW = (255, 140, 30, 96)
WARNING_COLOUR = (226, 84, 8)
SMOKE_PUFFS = 5


def land_canvas(state: State, terrain: Sequence[Section], view: View, footer: int) -> Canvas:
    """Return a canvas with the ground, the weather and, during set-up, the deployment zones.

    It is taller than usual by `footer` pixels, to make room for a key.
    """
    background = cached_background(_draw_ground, view, theme_of(state), tuple(terrain))
    canvas = Canvas(tint_for_weather(background, state, footer), view)
    draw_weather(canvas, state)
    if state.has_land_map and not state.turn:
        for side in SIDES:
            outline = view.pixels(shapely.get_coordinates(deployment_zone_of(state, side)).tolist())
            canvas.polygon(outline, (*mix(colours.OF_SIDE[side], colours.WHITE, 0.5), 56))
            canvas.dashes(outline, colours.OF_SIDE[side], 2.5, 12)
    return canvas


def _draw_ground(canvas: Canvas, theme: Theme, terrain: Sequence[Section]) -> None:
    draw_open_ground(canvas, theme)
    draw_terrain(canvas, terrain, theme)


def draw_open_ground(canvas: Canvas, theme: Theme) -> None:
    canvas.box((LEFT, TOP, RIGHT, BOTTOM), theme.ground)
    _draw_patches(canvas, theme)
    draw_grid(canvas, mix(theme.ground, theme.shade, 0.2))
    _draw_grass_tufts(canvas, theme)


def _draw_patches(canvas: Canvas, theme: Theme) -> None:
    """Vary the ground with patches and fields, which are faint so as not to look like terrain."""
    random, view = Random(1), canvas.view
    tones = mix(theme.ground, theme.shade, 0.07), mix(theme.ground, theme.summit, 0.18)
    for x in range(0, int(WIDTH), PATCH_SPACING):
        for y in range(0, int(HEIGHT), PATCH_SPACING):
            pose = Pose(x + random.uniform(3, 9), y + random.uniform(3, 9), random.uniform(60, 110))
            size, tone = (random.uniform(4, 7), random.uniform(2.5, 4.5)), random.choice(tones)
            if theme.tilled and random.random() < 0.4:
                canvas.polygon(view.pixels_from(pose, SQUARE_POINTS, *size), tones[1])
                for row in range(-4, 5):
                    furrow = view.pixels_from(pose, ((-0.95, row / 5), (0.95, row / 5)), *size)
                    canvas.line(furrow, tones[0], 2)
            else:
                swells = (
                    1 + 0.16 * math.sin(3 * math.atan2(*point) + x + y) for point in CIRCLE_POINTS
                )
                rim = (
                    (a * swell, b * swell)
                    for (a, b), swell in zip(CIRCLE_POINTS, swells, strict=True)
                )
                canvas.polygon(view.pixels_from(pose, rim, *size), tone)


def _draw_grass_tufts(canvas: Canvas, theme: Theme) -> None:
    random, colour = Random(2), mix(theme.ground, theme.shade, 0.35)
    for column in range(int(WIDTH // GRID_INCHES)):
        for row in range(column % 2, int(HEIGHT // GRID_INCHES), 2):
            place = [(index + random.uniform(0.2, 0.8)) * GRID_INCHES for index in (column, row)]
            x, y = canvas.view.pixel((place[0], place[1]))
            for lean in (-1, 0, 1):
                canvas.line([(x + 2 * lean, y), (x + 6 * lean, y - 8 + 2 * abs(lean))], colour, 1.5)


def sections_at_risk(state: State) -> list[Section]:
    """Return the sections on the map that a fire may spread to next."""
    sections = (state.sections[section_id] for section_id in threatened_sections(state))
    return [
        section
        for section in sections
        if section.pose and section.can_burn and not stays_burnt_out(state, section)
    ]


def draw_fires(canvas: Canvas, state: State) -> None:
    """Draw flames, smoke, a glow as far as each fire reaches, and warnings where it may spread."""
    fires = [section for section in placed_terrain(state) if section.fire == "burning"]
    for fire in fires:
        canvas.shape(footprint(fire).buffer(FIRE.reach, 4), FIRE_GLOW)
    for section in sections_at_risk(state):
        edge = shapely.get_coordinates(footprint(section).buffer(0.4, 2)).tolist()
        draw_fire_warning(canvas, canvas.view.pixels(edge))
    painters = [TerrainPainter(canvas, fire, TEMPERATE) for fire in fires]
    for painter in painters:
        for x, y in painter.scatter(3.4):
            for puff in range(1, SMOKE_PUFFS + 1):
                drift = (puff + painter.random.uniform(-0.3, 0.3)) * painter.inch
                at = (x + drift * (0.3 + 0.1 * puff), y - drift * 0.9 - painter.inch * 0.5)
                canvas.disc(at, (0.5 + 0.17 * puff) * painter.inch, (84, 78, 78, 104 - 15 * puff))
    for painter in painters:
        for at in painter.scatter(2.1):
            draw_flame(
                canvas, at, painter.random.uniform(0.65, 1.05) * painter.inch / PIXELS_PER_INCH
            )


def draw_fire_warning(canvas: Canvas, edge: list[Point]) -> None:
    """Draw the dashed outline that marks terrain that may catch fire."""
    canvas.line(edge, colours.FLAME_HEART, 4)
    canvas.dashes(edge, WARNING_COLOUR, 4, 8)
