"""Draws a map's margins: the border, title, weather, compass and scale."""

from bot.maps import colours
from bot.maps.canvas import OVERSAMPLE, SIZE, Canvas, shorten_to_fit, text_width
from bot.maps.grid import GRID_INCHES
from bot.maps.viewport import BOTTOM, LEFT, PIXELS_PER_INCH, RIGHT, TOP, WHOLE_TABLE
from bot.maps.weather import draw_weather_badge
from bot.ui.narration import picture_title
from rules.board.geometry import step
from rules.board.shapes import HEIGHT, WIDTH
from rules.core.pieces import Point
from rules.core.state import State
from rules.data.sea import BEARINGS
from rules.weather.tables import weather_name

BORDER = 8
FOOTER_Y = BOTTOM + 112  # the middle of the bottom margin
CURRENT_COLOUR = (20, 120, 140)


def draw_margins(canvas: Canvas, state: State) -> None:
    """Draw the border and everything around it that land and sea maps share."""
    _draw_border(canvas)
    canvas.text((LEFT - BORDER, 50), picture_title(state), 46, _title_colour(state), anchor="lm")
    room = RIGHT - LEFT - text_width(picture_title(state), 46)
    weather = shorten_to_fit(weather_name(state), 38, room, "MediumItalic")
    canvas.text((RIGHT + BORDER, 52), weather, 38, face="MediumItalic", anchor="rm")
    badge_x = RIGHT + BORDER - text_width(weather, 38, "MediumItalic") - 42
    if badge_x > LEFT + text_width(picture_title(state), 46) + 36:
        draw_weather_badge(canvas, state, (badge_x, 50))
    _draw_compass(canvas, state, (LEFT + 44, FOOTER_Y))
    _draw_scale_bar(canvas, RIGHT - 16 - 2 * GRID_INCHES * PIXELS_PER_INCH)


def _title_colour(state: State) -> colours.Colour:
    """Return the winner's colour, or else that of the side whose turn it is."""
    if state.result:
        return colours.OF_SIDE[state.result.winner] if state.result.winner else colours.INK
    return colours.OF_SIDE[state.active] if state.turn else colours.INK


def _draw_border(canvas: Canvas) -> None:
    """Draw the border, chequered every grid square, and number the inches."""
    outer = (LEFT - BORDER, TOP - BORDER, RIGHT + BORDER, BOTTOM + BORDER)
    width, height = SIZE[0], canvas.image.height / OVERSAMPLE
    margins = (
        (0, 0, width, TOP),
        (0, BOTTOM, width, height),
        (0, TOP, LEFT, BOTTOM),
        (RIGHT, TOP, width, BOTTOM),
    )
    for margin in margins:  # these cover anything that was drawn beyond the table
        canvas.box(margin, colours.PAPER)
    view = canvas.view
    side = GRID_INCHES * view.inch
    number_every = 2 * GRID_INCHES if view == WHOLE_TABLE else GRID_INCHES
    for inches in range(0, int(WIDTH) + 1, GRID_INCHES):
        x = view.pixel((inches, 0))[0]
        if LEFT <= x <= RIGHT and inches % number_every == 0:
            canvas.text((x, BOTTOM + 30), str(inches), 28, colours.FADED, "Medium")
        if LEFT - side < x < RIGHT and inches % (2 * GRID_INCHES) == 0:
            for top in outer[1], BOTTOM:
                canvas.box((max(x, LEFT), top, min(x + side, RIGHT), top + BORDER), colours.INK)
    for inches in range(0, int(HEIGHT) + 1, GRID_INCHES):
        y = view.pixel((0, inches))[1]
        if TOP <= y <= BOTTOM and inches % number_every == 0:
            canvas.text((outer[0] - 8, y), str(inches), 28, colours.FADED, "Medium", "rm")
        if TOP < y < BOTTOM + side and inches % (2 * GRID_INCHES) == 0:
            for left in outer[0], RIGHT:
                canvas.box((left, max(y - side, TOP), left + BORDER, min(y, BOTTOM)), colours.INK)
    for west, north, east, south in (outer, (LEFT, TOP, RIGHT, BOTTOM)):
        canvas.polygon(
            [(west, north), (east, north), (east, south), (west, south)], None, colours.INK, 1.5
        )


def _draw_compass(canvas: Canvas, state: State, centre: Point) -> None:
    """Draw a compass rose, with arrows and words for the wind and the current."""

    def at(bearing: float, reach: float, start: Point = centre) -> Point:
        return step(start, 180 - bearing, reach)  # the picture's y runs south

    canvas.disc(centre, 44, colours.WHITE, colours.FADED)
    for point in (45, 135, 225, 315, 0, 90, 180, 270):
        tip = at(point, 30 if point % 90 else 56)
        canvas.polygon([centre, tip, at(point + 45, 10)], colours.SAND)
        canvas.polygon([centre, tip, at(point - 45, 10)], colours.DECK)
    canvas.text(at(32, 58), "N", 24, colours.FADED)
    flows = (("Wind", state.wind, colours.INK, -1), ("Current", state.current, CURRENT_COLOUR, 1))
    # Parallel arrows are drawn side by side, or one would hide the other.
    parallel = (
        state.wind and state.current and BEARINGS[state.wind] % 180 == BEARINGS[state.current] % 180
    )
    for name, flow, colour, row in flows:
        if flow:
            bearing = BEARINGS[flow]
            middle = at(bearing % 180 + 90, 13 * row if parallel else 0)
            canvas.arrow(at(bearing, -34, middle), at(bearing, 44, middle), colour, 6)
            canvas.text(
                (centre[0] + 72, FOOTER_Y + 21 * row),
                f"{name} to the {flow}",
                31,
                colour,
                anchor="lm",
            )


def _draw_scale_bar(canvas: Canvas, left: float) -> None:
    inches = int(GRID_INCHES * PIXELS_PER_INCH / canvas.view.inch)
    side = inches * canvas.view.inch
    for part, fill in enumerate((colours.INK, colours.WHITE)):
        canvas.box(
            (left + part * side, FOOTER_Y + 8, left + (part + 1) * side, FOOTER_Y + 20),
            fill,
            colours.INK,
        )
    for part in range(3):
        canvas.text((left + part * side, FOOTER_Y - 14), f"{part * inches}″", 28, face="Medium")
