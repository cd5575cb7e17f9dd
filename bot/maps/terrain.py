"""Terrain, from above. Nothing here is see-through, so it can go on a sheet with a palette."""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from random import Random

from bot.maps import colours
from bot.maps.canvas import Canvas
from bot.maps.colours import Colour, mixed
from bot.maps.ground_themes import Theme
from rules.board.geometry import step
from rules.board.shapes import pose_of
from rules.core.pieces import Point, Section

BOX = ((1, -1), (1, 1), (-1, 1), (-1, -1))
ROUND = [(math.cos(step * math.tau / 48), math.sin(step * math.tau / 48)) for step in range(48)]
SCORCHED = (128, 116, 102)
CONTOURS = 3


class Plot:
    """Its points run from -1 to 1, along the section and across it."""

    def __init__(self, canvas: Canvas, section: Section, theme: Theme) -> None:
        self.canvas, self.section, self.theme = canvas, section, theme
        self.length, self.width = section.extent
        self.inch = canvas.view.inch
        self.charred = section.fire != "unburnt"
        self.chance = Random(section.id)  # so it looks the same on every map

    def at(self, points: Iterable[Point]) -> list[Point]:
        pose = pose_of(self.section)
        return self.canvas.view.about(pose, points, self.length / 2, self.width / 2)

    def shaded(self, share: float) -> Colour:
        return mixed(self.theme.ground, self.theme.shade, share)

    def outline(self, inset: float = 0, square: float = 4.5) -> list[Point]:
        """A natural edge. The rules go by the rectangle, so by default it nearly fills that."""
        along, across = (max(0.05, 1 - 2 * inset / side) for side in (self.length, self.width))
        phases = [(waves, self.chance.uniform(0, math.tau)) for waves in (3, 5, 8)]
        points = []
        for index, (x, y) in enumerate(ROUND):
            angle = index * math.tau / len(ROUND)
            wobble = sum(math.sin(waves * angle + phase) / waves for waves, phase in phases)
            reach = (abs(x) ** square + abs(y) ** square) ** (-1 / square)
            # A long piece wanders no more at its ends than at its sides.
            sway = 0.11 * wobble, 0.11 * wobble * min(1, self.width / self.length)
            points.append((x * reach * along * (1 + sway[1]), y * reach * across * (1 + sway[0])))
        return self.at(points)

    def scatter(self, spacing: float, inset: float = 0) -> list[Point]:
        """Pixels all over it, not quite in rows, from the top of the picture down."""
        rows, files = (max(1, round(side / spacing)) for side in (self.length, self.width))
        along, across = (max(0, 1 - 2 * inset / side) for side in (self.length, self.width))

        def spread(place: int, places: int) -> float:
            return (2 * place + 1 + self.chance.uniform(-0.55, 0.55)) / places - 1

        points = [
            (spread(row, rows) * along, spread(file, files) * across)
            for row in range(rows)
            for file in range(files)
        ]
        return sorted(self.at(points), key=lambda point: point[1])

    def raised(self, points: Sequence[Point], fill: Colour, height: float = 0.2) -> None:
        """Draw something that casts a shadow."""
        self.canvas.polygon(shifted(points, height * self.inch), self.shaded(0.55))
        self.canvas.polygon(points, fill, mixed(fill, colours.INK, 0.7), 1.5)


def shifted(points: Iterable[Point], by: float) -> list[Point]:
    """Moved away from the light, which is in the north-west."""
    return [(x + by * 0.8, y + by) for x, y in points]


def _rim(lobes: int, dip: float) -> list[Point]:
    parts = ((0, dip), (0.3, 1), (0.7, 1)) if dip > 0.8 else ((0, dip), (0.5, 1))
    turns = itertools.product(range(lobes), parts)
    return [step((0, 0), (lobe + part) * 360 / lobes, reach) for lobe, (part, reach) in turns]


CROWNS = {"broad": _rim(7, 0.84), "fir": _rim(9, 0.66), "palm": _rim(7, 0.34)}


