"""Draws land units from above.

The sides differ in shape as well as colour: Red's models are square on a dark tray, and Blue's are
round on a white tray.
"""

from collections.abc import Sequence
from random import Random

from bot.maps import colours
from bot.maps.canvas import Canvas
from bot.maps.colours import Colour, mix
from bot.maps.icons import draw_cross
from bot.maps.land.marks import draw_marks
from bot.maps.land.spells import draw_enchantment
from bot.maps.terrain import CIRCLE_POINTS, SQUARE_POINTS, shift_from_light
from rules.board.geometry import offset
from rules.board.shapes import pose_of
from rules.board.unit_positions import Block
from rules.core.pieces import Point, Pose
from rules.core.state import State
from rules.core.units import Unit


def _mirrored(*half: Point) -> list[Point]:
    """Return a symmetrical outline, given its right half."""
    return [*half, *((ahead, -right) for ahead, right in reversed(half))]


# These outlines run from -1 to 1, as (ahead, right) from the middle of a base.
INFANTRY = {
    "Red": [(a * 0.68, b * 0.68) for a, b in SQUARE_POINTS],
    "Blue": [(a * 0.82, b * 0.82) for a, b in CIRCLE_POINTS[::4]],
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
CART = _mirrored((-0.12, 0.3), (-0.25, 0.56), (-0.85, 0.56))
CART_WHEEL = ((-0.22, 0.62), (-0.22, 0.92), (-0.92, 0.92), (-0.92, 0.62))
HIGH_SHADOW_OFFSET = 1.1  # inches from a high flyer to its shadow


def draw_unit(canvas: Canvas, unit: Unit, characters: Sequence[Unit]) -> None:
    """Draw a unit's tray and models, with marks for its command and these characters."""
    view, pose, (length, width) = canvas.view, pose_of(unit), unit.extent
    colour, block = colours.OF_SIDE[unit.side], Block(unit, pose)
    if unit.fleeing:
        colour = mix(colour, colours.WHITE, 0.42)
    loose = unit.has_effect("skirmishes") or unit.flies or unit.fleeing
    tray: Colour = colours.WHITE
    model_colour = colour
    if unit.side == "Red" and not loose:
        ranked = unit.models > 1 and not unit.artillery
        tray, model_colour = colour, mix(colour, colours.WHITE, 0.45 if ranked else 0.85)
    outline = view.pixels_from(pose, SQUARE_POINTS, length / 2, width / 2)
    draw_enchantment(canvas, unit, characters)
    if loose:
        canvas.polygon(outline, (*colours.WHITE, 130), (*colour, 150), 1)
    else:
        canvas.polygon(shift_from_light(outline, 4), colours.SHADOW)
        canvas.polygon(outline, tray, mix(colour, colours.INK, 0.4), 2)
    if unit.contacts or not unit.skirmishes:
        _draw_front_edge(canvas, unit)
    if unit.machine_lost:
        draw_lost_machine(canvas, unit, pose)
    elif unit.artillery:
        _draw_war_machine(canvas, pose, length / 2, width / 2, model_colour)
    else:
        _draw_models(canvas, block, model_colour, loose)
    draw_marks(canvas, unit, characters)


def wrecks(state: State) -> list[tuple[Unit, Pose]]:
    """Return each destroyed or spiked machine whose crew died beside it, and where it lies."""
    return [
        (unit, Pose(*offset(unit.front, -unit.extent.length / 2), unit.front.heading))
        for unit in state.units.values()
        if unit.machine_lost and unit.front and not (unit.models or unit.fleeing or unit.fled)
    ]


def draw_lost_machine(canvas: Canvas, unit: Unit, pose: Pose) -> None:
    """Draw a destroyed or spiked war machine, grey and crossed out."""
    _draw_war_machine(canvas, pose, unit.extent.length / 2, unit.extent.width / 2, colours.WRECK)
    draw_cross(canvas, canvas.view.pixel(pose.centre), canvas.view.inch * 0.8)


def _draw_front_edge(canvas: Canvas, unit: Unit) -> None:
    """Draw a heavy edge along the unit's front, with a point in the middle."""
    assert unit.front
    half, pixels_from = unit.extent.width / 2, canvas.view.pixels_from
    point = min(0.8, half)
    edge = _mirrored((0.16 + point, 0), (0.16, point), (0.16, half + 0.06), (-0.08, half + 0.06))
    canvas.polygon(pixels_from(unit.front, edge), colours.INK)


def _draw_models(canvas: Canvas, block: Block, colour: Colour, loose: bool) -> None:
    unit, view, random = block.unit, canvas.view, Random(block.unit.id)
    size = block.base.length / 2, block.base.width / 2
    if unit.flies and unit.models == 1:  # a lone flyer's wings may overhang its base
        size = size[0] * 1.35, size[1] * 1.35
    shape, edge = _model_outline(unit), colours.WHITE if unit.flies else None
    for *_, place in block.bases():
        at = _jitter(place, random) if loose and not unit.flies else place
        if unit.has_effect("impact hits") and not unit.flies:
            _draw_chariot(canvas, unit, at, *size, colour)
            continue
        points = view.pixels_from(at, shape, *size)
        if unit.flies:
            height = HIGH_SHADOW_OFFSET if unit.position == "flying-high" else 0.2
            canvas.polygon(shift_from_light(points, height * view.inch), colours.SHADOW)
        canvas.polygon(points, colour, edge, 1)
        if unit.is_mounted:
            canvas.disc(view.pixel(at.centre), view.inch * 0.22, colours.INK)


def _jitter(pose: Pose, random: Random) -> Pose:
    """Return a pose moved and turned a little, for a model that is not in ranks."""
    x, y = (coordinate + random.uniform(-0.13, 0.13) for coordinate in pose.centre)
    return Pose(x, y, pose.heading + random.uniform(-25, 25))


def _model_outline(unit: Unit) -> Sequence[Point]:
    if unit.flies:
        return WINGED
    if unit.is_large:
        return BEAST
    return HORSE if unit.is_mounted else INFANTRY[unit.side]


def _draw_war_machine(
    canvas: Canvas, pose: Pose, length: float, width: float, colour: Colour
) -> None:
    pixels_from = canvas.view.pixels_from
    canvas.polygon(pixels_from(pose, AXLE, length, width), colour)
    for way in (1, -1):
        canvas.polygon(pixels_from(pose, WHEEL, length, way * width), colour)
    canvas.polygon(pixels_from(pose, BARREL, length, width), colours.INK, colours.WHITE, 1)


def _draw_chariot(
    canvas: Canvas, unit: Unit, pose: Pose, length: float, width: float, colour: Colour
) -> None:
    """Draw a chariot's steeds abreast, and behind them its body between two black wheels."""
    pixels_from, steeds = canvas.view.pixels_from, unit.steed_count
    for place in range(steeds):
        right = (2 * place + 1 - steeds) / steeds * width * 0.9
        steed = Pose(*offset(pose, length * 0.45, right), pose.heading)
        canvas.polygon(pixels_from(steed, HORSE, length / 2, width / max(2, steeds)), colour)
    for way in (1, -1):
        canvas.polygon(
            pixels_from(pose, CART_WHEEL, length, way * width), colours.INK, colours.WHITE, 1
        )
    canvas.polygon(pixels_from(pose, CART, length, width), colour, colours.INK, 1)
