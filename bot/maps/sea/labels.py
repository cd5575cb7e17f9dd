"""The labels of a sea map: what each looks like, and where it would best go."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import shapely

from bot.maps import colours
from bot.maps.canvas import Box, Canvas, can_draw, text_width
from bot.maps.labels import (
    FAR_GAPS,
    SMALL_TEXT,
    Attempt,
    LabelLayout,
    LeaderLine,
    PlainText,
    Size,
    all_places_near,
    beside,
    bounding_box,
    draw_strength_bar,
    on_top_of,
    terrain_name,
)
from bot.maps.sea.allies import BADGE_SIZE, Ally, draw_badge
from bot.maps.sea.ships import hull_outline
from bot.maps.viewport import pixel, pixels
from rules.board.shapes import TABLE, pose_of
from rules.core.pieces import Platform, Point, Section, Ship

TITLE_TEXT = 30
ROW_HEIGHT = 28
# Pixels from a piece to its label.
ADJACENT_GAPS, NEAR_GAPS = (9,), (9, 26, 52)
# With more ships in play than this, or a longer name, only the tag is shown.
MOST_NAMED = 8
LONGEST_NAME = 18


@dataclass(frozen=True)
class ShipCard:
    """A live ship's label: its owner's badge, a title, rows of notes and a bar of its wounds."""

    ship: Platform
    ally: Ally | None
    title: str
    notes: tuple[str, ...]
    suffix: str = ""  # smaller text on the title's line

    @property
    def badge_width(self) -> float:
        return BADGE_SIZE + 3 if self.ally else 0

    @property
    def suffix_width(self) -> float:
        return text_width(self.suffix, SMALL_TEXT, "Medium") + 10 if self.suffix else 0

    @property
    def title_height(self) -> float:
        return BADGE_SIZE + 7 if self.ally else 36

    @property
    def size(self) -> Size:
        first_line = self.badge_width + text_width(self.title, TITLE_TEXT) + self.suffix_width
        notes = (text_width(note, SMALL_TEXT, "Medium") for note in self.notes)
        return max([first_line, *notes]) + 16, self.title_height + ROW_HEIGHT * len(self.notes) + 12

    def draw(self, canvas: Canvas, box: Box) -> None:
        ship, (left, top, right, bottom) = self.ship, box
        colour, centre = colours.OF_SIDE[ship.side], (left + right) / 2
        canvas.box(box, colours.WHITE, colour, radius=0 if ship.side == "Red" else 14)
        title_x = centre + (self.badge_width - self.suffix_width) / 2
        title_y = top + self.title_height / 2 + 2
        canvas.text((title_x, title_y), self.title, TITLE_TEXT, colour)
        if self.suffix:
            title_width = text_width(self.title, TITLE_TEXT)
            x = centre + (self.badge_width + title_width - self.suffix_width) / 2 + 10
            canvas.text((x, title_y + 1), self.suffix, SMALL_TEXT, face="Medium", anchor="lm")
        if self.ally:
            draw_badge(canvas, self.ally, (left + 5 + BADGE_SIZE / 2, title_y))
        for row, note in enumerate(self.notes):
            y = top + self.title_height + ROW_HEIGHT * (row + 0.45)
            canvas.text((centre, y), note, SMALL_TEXT, face="Medium")
        bar = (left + 10, bottom - 11, right - 10, bottom - 5)
        bar_colour = colours.CRIPPLED if "crippled" in ship.states else colour
        draw_strength_bar(canvas, bar, ship.wounds, ship.hull.wounds, bar_colour)


class SeaLayout(LabelLayout):
    """Labels a sea map's scoring targets, live ships, wrecks and scenery, in that order."""

    def __init__(
        self,
        ships: Sequence[Platform],
        terrain: Sequence[Section],
        allies: Mapping[str, Ally],
        track: Sequence[Point] = (),
    ) -> None:
        super().__init__()
        live = [ship for ship in ships if not ship.fate]
        wrecks = [ship for ship in ships if ship.fate]
        targets = [section for section in terrain if section.worth]
        scenery = [section for section in terrain if not section.worth]
        self._in_play = [*map(bounding_box, live), *map(bounding_box, targets)]
        self._everything = [*self._in_play, *map(bounding_box, wrecks), *map(bounding_box, scenery)]
        for (x1, y1), (x2, y2) in pairwise(map(pixel, track)):  # of a previewed move
            self._everything.append((min(x1, x2), min(y1, y2), max(x1, x2) + 1, max(y1, y2) + 1))

        # A target near the table's edge has the fewest places for a label, so it picks first.
        for target in sorted(targets, key=_distance_to_edge):
            self._label_target(target)
        for ship in live:
            ally = allies.get(ship.owner or "")
            attempts = self._ship_attempts(ship, ally, with_name=len(live) <= MOST_NAMED)
            self.place(attempts, ship, _line_to_hull(ship, colours.OF_SIDE[ship.side]))
        for wreck in wrecks:
            self._label_wreck(wreck)
        for section in scenery:
            name = PlainText(terrain_name(section))
            attempt = beside(bounding_box(section), name, NEAR_GAPS, self._everything)
            self.place([attempt], section, _line_to_section(section))

    def add_note(self, point: Point, text: str, colour: colours.Colour) -> None:
        """Put a few words by a point on the table, unless there is no room close to it."""
        x, y = pixel(point)
        self.place([beside((x, y, x, y), PlainText(text, colour), ADJACENT_GAPS, self._everything)])

    def _label_target(self, section: Section) -> None:
        """Name terrain that scores points. The name is needed, so it may cover a ship."""
        name = PlainText(
            terrain_name(section), padding=12, height=34, fill=colours.SAND, edge=colours.SHORE
        )
        box = bounding_box(section)
        places = all_places_near(box, name.size)
        attempts = Attempt(name, places, self._in_play), Attempt(name, places, [box])
        self.place(attempts, section, _line_to_section(section))

    def _ship_attempts(
        self, ship: Platform, ally: Ally | None, with_name: bool
    ) -> Iterator[Attempt]:
        """Yield ways to show a ship's tag and wounds, with its name if that fits beside it."""
        box, wounds, notes = bounding_box(ship), f"{ship.wounds}/{ship.hull.wounds}", _notes(ship)
        if with_name and _has_name_to_show(ship):
            named = ShipCard(ship, ally, ship.label, (" ".join((wounds, *notes)),))
            yield beside(box, named, ADJACENT_GAPS, self._everything)
        wide = ShipCard(ship, ally, ship.tag, notes, suffix=wounds)
        tall = ShipCard(ship, ally, ship.tag, (wounds, *notes))
        # Wrecks and scenery are covered only if there is no other room close by.
        for gaps, avoid in (NEAR_GAPS[:2], self._everything), (NEAR_GAPS, self._in_play):
            for gap in gaps:
                yield beside(box, wide, (gap,), avoid)
                yield beside(box, tall, (gap,), avoid)
        # In a crowd the label may cover its own ship, or else any ship.
        yield on_top_of(box, wide)
        yield beside(box, tall, NEAR_GAPS + FAR_GAPS)

    def _label_wreck(self, wreck: Platform) -> None:
        """Give a wreck's tag and fate, unless that would hide anything that is still in play."""
        card = PlainText(
            f"{wreck.tag} {wreck.fate}",
            colours.ASH,
            "Medium",
            padding=14,
            height=34,
            fill=colours.SHALLOWS[-1],
            edge=colours.WRECK,
        )
        box = bounding_box(wreck)
        attempts = (
            beside(box, card, ADJACENT_GAPS, self._everything),
            on_top_of(box, card, self._in_play),
            beside(box, card, NEAR_GAPS, self._in_play),
        )
        self.place(attempts, wreck, _line_to_hull(wreck, colours.WRECK))


def _distance_to_edge(section: Section) -> float:
    return float(TABLE.boundary.distance(shapely.Point(pose_of(section).centre)))


def _has_name_to_show(ship: Platform) -> bool:
    return isinstance(ship, Ship) and len(ship.name) <= LONGEST_NAME and can_draw(ship.name)


def _notes(ship: Platform) -> tuple[str, ...]:
    """Return the worst of a ship's states that the picture does not show in another way, if any."""
    if isinstance(ship, Ship) and ship.grapples:
        return ("grappled",)
    return tuple(state for state in ship.states if state not in ("crippled", "burning"))[-1:]


def _line_to_hull(ship: Platform, colour: colours.Colour) -> LeaderLine:
    outline = hull_outline(ship.side, pose_of(ship), *ship.extent)
    return LeaderLine(pixels(outline), colour)


def _line_to_section(section: Section) -> LeaderLine:
    """Return a line to a section's middle, since its edge may be shared with a neighbour."""
    return LeaderLine([pixel(pose_of(section).centre)], colours.INK)