def _hill(plot: Plot) -> None:
    canvas, theme = plot.canvas, plot.theme
    for level in range(CONTOURS):
        inset = level * min(plot.length, plot.width) / (2 * CONTOURS + 1)
        contour = shifted(plot.outline(inset, 3.6 - level * 0.6), -0.1 * level * plot.inch)
        canvas.polygon(
            shifted(contour, 0.28 * plot.inch), mixed(plot.shaded(0.7), colours.SHORE, 0.2)
        )
        fill = mixed(plot.shaded(0.34), theme.summit, (level + 0.4) / (CONTOURS - 0.6))
        canvas.polygon(contour, fill, mixed(theme.shade, colours.SHORE, 0.5), 1.5)


def _water(plot: Plot) -> None:
    canvas, water = plot.canvas, plot.theme.water
    canvas.polygon(plot.outline(0, 3.4), mixed(water, colours.WHITE, 0.45), plot.shaded(0.9), 2.5)
    canvas.polygon(plot.outline(0.55, 3), water)
    for x, y in plot.scatter(2.6, 0.9):
        crests = [(x + dx, y + 4 * abs(math.sin(dx * math.pi / 8))) for dx in range(-8, 9, 2)]
        canvas.line(crests, mixed(water, colours.WHITE, 0.7), 1.5)


def _island(plot: Plot) -> None:
    canvas = plot.canvas
    canvas.polygon(plot.outline(-0.8, 3.6), colours.SHALLOWS[-1])
    canvas.polygon(plot.outline(), colours.SAND, colours.SHORE, 2.5)
    canvas.polygon(plot.outline(0.7, 3.2), colours.GRASS)
    canvas.polygon(plot.outline(1.6, 2.4), colours.HILLS)


def _reef(plot: Plot) -> None:
    surf = plot.outline(-0.2)
    plot.canvas.polygon(surf, colours.SHALLOWS[-1])
    plot.canvas.dashes([*surf, surf[0]], colours.WRECK, 2, 4)
    for at in plot.scatter(1, 0.1):
        _boulder(plot, at, plot.chance.uniform(0.2, 0.45))


def _trees(plot: Plot) -> None:
    kind = "palm" if plot.section.kind == "jungle" else plot.theme.tree
    if not plot.charred:
        plot.canvas.polygon(plot.outline(), mixed(plot.shaded(0.6), plot.theme.leaves, 0.35))
    for at in plot.scatter(1.45, 0.25):
        _tree(plot, at, plot.chance.uniform(0.8, 1.15), CROWNS[kind])


def _hedge(plot: Plot) -> None:
    for at in plot.scatter(0.7):
        _tree(plot, at, plot.chance.uniform(0.5, 0.66), CROWNS["broad"])


def _tree(plot: Plot, at: Point, inches: float, crown: list[Point]) -> None:
    canvas, theme, radius = plot.canvas, plot.theme, inches * plot.inch
    if plot.charred:
        for bearing in range(int(inches * 1000) % 72, 360, 72):
            canvas.line([at, step(at, bearing, radius * 0.6)], colours.INK, 2)
        return
    leaves = mixed(theme.leaves, theme.tips, int(inches * 100) % 3 * 0.1)
    rim = [(at[0] + x * radius, at[1] + y * radius) for x, y in crown]
    canvas.polygon(shifted(rim, radius * 0.22), mixed(theme.leaves, colours.INK, 0.5))
    canvas.polygon(rim, leaves)
    top = [
        (at[0] + (x * 0.55 - 0.14) * radius, at[1] + (y * 0.55 - 0.16) * radius) for x, y in crown
    ]
    canvas.polygon(top, mixed(leaves, theme.tips, 0.75))


def _reeds(plot: Plot) -> None:
    if not plot.charred:
        plot.canvas.polygon(plot.outline(), colours.REEDS)
    for x, y in plot.scatter(0.9, 0.2):
        plot.canvas.line(
            [(x - 4, y - 4), (x, y + 4), (x, y - 6), (x, y + 4), (x + 4, y - 4)], colours.SHORE, 1
        )


