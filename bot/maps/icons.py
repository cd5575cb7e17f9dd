"""Small upright icons, such as flames and flags. Each is centred on the pixel `at`."""

import itertools

from bot.maps import colours
from bot.maps.canvas import Canvas
from rules.board.geometry import step
from rules.core.pieces import Point

FLAME_OUTLINE = (
    *((0, 10), (-9, 7), (-13, -2), (-11, -15), (-6, -8)),
    *((1, -29), (6, -11), (11, -18), (14, -3), (10, 7)),
)
STAR = [step((0, 0), 180 + 36 * point, 0.45 if point % 2 else 1) for point in range(10)]
CROWN = (
    (-0.5, 0.45),
    (-0.66, -0.45),
    (-0.28, -0.05),
    (0, -0.62),
    (0.28, -0.05),
    (0.66, -0.45),
    (0.5, 0.45),
)
HAT = ((-0.72, 0.55), (-0.34, 0.28), (0.08, -0.8), (0.36, 0.28), (0.72, 0.55))
SPARKLE = [step((0, 0), 45 * point, 0.36 if point % 2 else 1) for point in range(8)]
BANNER = ((-0.8, 1.1), (-0.8, -1), (1, -1), (0.55, -0.35), (1, 0.3), (-0.38, 0.3), (-0.38, 1.1))
NOTE = (
    *((-0.08, -0.65), (0.5, -0.45), (0.5, -0.2), (0.16, -0.3), (0.16, 0.4)),
    *((-0.1, 0.62), (-0.45, 0.52), (-0.45, 0.2), (-0.08, 0.08)),
)


def draw_smoking_flame(canvas: Canvas, at: Point) -> None:
    """Draw a flame with smoke above it."""
    for dx, dy, radius in ((8, -30, 10), (18, -42, 13)):
        canvas.disc((at[0] + dx, at[1] + dy), radius, colours.SMOKE)
    draw_flame(canvas, at, 1)


def draw_flame(canvas: Canvas, at: Point, scale: float) -> None:
    canvas.polygon(_scale_and_move(at, scale, *FLAME_OUTLINE), colours.FLAME, colours.ASH, 1)
    canvas.polygon(
        _scale_and_move((at[0], at[1] + 4 * scale), scale / 2, *FLAME_OUTLINE), colours.FLAME_HEART
    )


def draw_burst(canvas: Canvas, at: Point) -> None:
    """Draw the explosion that marks a hit."""
    rays = zip(range(0, 360, 22), itertools.cycle((15, 6)))
    burst = [step(at, angle, radius) for angle, radius in rays]
    canvas.polygon(burst, colours.FLAME_HEART, colours.INK, 1)


def draw_character_badge(canvas: Canvas, at: Point, radius: float) -> None:
    """Draw the gold star that marks a character."""
    canvas.disc(at, radius, colours.INK, colours.WHITE)
    canvas.polygon(_scale_and_move(at, radius * 0.86, *STAR), colours.GOLD)


def draw_crown_badge(canvas: Canvas, at: Point, radius: float) -> None:
    """Draw the crown on gold that marks a general."""
    canvas.disc(at, radius, colours.GOLD, colours.INK)
    canvas.polygon(_scale_and_move(at, radius, *CROWN), colours.INK)


def draw_wizard_badge(canvas: Canvas, at: Point, radius: float) -> None:
    """Draw the pointed hat on purple that marks a wizard."""
    canvas.disc(at, radius, colours.MAGIC, colours.WHITE)
    canvas.polygon(_scale_and_move(at, radius, *HAT), colours.WHITE)


def draw_sparkle(canvas: Canvas, at: Point, radius: float = 17) -> None:
    """Draw the four-pointed star that marks a spell."""
    canvas.polygon(_scale_and_move(at, radius, *SPARKLE), colours.MAGIC, colours.WHITE, 1.5)


def draw_battle_standard(canvas: Canvas, at: Point, radius: float) -> None:
    canvas.disc(at, radius, colours.INK, colours.WHITE)
    canvas.polygon(_scale_and_move(at, radius * 0.62, *BANNER), colours.GOLD)


def draw_standard(canvas: Canvas, at: Point, radius: float) -> None:
    canvas.polygon(_scale_and_move(at, radius * 1.1, *BANNER), colours.GOLD, colours.INK, 1.5)


def draw_captured_standard(
    canvas: Canvas, at: Point, radius: float, colour: colours.Colour = colours.FADED
) -> None:
    """Draw a standard upside down, in the colour of the side that lost it."""
    canvas.polygon(_scale_and_move(at, -radius, *BANNER), colour, colours.WHITE, 1)


def draw_musician(canvas: Canvas, at: Point, radius: float) -> None:
    """Draw a musical note on a white disc."""
    canvas.disc(at, radius, colours.WHITE, colours.INK)
    canvas.polygon(_scale_and_move(at, radius, *NOTE), colours.INK)


def draw_champion(canvas: Canvas, at: Point, radius: float) -> None:
    """Draw a black star on a white disc."""
    canvas.disc(at, radius, colours.WHITE, colours.INK)
    canvas.polygon(_scale_and_move(at, radius * 0.75, *STAR), colours.INK)


def draw_cross(canvas: Canvas, at: Point, radius: float) -> None:
    """Draw the cross that marks a destroyed or spiked war machine."""
    for colour, width in (colours.WHITE, 7), (colours.INK, 4):
        for way in (1, -1):
            canvas.line(_scale_and_move(at, radius * 0.8, (-way, -1), (way, 1)), colour, width)


def draw_swords(canvas: Canvas, at: Point) -> None:
    for way in (1, -1):
        canvas.line(_scale_and_move(at, 1, (-9 * way, 9), (9 * way, -9)), colours.INK, 3)
        canvas.line(_scale_and_move(at, 1, (-9 * way, 2), (-2 * way, 9)), colours.INK, 2.5)


def draw_white_flag(canvas: Canvas, at: Point) -> None:
    """Draw the flag that marks a fleeing unit."""
    cloth = _scale_and_move(
        at, 1, (-8, -11), (0, -12), (4, -9), (11, -10), (11, 3), (4, 4), (0, 1), (-8, 2)
    )
    canvas.polygon(cloth, colours.WHITE, colours.INK, 2)
    canvas.line(_scale_and_move(at, 1, (-8, -13), (-8, 13)), colours.INK, 3)


def draw_chevrons(canvas: Canvas, at: Point) -> None:
    """Draw the chevrons that mark a unit that is flying high."""
    for dy in (0, 10):
        canvas.line(_scale_and_move(at, 1, (-9, dy), (0, dy - 9), (9, dy)), colours.INK, 4)


def _scale_and_move(at: Point, scale: float, *points: Point) -> list[Point]:
    return [(at[0] + dx * scale, at[1] + dy * scale) for dx, dy in points]
