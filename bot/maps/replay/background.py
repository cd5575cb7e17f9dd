"""Draws the ground behind a replay's pieces, and chooses the palette that its frames share."""

import itertools
from dataclasses import dataclass

from PIL import Image

from bot.maps import colours
from bot.maps.canvas import OVERSAMPLE, Canvas
from bot.maps.ground_themes import TEMPERATE, theme_of
from bot.maps.land.ground import FIRE_GLOW, draw_open_ground
from bot.maps.sea.overlays import draw_convoy_exit
from bot.maps.sea.water import draw_sea, is_sea_map
from bot.maps.terrain import SCORCHED, draw_terrain
from bot.maps.viewport import BOTTOM, LEFT, RIGHT, TOP
from bot.maps.weather import draw_weather, tint_for_weather
from rules.board.shapes import land_shapes, placed_terrain
from rules.core.state import State
from rules.weather.tables import weather_name

PALETTE_SIZE = 255  # a GIF has 256 colours, and Pillow needs a spare one to mark unchanged pixels
CAPTION_HEIGHT = 90  # in a still map's pixels
FRAME_SCALE = 0.6  # a frame's pixels for each of a still map's
FRAME_SIZE = (
    round((RIGHT - LEFT) * FRAME_SCALE),
    round((BOTTOM - TOP + CAPTION_HEIGHT) * FRAME_SCALE),
)
CANVAS_SIZE = FRAME_SIZE[0] * OVERSAMPLE, FRAME_SIZE[1] * OVERSAMPLE
# The palette has blends of these with each other and with the ground, for smooth edges.
BLENDED_COLOURS = (
    *colours.OF_SIDE.values(),
    *(colours.INK, colours.WHITE, colours.FLAME, colours.FLAME_HEART, colours.WRECK),
)
FLAT_COLOURS = (
    *(colours.PAPER, colours.DECK, colours.IRON, colours.STONE, colours.ASH, colours.GOLD),
    *(colours.TIMBER, colours.LOST, colours.FADED, SCORCHED, colours.MAGIC),
)
TRANSLUCENT_COLOURS = ((*colours.WRECK, 70), colours.SHADOW, FIRE_GLOW)


def _canvas(image: Image.Image) -> Canvas:
    return Canvas(image, scale=FRAME_SCALE * OVERSAMPLE, corner=(LEFT, TOP - CAPTION_HEIGHT))


@dataclass
class Background:
    """The ground, kept at a frame's size and in its palette, and redrawn only when it changes.

    The palette changes only with the weather. Whatever has not moved then has the same pixels in
    each frame, which keeps the GIF small.
    """

    _image: Image.Image | None = None
    _weather: object = None
    _terrain: object = None

    def new_canvas(self, state: State) -> Canvas:
        """Return an oversampled canvas that has this state's ground on it."""
        weather = is_sea_map(state), weather_name(state), theme_of(state)
        terrain = [
            (section.id, section.pose, section.extent, section.fire)
            for section in placed_terrain(state)
        ]
        if not self._image or weather != self._weather:
            ground = _draw_ground(state)
            self._image = _apply_palette(_choose_palette(ground), ground)
        elif terrain != self._terrain:
            self._image = _apply_palette(self._image, _draw_ground(state))
        self._weather, self._terrain = weather, terrain
        return _canvas(self._image.convert("RGB").resize(CANVAS_SIZE, Image.Resampling.NEAREST))

    def to_frame(self, canvas: Canvas) -> Image.Image:
        """Reduce a finished canvas to a frame's size and palette."""
        assert self._image
        return _apply_palette(self._image, canvas.image.reduce(OVERSAMPLE))


def _apply_palette(palette: Image.Image, image: Image.Image) -> Image.Image:
    return image.quantize(palette=palette, dither=Image.Dither.NONE)


def _draw_ground(state: State) -> Image.Image:
    canvas = _canvas(Image.new("P", CANVAS_SIZE, colours.PAPER))
    theme = TEMPERATE if is_sea_map(state) else theme_of(state)
    if is_sea_map(state):
        draw_sea(canvas, land_shapes(state))
    else:
        draw_open_ground(canvas, theme)
    draw_terrain(canvas, placed_terrain(state), theme)
    canvas = _canvas(tint_for_weather(canvas.image, state, 0))
    draw_weather(canvas, state)
    draw_convoy_exit(canvas, state)
    return canvas.image.reduce(OVERSAMPLE)


def _choose_palette(ground: Image.Image) -> Image.Image:
    """Return a palette with the pieces' colours, their blends, and the ground's main colours."""
    _, commonest = max(ground.getcolors(FRAME_SIZE[0] * FRAME_SIZE[1]) or [])
    assert isinstance(commonest, tuple)
    pairs = [
        *itertools.combinations((*BLENDED_COLOURS, commonest), 2),
        *((colours.PAPER, colour) for colour in BLENDED_COLOURS[:3]),
    ]
    blends = (colours.mix(*pair, part / 5) for pair in pairs for part in range(1, 5))
    overlaid = (
        colours.mix(commonest, colour[:3], colour[3] / 255) for colour in TRANSLUCENT_COLOURS
    )
    fixed = [*BLENDED_COLOURS, *FLAT_COLOURS, commonest, *blends, *overlaid]
    # Picking the colours from a sample is quicker, and mixes none.
    sample = ground.resize((FRAME_SIZE[0] // 3, FRAME_SIZE[1] // 3), Image.Resampling.NEAREST)
    sampled = sample.quantize(
        PALETTE_SIZE - len(fixed), Image.Quantize.MAXCOVERAGE, kmeans=1
    ).getpalette()
    palette = Image.new("P", (1, 1))
    palette.putpalette([*itertools.chain(*fixed), *(sampled or [])][: 3 * PALETTE_SIZE])
    return palette
