"""A sea chart's tags, wounds and names. What matters most has the first pick of the room."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import shapely

from bot.maps import colours
from bot.maps.canvas import Box, Canvas, can_draw, text_width
from bot.maps.labels import (
    BESIDE,
    FAR,
    NEAR,
    NOTE,
    Label,
    Layout,
    Size,
    bounds,
    draw_italics,
    every_spot,
    middle,
    over,
    spots,
    terrain_name,
)
from bot.maps.sea.ships import BADGE, Ally, draw_badge, hull_outline
from bot.maps.viewport import pixel, pixels
from rules.board.shapes import TABLE, pose_of
from rules.core.pieces import Platform, Point, Section, Ship

TAG = 30
ROW = 28
# With more ships in play than this, or a longer name, only the tag is shown.
MOST_NAMED = 8
LONGEST_NAME = 18


@dataclass(frozen=True)
class Card:
    """One way to lay out a live ship's label."""

    ship: Platform
    ally: Ally | None
    title: str
    notes: tuple[str, ...]
    beside: str = ""  # on the title's line

    @property
    def indent(self) -> float:
        return BADGE + 3 if self.ally else 0

    @property
    def tail(self) -> float:
        return text_width(self.beside, NOTE, "Medium") + 10 if self.beside else 0

    @property
    def size(self) -> Size:
        widths = (text_width(note, NOTE, "Medium") for note in self.notes)
        width = max([self.indent + text_width(self.title, TAG) + self.tail, *widths])
        return width + 16, self.head + ROW * len(self.notes) + 12

    @property
    def head(self) -> float:
        return BADGE + 7 if self.ally else 36

    def draw(self, canvas: Canvas, box: Box) -> None:
        ship, (left, top, right, bottom) = self.ship, box
        colour, centre = colours.OF_SIDE[ship.side], (left + right) / 2
        canvas.box(box, colours.WHITE, colour, radius=0 if ship.side == "Red" else 14)
        level = top + self.head / 2 + 2
        canvas.text((centre + (self.indent - self.tail) / 2, level), self.title, TAG, colour)
        if self.beside:
            start = centre + (self.indent + text_width(self.title, TAG) - self.tail) / 2 + 10
            canvas.text((start, level + 1), self.beside, NOTE, face="Medium", anchor="lm")
        if self.ally:
            draw_badge(canvas, self.ally, (left + 5 + BADGE / 2, level))
        for row, note in enumerate(self.notes):
            canvas.text((centre, top + self.head + ROW * (row + 0.45)), note, NOTE, face="Medium")
        bar = (left + 10, bottom - 11, right - 10, bottom - 5)
        sound = bar[0] + (bar[2] - bar[0]) * ship.wounds / ship.hull.wounds
        canvas.box(bar, colours.LOST)
        canvas.box(
            (*bar[:2], sound, bar[3]), colours.CRIPPLED if "crippled" in ship.states else colour
        )


