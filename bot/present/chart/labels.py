"""Tags, wound bars and names, placed so that none covers another."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import shapely

from bot.present.chart import colours
from bot.present.chart.canvas import BOTTOM, LEFT, RIGHT, TOP, Box, Canvas, pixels, text_width
from bot.present.chart.vessels import hull_outline
from rules.board.geometry import corners
from rules.board.table import Placed, pose_of
from rules.model.pieces import Platform, Section, Ship

# A phone shows the picture at a third of its size, where these are still about ten pixels.
TAG, NOTE = 30, 27
GAP = 4
LEASHES = (9, 26, 52, 84, 120, 170)
LAST_ROBOTO_LETTER = "ԯ"


def bounds(piece: Placed) -> Box:
    xs, ys = zip(*pixels(corners(pose_of(piece), *piece.extent)), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def collide(first: Box, second: Box) -> bool:
    apart_x = first[2] + GAP <= second[0] or second[2] + GAP <= first[0]
    return not (apart_x or first[3] + GAP <= second[1] or second[3] + GAP <= first[1])


def is_printable(name: str) -> bool:
    return max(name) <= LAST_ROBOTO_LETTER


@dataclass
class Labels:
    canvas: Canvas
    hulls: list[Box]
    placed: list[Box] = field(default_factory=list)

    def ship(self, ship: Platform, named: bool) -> None:
        """Label a ship with its tag, and with its name if there is room right beside it."""
        colour = colours.WRECK if ship.fate else colours.OF_SIDE[ship.side]
        states = (
            (*ship.states, "grappled") if isinstance(ship, Ship) and ship.grapples else ship.states
        )
        note = next((s for s in reversed(states) if s not in ("crippled", "burning")), None)
        height = 38 + (0 if ship.fate else 12) + (26 if note else 0)
        named = named and is_printable(ship.name) and not ship.fate and isinstance(ship, Ship)
        for text in (ship.label, ship.tag) if named else (ship.tag,):
            width = max(text_width(text, TAG), text_width(note, NOTE, "Medium") if note else 0) + 22
            must = text == ship.tag
            if box := self._place(bounds(ship), width, height, 2 if must else 1, must):
                break
        else:
            return
        left, top, right, bottom = box
        hull = shapely.Polygon(pixels(hull_outline(ship.side, pose_of(ship), *ship.extent)))
        leash = shapely.shortest_line(shapely.box(*box), hull)
        self.canvas.line([(x, y) for x, y in leash.coords], colour, 3)
        self.canvas.box(box, colours.WHITE, colour, radius=0 if ship.side == "Red" else 14)
        self.canvas.text(((left + right) / 2, top + 20), text, TAG, colour)
        if note:
            self.canvas.text(((left + right) / 2, top + 46), note, NOTE, face="Medium")
        if not ship.fate:
            bar = (left + 10, bottom - 14, right - 10, bottom - 6)
            sound = bar[0] + (bar[2] - bar[0]) * ship.wounds / ship.hull.wounds
            self.canvas.box(bar, colours.LOST)
            self.canvas.box(
                (*bar[:2], sound, bar[3]), colours.CRIPPLED if "crippled" in ship.states else colour
            )

    def terrain(self, section: Section) -> None:
        """Label terrain, with a line to it, since a name could be taken for a neighbour's."""
        around = bounds(section)
        if box := self.note(around, section.label, leashes=3):
            middle = shapely.box(*around).centroid
            leash = shapely.shortest_line(shapely.box(*box), middle)
            self.canvas.line([(x, y) for x, y in leash.coords], colours.INK, 2)

    def note(
        self, around: Box, text: str, colour: colours.Colour = colours.INK, leashes: int = 1
    ) -> Box | None:
        """Write a few words by a box, unless there is no room close to it."""
        width = text_width(text, NOTE, "MediumItalic") + 4
        if box := self._place(around, width, 30, leashes):
            centre = ((box[0] + box[2]) / 2, (box[1] + box[3]) / 2)
            self.canvas.text(centre, text, NOTE, colour, "MediumItalic")
        return box

    def _place(
        self, around: Box, width: float, height: float, leashes: int, must: bool = False
    ) -> Box | None:
        """Find room for a label. One that `must` be shown may cover its ship, or else any."""
        tries = [(_spots(around, width, height, LEASHES[:leashes]), self.hulls)]
        if must:
            x, y = (around[0] + around[2] - width) / 2, (around[1] + around[3] - height) / 2
            tries.append((iter([(x, y, x + width, y + height)]), []))
            tries.append((_spots(around, width, height, LEASHES), []))
        for spots, hulls in tries:
            for box in spots:
                if not any(collide(box, other) for other in (*self.placed, *hulls)):
                    self.placed.append(box)
                    return box
        return None


def _spots(around: Box, width: float, height: float, leashes: tuple[int, ...]) -> Iterator[Box]:
    left, top, right, bottom = around
    across = min(max((left + right - width) / 2, LEFT), RIGHT - width)
    level = (top + bottom - height) / 2
    for leash in leashes:
        above, below = top - leash - height, bottom + leash
        before, beyond = left - leash - width, right + leash
        for x, y in (across, above), (across, below), (beyond, level), (before, level):
            if LEFT <= x <= RIGHT - width and TOP <= y <= BOTTOM - height:
                yield x, y, x + width, y + height
