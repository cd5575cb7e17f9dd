"""Draws each kind of terrain from above.

Every colour here is opaque, because terrain is drawn on a palette image, which cannot blend.
"""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from random import Random

from bot.maps import colours
from bot.maps.canvas import Canvas
from bot.maps.colours import Colour, mix
from bot.maps.ground_themes import Theme
from rules.board.geometry import step
from rules.board.shapes import pose_of
from rules.core.pieces import Point, Section

# These shapes run from -1 to 1, as (ahead, right). The square starts with its front edge.
SQUARE_POINTS = ((1, -1), (1, 1), (-1, 1), (-1, -1))
CIRCLE_POINTS = [(math.cos(n * math.tau / 48), math.sin(n * math.tau / 48)) for n in range(48)]
SCORCHED = (128, 116, 102)
HILL_CONTOURS = 3


class TerrainPainter:
    """Helps to draw one section of terrain, in its own coordinates and its theme's colours."""

    def __init__(self, canvas: Canvas, section: Section, theme: Theme) -> None:
        self.canvas, self.section, self.theme = canvas, section, theme
        self.length, self.width = section.extent
        self.inch = canvas.view.inch
        self.charred = section.fire != "unburnt"
        self.random = Random(section.id)  # so it looks the same on every map

    def pixels(self, points: Iterable[Point]) -> list[Point]:
        """Return the pixels of points that run from -1 to 1, along the section and across it."""
        pose = pose_of(self.section)
        return self.canvas.view.pixels_from(pose, points, self.length / 2, self.width / 2)

    def shaded(self, share: float) -> Colour:
        """Return the ground's colour, darkened by a share from 0 to 1."""
        return mix(self.theme.ground, self.theme.shade, share)

    def outline(self, inset: float = 0, squareness: float = 4.5) -> list[Point]:
        """Return the pixels of an irregular edge, `inset` inches inside the section.

        A `squareness` of 2 gives an ellipse. The default nearly fills the section's rectangle,
        because the rules measure to that.
        """
        along, across = (max(0.05, 1 - 2 * inset / side) for side in (self.length, self.width))
        phases = [(waves, self.random.uniform(0, math.tau)) for waves in (3, 5, 8)]
        points = []
        for index, (x, y) in enumerate(CIRCLE_POINTS):
            angle = index * math.tau / len(CIRCLE_POINTS)
            wobble = sum(math.sin(waves * angle + phase) / waves for waves, phase in phases)
            reach = (abs(x) ** squareness + abs(y) ** squareness) ** (-1 / squareness)
            # Scale the wobble so that a long piece's ends are no rougher than its sides.
            sway = 0.11 * wobble, 0.11 * wobble * min(1, self.width / self.length)
            points.append((x * reach * along * (1 + sway[1]), y * reach * across * (1 + sway[0])))
        return self.pixels(points)

    def scatter(self, spacing: float, inset: float = 0) -> list[Point]:
        """Return pixels about `spacing` inches apart all over the section, from the top down."""
        rows, files = (max(1, round(side / spacing)) for side in (self.length, self.width))
        along, across = (max(0, 1 - 2 * inset / side) for side in (self.length, self.width))

        def spread(place: int, places: int) -> float:
            return (2 * place + 1 + self.random.uniform(-0.55, 0.55)) / places - 1

        points = [
            (spread(row, rows) * along, spread(file, files) * across)
            for row in range(rows)
            for file in range(files)
        ]
        return sorted(self.pixels(points), key=lambda point: point[1])

    def draw_with_shadow(self, points: Sequence[Point], fill: Colour, height: float = 0.2) -> None:
        """Draw a polygon that stands `height` inches above the ground."""
        self.canvas.polygon(shift_from_light(points, height * self.inch), self.shaded(0.55))
        self.canvas.polygon(points, fill, mix(fill, colours.INK, 0.7), 1.5)


def shift_from_light(points: Iterable[Point], by: float) -> list[Point]:
    """Return pixels moved away from the light, which is in the north-west, to make a shadow."""
    return [(x + by * 0.8, y + by) for x, y in points]


def _tree_outline(lobes: int, dip: float) -> list[Point]:
    """Return a treetop of radius 1, whose edge falls to the radius `dip` between its lobes."""
    parts = ((0, dip), (0.3, 1), (0.7, 1)) if dip > 0.8 else ((0, dip), (0.5, 1))
    turns = itertools.product(range(lobes), parts)
    return [step((0, 0), (lobe + part) * 360 / lobes, reach) for lobe, (part, reach) in turns]


TREE_OUTLINES = {
    "broad": _tree_outline(7, 0.84),
    "fir": _tree_outline(9, 0.66),
    "palm": _tree_outline(7, 0.34),
}


