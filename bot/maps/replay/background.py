"""What lies still behind a replay's pieces, and the colours that its frames may use."""

import itertools
from dataclasses import dataclass

from PIL import Image

from bot.maps import colours
from bot.maps.canvas import Canvas
from bot.maps.ground_themes import TEMPERATE, theme_of
from bot.maps.land.ground import GLOW, draw_country
from bot.maps.sea.overlays import draw_goal
from bot.maps.sea.water import draw_sea, is_sea
from bot.maps.terrain import SCORCHED, draw_terrain
from bot.maps.viewport import BOTTOM, LEFT, RIGHT, TOP
from bot.maps.weather import draw_weather, in_todays_light
from rules.board.shapes import land, placed_terrain
from rules.core.state import State
from rules.weather.tables import weather_name

CLEAR = 255  # the index of a pixel that stays as it was, so a palette has one colour fewer
HEAD = 90  # of the chart's pixels above the table, for the caption
SHRINK = 0.6  # from the chart's pixels to a frame's
SIZE = round((RIGHT - LEFT) * SHRINK), round((BOTTOM - TOP + HEAD) * SHRINK)
SMOOTH = 2  # times the size that a frame is drawn at
SHEET = SIZE[0] * SMOOTH, SIZE[1] * SMOOTH
# Those with edges to smooth, against each other and the ground.
BOLD = (
    *colours.OF_SIDE.values(),
    *(colours.INK, colours.WHITE, colours.FLAME, colours.FLAME_HEART, colours.WRECK),
)
PLAIN = (
    *(colours.PAPER, colours.DECK, colours.IRON, colours.STONE, colours.ASH, colours.GOLD),
    *(colours.TIMBER, colours.LOST, colours.FADED, SCORCHED),
)
SHEER = ((*colours.WRECK, 70), colours.SHADOW, GLOW)


def _canvas(sheet: Image.Image) -> Canvas:
    return Canvas(sheet, scale=SHRINK * SMOOTH, corner=(LEFT, TOP - HEAD))


@dataclass
class Stage:
    """It is kept at a frame's size and in its palette, and drawn again only when it changes."""

    _backdrop: Image.Image | None = None
    _light: object = None
    _terrain: object = None

    def canvas(self, state: State) -> Canvas:
        light = is_sea(state), weather_name(state), theme_of(state)
        terrain = [(each.id, each.pose, each.extent, each.fire) for each in placed_terrain(state)]
        if not self._backdrop or light != self._light:
            ground = _ground(state)
            self._backdrop = _in_colours_of(_palette(ground), ground)
        elif terrain != self._terrain:
            self._backdrop = _in_colours_of(self._backdrop, _ground(state))
        self._light, self._terrain = light, terrain
        return _canvas(self._backdrop.convert("RGB").resize(SHEET, Image.Resampling.NEAREST))

    def frame(self, canvas: Canvas) -> Image.Image:
        """One palette serves while the weather holds, so what has not moved does not change."""
        assert self._backdrop
        return _in_colours_of(self._backdrop, canvas.image.reduce(SMOOTH))


def _in_colours_of(palette: Image.Image, image: Image.Image) -> Image.Image:
    return image.quantize(palette=palette, dither=Image.Dither.NONE)


def _ground(state: State) -> Image.Image:
    canvas = _canvas(Image.new("P", SHEET, colours.PAPER))
    theme = TEMPERATE if is_sea(state) else theme_of(state)
    if is_sea(state):
        draw_sea(canvas, land(state))
    else:
        draw_country(canvas, theme)
    draw_terrain(canvas, placed_terrain(state), theme)
    canvas = _canvas(in_todays_light(canvas.image, state, 0))
    draw_weather(canvas, state)
    draw_goal(canvas, state)
    return canvas.image.reduce(SMOOTH)


def _palette(ground: Image.Image) -> Image.Image:
    _, usual = max(ground.getcolors(SIZE[0] * SIZE[1]) or [])
    assert isinstance(usual, tuple)
    pairs = [*itertools.combinations((*BOLD, usual), 2), *((colours.PAPER, c) for c in BOLD[:3])]
    blends = (colours.mixed(*pair, part / 5) for pair in pairs for part in range(1, 5))
    veils = (colours.mixed(usual, ink[:3], ink[3] / 255) for ink in SHEER)
    inks = [*BOLD, *PLAIN, usual, *blends, *veils]
    # Picking the colours from a sample is quicker, and mixes none.
    sample = ground.resize((SIZE[0] // 3, SIZE[1] // 3), Image.Resampling.NEAREST)
    own = sample.quantize(CLEAR - len(inks), Image.Quantize.MAXCOVERAGE, kmeans=1).getpalette()
    palette = Image.new("P", (1, 1))
    palette.putpalette([*itertools.chain(*inks), *(own or [])][: 3 * CLEAR])
    return palette
