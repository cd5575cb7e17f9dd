"""Each unit's tag and numbers, and then such names and ranges as there is room for."""

import itertools
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from bot.maps import colours
from bot.maps.canvas import Box, Canvas, text_width
from bot.maps.icons import draw_chevrons, draw_white_flag
from bot.maps.labels import (
    FAR,
    NOTE,
    Label,
    Layout,
    Size,
    bounds,
    draw_italics,
    middle,
    over,
    spots,
    terrain_name,
)
from bot.maps.viewport import View
from rules.board.geometry import corners
from rules.board.shapes import pose_of
from rules.core.pieces import Point, Section
from rules.core.units import Unit
from rules.record import replace

TAG, HEIGHT, SIGN = 28, 34, 26
CLOSE = (6, 18, 34, 56)  # pixels from a unit to its tag
CROWD = 16  # with more units in view, only terrain that a fire concerns is named


class Tag(NamedTuple):
    unit: Unit
    text: str

    @property
    def number(self) -> str:
        """Its models, or the wounds of a lone one that can take several."""
        unit = self.unit
        if unit.full_strength > 1:
            return str(unit.models)
        return unit.wounds_left if unit.profile.wounds > 1 else ""

    @property
    def sign(self) -> Callable[[Canvas, Point], None] | None:
        if self.unit.fleeing:
            return draw_white_flag
        return draw_chevrons if self.unit.position == "flying-high" else None

    @property
    def size(self) -> Size:
        number = text_width(self.number, NOTE, "Medium") + 12 if self.number else 0
        return text_width(self.text, TAG) + 12 + number + (SIGN if self.sign else 0), HEIGHT

    def draw(self, canvas: Canvas, box: Box) -> None:
        (left, top, right, bottom), side = box, self.unit.side
        colour, level = colours.OF_SIDE[side], (top + bottom) / 2 + 1
        radius, split = 0 if side == "Red" else 13, left + text_width(self.text, TAG) + 12
        canvas.box(box, colours.WHITE, colour, radius)
        canvas.box((left, top, split, bottom), colour, radius=radius)
        canvas.text(((left + split) / 2, level), self.text, TAG, colours.WHITE)
        if self.number:
            canvas.text((split + 4, level), self.number, NOTE, face="Medium", anchor="lm")
        if self.sign:
            self.sign(canvas, (right - SIGN / 2 - 3, level - 1))


class Tags:
    """Places labels on a map, and then draws them."""

    def __init__(
        self, view: View, units: Sequence[Unit], tags: Mapping[int, str], spared: Iterable[Box]
    ) -> None:
        """What is `spared` is covered only at need."""
        self.placed: list[Label] = []
        self._view, self._layout = view, Layout()
        self._units = [bounds(unit, view) for unit in units]
        self._busy = [*self._units, *spared]
        for unit, around in zip(units, self._units, strict=True):
            self._tag(Tag(unit, tags[unit.id]), around)

    def note(self, rim: BaseGeometry, text: str, colour: colours.Colour) -> None:
        """Put a few words somewhere on a line."""
        size = text_width(text, NOTE, "Medium") + 14, HEIGHT
        line = max(shapely.get_parts(rim), key=lambda part: part.length)
        stops = shapely.line_interpolate_point(
            line, (0.5, 0.3, 0.7, 0.15, 0.85, 0.05, 0.95), normalized=True
        )
        points = self._view.pixels(shapely.get_coordinates(stops).tolist())
        places = [box for at in points for box in over((*at, *at), size)]
        if box := self._layout.take(places, self._units):
            self.placed.append(Label(None, box, colour, partial(_plaque, text, colour)))

    def name(self, terrain: Sequence[Section], urgent: Sequence[Section]) -> None:
        """Name what burns or soon may, and the rest once a piece unless there is a crowd."""
        clear_of = [*self._busy, *(bounds(each, self._view) for each in terrain)]
        names = {each: terrain_name(each) for each in urgent if each in terrain}
        pieces = {each.piece for each in names}
        for section in terrain if len(self._units) <= CROWD else ():
            if section.piece not in pieces:
                names[section] = terrain_name(replace(section, number=0))
                pieces.add(section.piece)
        for section, name in names.items():
            size = text_width(name, NOTE, "MediumItalic") + 4, 30
            if box := self._layout.take(
                spots(bounds(section, self._view), size, CLOSE[:2]), clear_of
            ):
                self.placed.append(
                    Label(section, box, colours.INK, partial(draw_italics, name, colours.INK))
                )

    def draw(self, canvas: Canvas) -> None:
        # Every line first, so that none strikes through a label.
        for label in self.placed:
            if piece := label.piece:
                outline = shapely.Polygon(self._view.pixels(corners(pose_of(piece), *piece.extent)))
                box = shapely.box(*label.box)
                start = box.centroid if isinstance(piece, Unit) else box  # a name has no card
                leash = shapely.shortest_line(start, outline)
                width = 3 if isinstance(piece, Unit) else 1.5
                canvas.line(shapely.get_coordinates(leash).tolist(), label.colour, width)
        for label in self.placed:
            label.draw(canvas, label.box)

    def _tag(self, tag: Tag, around: Box) -> None:
        size, unit = tag.size, tag.unit
        # Behind it is best, since what matters happens in front.
        tail = self._view.about(pose_of(unit), [(-unit.extent.length / 2 - 1, 0)])[0]

        def behind(leash: int) -> list[Box]:
            places = spots(around, size, (leash,))
            return sorted(places, key=lambda box: math.dist(middle(box), tail))

        tries: tuple[tuple[Iterable[Box], Sequence[Box]], ...] = (
            (itertools.chain.from_iterable(map(behind, CLOSE[:3])), self._busy),
            (itertools.chain.from_iterable(map(behind, CLOSE)), self._units),
            (over(around, size), []),
            (spots(around, size, CLOSE + FAR), []),
        )
        for places, clear_of in tries:
            if box := self._layout.take(places, clear_of):
                self.placed.append(Label(unit, box, colours.OF_SIDE[unit.side], tag.draw))
                return


def _plaque(text: str, colour: colours.Colour, canvas: Canvas, box: Box) -> None:
    canvas.box(box, colours.PAPER, radius=6)
    canvas.text(middle(box), text, NOTE, colour, "Medium")