def _draw_hill(painter: TerrainPainter) -> None:
    canvas, theme = painter.canvas, painter.theme
    for level in range(HILL_CONTOURS):
        inset = level * min(painter.length, painter.width) / (2 * HILL_CONTOURS + 1)
        contour = shift_from_light(
            painter.outline(inset, 3.6 - level * 0.6), -0.1 * level * painter.inch
        )
        canvas.polygon(
            shift_from_light(contour, 0.28 * painter.inch),
            mix(painter.shaded(0.7), colours.SHORE, 0.2),
        )
        fill = mix(painter.shaded(0.34), theme.summit, (level + 0.4) / (HILL_CONTOURS - 0.6))
        canvas.polygon(contour, fill, mix(theme.shade, colours.SHORE, 0.5), 1.5)


def _draw_water(painter: TerrainPainter) -> None:
    canvas, water = painter.canvas, painter.theme.water
    canvas.polygon(
        painter.outline(0, 3.4), mix(water, colours.WHITE, 0.45), painter.shaded(0.9), 2.5
    )
    canvas.polygon(painter.outline(0.55, 3), water)
    for x, y in painter.scatter(2.6, 0.9):
        crests = [(x + dx, y + 4 * abs(math.sin(dx * math.pi / 8))) for dx in range(-8, 9, 2)]
        canvas.line(crests, mix(water, colours.WHITE, 0.7), 1.5)


def _draw_island(painter: TerrainPainter) -> None:
    canvas = painter.canvas
    canvas.polygon(painter.outline(-0.8, 3.6), colours.SHALLOWS[-1])
    canvas.polygon(painter.outline(), colours.SAND, colours.SHORE, 2.5)
    canvas.polygon(painter.outline(0.7, 3.2), colours.GRASS)
    canvas.polygon(painter.outline(1.6, 2.4), colours.HILLS)


def _draw_reef(painter: TerrainPainter) -> None:
    surf = painter.outline(-0.2)
    painter.canvas.polygon(surf, colours.SHALLOWS[-1])
    painter.canvas.dashes([*surf, surf[0]], colours.WRECK, 2, 4)
    for at in painter.scatter(1, 0.1):
        _draw_boulder(painter, at, painter.random.uniform(0.2, 0.45))


def _draw_trees(painter: TerrainPainter) -> None:
    kind = "palm" if painter.section.kind == "jungle" else painter.theme.tree
    if not painter.charred:
        painter.canvas.polygon(
            painter.outline(), mix(painter.shaded(0.6), painter.theme.leaves, 0.35)
        )
    for at in painter.scatter(1.45, 0.25):
        _draw_tree(painter, at, painter.random.uniform(0.8, 1.15), TREE_OUTLINES[kind])


def _draw_hedge(painter: TerrainPainter) -> None:
    for at in painter.scatter(0.7):
        _draw_tree(painter, at, painter.random.uniform(0.5, 0.66), TREE_OUTLINES["broad"])


def _draw_tree(painter: TerrainPainter, at: Point, inches: float, crown: list[Point]) -> None:
    canvas, theme, radius = painter.canvas, painter.theme, inches * painter.inch
    if painter.charred:
        for bearing in range(int(inches * 1000) % 72, 360, 72):
            canvas.line([at, step(at, bearing, radius * 0.6)], colours.INK, 2)
        return
    leaves = mix(theme.leaves, theme.leaf_highlight, int(inches * 100) % 3 * 0.1)
    rim = [(at[0] + x * radius, at[1] + y * radius) for x, y in crown]
    canvas.polygon(shift_from_light(rim, radius * 0.22), mix(theme.leaves, colours.INK, 0.5))
    canvas.polygon(rim, leaves)
    top = [
        (at[0] + (x * 0.55 - 0.14) * radius, at[1] + (y * 0.55 - 0.16) * radius) for x, y in crown
    ]
    canvas.polygon(top, mix(leaves, theme.leaf_highlight, 0.75))


def _draw_reeds(painter: TerrainPainter) -> None:
    if not painter.charred:
        painter.canvas.polygon(painter.outline(), colours.REEDS)
    for x, y in painter.scatter(0.9, 0.2):
        painter.canvas.line(
            [(x - 4, y - 4), (x, y + 4), (x, y - 6), (x, y + 4), (x + 4, y - 4)], colours.SHORE, 1
        )


def _draw_house(painter: TerrainPainter) -> None:
    canvas, walls = painter.canvas, painter.pixels(SQUARE_POINTS)
    roof = colours.ASH if painter.charred else painter.theme.roof
    painter.draw_with_shadow(walls, roof, 0.3)
    half = max(0, 1 - 0.8 * painter.width / painter.length)
    fore, aft = painter.pixels([(half, 0), (-half, 0)])
    slopes = [
        [*walls[:2], fore],
        [*walls[1:3], aft, fore],
        [*walls[2:], aft],
        [walls[3], walls[0], fore, aft],
    ]
    slopes.sort(key=lambda slope: sum(slope[0]) + sum(slope[1]))  # the best lit comes first
    for number, slope in enumerate(slopes):
        canvas.polygon(slope, mix(roof, colours.INK, 0.09 * number), colours.INK, 1)


