"""The orders that lay out a battlefield."""

from typing import get_args

from rules.base.limits import LIMITS, check_room
from rules.base.lists import items_of, naming_line
from rules.base.names import first_free, fold
from rules.base.record import replace
from rules.base.refusal import Refusal
from rules.base.words import capital
from rules.board.terrain.kinds import category_of
from rules.board.terrain.placing import check_distinct, check_unmeasured, place_if_told
from rules.board.terrain.reading import parse_piece
from rules.board.terrain.sections import (
    TerrainAdded,
    find_sections,
    lay,
    link,
    taken_names,
)
from rules.model.fire import Category
from rules.model.pieces import Section
from rules.model.play import Order, Play


class AddTerrain(Order):
    sets_up = True

    kind: str
    name: str | None = None
    category: Category | None = None
    length: float | None = None
    near: str | None = None
    at: str | None = None
    heading: str | None = None

    def carry_out(self, play: Play) -> None:
        first = self.lay(play)
        self.link(play, first)
        play.tell(TerrainAdded.of(play.state, first.piece))

    def lay(self, play: Play) -> Section:
        offers = {capital(each): replace(self, category=each) for each in get_args(Category)}
        category = category_of(self.kind, self.category, offers)
        first = lay(play, self.kind, self.name, category, self.length)[0]
        place_if_told(play, first.piece, self.at, self.heading)
        return first

    def link(self, play: Play, first: Section) -> None:
        for neighbour in find_sections(play.state, self.near) if self.near else ():
            check_distinct(first, neighbour)
            check_unmeasured(play.fresh(first), neighbour, near=True)
            link(play, first, neighbour)


class AddBattlefield(Order):
    """A piece a line. All are laid before any is linked, so a line may name a later one."""

    sets_up = True

    text: str

    def carry_out(self, play: Play) -> None:
        items = items_of(self.text)
        if not items:
            raise Refusal("That list is empty. Write a piece a line, like `hedge near Mill`.")
        check_room("sections of terrain", len(items), LIMITS.sections)
        if len(items) == 1:  # on its own, it can be asked how readily it burns
            _read(play, items[0][1], []).carry_out(play)
            return
        laid: list[tuple[AddTerrain, Section]] = []
        for number, item in items:
            with naming_line(number, item):
                order = _read(play, item, [first.piece for _, first in laid])
                laid.append((order, order.lay(play)))
        for (number, item), (order, first) in zip(items, laid, strict=True):
            with naming_line(number, item):
                order.link(play, first)
        for _, first in laid:
            play.tell(TerrainAdded.of(play.state, first.piece))


def _read(play: Play, line: str, listed: list[str]) -> AddTerrain:
    """Read one line of a list. A second plain fence in it is named Fence 2."""
    taken = taken_names(play.state)
    order = AddTerrain(*parse_piece(line, taken))
    if order.name or fold(order.kind) not in map(fold, listed):
        return order
    return replace(order, name=first_free([capital(order.kind)], set(map(fold, taken))))
