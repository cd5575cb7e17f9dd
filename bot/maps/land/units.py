"""Units, from above. Red's models are square, on a dark tray; Blue's round, on a white one."""

import math
from collections.abc import Sequence
from random import Random

from bot.maps import colours
from bot.maps.canvas import Canvas
from bot.maps.colours import Colour, mixed
from bot.maps.icons import draw_hero
from bot.maps.terrain import BOX, ROUND, shifted
from rules.board.geometry import offset
from rules.board.shapes import pose_of
from rules.board.unit_positions import Block
from rules.core.pieces import Point, Pose
from rules.core.units import Unit


def _mirrored(*half: Point) -> list[Point]:
    return [*half, *((ahead, -right) for ahead, right in reversed(half))]


# Each runs from -1 to 1, forward and to the right of a base's middle.
FOOT = {
    "Red": [(a * 0.68, b * 0.68) for a, b in BOX],
    "Blue": [(a * 0.82, b * 0.82) for a, b in ROUND[::4]],
}
HORSE = _mirrored(
    (0.92, 0.16), (0.62, 0.3), (0.45, 0.3), (0.25, 0.68), (-0.6, 0.72), (-0.8, 0.4), (-0.95, 0)
)
BEAST = _mirrored(
    *(
        (0.92, 0.06),
        (0.7, 0.24),
        (0.48, 0.16),
        (0.38, 0.3),
        (0.62, 0.62),
        (0.45, 0.8),
        (0.12, 0.42),
    ),
    *((-0.18, 0.42), (-0.3, 0.8), (-0.62, 0.72), (-0.46, 0.26), (-0.96, 0)),
)
WINGED = _mirrored(
    *((0.95, 0), (0.68, 0.16), (0.3, 0.14), (0.62, 0.55), (0.3, 0.95), (-0.35, 1.2)),
    *((-0.08, 0.6), (-0.25, 0.15), (-0.9, 0.34), (-0.72, 0)),
)
BARREL = _mirrored((0.95, 0.2), (0.8, 0.15), (-0.45, 0.26), (-0.7, 0.08))
AXLE = _mirrored((0.02, 0.7), (-0.3, 0.7))
WHEEL = ((0.42, 0.5), (0.42, 0.78), (-0.7, 0.78), (-0.7, 0.5))
CART = _mirrored((-0.1, 0.3), (-0.25, 0.6), (-0.85, 0.6))
HERO = 1.5  # inches between the marks of a unit's characters
ALOFT = 1.1  # inches from a high flyer to its shadow


def draw_unit(canvas: Canvas, unit: Unit, characters: int) -> None:
    view, pose, (length, width) = canvas.view, pose_of(unit), unit.extent
    colour, block = colours.OF_SIDE[unit.side], Block(unit, pose)
    if unit.fleeing:
        colour = mixed(colour, colours.WHITE, 0.42)
    loose = "skirmisher" in unit.traits or unit.flies or unit.fleeing
    tray: Colour = colours.WHITE
    figure = colour
    if unit.side == "Red" and not loose:
        ranked = unit.models > 1 and not unit.artillery
        tray, figure = colour, mixed(colour, colours.WHITE, 0.45 if ranked else 0.85)
    outline = view.about(pose, BOX, length / 2, width / 2)
    if loose:
        canvas.polygon(outline, (*colours.WHITE, 130), (*colour, 150), 1)
    else:
        canvas.polygon(shifted(outline, 4), colours.SHADOW)
        canvas.polygon(outline, tray, mixed(colour, colours.INK, 0.4), 2)
    if not (unit.is_nimble and loose):
        _front(canvas, unit)
    if unit.artillery:
        _machine(canvas, pose, length / 2, width / 2, figure)
    else:
        _models(canvas, block, figure, loose)
    if "character" in unit.traits and unit.models == 1:
        draw_hero(
            canvas, view.pixel(pose.centre), view.inch * (0.6 if width > 1.5 else 0.8), colour
        )
    for place in range(min(characters, math.ceil(width / HERO))):  # from the left of its front
        at = offset(pose, (length - HERO) / 2, (place + 0.5) * HERO - width / 2)
        draw_hero(canvas, view.pixel(at), view.inch * 0.8)


def _front(canvas: Canvas, unit: Unit) -> None:
    """A heavy edge, and a point in the middle of it."""
    assert unit.front
    half, about = unit.extent.width / 2, canvas.view.about
    point = min(0.8, half)
    edge = _mirrored((0.16 + point, 0), (0.16, point), (0.16, half + 0.06), (-0.08, half + 0.06))
    canvas.polygon(about(unit.front, edge), colours.INK)


def _models(canvas: Canvas, block: Block, colour: Colour, loose: bool) -> None:
    unit, view, chance = block.unit, canvas.view, Random(block.unit.id)
    size = block.base.length / 2, block.base.width / 2
    if unit.flies and unit.models == 1:  # nothing is in the way of its wings
        size = size[0] * 1.35, size[1] * 1.35
    shape, edge = _figure(unit), colours.WHITE if unit.flies else None
    for *_, place in block.bases():
        at = _out_of_rank(place, chance) if loose and not unit.flies else place
        if "chariot" in unit.traits and not unit.flies:
            _chariot(canvas, at, *size, colour)
            continue
        points = view.about(at, shape, *size)
        if unit.flies:
            height = ALOFT if unit.position == "flying-high" else 0.2
            canvas.polygon(shifted(points, height * view.inch), colours.SHADOW)
        canvas.polygon(points, colour, edge, 1)
        if unit.is_mounted:
            canvas.disc(view.pixel(at.centre), view.inch * 0.22, colours.INK)


def _out_of_rank(pose: Pose, chance: Random) -> Pose:
    x, y = (each + chance.uniform(-0.13, 0.13) for each in pose.centre)
    return Pose(x, y, pose.heading + chance.uniform(-25, 25))


def _figure(unit: Unit) -> Sequence[Point]:
    if unit.flies:
        return WINGED
    if unit.is_large:
        return BEAST
    return HORSE if unit.is_mounted else FOOT[unit.side]


def _machine(canvas: Canvas, pose: Pose, length: float, width: float, colour: Colour) -> None:
    about = canvas.view.about
    canvas.polygon(about(pose, AXLE, length, width), colour)
    for way in (1, -1):
        canvas.polygon(about(pose, WHEEL, length, way * width), colour)
    canvas.polygon(about(pose, BARREL, length, width), colours.INK, colours.WHITE, 1)


def _chariot(canvas: Canvas, pose: Pose, length: float, width: float, colour: Colour) -> None:
    about = canvas.view.about
    for way in (1, -1):
        horse = Pose(*offset(pose, length * 0.45, way * width * 0.42), pose.heading)
        canvas.polygon(about(horse, HORSE, length / 2, width / 2), colour)
        canvas.line(about(pose, ((-0.2, 0.8), (-0.9, 0.8)), length, way * width), colours.INK, 3)
    canvas.polygon(about(pose, CART, length, width), colour, colours.INK, 1)
