"""The entry point for still maps, which draws a scene as a sea map or a land map."""

from typing import NamedTuple

from bot.maps.canvas import Canvas, encode
from bot.maps.labels import Label
from bot.maps.land.drawing import paint_land_map
from bot.maps.sea.drawing import paint_sea_map
from bot.maps.sea.water import is_sea_map
from bot.ui.reply import Scene


class PaintedMap(NamedTuple):
    """A map before it is encoded, with the labels that found room on it."""

    canvas: Canvas
    labels: list[Label]


def draw(scene: Scene) -> bytes:
    """Draw a scene as a PNG."""
    return encode(paint(scene).canvas.image)


def paint(scene: Scene) -> PaintedMap:
    """Draw a scene on a canvas, without encoding it."""
    canvas, labels = paint_sea_map(scene) if is_sea_map(scene.state) else paint_land_map(scene)
    return PaintedMap(canvas, labels)
