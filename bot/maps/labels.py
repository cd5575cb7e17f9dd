"""Places labels so that none covers another, and draws them with lines to their pieces.

Sea maps, land maps and replays all use `LabelLayout`. Their own `labels` modules only say what a
label looks like (a `Design`) and where it should go (a list of `Attempt`s, best first).
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np
import shapely

from bot.maps import colours
from bot.maps.canvas import Box, Canvas, can_draw, text_width
from bot.maps.colours import Colour
from bot.maps.viewport import BOTTOM, LEFT, RIGHT, TOP, WHOLE_TABLE, View
from rules.board.geometry import corners
from rules.board.shapes import Placed, pose_of
from rules.core.pieces import Platform, Point, Section
from rules.core.units import Unit
from rules.core.words import capitalise

Size = tuple[float, float]

LABEL_SPACING = 4  # the fewest pixels between a label and anything that it avoids
SEARCH_STEP = 8  # pixels between the places that `all_places_near` tries
FAR_GAPS = (84, 120, 170, 230)  # pixels from a piece to its label, when nothing nearer is free
# A phone shows the picture at a third of its size, where this is still nine pixels.
SMALL_TEXT = 27


class Design(Protocol):
    """The look of a label: the room that it needs, and how to draw it there."""

    @property
    def size(self) -> Size: ...

    def draw(self, canvas: Canvas, box: Box) -> None: ...


@dataclass(frozen=True)
class PlainText:
    """A design with one line of text, on a card if it has a `fill`."""

    text: str
    colour: Colour = colours.INK
    face: str = "MediumItalic"
    padding: float = 4
    height: float = 30
    fill: Colour | None = None
    edge: Colour | None = None
    radius: float = 4

    @property
    def size(self) -> Size:
        return text_width(self.text, SMALL_TEXT, self.face) + self.padding, self.height

    def draw(self, canvas: Canvas, box: Box) -> None:
        if self.fill:
            canvas.box(box, self.fill, self.edge, self.radius)
        canvas.text(middle(box), self.text, SMALL_TEXT, self.colour, self.face)


class Attempt(NamedTuple):
    """A design, the places to try for it in order, and the boxes that it must not cover."""

    design: Design
    places: Iterable[Box]
    avoid: Sequence[Box] = ()


class LeaderLine(NamedTuple):
    """The line from a label to the nearest point of its target."""

    target: Sequence[Point]  # one pixel, or the corners of a convex outline
    colour: Colour
    width: float = 3
    from_middle: bool = False  # otherwise it starts at the label's edge

    def source(self, box: Box) -> list[Point]:
        """Return the point or the outline that the line starts from, given its label's box."""
        left, top, right, bottom = box
        outline = [(left, top), (right, top), (right, bottom), (left, bottom)]
        return [middle(box)] if self.from_middle else outline


class Label(NamedTuple):
    """A label that has been given its place. A note, such as a range, has no piece or line."""

    design: Design
    box: Box
    piece: Platform | Section | Unit | None = None
    line: LeaderLine | None = None


class LabelLayout:
    """The labels of one picture. Those placed first have the first pick of the room."""

    def __init__(self) -> None:
        self.labels: list[Label] = []

    def place(
        self,
        attempts: Iterable[Attempt],
        piece: Platform | Section | Unit | None = None,
        line: LeaderLine | None = None,
    ) -> Label | None:
        """Add a label at the first free place that an attempt offers, or else leave it out."""
        taken = [label.box for label in self.labels]
        for design, places, avoid in attempts:
            obstacles = [*avoid, *taken]
            for box in places:
                if _is_clear(box, obstacles):
                    self.labels.append(Label(design, box, piece, line))
                    return self.labels[-1]
        return None


def _is_clear(box: Box, obstacles: Iterable[Box]) -> bool:
    west, north = box[0] - LABEL_SPACING, box[1] - LABEL_SPACING
    east, south = box[2] + LABEL_SPACING, box[3] + LABEL_SPACING
    for left, top, right, bottom in obstacles:
        if west < right and left < east and north < bottom and top < south:
            return False
    return True


def draw_leader_lines(canvas: Canvas, labels: Iterable[Label]) -> None:
    """Draw the labels' lines. Do this before `draw_labels`, so that no line crosses a label."""
    if not (lines := [(label.line, label.box) for label in labels if label.line]):
        return
    sources = _convex_shapes([line.source(box) for line, box in lines])
    targets = _convex_shapes([line.target for line, _ in lines])
    ends = shapely.get_coordinates(shapely.shortest_line(sources, targets)).reshape(-1, 2, 2)
    for (line, _), points in zip(lines, ends, strict=True):
        canvas.line(points.tolist(), line.colour, line.width)


