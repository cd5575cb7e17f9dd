"""The ground that a section of terrain takes up, for drawing on."""

import math
from collections.abc import Iterable, Sequence
from random import Random

from bot.maps import colours
from bot.maps.canvas import Canvas
from bot.maps.colours import Colour, mixed
from bot.maps.ground_themes import Theme
from rules.board.shapes import pose_of
from rules.core.pieces import Point, Section

BOX = ((1, -1), (1, 1), (-1, 1), (-1, -1))
ROUND = [(math.cos(step * math.tau / 48), math.sin(step * math.tau / 48)) for step in range(48)]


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
        for step, (x, y) in enumerate(ROUND):
            angle = step * math.tau / len(ROUND)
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
