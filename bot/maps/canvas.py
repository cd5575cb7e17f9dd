"""Draws shapes and text with Pillow, and encodes the result as a PNG.

Callers work in the finished picture's pixels. The image is drawn at twice that size and then
reduced, which smooths its edges.
"""

import io
import itertools
import math
from collections.abc import Callable, Hashable, Sequence
from functools import cache, lru_cache

import shapely
from font_roboto import font_files
from PIL import Image, ImageDraw, ImageFont
from shapely.geometry.base import BaseGeometry

from bot.maps.colours import INK, PAPER, Colour
from bot.maps.viewport import BOTTOM, RIGHT, WHOLE_TABLE, View
from rules.core.pieces import Point

OVERSAMPLE = 2
SIZE = (int(RIGHT) + 48, int(BOTTOM) + 176)

Box = tuple[float, float, float, float]  # left, top, right and bottom, in pixels


@cache
def _font(face: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_files[f"Roboto{face}"], size * OVERSAMPLE)


@lru_cache(maxsize=2048)
def _text_bounds(text: str, size: int, face: str, anchor: str) -> tuple[int, ...]:
    """Return the left, top, right and bottom of some text, measured from its anchor."""
    return tuple(map(int, _font(face, size).getbbox(text, anchor=anchor)))


@lru_cache(maxsize=512)
def _text_mask(text: str, size: int, face: str, anchor: str) -> tuple[Image.Image, Point]:
    """Return a mask of some text, and the offset of its corner from the anchor.

    It is cached because shaping text is the slowest part of drawing, and most words recur from map
    to map.
    """
    left, top, right, bottom = _text_bounds(text, size, face, anchor)
    mask = Image.new("L", (right - left + 1, bottom - top + 1))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, _font(face, size), anchor)
    return mask, (left, top)


def text_width(text: str, size: int, face: str = "Bold") -> float:
    """Return the width of some text in pixels."""
    left, _, right, _ = _text_bounds(text, size, face, "mm")
    return (right - left + 1) / OVERSAMPLE


def shorten_to_fit(text: str, size: int, width: float, face: str = "Bold") -> str:
    """Return the text, cut short with an ellipsis if it is wider than `width` pixels."""
    font = _font(face, size)
    if text_width(text, size, face) > width:
        while text and font.getlength(f"{text}…") > width * OVERSAMPLE:
            text = text[:-1].rstrip()
        return f"{text}…"
    return text


def can_draw(text: str) -> bool:
    """Return whether the font has every character. All its faces have the same ones."""
    return all(map(_has_glyph, text))


@lru_cache(maxsize=4096)
def _has_glyph(character: str) -> bool:
    # A font draws the same placeholder for every character that it lacks, such as U+10FFFF.
    return character == " " or _glyph(character) != _glyph("\U0010ffff")


def _glyph(character: str) -> tuple[float, bytes]:
    """Return a character's width and its pixels."""
    font, image = _unshaped_font(), Image.new("L", (32, 32))
    ImageDraw.Draw(image).text((8, 4), character, 255, font)
    return font.getlength(character), image.tobytes()


@cache
def _unshaped_font() -> ImageFont.FreeTypeFont:
    """Return the font without shaping, which can turn a missing letter into two placeholders."""
    return ImageFont.truetype(font_files["RobotoBold"], 16, layout_engine=ImageFont.Layout.BASIC)


