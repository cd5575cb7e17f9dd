"""The margins: title, inch scale, wind and current rose, and key."""

from bot.maps import colours
from bot.maps.canvas import OVERSAMPLE, SIZE, Canvas, text_width
from bot.maps.sea.ships import draw_hull
from bot.maps.sea.water import SQUARE, is_sea
from bot.maps.viewport import BOTTOM, INCH, LEFT, RIGHT, TOP, WHOLE, pixel
from bot.maps.weather import draw_sky_badge
from bot.ui.narration import picture_title
from rules.board.geometry import step
from rules.board.shapes import HEIGHT, WIDTH
from rules.core.pieces import SIDES, Point, Pose
from rules.core.state import State
from rules.data.warship import BEARINGS
from rules.weather.tables import weather_name

BORDER = 8
FOOT = BOTTOM + 112  # the middle of the bottom margin
CURRENT = (20, 120, 140)


def draw_frame(canvas: Canvas, state: State) -> None:
    _border(canvas)
    foremost = state.result.winner if state.result else state.active if state.turn else None
    colour = colours.OF_SIDE[foremost] if foremost else colours.INK
    canvas.text((LEFT - BORDER, 50), picture_title(state), 46, colour, anchor="lm")
    canvas.text((RIGHT + BORDER, 52), weather_name(state), 38, face="MediumItalic", anchor="rm")
    before = RIGHT + BORDER - text_width(weather_name(state), 38, "MediumItalic") - 42
    if before > LEFT + text_width(picture_title(state), 46) + 36:
        draw_sky_badge(canvas, state, (before, 50))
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
    width, height = SIZE[0], canvas.image.height / OVERSAMPLE
    margins = (
        (0, 0, width, TOP),
        (0, BOTTOM, width, height),
        (0, TOP, LEFT, BOTTOM),
        (RIGHT, TOP, width, BOTTOM),
    )
    for margin in margins:  # over anything that has strayed off the table
        canvas.box(margin, colours.PAPER)
    view = canvas.view
    side, every = SQUARE * view.inch, 2 * SQUARE if view == WHOLE else SQUARE
    for inches in range(0, int(WIDTH) + 1, SQUARE):
        x = view.pixel((inches, 0))[0]
        if LEFT <= x <= RIGHT and not inches % every:
            canvas.text((x, BOTTOM + 30), str(inches), 28, colours.FADED, "Medium")
        if LEFT - side < x < RIGHT and not inches % (2 * SQUARE):
            for top in outer[1], BOTTOM:
                canvas.box((max(x, LEFT), top, min(x + side, RIGHT), top + BORDER), colours.INK)
    for inches in range(0, int(HEIGHT) + 1, SQUARE):
        y = view.pixel((0, inches))[1]
        if TOP <= y <= BOTTOM and not inches % every:
            canvas.text((outer[0] - 8, y), str(inches), 28, colours.FADED, "Medium", "rm")
        if TOP < y < BOTTOM + side and not inches % (2 * SQUARE):
            for left in outer[0], RIGHT:
                canvas.box((left, max(y - side, TOP), left + BORDER, min(y, BOTTOM)), colours.INK)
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
    inches = int(SQUARE * INCH / canvas.view.inch)
    side = inches * canvas.view.inch
    for part, fill in enumerate((colours.INK, colours.WHITE)):
        canvas.box(
            (left + part * side, FOOT + 8, left + (part + 1) * side, FOOT + 20), fill, colours.INK
        )
    for part in range(3):
        canvas.text((left + part * side, FOOT - 14), f"{part * inches}″", 28, face="Medium")
