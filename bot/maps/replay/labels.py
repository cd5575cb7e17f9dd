"""The small labels that travel with the pieces in a replay."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.maps import colours
from bot.maps.canvas import Box, Canvas, text_width
from bot.maps.labels import (
    Attempt,
    Label,
    LabelLayout,
    LeaderLine,
    Size,
    bounding_box,
    centred_on,
    draw_strength_bar,
    middle,
    nearest_first,
    on_top_of,
    places_around,
)
from bot.maps.replay.frames import Moment
from bot.maps.replay.moves import Piece, between, pieces_of
from bot.maps.viewport import pixel
from rules.board.shapes import pose_of
from rules.board.unit_positions import land_unit_tags
from rules.core.pieces import Point
from rules.core.state import State
from rules.core.units import Unit

TAG_TEXT, CARD_HEIGHT, BAR_HEIGHT = 28, 38, 7
GAPS = (3, 12)  # pixels from a piece to its label


class ReplayCard(NamedTuple):
    """A piece's label in a replay: its tag, over a bar of the models or wounds that it has left."""

    piece: Piece
    tag: str

    @property
    def size(self) -> Size:
        return text_width(self.tag, TAG_TEXT) + 12, CARD_HEIGHT

    def draw(self, canvas: Canvas, box: Box) -> None:
        piece, (left, top, right, bottom) = self.piece, box
        colour = colours.OF_SIDE[piece.side]
        canvas.box(box, colours.WHITE, radius=0 if piece.side == "Red" else 8)
        text_middle = (left + right) / 2, top + (CARD_HEIGHT - BAR_HEIGHT) / 2
        canvas.text(text_middle, self.tag, TAG_TEXT, colour)
        if isinstance(piece, Unit):
            remaining, full = piece.models, piece.full_strength
        else:
            remaining, full = min(piece.wounds, piece.hull.wounds), piece.hull.wounds
        bar = left + 3, bottom - BAR_HEIGHT - 1, right - 3, bottom - 3
        draw_strength_bar(canvas, bar, remaining, full, colour)


class MovingLabels:
    """Lays out the labels once for each state, and slides them from one layout to the next.

    A label stays on the same side of its piece while there is room, so that it does not jump about.
    """

    def __init__(self) -> None:
        self._tags: dict[int, str] = {}
        # Pixels from each piece's centre to its label's, in the last two layouts.
        self._old_offsets: dict[int, Point] = {}
        self._new_offsets: dict[int, Point] = {}

    def lay_out(self, state: State) -> None:
        """Choose where each label will be once the replay has reached this state."""
        self._tags |= land_unit_tags(state) | {
            ship.id: ship.tag for ship in state.platforms.values()
        }
        self._old_offsets, self._new_offsets = self._new_offsets, {}
        pieces = [piece for piece in pieces_of(state).values() if self._has_label(piece)]
        layout, boxes = LabelLayout(), [bounding_box(piece) for piece in pieces]
        for piece, box in zip(pieces, boxes, strict=True):
            card = ReplayCard(piece, self._tags[piece.id])
            places = list(places_around(box, card.size, GAPS))
            if old := self._old_offsets.get(piece.id):
                places = nearest_first(places, middle(_box_at(card, old)))
            attempts = Attempt(card, places, boxes), on_top_of(box, card), Attempt(card, places)
            if label := layout.place(attempts):
                (x, y), (label_x, label_y) = _centre(piece), middle(label.box)
                self._new_offsets[piece.id] = label_x - x, label_y - y

    def labels_at(self, moment: Moment, progress: float) -> Iterator[Label]:
        """Yield a frame's labels, `progress` of the way from the old layout to the new."""
        for piece in filter(self._has_label, moment.pieces.values()):
            old, new = self._old_offsets.get(piece.id), self._new_offsets.get(piece.id)
            if not new and not moment.at_rest:
                new = old  # a piece that is about to be lost keeps its label until then
            if new:
                card = ReplayCard(piece, self._tags[piece.id])
                target, colour = [_centre(piece)], colours.OF_SIDE[piece.side]
                box = _box_at(card, between(old or new, new, progress))
                yield Label(card, box, piece, LeaderLine(target, colour, from_middle=True))

    def _has_label(self, piece: Piece) -> bool:
        return piece.id in self._tags and (isinstance(piece, Unit) or not piece.fate)


def _centre(piece: Piece) -> Point:
    return pixel(pose_of(piece).centre)


def _box_at(card: ReplayCard, offset: Point) -> Box:
    x, y = _centre(card.piece)
    return centred_on((x + offset[0], y + offset[1]), card.size)