def _house(plot: Plot) -> None:
    canvas, walls = plot.canvas, plot.at(BOX)
    roof = colours.ASH if plot.charred else plot.theme.roof
    plot.raised(walls, roof, 0.3)
    half = max(0, 1 - 0.8 * plot.width / plot.length)
    fore, aft = plot.at([(half, 0), (-half, 0)])
    slopes = [
        [*walls[:2], fore],
        [*walls[1:3], aft, fore],
        [*walls[2:], aft],
        [walls[3], walls[0], fore, aft],
    ]
    slopes.sort(key=lambda slope: sum(slope[0]) + sum(slope[1]))  # the sunniest first
    for number, slope in enumerate(slopes):
        canvas.polygon(slope, mixed(roof, colours.INK, 0.09 * number), colours.INK, 1)


def _rocks(plot: Plot) -> None:
    plot.canvas.polygon(plot.outline(), mixed(plot.shaded(0.3), colours.STONE, 0.5))
    for at in plot.scatter(1.5):
        _boulder(plot, at, plot.chance.uniform(0.75, 1.1))


def _boulder(plot: Plot, at: Point, inches: float) -> None:
    chance, radius = plot.chance, inches * plot.inch
    rim = [
        step(at, turn + chance.uniform(-18, 18), radius * chance.uniform(0.8, 1.1))
        for turn in range(0, 360, 60)
    ]
    plot.raised(rim, mixed(colours.STONE, colours.INK, 0.2), inches * 0.2)
    plot.canvas.polygon([at, *rim[3:]], mixed(colours.STONE, colours.WHITE, 0.35))


def _ruins(plot: Plot) -> None:
    plot.canvas.polygon(plot.outline(0, 8), mixed(plot.theme.ground, colours.STONE, 0.6))
    for at in plot.scatter(1.5, 0.7):
        _boulder(plot, at, plot.chance.uniform(0.15, 0.35))
    along, across = 0.9 - 0.9 / plot.length, 0.9 - 0.9 / plot.width
    for ahead, right in BOX:  # the corners still stand
        x, y = plot.chance.uniform(-0.1, 0.55), plot.chance.uniform(0.15, 0.55)
        corner = (
            (0.9, 0.9),
            (x, 0.9),
            (x + 0.08, across),
            (along, across),
            (along, y),
            (0.9, y + 0.08),
        )
        plot.raised(plot.at((a * ahead, b * right) for a, b in corner), colours.STONE)


def _courses(plot: Plot, fill: colours.Colour, each: float) -> None:
    """Stones or planks, side by side."""
    plot.raised(plot.at(BOX), colours.ASH if plot.charred else fill, 0.15)
    count = round(plot.length / each)
    for joint in (2 * number / count - 1 for number in range(1, count)):
        plot.canvas.line(plot.at([(joint, 1), (joint, -1)]), mixed(fill, colours.INK, 0.5), 1)


def _wall(plot: Plot) -> None:
    _courses(plot, colours.STONE, 0.8)


def _fence(plot: Plot) -> None:
    wood = colours.ASH if plot.charred else colours.TIMBER
    plot.canvas.line(plot.at([(-1, 0), (1, 0)]), wood, plot.inch / 4)
    posts = math.ceil(plot.length)
    for post in plot.at((2 * number / posts - 1, 0) for number in range(posts + 1)):
        plot.canvas.disc(post, plot.inch / 4, mixed(wood, colours.INK, 0.4))


def _other(plot: Plot) -> None:
    _courses(plot, colours.TIMBER if plot.section.burns else colours.STONE, 0.5)


# The lowest first, since a wood may stand on a hill.
KINDS: dict[str, Callable[[Plot], None]] = {
    "reef": _reef,
    "island": _island,
    "hill": _hill,
    "water": _water,
    "reeds": _reeds,
    "ruins": _ruins,
    "rocks": _rocks,
    "wall": _wall,
    "fence": _fence,
    "hedge": _hedge,
    "house": _house,
    "woods": _trees,
    "jungle": _trees,
}


def draw_terrain(canvas: Canvas, terrain: Iterable[Section], theme: Theme) -> None:
    heights = {kind: height for height, kind in enumerate(KINDS)}
    for section in sorted(terrain, key=lambda section: heights.get(section.kind, len(KINDS))):
        if section.fire != "unburnt":
            scar = Plot(canvas, section, theme)
            canvas.polygon(scar.outline(-0.5), mixed(theme.ground, SCORCHED, 0.5))
            canvas.polygon(scar.outline(), SCORCHED)
        KINDS.get(section.kind, _other)(Plot(canvas, section, theme))
