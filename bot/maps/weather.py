"""Shows the weather on a map, by tinting the ground and scattering symbols under the pieces."""

import math
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from PIL import Image

from bot.maps import colours
from bot.maps.canvas import OVERSAMPLE, Canvas
from bot.maps.colours import Colour, mix
from bot.maps.viewport import BOTTOM, LEFT, RIGHT, TOP
from rules.board.geometry import step
from rules.core.pieces import Point
from rules.core.state import State
from rules.data.weather import Condition
from rules.weather.tables import own_effects, weather_name

DrawSymbol = Callable[[Canvas, float, float, float], None]  # takes x, y and a size near 1


def _draw_rain(canvas: Canvas, x: float, y: float, size: float) -> None:
    for dx, dy in ((-6, -3), (6, 3)):
        ends = [(x + dx + 5 * way * size, y + dy - 13 * way * size) for way in (1, -1)]
        canvas.line(ends, (44, 78, 128, 120), 2)


def _draw_snowflake(canvas: Canvas, x: float, y: float, size: float) -> None:
    if size < 1.1:
        canvas.disc((x + 1, y + 1), 4.5 * size, (110, 140, 180, 130))
        canvas.disc((x, y), 4 * size, colours.WHITE)
    else:
        _draw_frost(canvas, x, y, size)


def _draw_frost(canvas: Canvas, x: float, y: float, size: float) -> None:
    for colour, width, shift in (((110, 140, 180, 150), 3, 1), (colours.WHITE, 2, 0)):
        for angle in (0, 60, 120):
            spoke = [step((x + shift, y + shift), angle, way * 9 * size) for way in (1, -1)]
            canvas.line(spoke, colour, width)


def _draw_gust(canvas: Canvas, x: float, y: float, size: float) -> None:
    curl = [step((x + 16, y - 9), turn, 9 - turn / 70) for turn in range(0, 300, 30)]
    for colour, shift in (((70, 90, 110, 70), 2), ((*colours.WHITE, 210), 0)):
        canvas.line([(a, b + shift) for a, b in ((x - 26 * size, y), *curl)], colour, 2.5)
        canvas.line([(x - 16 * size, y + 9 + shift), (x + 12, y + 9 + shift)], colour, 2.5)


def _draw_lightning(canvas: Canvas, x: float, y: float, size: float) -> None:
    fork = ((7, -22), (-10, 3), (-1, 3), (-7, 22), (10, -5), (1, -5))
    points = [(x + dx * size, y + dy * size) for dx, dy in fork]
    canvas.polygon(points, (255, 244, 170), (96, 92, 120), 1)


def _draw_sand(canvas: Canvas, x: float, y: float, size: float) -> None:
    for dy, colour in ((-5, (160, 108, 44, 110)), (4, (255, 238, 196, 170))):
        drift = [(x + dx * size + dy, y + dy + 3 * math.sin(dx / 9)) for dx in range(-21, 22, 7)]
        canvas.line(drift, colour, 2.5)
    for dx, dy in ((-14, 12), (6, 14), (12, -14)):
        canvas.disc((x + dx, y + dy), 1.5, (150, 100, 40, 150))


def _draw_heat_shimmer(canvas: Canvas, x: float, y: float, size: float) -> None:
    for dx in (-10, 0, 10):
        wave = [(x + dx + 3 * math.sin(dy / 3.5), y + dy * size) for dy in range(-15, 16, 3)]
        canvas.line(wave, (214, 100, 24, 160), 2.5)


def _draw_haze(canvas: Canvas, x: float, y: float, size: float) -> None:
    for dx, dy in ((-5, -9), (6, 0), (-2, 9)):
        band = [(x + dx + way * 17 * size, y + dy) for way in (1, -1)]
        canvas.line(band, (*colours.WHITE, 130), 4)


def _draw_fog(canvas: Canvas, x: float, y: float, size: float) -> None:
    for dx, dy, half in ((-4, -11, 14), (2, 0, 21), (-2, 11, 12)):
        box = (x + dx - half * size, y + dy - 4, x + dx + half * size, y + dy + 4)
        canvas.box(box, (*colours.WHITE, 170), radius=4)


class WeatherStyle(NamedTuple):
    """The look of one weather condition."""

    light: Colour
    strength: float  # the share of the ground's colour that comes from the light
    symbols: dict[DrawSymbol, int]  # each symbol, with the pixels between its copies
    snow_settles: bool = False


