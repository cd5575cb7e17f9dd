"""Finding room on the chart for a label."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from bot.maps import colours
from bot.maps.canvas import Box, Canvas, can_draw
from bot.maps.viewport import BOTTOM, LEFT, RIGHT, TOP, WHOLE, View
from rules.board.geometry import corners
from rules.board.shapes import Placed, pose_of
from rules.core.pieces import Platform, Point, Section
from rules.core.units import Unit
from rules.core.words import capital

GAP = 4
GRID = 8
# How far from its piece a label may be, in pixels.
BESIDE, NEAR, FAR = (9,), (9, 26, 52), (84, 120, 170, 230)
Size = tuple[float, float]
# A phone shows the picture at a third of its size, where this is still nine pixels.
NOTE = 27


def bounds(piece: Placed, view: View = WHOLE) -> Box:
    xs, ys = zip(*view.pixels(corners(pose_of(piece), *piece.extent)), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def middle(box: Box) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def spots(around: Box, size: Size, leashes: Sequence[int]) -> Iterator[Box]:
    """Places on the table about a box: the nearest first, and of those the squarest on."""
    (left, top, right, bottom), (width, height) = around, size
    for leash in leashes:
        for slide in (0, -0.5, 0.5):
            across = (left + right - width) / 2 + slide * (width + leash)
            across = min(max(across, LEFT), RIGHT - width)
            level = (top + bottom - height) / 2 + slide * (height + leash)
            above, below = top - leash - height, bottom + leash
            before, beyond = left - leash - width, right + leash
            for x, y in (across, above), (across, below), (beyond, level), (before, level):
                if LEFT <= x <= RIGHT - width and TOP <= y <= BOTTOM - height:
                    yield x, y, x + width, y + height


@lru_cache(maxsize=16)  # terrain stays where it is from map to map
def every_spot(around: Box, size: Size) -> list[Box]:
    """All the places within reach of a box, on a fine grid, the nearest to its middle first."""
    (width, height), reach = size, FAR[-1]
    x, y = (around[0] + around[2]) / 2, (around[1] + around[3]) / 2
    lefts = range(int(min(x + reach, RIGHT - width)), int(max(x - reach - width, LEFT)), -GRID)
    tops = range(int(min(y + reach, BOTTOM - height)), int(max(y - reach - height, TOP)), -GRID)

    def remoteness(box: Box) -> tuple[float, float]:
        gap = math.hypot(max(box[0] - x, 0, x - box[2]), max(box[1] - y, 0, y - box[3]))
        return gap, math.hypot(box[0] + width / 2 - x, box[1] + height / 2 - y)

    boxes = ((left, top, left + width, top + height) for left in lefts for top in tops)
    return sorted(boxes, key=remoteness)


def over(around: Box, size: Size) -> Iterator[Box]:
    """The one place in the middle of a box."""
    width, height = size
    x = min(max((around[0] + around[2] - width) / 2, LEFT), RIGHT - width)
    y = min(max((around[1] + around[3] - height) / 2, TOP), BOTTOM - height)
    yield x, y, x + width, y + height


@dataclass
class Layout:
    """The room that labels have taken. No label ever covers another."""

    taken: list[Box] = field(default_factory=list)

    def take(self, places: Iterable[Box], clear_of: Sequence[Box] = ()) -> Box | None:
        """Claim the first of these places that is free."""
        obstacles = [*clear_of, *self.taken]
        for box in places:
            west, north, east, south = box[0] - GAP, box[1] - GAP, box[2] + GAP, box[3] + GAP
            for left, top, right, bottom in obstacles:
                if west < right and left < east and north < bottom and top < south:
                    break
            else:
                self.taken.append(box)
                return box
        return None


@dataclass(frozen=True)
class Label:
    piece: Platform | Section | Unit | None
    box: Box
    colour: colours.Colour
    draw: Callable[[Canvas, Box], None]


def terrain_name(section: Section) -> str:
    """A section's name, or else its kind, in letters that the font has."""
    name = next(filter(can_draw, (section.piece, capital(section.kind), "Terrain")))
    return f"{name} {section.number}" if section.number else name


def draw_italics(text: str, colour: colours.Colour, canvas: Canvas, box: Box) -> None:
    canvas.text(middle(box), text, NOTE, colour, "MediumItalic")
