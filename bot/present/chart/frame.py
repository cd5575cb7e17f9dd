"""The margins: title, inch scale, wind and current rose, and key."""

from bot.present.chart import colours
from bot.present.chart.canvas import BOTTOM, INCH, LEFT, RIGHT, SIZE, TOP, Canvas, pixel
from bot.present.chart.ground import SQUARE, is_sea
from bot.present.chart.vessels import draw_hull
from bot.present.narration.turns import turn_title
from rules import State
from rules.board.geometry import step
from rules.board.table import HEIGHT, WIDTH
from rules.model.pieces import SIDES, Point, Pose
from rules.model.warship import BEARINGS
from rules.model.weather import weather_name

BORDER = 8
FOOT = BOTTOM + 112  # the middle of the bottom margin
CURRENT = (20, 120, 140)


def draw_frame(canvas: Canvas, state: State) -> None:
    _border(canvas)
    foremost = state.result.winner if state.result else state.active if state.turn else None
    colour = colours.OF_SIDE[foremost] if foremost else colours.INK
    canvas.text((LEFT - BORDER, 50), turn_title(state), 46, colour, anchor="lm")
    canvas.text((RIGHT + BORDER, 52), weather_name(state), 38, face="MediumItalic", anchor="rm")
    _rose(canvas, state, (LEFT + 44, FOOT))
    _scale(canvas, RIGHT - 16 - 2 * SQUARE * INCH)
    if is_sea(state):
        for side, x in zip(SIDES, (34, 45.5), strict=True):
            pose = Pose(x, (BOTTOM - FOOT) / INCH, 90)
            draw_hull(canvas, side, pose, 5.6, 2.2, colours.OF_SIDE[side])
            canvas.text(pixel((x + 3.4, pose.y)), side, 31, colours.OF_SIDE[side], anchor="lm")


def _border(canvas: Canvas) -> None:
    """Draw the border, chequered every grid square, and number the inches."""
    outer = (LEFT - BORDER, TOP - BORDER, RIGHT + BORDER, BOTTOM + BORDER)
    margins = (0, 0, SIZE[0], TOP), (0, BOTTOM, *SIZE), (0, 0, LEFT, SIZE[1]), (RIGHT, 0, *SIZE)
    for margin in margins:  # over anything that has strayed off the table
        canvas.box(margin, colours.PAPER)
    side = SQUARE * INCH
    for inches in range(0, int(WIDTH) + 1, 2 * SQUARE):
        x = pixel((inches, 0))[0]
        canvas.text((x, BOTTOM + 30), str(inches), 28, colours.FADED, "Medium")
        for top in (outer[1], BOTTOM) if inches < WIDTH else ():
            canvas.box((x, top, x + side, top + BORDER), colours.INK)
    for inches in range(0, int(HEIGHT) + 1, 2 * SQUARE):
        y = pixel((0, inches))[1]
        canvas.text((outer[0] - 8, y), str(inches), 28, colours.FADED, "Medium", "rm")
        for left in (outer[0], RIGHT) if inches < HEIGHT else ():
            canvas.box((left, y - side, left + BORDER, y), colours.INK)
    for west, north, east, south in (outer, (LEFT, TOP, RIGHT, BOTTOM)):
        canvas.polygon(
            [(west, north), (east, north), (east, south), (west, south)], None, colours.INK, 1.5
        )


def _rose(canvas: Canvas, state: State, centre: Point) -> None:
    def at(bearing: float, reach: float, start: Point = centre) -> Point:
        return step(start, 180 - bearing, reach)  # the picture's y runs south

    canvas.disc(centre, 44, colours.WHITE, colours.FADED)
    for point in (45, 135, 225, 315, 0, 90, 180, 270):
        tip = at(point, 30 if point % 90 else 56)
        canvas.polygon([centre, tip, at(point + 45, 10)], colours.SAND)
        canvas.polygon([centre, tip, at(point - 45, 10)], colours.DECK)
    canvas.text(at(32, 58), "N", 24, colours.FADED)
    flows = (("Wind", state.wind, colours.INK, -1), ("Current", state.current, CURRENT, 1))
    for name, flow, colour, row in flows:
        if flow:
            bearing = BEARINGS[flow]
            parallel = (
                state.wind
                and state.current
                and BEARINGS[state.wind] % 180 == BEARINGS[state.current] % 180
            )
            middle = at(bearing % 180 + 90, 13 * row if parallel else 0)
            canvas.arrow(at(bearing, -34, middle), at(bearing, 44, middle), colour, 6)
            canvas.text(
                (centre[0] + 72, FOOT + 21 * row), f"{name} to the {flow}", 31, colour, anchor="lm"
            )


def _scale(canvas: Canvas, left: float) -> None:
    side = SQUARE * INCH
    for part, fill in enumerate((colours.INK, colours.WHITE)):
        canvas.box(
            (left + part * side, FOOT + 8, left + (part + 1) * side, FOOT + 20), fill, colours.INK
        )
    for part in range(3):
        canvas.text((left + part * side, FOOT - 14), f"{part * SQUARE}″", 28, face="Medium")
