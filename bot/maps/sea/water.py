"""Draws the background of a sea map: the water, the shores and the deployment zones."""

import math

import shapely
from shapely.geometry.base import BaseGeometry

from bot.maps import colours
from bot.maps.canvas import Canvas, cached_background
from bot.maps.grid import GRID_INCHES, draw_grid
from bot.maps.viewport import WHOLE_TABLE, pixel, pixels
from bot.maps.weather import tint_for_weather
from rules.board.geometry import step
from rules.board.shapes import HEIGHT, TABLE, WIDTH, land_shapes
from rules.core.pieces import SIDES
from rules.core.state import State
from rules.sea.fleets.deployment import sea_deployment_zone

SHORE_ROUNDING = 0.9  # the radius in inches of a shore's corners
SHALLOWS_WIDTHS = (2.7, 1.6, 0.7)  # inches from the shore to the edge of each paler band


def is_sea_map(state: State) -> bool:
    """Return whether this game is drawn as a sea map, and not as a land map."""
    afloat = any(ship.pose for ship in state.platforms.values())
    return state.kind == "sea" or (afloat and not state.has_land_map)


def sea_canvas(state: State, footer: int) -> Canvas:
    """Return a canvas with the sea, its shores and, during set-up, the deployment zones.

    It is taller than usual by `footer` pixels, to make room for a key.
    """
    canvas = Canvas(
        tint_for_weather(
            cached_background(draw_sea, WHOLE_TABLE, land_shapes(state)), state, footer
        )
    )
    if state.mapped and not state.turn:
        for side in SIDES:
            outline = pixels((x, y) for x, y in sea_deployment_zone(state, side).exterior.coords)
            canvas.dashes(outline, colours.OF_SIDE[side], 2.5, 12)
    return canvas


def draw_sea(canvas: Canvas, shores: tuple[BaseGeometry, ...]) -> None:
    corner, opposite = pixel((0, HEIGHT)), pixel((WIDTH, 0))
    canvas.box((*corner, *opposite), colours.SEA)
    for bearing in range(0, 360, 15):  # compass lines, whose ends the margins hide
        centre = (WIDTH / 2, HEIGHT / 2)
        canvas.line(pixels([centre, step(centre, bearing, WIDTH)]), colours.RHUMB, 1)
    shallows, shore, inland = _contours(shores)
    for band, colour in zip(shallows, colours.SHALLOWS, strict=True):
        canvas.shape(band, colour)
    draw_grid(canvas, colours.GRID)
    _draw_waves(canvas)
    canvas.shape(shore, colours.SAND, colours.SHORE, 2.5)
    for band, colour in zip(inland, (colours.GRASS, colours.HILLS), strict=True):
        canvas.shape(band, colour)


def _contours(
    shapes: tuple[BaseGeometry, ...],
) -> tuple[list[BaseGeometry], BaseGeometry, list[BaseGeometry]]:
    """Return the bands of shallow water, the rounded shore, and the bands of higher ground."""
    outline = shapely.union_all(shapes)
    # A coast goes on beyond the table, so it has no beach along the edge.
    beyond = outline.union(outline.buffer(3).difference(TABLE.buffer(-0.05)))
    shore = beyond.buffer(-SHORE_ROUNDING).buffer(SHORE_ROUNDING).intersection(outline)
    shallows = [shore.buffer(depth).intersection(TABLE) for depth in SHALLOWS_WIDTHS]
    inland = [beyond.buffer(-depth - 0.5).buffer(0.5).intersection(shore) for depth in (0.6, 2)]
    return shallows, shore, inland


def _draw_waves(canvas: Canvas) -> None:
    for column in range(int(WIDTH // GRID_INCHES)):
        for row in range(column * 2 % 3, int(HEIGHT // GRID_INCHES), 3):
            x, y = pixel(((column + 0.5) * GRID_INCHES, (row + 0.5) * GRID_INCHES))
            crests = [
                (x + dx, y - 4 + 5 * abs(math.sin(dx * math.pi / 12))) for dx in range(-12, 13, 2)
            ]
            canvas.line(crests, colours.GRID, 1.5)
