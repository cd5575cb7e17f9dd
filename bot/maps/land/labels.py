"""The labels of a land map: what each looks like, and where it would best go."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from bot.maps import colours
from bot.maps.canvas import Box, Canvas, text_width
from bot.maps.icons import draw_chevrons, draw_white_flag
from bot.maps.labels import (
    FAR_GAPS,
    SMALL_TEXT,
    Attempt,
    LabelLayout,
    LeaderLine,
    PlainText,
    Size,
    beside,
    bounding_box,
    centred_on,
    nearest_first,
    on_top_of,
    pixel_corners,
    places_around,
    terrain_name,
)
from bot.maps.viewport import View
from rules.board.shapes import pose_of
from rules.core.pieces import Point, Section
from rules.core.units import Unit
from rules.record import replace

TAG_TEXT, CARD_HEIGHT, ICON_WIDTH = 28, 34, 26
NEAR_GAPS = (6, 18, 34, 56)  # pixels from a piece to its label
CROWDED = 16  # with more units in view, only terrain that burns or soon may is named
PLACES_ALONG_LINE = (0.5, 0.3, 0.7, 0.15, 0.85, 0.05, 0.95)  # as fractions of its length


class UnitCard(NamedTuple):
    """A unit's label: its tag, its strength, and an icon if it is fleeing or flying high."""

    unit: Unit
    tag: str

    @property
    def strength(self) -> str:
        """Return the number of models, or the wounds of a lone model that can take several."""
        unit = self.unit
        if unit.full_strength > 1:
            return str(unit.models)
        return unit.wounds_left if unit.wounds_each > 1 else ""

    @property
    def draw_icon(self) -> Callable[[Canvas, Point], None] | None:
        if self.unit.fleeing:
            return draw_white_flag
        return draw_chevrons if self.unit.position == "flying-high" else None

    @property
    def size(self) -> Size:
        strength = text_width(self.strength, SMALL_TEXT, "Medium") + 12 if self.strength else 0
        icon = ICON_WIDTH if self.draw_icon else 0
        return text_width(self.tag, TAG_TEXT) + 12 + strength + icon, CARD_HEIGHT

    def draw(self, canvas: Canvas, box: Box) -> None:
        left, top, right, bottom = box
        colour = colours.OF_SIDE[self.unit.side]
        radius = 0 if self.unit.side == "Red" else 13
        tag_right, y = left + text_width(self.tag, TAG_TEXT) + 12, (top + bottom) / 2 + 1
        canvas.box(box, colours.WHITE, colour, radius)
        canvas.box((left, top, tag_right, bottom), colour, radius=radius)
        canvas.text(((left + tag_right) / 2, y), self.tag, TAG_TEXT, colours.WHITE)
        if self.strength:
            canvas.text((tag_right + 4, y), self.strength, SMALL_TEXT, face="Medium", anchor="lm")
        if self.draw_icon:
            self.draw_icon(canvas, (right - ICON_WIDTH / 2 - 3, y - 1))


class LandLayout(LabelLayout):
    """Labels a land map's units. Ranges and names of terrain are added in the room that is left."""

    def __init__(
        self, view: View, units: Sequence[Unit], tags: Mapping[int, str], important: Iterable[Box]
    ) -> None:
        """The `important` boxes are covered only if a unit's label has no other room close by."""
        super().__init__()
        self._view = view
        self._unit_boxes = [bounding_box(unit, view) for unit in units]
        self._important = [*self._unit_boxes, *important]
        for unit, box in zip(units, self._unit_boxes, strict=True):
            outline = pixel_corners(unit, view)
            line = LeaderLine(outline, colours.OF_SIDE[unit.side], from_middle=True)
            self.place(self._unit_attempts(UnitCard(unit, tags[unit.id]), box), unit, line)

    def add_note(self, lines: BaseGeometry, text: str) -> None:
        """Put a few words somewhere on the longest of these lines, such as the edge of a range."""
        card = PlainText(
            text, face="Medium", padding=14, height=CARD_HEIGHT, fill=colours.PAPER, radius=6
        )
        longest = max(shapely.get_parts(lines), key=lambda line: line.length)
        stops = shapely.line_interpolate_point(longest, PLACES_ALONG_LINE, normalized=True)
        points = self._view.pixels(shapely.get_coordinates(stops).tolist())
        places = [centred_on(point, card.size) for point in points]
        self.place([Attempt(card, places, self._unit_boxes)])

    def name_terrain(self, terrain: Sequence[Section], at_risk: Sequence[Section]) -> None:
        """Name each section at risk of fire, and each other piece once if the map is uncrowded."""
        names = {section: terrain_name(section) for section in at_risk if section in terrain}
        if len(self._unit_boxes) <= CROWDED:
            named_pieces = {section.piece for section in names}
            for section in terrain:
                if section.piece not in named_pieces:
                    names[section] = terrain_name(replace(section, number=0))
                    named_pieces.add(section.piece)
        avoid = [*self._important, *(bounding_box(section, self._view) for section in terrain)]
        for section, name in names.items():
            box = bounding_box(section, self._view)
            line = LeaderLine(pixel_corners(section, self._view), colours.INK, width=1.5)
            self.place([beside(box, PlainText(name), NEAR_GAPS[:2], avoid)], section, line)

    def _unit_attempts(self, card: UnitCard, box: Box) -> Iterator[Attempt]:
        """Yield ways to label a unit. Behind it is best, since what matters happens in front."""
        unit = card.unit
        (behind,) = self._view.pixels_from(pose_of(unit), [(-unit.extent.length / 2 - 1, 0)])
        for gaps, avoid in (NEAR_GAPS[:3], self._important), (NEAR_GAPS, self._unit_boxes):
            for gap in gaps:
                places = places_around(box, card.size, (gap,))
                yield Attempt(card, nearest_first(places, behind), avoid)
        # In a crowd the label may cover its own unit, or else any unit.
        yield on_top_of(box, card)
        yield beside(box, card, NEAR_GAPS + FAR_GAPS)
