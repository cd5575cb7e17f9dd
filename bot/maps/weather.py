"""The weather: the light that it gives the ground, and marks that lie under every piece."""

import math
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from PIL import Image

from bot.maps import colours
from bot.maps.canvas import OVERSAMPLE, Canvas
from bot.maps.colours import Colour, mixed
from bot.maps.viewport import BOTTOM, LEFT, RIGHT, TOP
from rules.board.geometry import step
from rules.core.pieces import Point
from rules.core.state import State
from rules.weather.tables import weather_name

Mark = Callable[[Canvas, float, float, float], None]  # at x and y, and of a size near 1


def _rain(canvas: Canvas, x: float, y: float, size: float) -> None:
    for dx, dy in ((-6, -3), (6, 3)):
        ends = [(x + dx + 5 * way * size, y + dy - 13 * way * size) for way in (1, -1)]
        canvas.line(ends, (44, 78, 128, 120), 2)


def _flake(canvas: Canvas, x: float, y: float, size: float) -> None:
    if size < 1.1:
        canvas.disc((x + 1, y + 1), 4.5 * size, (110, 140, 180, 130))
        canvas.disc((x, y), 4 * size, colours.WHITE)
    else:
        _frost(canvas, x, y, size)


def _frost(canvas: Canvas, x: float, y: float, size: float) -> None:
    for colour, width, shift in (((110, 140, 180, 150), 3, 1), (colours.WHITE, 2, 0)):
        for angle in (0, 60, 120):
            spoke = [step((x + shift, y + shift), angle, way * 9 * size) for way in (1, -1)]
            canvas.line(spoke, colour, width)


def _gust(canvas: Canvas, x: float, y: float, size: float) -> None:
    curl = [step((x + 16, y - 9), turn, 9 - turn / 70) for turn in range(0, 300, 30)]
    for colour, shift in (((70, 90, 110, 70), 2), ((*colours.WHITE, 210), 0)):
        canvas.line([(a, b + shift) for a, b in ((x - 26 * size, y), *curl)], colour, 2.5)
        canvas.line([(x - 16 * size, y + 9 + shift), (x + 12, y + 9 + shift)], colour, 2.5)


def _bolt(canvas: Canvas, x: float, y: float, size: float) -> None:
    fork = ((7, -22), (-10, 3), (-1, 3), (-7, 22), (10, -5), (1, -5))
    points = [(x + dx * size, y + dy * size) for dx, dy in fork]
    canvas.polygon(points, (255, 244, 170), (96, 92, 120), 1)


def _sand(canvas: Canvas, x: float, y: float, size: float) -> None:
    for dy, colour in ((-5, (160, 108, 44, 110)), (4, (255, 238, 196, 170))):
        drift = [(x + dx * size + dy, y + dy + 3 * math.sin(dx / 9)) for dx in range(-21, 22, 7)]
        canvas.line(drift, colour, 2.5)
    for dx, dy in ((-14, 12), (6, 14), (12, -14)):
        canvas.disc((x + dx, y + dy), 1.5, (150, 100, 40, 150))


def _shimmer(canvas: Canvas, x: float, y: float, size: float) -> None:
    for dx in (-10, 0, 10):
        wave = [(x + dx + 3 * math.sin(dy / 3.5), y + dy * size) for dy in range(-15, 16, 3)]
        canvas.line(wave, (214, 100, 24, 160), 2.5)


def _haze(canvas: Canvas, x: float, y: float, size: float) -> None:
    for dx, dy in ((-5, -9), (6, 0), (-2, 9)):
        band = [(x + dx + way * 17 * size, y + dy) for way in (1, -1)]
        canvas.line(band, (*colours.WHITE, 130), 4)


def _bank(canvas: Canvas, x: float, y: float, size: float) -> None:
    for dx, dy, half in ((-4, -11, 14), (2, 0, 21), (-2, 11, 12)):
        box = (x + dx - half * size, y + dy - 4, x + dx + half * size, y + dy + 4)
        canvas.box(box, (*colours.WHITE, 170), radius=4)


