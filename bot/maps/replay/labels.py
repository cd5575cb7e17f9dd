"""Small tags that travel with their pieces."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from bot.maps import colours
from bot.maps.canvas import Box, Canvas, text_width
from bot.maps.labels import Layout, bounds, middle, over, spots
from bot.maps.replay.frames import Moment, Piece, between, pieces_of
from bot.maps.viewport import pixel
from rules.board.shapes import pose_of
from rules.board.unit_positions import tags
from rules.core.pieces import Point
from rules.core.state import State
from rules.core.units import Unit

TEXT, HEIGHT, BAR = 28, 38, 7
LEASHES = (3, 12)


class Tag(NamedTuple):
    piece: Piece
    name: str
    box: Box

    def draw_leash(self, canvas: Canvas) -> None:
        ends = middle(self.box), pixel(pose_of(self.piece).centre)
        canvas.line(ends, colours.OF_SIDE[self.piece.side], 3)

    def draw(self, canvas: Canvas) -> None:
        """Its bar is the strength that the piece has left."""
        piece, (left, top, right, bottom) = self.piece, self.box
        colour = colours.OF_SIDE[piece.side]
        if isinstance(piece, Unit):
            sound = piece.models / piece.full_strength
        else:
            sound = min(1, piece.wounds / piece.hull.wounds)
        canvas.box(self.box, colours.WHITE, radius=0 if piece.side == "Red" else 8)
        canvas.text(((left + right) / 2, top + (HEIGHT - BAR) / 2), self.name, TEXT, colour)
        bar = left + 3, bottom - BAR - 1, right - 3, bottom - 3
        canvas.box(bar, colours.LOST)
        canvas.box((*bar[:2], bar[0] + (bar[2] - bar[0]) * sound, bar[3]), colour)


class Tags:
    """Each keeps to one side of its piece while there is room, and glides to any new place."""

    def __init__(self) -> None:
        self._names: dict[int, str] = {}
        self._old: dict[int, Point] = {}  # from the piece's centre
        self._new: dict[int, Point] = {}

    def arrange_for(self, state: State) -> None:
        self._names |= tags(state) | {key: ship.tag for key, ship in state.platforms.items()}
        self._old, self._new = self._new, {}
        pieces = [piece for piece in pieces_of(state).values() if self._has_tag(piece)]
        layout, taken = Layout(), [bounds(piece) for piece in pieces]
        for piece, around in zip(pieces, taken, strict=True):
            (x, y), size = pixel(pose_of(piece).centre), self._size(piece)
            old = self._old.get(piece.id)
            places = list(spots(around, size, LEASHES))
            if old:
                was = middle(self._box(piece, old))
                places.sort(key=lambda box: math.dist(middle(box), was))
            if box := layout.take(places, taken) or layout.take([*over(around, size), *places]):
                self._new[piece.id] = middle(box)[0] - x, middle(box)[1] - y

    def placed(self, moment: Moment, share: float) -> Iterator[Tag]:
        """A piece that is about to be lost keeps its old place until then."""
        for key, piece in moment.pieces.items():
            old, new = self._old.get(key), self._new.get(key)
            if self._has_tag(piece) and (either := new or (None if moment.at_rest else old)):
                box = self._box(piece, between(old or either, either, share))
                yield Tag(piece, self._names[key], box)

    def _has_tag(self, piece: Piece) -> bool:
        return piece.id in self._names and (isinstance(piece, Unit) or not piece.fate)

    def _size(self, piece: Piece) -> tuple[float, float]:
        return text_width(self._names[piece.id], TEXT) + 12, HEIGHT

    def _box(self, piece: Piece, shift: Point) -> Box:
        x, y = pixel(pose_of(piece).centre)
        at = x + shift[0], y + shift[1]
        return next(over((*at, *at), self._size(piece)))