def _draw_rocks(painter: TerrainPainter) -> None:
    painter.canvas.polygon(painter.outline(), mix(painter.shaded(0.3), colours.STONE, 0.5))
    for at in painter.scatter(1.5):
        _draw_boulder(painter, at, painter.random.uniform(0.75, 1.1))


def _draw_boulder(painter: TerrainPainter, at: Point, inches: float) -> None:
    random, radius = painter.random, inches * painter.inch
    rim = [
        step(at, turn + random.uniform(-18, 18), radius * random.uniform(0.8, 1.1))
        for turn in range(0, 360, 60)
    ]
    painter.draw_with_shadow(rim, mix(colours.STONE, colours.INK, 0.2), inches * 0.2)
    painter.canvas.polygon([at, *rim[3:]], mix(colours.STONE, colours.WHITE, 0.35))


def _draw_ruins(painter: TerrainPainter) -> None:
    painter.canvas.polygon(painter.outline(0, 8), mix(painter.theme.ground, colours.STONE, 0.6))
    for at in painter.scatter(1.5, 0.7):
        _draw_boulder(painter, at, painter.random.uniform(0.15, 0.35))
    along, across = 0.9 - 0.9 / painter.length, 0.9 - 0.9 / painter.width
    for ahead, right in SQUARE_POINTS:  # the corners still stand
        x, y = painter.random.uniform(-0.1, 0.55), painter.random.uniform(0.15, 0.55)
        corner = (
            (0.9, 0.9),
            (x, 0.9),
            (x + 0.08, across),
            (along, across),
            (along, y),
            (0.9, y + 0.08),
        )
        painter.draw_with_shadow(
            painter.pixels((a * ahead, b * right) for a, b in corner), colours.STONE
        )


def _draw_blocks(painter: TerrainPainter, fill: colours.Colour, block_length: float) -> None:
    """Draw a row of stones or planks, each about `block_length` inches long."""
    painter.draw_with_shadow(
        painter.pixels(SQUARE_POINTS), colours.ASH if painter.charred else fill, 0.15
    )
    count = round(painter.length / block_length)
    for joint in (2 * number / count - 1 for number in range(1, count)):
        painter.canvas.line(
            painter.pixels([(joint, 1), (joint, -1)]), mix(fill, colours.INK, 0.5), 1
        )


def _draw_wall(painter: TerrainPainter) -> None:
    _draw_blocks(painter, colours.STONE, 0.8)


def _draw_fence(painter: TerrainPainter) -> None:
    wood = colours.ASH if painter.charred else colours.TIMBER
    painter.canvas.line(painter.pixels([(-1, 0), (1, 0)]), wood, painter.inch / 4)
    posts = math.ceil(painter.length)
    for post in painter.pixels((2 * number / posts - 1, 0) for number in range(posts + 1)):
        painter.canvas.disc(post, painter.inch / 4, mix(wood, colours.INK, 0.4))


def _draw_unknown_kind(painter: TerrainPainter) -> None:
    _draw_blocks(painter, colours.TIMBER if painter.section.can_burn else colours.STONE, 0.5)


# Kinds are drawn in this order, lowest first, since a wood may stand on a hill.
DRAW_BY_KIND: dict[str, Callable[[TerrainPainter], None]] = {
    "reef": _draw_reef,
    "island": _draw_island,
    "hill": _draw_hill,
    "water": _draw_water,
    "reeds": _draw_reeds,
    "ruins": _draw_ruins,
    "rocks": _draw_rocks,
    "wall": _draw_wall,
    "fence": _draw_fence,
    "hedge": _draw_hedge,
    "house": _draw_house,
    "woods": _draw_trees,
    "jungle": _draw_trees,
}


def draw_terrain(canvas: Canvas, terrain: Iterable[Section], theme: Theme) -> None:
    """Draw every section, over scorched ground if it is burning or burnt."""
    layers = {kind: layer for layer, kind in enumerate(DRAW_BY_KIND)}
    for section in sorted(terrain, key=lambda section: layers.get(section.kind, len(DRAW_BY_KIND))):
        if section.fire != "unburnt":
            scar = TerrainPainter(canvas, section, theme)
            canvas.polygon(scar.outline(-0.5), mix(theme.ground, SCORCHED, 0.5))
            canvas.polygon(scar.outline(), SCORCHED)
        DRAW_BY_KIND.get(section.kind, _draw_unknown_kind)(TerrainPainter(canvas, section, theme))
