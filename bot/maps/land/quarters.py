"""Draws the table quarters of a land map, and who holds each."""

from bot.maps import colours
from bot.maps.canvas import Canvas
from bot.maps.labels import SMALL_TEXT
from rules.board.shapes import HEIGHT, WIDTH
from rules.core.pieces import Point
from rules.core.state import State
from rules.land.table_quarters import held_quarters, quarters_score

LINE_COLOUR = (*colours.INK, 70)
CORNER = 60  # pixels along each edge of the table


def draw_quarters(canvas: Canvas, state: State) -> None:
    """Draw faint lines between the quarters, and colour the corner of each that a side holds."""
    if not quarters_score(state):
        return
    view = canvas.view
    for ends in ((WIDTH / 2, 0), (WIDTH / 2, HEIGHT)), ((0, HEIGHT / 2), (WIDTH, HEIGHT / 2)):
        canvas.line(view.pixels(ends), LINE_COLOUR, 2.5)
    for quarter, side in held_quarters(state).items():
        east, north = "east" in quarter, "north" in quarter
        x, y = view.pixel((WIDTH if east else 0, HEIGHT if north else 0))
        dx, dy = -CORNER if east else CORNER, CORNER if north else -CORNER
        canvas.polygon([(x, y), (x + dx, y), (x, y + dy)], colours.OF_SIDE[side], colours.WHITE)
        canvas.text((x + dx * 0.28, y + dy * 0.3), side[0], SMALL_TEXT, colours.WHITE)


def draw_quarter_icon(canvas: Canvas, at: Point) -> None:
    x, y = at
    canvas.polygon([(x - 12, y - 12), (x + 14, y - 12), (x - 12, y + 14)], colours.FADED)
