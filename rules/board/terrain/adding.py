"""The orders that lay out a battlefield."""

import re
from typing import get_args

import msgspec

from rules.board.terrain.sections import (
    TerrainAdded,
    category_of,
    check_distinct,
    check_unmeasured,
    find_sections,
    is_hazard,
    lay,
    link,
    place_if_told,
    taken_names,
)
from rules.board.terrain.typed_terrain import is_title, parse_piece
from rules.core.limits import LIMITS, check_room
from rules.core.orders import Order, PassedOver, Play
from rules.core.pieces import Section
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.words import capital, inches, quoted, with_details
from rules.data.fire import Category
from rules.parsing.lists import Faults, Line, lines_in
from rules.parsing.names import first_free, fold
from rules.record import replace


class AddTerrain(Order):
    is_quick = True
    is_correction = True
    sets_up = True

    kind: str
    name: str | None = None
    category: Category | None = None
    length: float | None = None
    near: str | None = None
    at: str | None = None
    heading: str | None = None

    def describe(self, state: State) -> str:
        details = (
            self.name and self.kind,
            self.category,
            self.length and f"{inches(self.length)} long",
            self.at and f"at {self.at}",
            self.heading and f"heading {self.heading}",
            self.near and f"near {self.near}",
        )
        return with_details(f"add {self.name or self.kind}", *details)

    def carry_out(self, play: Play) -> None:
        first = self.lay(play)
        self.link(play, first)
        play.tell(TerrainAdded.of(play.state, first.piece))

    def lay(self, play: Play) -> Section:
        offers = {capital(each): replace(self, category=each) for each in get_args(Category)}
        category = category_of(self.kind, self.category, offers)
        first = lay(play, self.kind, self.name, category, self.length)[0]
        if is_hazard(first) and play.state.kind == "sea" and play.state.mapped and not self.at:
            raise Refusal(f"Say where {first.piece} lies on the map, like `at:36,10`.")
        place_if_told(play, first.piece, self.at, self.heading)
        return first

    def link(self, play: Play, first: Section) -> None:
        for neighbour in find_sections(play.state, self.near) if self.near else ():
            check_distinct(first, neighbour)
            check_unmeasured(play.fresh(first), neighbour, near=True)
            link(play, first, neighbour)


def described(text: str, given: AddTerrain) -> AddTerrain:
    """A piece from options, one of which is a line that may say more than its kind."""
    typed = parse_piece(text, burns=bool(given.category))._asdict()
    options = msgspec.structs.asdict(given)
    for what, value in typed.items():
        if what != "kind" and None not in (value, options[what]) and value != options[what]:
            raise Refusal(f"That gives its `{what}` twice: once in {quoted(text)}. Leave one out.")
    return AddTerrain(**options | {what: each for what, each in typed.items() if each is not None})


class AddBattlefield(Order):
    """A piece a line. All are laid before any is linked, so a line may name a later one."""

    is_correction = True
    sets_up = True

    text: str

    def describe(self, state: State) -> str:
        return f"add terrain: {'; '.join(line.text for line in lines_in(self.text))}"

    def carry_out(self, play: Play) -> None:
        lines = lines_in(self.text)
        pieces = [each for each in lines if not (each.is_comment or is_title(each.text))]
        if not pieces:
            raise Refusal("That list is empty. Write a piece a line, like `hedge near Mill`.")
        check_room("sections of terrain", len(pieces), LIMITS.sections)
        if len(pieces) == 1:  # on its own, it can be asked how readily it burns
            _read(play, pieces[0].text, []).carry_out(play)
        else:
            _lay_all(play, pieces)
        if skipped := tuple(each.text for each in lines if each not in pieces):
            play.tell(PassedOver(skipped))


def _lay_all(play: Play, lines: list[Line]) -> None:
    faults, laid = Faults(), list[tuple[Line, AddTerrain, Section]]()
    for line in lines:
        with faults.on(line):
            order = _read(play, line.text, [first.piece for *_, first in laid])
            laid.append((line, order, order.lay(play)))
    unread = fold(" ".join(line.text for line in set(lines) - {line for line, *_ in laid}))
    for line, order, first in laid:
        # A neighbour that is missing only because its own line is at fault is no second fault.
        if not any(word in unread for word in re.findall(r"[^\W\d]+", fold(order.near or ""))):
            with faults.on(line):
                order.link(play, first)
    faults.check()
    for *_, first in laid:
        play.tell(TerrainAdded.of(play.state, first.piece))


def _read(play: Play, line: str, listed: list[str]) -> AddTerrain:
    """Read one line of a list. A second plain fence in it is named Fence 2."""
    taken = taken_names(play.state)
    order = AddTerrain(*parse_piece(line, taken))
    if order.name or fold(order.kind) not in map(fold, listed):
        return order
    return replace(order, name=first_free([capital(order.kind)], set(map(fold, taken))))