GLOOM, THUNDER, ICE = (112, 130, 156), (112, 108, 146), (226, 238, 250)
WEATHER_STYLES = {
    "Severe Lightning": WeatherStyle(THUNDER, 0.26, {_draw_lightning: 210}),
    "Rain Storm": WeatherStyle(GLOOM, 0.32, {_draw_rain: 60, _draw_gust: 240}),
    "Heavy Downpour": WeatherStyle(GLOOM, 0.26, {_draw_rain: 56}),
    "Drizzle": WeatherStyle(GLOOM, 0.16, {_draw_rain: 110}),
    "Wind Storm": WeatherStyle(GLOOM, 0.22, {_draw_gust: 120}),
    "High Winds": WeatherStyle(GLOOM, 0.08, {_draw_gust: 170}),
    "Humid": WeatherStyle((244, 226, 160), 0.18, {_draw_haze: 180}),
    "Extremely Humid": WeatherStyle(
        (244, 220, 150), 0.28, {_draw_haze: 130, _draw_heat_shimmer: 240}
    ),
    "Blistering Heat": WeatherStyle((255, 200, 110), 0.3, {_draw_heat_shimmer: 130}),
    "Sand Storm": WeatherStyle((226, 180, 106), 0.42, {_draw_sand: 96}),
    "Blizzard": WeatherStyle(ICE, 0.2, {_draw_snowflake: 56, _draw_gust: 200}, snow_settles=True),
    "Heavy Snow": WeatherStyle(ICE, 0.12, {_draw_snowflake: 62}, snow_settles=True),
    "Heavy Snow and Freezing": WeatherStyle(ICE, 0.2, {_draw_snowflake: 62}, snow_settles=True),
    "Snow Storm": WeatherStyle(
        ICE, 0.12, {_draw_snowflake: 80, _draw_gust: 200}, snow_settles=True
    ),
    "Flurries": WeatherStyle(ICE, 0.3, {_draw_snowflake: 90}),
    "Flurries and Freezing": WeatherStyle(ICE, 0.42, {_draw_snowflake: 90}),
    "Freezing Winds": WeatherStyle(ICE, 0.42, {_draw_gust: 160, _draw_frost: 180}),
    "Dead Cold": WeatherStyle(ICE, 0.5, {_draw_frost: 130}),
    "Fog": WeatherStyle((214, 218, 220), 0.62, {_draw_fog: 84}),
}


def weather_style(state: State) -> WeatherStyle | None:
    """Return the look of the current weather. Clear weather has none."""
    name, own = weather_name(state), own_effects(state)
    if own and (own.looks_like or name not in WEATHER_STYLES):
        name = own.looks_like or _nearest_look(own)
    return WEATHER_STYLES.get(name)


def _nearest_look(own: Condition) -> str:
    """Return the built-in condition whose look suits the effects of one of a game's own."""
    looks = {
        "Severe Lightning": own.lightning,
        "Drizzle": own.rain or own.wets_terrain,
        "Dead Cold": own.cold,
        "Fog": own.sight,
        "High Winds": own.no_flying or own.short_range,
        "Blistering Heat": own.charge == "heat" or own.catch_modifier > 0,
        "Humid": own.charge,
    }
    return next((name for name, suits in looks.items() if suits), "Clear")


def tint_for_weather(image: Image.Image, state: State, footer: int) -> Image.Image:
    """Return an RGB copy of a palette image, tinted, and taller by `footer` pixels."""
    style = weather_style(state)
    if style or footer:
        image = image.crop((0, 0, image.width, image.height + footer * OVERSAMPLE))
    if style:  # tinting the palette is far quicker than tinting the pixels
        palette = image.getpalette() or []
        tinted = (_tint(tuple(palette[at : at + 3]), style) for at in range(0, len(palette), 3))
        image.putpalette([level for colour in tinted for level in colour])
    return image.convert("RGB")


def _tint(colour: Colour, style: WeatherStyle) -> Colour:
    """Return a colour as it looks in this weather's light.

    Dark colours change least, so that outlines stay sharp. Warm light changes blue half as much, so
    that water never turns the colour of land.
    """
    warm_light_on_blue = colour[2] > colour[0] and style.light[2] < style.light[0]
    share = style.strength * (max(colour) / 220) ** 2
    return mix(colour, style.light, share / 2 if warm_light_on_blue else share)


def draw_weather(canvas: Canvas, state: State) -> None:
    """Scatter the weather's symbols over the table, in the same places on every map."""
    style, random = weather_style(state), Random(0)
    if not style:
        return
    for draw_symbol, spacing in style.symbols.items():
        for row, top in enumerate(range(TOP, int(BOTTOM), spacing)):
            for left in range(LEFT - row % 2 * spacing // 2, int(RIGHT), spacing):
                x, y = (edge + spacing * random.uniform(0.15, 0.85) for edge in (left, top))
                draw_symbol(canvas, x, y, random.uniform(0.7, 1.2))


def draw_weather_badge(canvas: Canvas, state: State, at: Point) -> None:
    """Draw the weather's main symbol beside its name, as a key to the symbols on the table."""
    if style := weather_style(state):
        canvas.disc(
            at,
            30,
            mix(style.light, GLOOM if style.light == ICE else colours.WHITE, 0.4),
            colours.FADED,
        )
        draw_symbol = next(iter(style.symbols))
        draw_symbol(canvas, *at, 1.15)