class Canvas:
    """An image to draw on, with the view of the table that it shows."""

    def __init__(
        self,
        image: Image.Image | None = None,
        view: View = WHOLE_TABLE,
        scale: float = OVERSAMPLE,
        corner: Point = (0, 0),
    ) -> None:
        """Draw on `image`, or else on a blank palette image, which is small but cannot blend.

        The image has `scale` pixels for each of the picture's, and its top left is at the picture's
        pixel `corner`.
        """
        self.image = image or Image.new("P", (SIZE[0] * OVERSAMPLE, SIZE[1] * OVERSAMPLE), PAPER)
        self.view, self._scale, self._corner = view, scale, corner
        self._solid = ImageDraw.Draw(self.image)
        self._blending = (
            ImageDraw.Draw(self.image, "RGBA") if self.image.mode == "RGB" else self._solid
        )

    def polygon(
        self,
        points: Sequence[Point],
        fill: Colour | None,
        edge: Colour | None = None,
        width: float = 2,
    ) -> None:
        if fill:
            self._pen(fill).polygon(self._scaled(points), fill)
        if edge:  # Pillow's own wide outline paints a mask the size of the whole picture
            self.line([*points, points[0]], edge, width)

    def shape(
        self, shape: BaseGeometry, fill: Colour | None, edge: Colour | None = None, width: float = 2
    ) -> None:
        """Draw a shape that is measured in inches."""
        for part in shapely.get_parts(shape):
            if isinstance(part, shapely.Polygon) and not part.is_empty:
                self.polygon(
                    self.view.pixels(shapely.get_coordinates(part.exterior).tolist()),
                    fill,
                    edge,
                    width,
                )

    def line(self, points: Sequence[Point], colour: Colour, width: float = 2) -> None:
        self._pen(colour).line(self._scaled(points), colour, round(width * self._scale))

    def dashes(self, points: Sequence[Point], colour: Colour, width: float, dash: float) -> None:
        """Draw a dashed line whose dashes and gaps are each `dash` pixels long."""
        drawn = 0.0  # the length of the earlier segments, so that the pattern runs round corners
        for (x, y), end in itertools.pairwise(points):
            length = math.dist((x, y), end)
            if not length:
                continue
            dx, dy = (end[0] - x) / length, (end[1] - y) / length
            for number in range(int(drawn / dash / 2), math.ceil((drawn + length) / dash / 2)):
                dash_start = 2 * dash * number - drawn
                start, stop = max(dash_start, 0), min(dash_start + dash, length)
                if start < stop:
                    self.line([(x + dx * at, y + dy * at) for at in (start, stop)], colour, width)
            drawn += length

    def disc(
        self, centre: Point, radius: float, fill: Colour | None, edge: Colour | None = None
    ) -> None:
        x, y = centre
        corners = self._scaled([(x - radius, y - radius), (x + radius, y + radius)])
        self._pen(fill or INK).ellipse(corners, fill, edge, 3)

    def box(self, box: Box, fill: Colour, edge: Colour | None = None, radius: float = 0) -> None:
        corners = self._scaled([box[:2], box[2:]])
        self._pen(fill).rounded_rectangle(corners, radius * self._scale, fill, edge, 3)

    def arrow(self, start: Point, end: Point, colour: Colour, width: float) -> None:
        angle = math.atan2(end[1] - start[1], end[0] - start[0])
        barbs = [
            (end[0] - 4 * width * math.cos(turn), end[1] - 4 * width * math.sin(turn))
            for turn in (angle - 0.5, angle + 0.5)
        ]
        neck = ((barbs[0][0] + barbs[1][0]) / 2, (barbs[0][1] + barbs[1][1]) / 2)
        self.line([start, neck], colour, width)
        self.polygon([end, *barbs], colour)

    def text(
        self,
        at: Point,
        text: str,
        size: int,
        colour: Colour = INK,
        face: str = "Bold",
        anchor: str = "mm",
    ) -> None:
        """Draw one line of text. The anchor is Pillow's: "mm" centres it, and "lm" starts it."""
        mask, (left, top) = _text_mask(text, round(size * self._scale / OVERSAMPLE), face, anchor)
        ((x, y),) = self._scaled([at])
        self.image.paste(colour, (round(x + left), round(y + top)), mask)

    def _scaled(self, points: Sequence[Point]) -> list[Point]:
        scale, (left, top) = self._scale, self._corner
        return [((x - left) * scale, (y - top) * scale) for x, y in points]

    def _pen(self, colour: Colour) -> ImageDraw.ImageDraw:
        return self._blending if len(colour) == 4 else self._solid


# Only one is kept, for land or sea: each takes 5 MB, and one player's maps come in a burst.
@lru_cache(maxsize=1)
def cached_background(paint: Callable[..., None], view: View, *scenery: Hashable) -> Image.Image:
    """Return an image of the ground, which seldom changes from one map to the next.

    It is drawn by `paint(canvas, *scenery)`. Callers share it, so they must not draw on it.
    """
    canvas = Canvas(view=view)
    paint(canvas, *scenery)
    return canvas.image


def encode(image: Image.Image) -> bytes:
    """Reduce an oversampled image to its finished size, and return it as a PNG."""
    image = image.reduce(OVERSAMPLE)  # reusing the name frees the large image early
    file = io.BytesIO()
    image.quantize(256, Image.Quantize.FASTOCTREE).save(file, "PNG")
    return file.getvalue()