def _convex_shapes(outlines: Sequence[Sequence[Point]]) -> Sequence[shapely.Geometry]:
    """Return a shape for each outline. Hundreds of calls to shapely would stall the event loop."""
    owners = [number for number, outline in enumerate(outlines) for _ in outline]
    points = np.array([point for outline in outlines for point in outline])
    return list(np.asarray(shapely.convex_hull(shapely.multipoints(points, indices=owners))))


def draw_labels(canvas: Canvas, labels: Iterable[Label]) -> None:
    for label in labels:
        label.design.draw(canvas, label.box)


def draw_strength_bar(canvas: Canvas, bar: Box, remaining: int, full: int, colour: Colour) -> None:
    """Draw a bar that shows how many of a piece's wounds or models remain."""
    left, top, right, bottom = bar
    canvas.box(bar, colours.LOST)
    canvas.box((left, top, left + (right - left) * remaining / full, bottom), colour)


def places_around(piece_box: Box, size: Size, gaps: Sequence[int]) -> Iterator[Box]:
    """Yield places on the table on all four sides of a box, at each of these gaps in turn.

    At each gap the centred places come first, and then those slid half a label to either side.
    """
    (left, top, right, bottom), (width, height) = piece_box, size
    for gap in gaps:
        for slide in (0, -0.5, 0.5):
            across = (left + right - width) / 2 + slide * (width + gap)
            across = min(max(across, LEFT), RIGHT - width)
            level = (top + bottom - height) / 2 + slide * (height + gap)
            above, below = top - gap - height, bottom + gap
            to_left, to_right = left - gap - width, right + gap
            for x, y in (across, above), (across, below), (to_right, level), (to_left, level):
                if LEFT <= x <= RIGHT - width and TOP <= y <= BOTTOM - height:
                    yield x, y, x + width, y + height


@lru_cache(maxsize=16)  # terrain stays where it is from map to map
def all_places_near(piece_box: Box, size: Size) -> list[Box]:
    """Return every place within reach of a box, on a fine grid, nearest to its middle first."""
    (x, y), (width, height), reach = middle(piece_box), size, FAR_GAPS[-1]
    first_left, last_left = min(x + reach, RIGHT - width), max(x - reach - width, LEFT)
    first_top, last_top = min(y + reach, BOTTOM - height), max(y - reach - height, TOP)
    lefts = range(int(first_left), int(last_left), -SEARCH_STEP)
    tops = range(int(first_top), int(last_top), -SEARCH_STEP)

    def distance_to_edge_then_middle(box: Box) -> tuple[float, float]:
        to_edge = math.hypot(max(box[0] - x, 0, x - box[2]), max(box[1] - y, 0, y - box[3]))
        return to_edge, math.hypot(box[0] + width / 2 - x, box[1] + height / 2 - y)

    boxes = ((left, top, left + width, top + height) for left in lefts for top in tops)
    return sorted(boxes, key=distance_to_edge_then_middle)


def centred_on(point: Point, size: Size) -> Box:
    """Return a box of this size about a pixel, moved inwards if it would overhang the table."""
    width, height = size
    x = min(max(point[0] - width / 2, LEFT), RIGHT - width)
    y = min(max(point[1] - height / 2, TOP), BOTTOM - height)
    return x, y, x + width, y + height


def on_top_of(piece_box: Box, design: Design, avoid: Sequence[Box] = ()) -> Attempt:
    """Return an attempt to put a label over the middle of its piece."""
    return Attempt(design, [centred_on(middle(piece_box), design.size)], avoid)


def beside(
    piece_box: Box, design: Design, gaps: Sequence[int], avoid: Sequence[Box] = ()
) -> Attempt:
    """Return an attempt to put a label on any side of its piece, at one of these gaps."""
    return Attempt(design, places_around(piece_box, design.size, gaps), avoid)


def nearest_first(places: Iterable[Box], point: Point) -> list[Box]:
    return sorted(places, key=lambda box: math.dist(middle(box), point))


def pixel_corners(piece: Placed, view: View = WHOLE_TABLE) -> list[Point]:
    """Return the corners of a piece's rectangle in the picture."""
    return view.pixels(corners(pose_of(piece), *piece.extent))


def bounding_box(piece: Placed, view: View = WHOLE_TABLE) -> Box:
    """Return the smallest upright box of pixels that holds a piece."""
    xs, ys = zip(*pixel_corners(piece, view), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def middle(box: Box) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def terrain_name(section: Section) -> str:
    """Return a section's name, or its kind if the font cannot draw the name."""
    name = next(filter(can_draw, (section.piece, capitalise(section.kind), "Terrain")))
    return f"{name} {section.number}" if section.number else name