class Sky(NamedTuple):
    light: Colour
    share: float  # of the ground's colour that is the light's
    marks: dict[Mark, int]  # with the pixels between them
    settles: bool = False  # as snow on the ground


GLOOM, THUNDER, ICE = (112, 130, 156), (112, 108, 146), (226, 238, 250)
SKIES = {
    "Severe Lightning": Sky(THUNDER, 0.26, {_bolt: 210}),
    "Rain Storm": Sky(GLOOM, 0.32, {_rain: 60, _gust: 240}),
    "Heavy Downpour": Sky(GLOOM, 0.26, {_rain: 56}),
    "Drizzle": Sky(GLOOM, 0.16, {_rain: 110}),
    "Wind Storm": Sky(GLOOM, 0.22, {_gust: 120}),
    "High Winds": Sky(GLOOM, 0.08, {_gust: 170}),
    "Humid": Sky((244, 226, 160), 0.18, {_haze: 180}),
    "Extremely Humid": Sky((244, 220, 150), 0.28, {_haze: 130, _shimmer: 240}),
    "Blistering Heat": Sky((255, 200, 110), 0.3, {_shimmer: 130}),
    "Sand Storm": Sky((226, 180, 106), 0.42, {_sand: 96}),
    "Blizzard": Sky(ICE, 0.2, {_flake: 56, _gust: 200}, settles=True),
    "Heavy Snow": Sky(ICE, 0.12, {_flake: 62}, settles=True),
    "Heavy Snow and Freezing": Sky(ICE, 0.2, {_flake: 62}, settles=True),
    "Snow Storm": Sky(ICE, 0.12, {_flake: 80, _gust: 200}, settles=True),
    "Flurries": Sky(ICE, 0.3, {_flake: 90}),
    "Flurries and Freezing": Sky(ICE, 0.42, {_flake: 90}),
    "Freezing Winds": Sky(ICE, 0.42, {_gust: 160, _frost: 180}),
    "Dead Cold": Sky(ICE, 0.5, {_frost: 130}),
    "Fog": Sky((214, 218, 220), 0.62, {_bank: 84}),
}


def sky_of(state: State) -> Sky | None:
    return SKIES.get(weather_name(state))


def in_todays_light(sheet: Image.Image, state: State, footer: int) -> Image.Image:
    """A sheet with a palette, in full colour and longer by `footer` pixels."""
    sky = sky_of(state)
    if sky or footer:
        sheet = sheet.crop((0, 0, sheet.width, sheet.height + footer * OVERSAMPLE))
    if sky:  # tinting the palette is far quicker than tinting the pixels
        inks = sheet.getpalette() or []
        lit = (_lit(tuple(inks[at : at + 3]), sky) for at in range(0, len(inks), 3))
        sheet.putpalette([level for colour in lit for level in colour])
    return sheet.convert("RGB")


def _lit(colour: Colour, sky: Sky) -> Colour:
    """Dark inks change least, so outlines stay sharp. Water never turns the colour of land."""
    muddied = colour[2] > colour[0] and sky.light[2] < sky.light[0]
    return mixed(colour, sky.light, sky.share * (max(colour) / 220) ** 2 * (0.5 if muddied else 1))


def draw_weather(canvas: Canvas, state: State) -> None:
    sky, chance = sky_of(state), Random(0)
    for mark, apart in sky.marks.items() if sky else ():
        for row, top in enumerate(range(TOP, int(BOTTOM), apart)):
            for left in range(LEFT - row % 2 * apart // 2, int(RIGHT), apart):
                x, y = (edge + apart * chance.uniform(0.15, 0.85) for edge in (left, top))
                mark(canvas, x, y, chance.uniform(0.7, 1.2))


def draw_sky_badge(canvas: Canvas, state: State, at: Point) -> None:
    """The weather's mark by its name, which says what the marks on the table are."""
    if sky := sky_of(state):
        canvas.disc(
            at,
            30,
            mixed(sky.light, GLOOM if sky.light == ICE else colours.WHITE, 0.4),
            colours.FADED,
        )
        next(iter(sky.marks))(canvas, *at, 1.15)
