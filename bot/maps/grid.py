"""The grid of squares that helps players to judge distances, on land and at sea."""

from bot.maps import colours
from bot.maps.canvas import Canvas
from rules.board.shapes import HEIGHT, WIDTH

GRID_INCHES = 6  # the side of a square


def draw_grid(canvas: Canvas, colour: colours.Colour) -> None:
    for x in range(GRID_INCHES, int(WIDTH), GRID_INCHES):
        canvas.line(canvas.view.pixels([(x, 0), (x, HEIGHT)]), colour, 1)
    for y in range(GRID_INCHES, int(HEIGHT), GRID_INCHES):
        canvas.line(canvas.view.pixels([(0, y), (WIDTH, y)]), colour, 1)
