"""The orders that add one piece of terrain, or a pasted list of them."""

import re

import msgspec

from rules.board.terrain.sections import (
    TerrainAdded,
    add_terrain_piece,
    category_of,
    category_offers,
    check_can_link,
    check_link_agrees_with_map,
    find_sections,
    is_island_or_reef,
    link_sections,
    place_if_given,
    taken_names,
)
from rules.board.terrain.typed_terrain import is_title, parse_piece
from rules.core.limits import LIMITS, check_game_limit
from rules.core.orders import LinesSkipped, Order, Play
from rules.core.pieces import Section
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.words import capitalise, inches, quoted, with_details
from rules.data.fire import Category
from rules.parsing.lists import Faults, Line, lines_in
from rules.parsing.names import first_free_name, fold_name
from rules.record import replace


class AddTerrain(Order):
    """Add one piece of terrain, with its neighbours or its position if they are given."""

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
        first = self.add_sections(play)
        self.link_neighbours(play, first)
        play.tell(TerrainAdded.of(play.state, first.piece))

    def add_sections(self, play: Play) -> Section:
        """Add the piece's sections to the game, and return the first."""
        category = category_of(self.kind, self.category, category_offers(self))
        first = add_terrain_piece(play, self.kind, self.name, category, self.length)[0]
        if (
            is_island_or_reef(first)
            and play.state.kind == "sea"
            and play.state.mapped
            and not self.at
        ):
            raise Refusal(f"Say where {first.piece} lies on the map, like `at:36,10`.")
        place_if_given(play, first.piece, self.at, self.heading)
        return first

    def link_neighbours(self, play: Play, first: Section) -> None:
        """Link the piece's first section to each section that `near` names."""
        for neighbour in find_sections(play.state, self.near) if self.near else ():
            check_can_link(first, neighbour)
            check_link_agrees_with_map(play.current(first), neighbour, near=True)
            link_sections(play, first, neighbour)


def merge_typed_terrain(text: str, given: AddTerrain) -> AddTerrain:
    """Merge a typed line like `woods Oak 12in` into the order that the other options make."""
    typed = parse_piece(text, burns=bool(given.category))._asdict()
    options = msgspec.structs.asdict(given)
    for option, value in typed.items():
        if option != "kind" and None not in (value, options[option]) and value != options[option]:
            raise Refusal(
                f"That gives its `{option}` twice: once in {quoted(text)}. Leave one out."
            )
    stated = {option: value for option, value in typed.items() if value is not None}
    return AddTerrain(**(options | stated))


class AddBattlefield(Order):
    """Add a list of terrain, with one piece on each line."""

    is_correction = True
    sets_up = True

    text: str

    def describe(self, state: State) -> str:
        return f"add terrain: {'; '.join(line.text for line in lines_in(self.text))}"

    def carry_out(self, play: Play) -> None:
        lines = lines_in(self.text)
        pieces = [line for line in lines if not (line.is_comment or is_title(line.text))]
        if not pieces:
            raise Refusal("That list is empty. Write a piece a line, like `hedge near Mill`.")
        check_game_limit("sections of terrain", len(pieces), LIMITS.sections)
        if len(pieces) == 1:  # a single piece's refusal keeps its buttons for choosing a category
            _order_for_line(play, pieces[0].text, []).carry_out(play)
        else:
            _add_all(play, pieces)
        if skipped := tuple(line.text for line in lines if line not in pieces):
            play.tell(LinesSkipped(skipped))


def _add_all(play: Play, lines: list[Line]) -> None:
    """Add every piece before linking any, so that a line may name a later one as its neighbour."""
    faults = Faults()
    laid: list[tuple[Line, AddTerrain, Section]] = []
    for line in lines:
        with faults.on(line):
            order = _order_for_line(play, line.text, [first.piece for *_, first in laid])
            laid.append((line, order, order.add_sections(play)))
    failed_lines = set(lines) - {line for line, *_ in laid}
    failed_text = fold_name(" ".join(line.text for line in failed_lines))
    for line, order, first in laid:
        # If a neighbour is missing because its own line failed, do not report a second fault.
        neighbour_words = re.findall(r"[^\W\d]+", fold_name(order.near or ""))
        if not any(word in failed_text for word in neighbour_words):
            with faults.on(line):
                order.link_neighbours(play, first)
    faults.check()
    for *_, first in laid:
        play.tell(TerrainAdded.of(play.state, first.piece))


def _order_for_line(play: Play, line: str, listed: list[str]) -> AddTerrain:
    """Return the order for one line of a list. A list's second unnamed fence is named Fence 2."""
    taken = taken_names(play.state)
    order = AddTerrain(*parse_piece(line, taken))
    if order.name or fold_name(order.kind) not in map(fold_name, listed):
        return order
    return replace(
        order, name=first_free_name([capitalise(order.kind)], set(map(fold_name, taken)))
    )