class Labels:
    """Places labels on a chart, and then draws them."""

    def __init__(
        self, ships: Sequence[Platform], terrain: Sequence[Section], allies: Mapping[str, Ally]
    ) -> None:
        self.placed: list[Label] = []
        self._layout, self._allies = Layout(), allies
        live, wrecks = [s for s in ships if not s.fate], [s for s in ships if s.fate]
        targets, scenery = [s for s in terrain if s.worth], [s for s in terrain if not s.worth]
        self._live = [*map(bounds, live), *map(bounds, targets)]
        self._everything = [*self._live, *map(bounds, wrecks), *map(bounds, scenery)]
        for target in sorted(targets, key=_elbow_room):
            self._target(target)
        for ship in live:
            self._ship(ship, named=len(live) <= MOST_NAMED)
        for wreck in wrecks:
            self._wreck(wreck)
        for section in scenery:
            self._words(section, bounds(section), terrain_name(section), colours.INK, NEAR)

    def note(self, at: Point, text: str, colour: colours.Colour) -> None:
        """Put a few words by a point, unless there is no room close to it."""
        self._words(None, (*pixel(at), *pixel(at)), text, colour, BESIDE)

    def draw(self, canvas: Canvas) -> None:
        # Every line first, so that none strikes through a label.
        for label in self.placed:
            if isinstance(label.piece, Platform | Section):
                leash = shapely.shortest_line(shapely.box(*label.box), _mooring(label.piece))
                canvas.line([(x, y) for x, y in leash.coords], label.colour, 3)
        for label in self.placed:
            label.draw(canvas, label.box)

    def _target(self, section: Section) -> None:
        """What scores is always named, over a ship if it must be."""
        name, around, take = terrain_name(section), bounds(section), self._layout.take
        size = text_width(name, NOTE, "MediumItalic") + 12, 34
        places = every_spot(around, size)
        if box := take(places, self._live) or take(places, [around]):
            self.placed.append(Label(section, box, colours.INK, partial(_plaque, name)))

    def _ship(self, ship: Platform, named: bool) -> None:
        """Label a ship with its tag and wounds, and its name if there is room right beside it."""
        around, ally = bounds(ship), self._allies.get(ship.owner or "")
        wounds, notes = f"{ship.wounds}/{ship.hull.wounds}", _notes(ship)
        tall = Card(ship, ally, ship.tag, (wounds, *notes))
        wide = Card(ship, ally, ship.tag, notes, beside=wounds)
        passes: list[tuple[Sequence[int], list[Box]]] = [(NEAR, self._live)]
        if self._everything != self._live:  # wrecks and scenery are covered only at need
            passes.insert(0, (NEAR[:2], self._everything))
        tries = [
            (card, spots(around, card.size, (leash,)), clear_of)
            for leashes, clear_of in passes
            for leash in leashes
            for card in (wide, tall)
        ]
        if named and _has_name_to_show(ship):
            full = Card(ship, ally, ship.label, (" ".join((wounds, *notes)),))
            tries.insert(0, (full, spots(around, full.size, BESIDE), self._everything))
        # In a mêlée it may cover its own ship, or else any.
        tries.append((wide, over(around, wide.size), []))
        tries.append((tall, spots(around, tall.size, NEAR + FAR), []))
        for card, places, clear_of in tries:
            if box := self._layout.take(places, clear_of):
                self.placed.append(Label(ship, box, colours.OF_SIDE[ship.side], card.draw))
                return

    def _wreck(self, wreck: Platform) -> None:
        """A wreck goes unlabelled rather than hide anything that is still in play."""
        text, around, take = f"{wreck.tag} {wreck.fate}", bounds(wreck), self._layout.take
        size = text_width(text, NOTE, "Medium") + 14, 34
        box = (
            take(spots(around, size, BESIDE), self._everything)
            or take(over(around, size), self._live)
            or take(spots(around, size, NEAR), self._live)
        )
        if box:
            self.placed.append(Label(wreck, box, colours.WRECK, partial(_epitaph, text)))

    def _words(
        self,
        section: Section | None,
        around: Box,
        text: str,
        colour: colours.Colour,
        leashes: Sequence[int],
    ) -> None:
        size = text_width(text, NOTE, "MediumItalic") + 4, 30
        if box := self._layout.take(spots(around, size, leashes), self._everything):
            self.placed.append(Label(section, box, colour, partial(draw_italics, text, colour)))


def _elbow_room(section: Section) -> float:
    """Inches to the nearest edge. What is hard against one has the fewest places for a label."""
    return float(TABLE.boundary.distance(shapely.Point(pose_of(section).centre)))


def _has_name_to_show(ship: Platform) -> bool:
    return isinstance(ship, Ship) and len(ship.name) <= LONGEST_NAME and can_draw(ship.name)


def _notes(ship: Platform) -> tuple[str, ...]:
    """The gravest of a ship's states that the picture does not show in another way."""
    if isinstance(ship, Ship) and ship.grapples:
        return ("grappled",)
    return tuple(state for state in ship.states if state not in ("crippled", "burning"))[-1:]


def _mooring(piece: Platform | Section) -> shapely.Geometry:
    """Where a label's line ends. Terrain can adjoin its neighbour, so there it is the middle."""
    if isinstance(piece, Section):
        return shapely.Point(pixel(pose_of(piece).centre))
    return shapely.Polygon(pixels(hull_outline(piece.side, pose_of(piece), *piece.extent)))


def _plaque(text: str, canvas: Canvas, box: Box) -> None:
    canvas.box(box, colours.SAND, colours.SHORE, radius=4)
    draw_italics(text, colours.INK, canvas, box)


def _epitaph(text: str, canvas: Canvas, box: Box) -> None:
    canvas.box(box, colours.SHALLOWS[-1], colours.WRECK, radius=4)
    canvas.text(middle(box), text, NOTE, colours.ASH, "Medium")
