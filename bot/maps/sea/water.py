"""The sea and its shores."""

import math

import shapely
from shapely.geometry.base import BaseGeometry

from bot.maps import colours
from bot.maps.canvas import Canvas, backdrop
from bot.maps.viewport import WHOLE, pixel, pixels
from bot.maps.weather import in_todays_light
from rules.board.geometry import step
from rules.board.shapes import HEIGHT, TABLE, WIDTH, land
from rules.core.pieces import SIDES
from rules.core.state import State
from rules.sea.fleets.deployment import zone

SQUARE = 6  # inches between the grid's lines
SMOOTHING = 0.9
SOUNDINGS = (2.7, 1.6, 0.7)


def is_sea(state: State) -> bool:
    afloat = any(ship.pose for ship in state.platforms.values())
    return state.kind == "sea" or (afloat and not state.has_land_map)


def ground(state: State, footer: int) -> Canvas:
    """A sheet with the water, the land and, during set-up, the zones. It is longer than
    usual by `footer` pixels."""
    canvas = Canvas(in_todays_light(backdrop(draw_sea, WHOLE, land(state)), state, footer))
    for side in SIDES if state.mapped and not state.turn else ():
        outline = pixels((x, y) for x, y in zone(state, side).exterior.coords)
        canvas.dashes(outline, colours.OF_SIDE[side], 2.5, 12)
    return canvas


def draw_sea(canvas: Canvas, shores: tuple[BaseGeometry, ...]) -> None:
    corner, opposite = pixel((0, HEIGHT)), pixel((WIDTH, 0))
    canvas.box((*corner, *opposite), colours.SEA)
    for bearing in range(0, 360, 15):  # rhumb lines; the margins hide their ends
        centre = (WIDTH / 2, HEIGHT / 2)
        canvas.line(pixels([centre, step(centre, bearing, WIDTH)]), colours.RHUMB, 1)
    shallows, shore, inland = _contours(shores)
    for band, colour in zip(shallows, colours.SHALLOWS, strict=True):
        canvas.shape(band, colour)
    draw_grid(canvas, colours.GRID)
    _waves(canvas)
    canvas.shape(shore, colours.SAND, colours.SHORE, 2.5)
    for band, colour in zip(inland, (colours.GRASS, colours.HILLS), strict=True):
        canvas.shape(band, colour)


def draw_grid(canvas: Canvas, colour: colours.Colour) -> None:
    for x in range(SQUARE, int(WIDTH), SQUARE):
        canvas.line(canvas.view.pixels([(x, 0), (x, HEIGHT)]), colour, 1)
    for y in range(SQUARE, int(HEIGHT), SQUARE):
        canvas.line(canvas.view.pixels([(0, y), (WIDTH, y)]), colour, 1)


def _contours(
    shapes: tuple[BaseGeometry, ...],
) -> tuple[list[BaseGeometry], BaseGeometry, list[BaseGeometry]]:
    outline = shapely.union_all(shapes)
    # A coast goes on beyond the table, so it has no beach along the edge.
    beyond = outline.union(outline.buffer(3).difference(TABLE.buffer(-0.05)))
    shore = beyond.buffer(-SMOOTHING).buffer(SMOOTHING).intersection(outline)
    shallows = [shore.buffer(depth).intersection(TABLE) for depth in SOUNDINGS]
    inland = [beyond.buffer(-depth - 0.5).buffer(0.5).intersection(shore) for depth in (0.6, 2)]
    return shallows, shore, inland


def _waves(canvas: Canvas) -> None:
    for column in range(int(WIDTH // SQUARE)):
        for row in range(column * 2 % 3, int(HEIGHT // SQUARE), 3):
            x, y = pixel(((column + 0.5) * SQUARE, (row + 0.5) * SQUARE))
            crests = [
                (x + dx, y - 4 + 5 * abs(math.sin(dx * math.pi / 12))) for dx in range(-12, 13, 2)
            ]
            canvas.line(crests, colours.GRID, 1.5)
