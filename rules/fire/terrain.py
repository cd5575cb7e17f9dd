"""The orders that lay out and correct a battlefield."""

from typing import Literal, get_args

from msgspec.structs import replace

from rules.fire.battlefield import parse_piece
from rules.fire.hits import warn_of_fire
from rules.fire.materials import FIRE, category_of
from rules.fire.placing import place
from rules.fire.sections import (
    TerrainAdded,
    check_label,
    check_not_fixed,
    find_piece,
    find_section,
    find_sections,
    lay,
    link,
    section_names,
    sections_of,
    taken_names,
    test_name,
    unlink,
)
from rules.limits import LIMITS, check_room
from rules.lists import blaming, items_of
from rules.names import first_free, fold, new_name
from rules.pieces import Category, Section
from rules.places import write_pose
from rules.play import Event, Order, Play, Removed
from rules.refusal import Refusal
from rules.table import distance
from rules.words import capital, inches


class Linked(Event):
    rules = ("terrain",)

    by: str
    first: str
    second: str
    near: bool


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
        _place(play, first.piece, self.at, self.heading)
        return first

    def link(self, play: Play, first: Section) -> None:
        for neighbour in find_sections(play.state, self.near) if self.near else ():
            _check_distinct(first, neighbour)
            _check_unmeasured(play.fresh(first), neighbour, near=True)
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
            with blaming(number, item):
                order = _read(play, item, [first.piece for _, first in laid])
                laid.append((order, order.lay(play)))
        for (number, item), (order, first) in zip(items, laid, strict=True):
            with blaming(number, item):
                order.link(play, first)
        for _, first in laid:
            play.tell(TerrainAdded.of(play.state, first.piece))


def _read(play: Play, line: str, listed: list[str]) -> AddTerrain:
    """A second plain fence in one list is Fence 2."""
    taken = taken_names(play.state)
    order = AddTerrain(*parse_piece(line, taken))
    if order.name or fold(order.kind) not in map(fold, listed):
        return order
    return replace(order, name=first_free([capital(order.kind)], set(map(fold, taken))))


class LinkTerrain(Order):
    first: str
    second: str
    near: bool = True

    def carry_out(self, play: Play) -> None:
        first, second = find_section(play.state, self.first), find_section(play.state, self.second)
        _check_distinct(first, second)
        if (second.id in first.near) == self.near:
            raise Refusal(
                f"{first.label} is {'already' if self.near else 'not'} within "
                f"{inches(FIRE.reach)} of {second.label}. `/terrain list` shows what is."
            )
        _check_unmeasured(first, second, self.near)
        (link if self.near else unlink)(play, first, second)
        play.tell(Linked(play.player.name, first.label, second.label, self.near))


class SetTerrain(Order):
    terrain: str
    name: str | None = None
    category: Category | None = None
    fire: Literal["unburnt", "burning", "burnt"] | None = None
    at: str | None = None
    heading: str | None = None

    def carry_out(self, play: Play) -> None:
        sections = find_piece(play.state, self.terrain)
        check_not_fixed(play, *sections)
        old = _particulars(sections)
        for section in sections:
            category, fire = self.category or section.category, self.fire or section.fire
            play.change(section, category=category, fire=fire)
        _place(play, sections[0].piece, self.at, self.heading)
        if self.name:
            _rename(play, sections[0].piece, self.name)
        play.correct(_subject(sections), old, _particulars([play.fresh(s) for s in sections]))
        for section in sections if self.fire == "burning" else ():
            warn_of_fire(play, section)


class RemoveTerrain(Order):
    terrain: str

    def carry_out(self, play: Play) -> None:
        sections = find_piece(play.state, self.terrain)
        check_not_fixed(play, *sections)
        for section in sections:
            _remember_test(play, section)
            for neighbour in play.fresh(section).near:
                unlink(play, section, play.state.sections[neighbour])
            play.remove(section)
        standing = play.state.sections
        for unit in list(play.state.units.values()):
            beside = tuple(each for each in unit.beside if each in standing)
            play.change(
                unit, inside=unit.inside if unit.inside in standing else None, beside=beside
            )
        play.tell(Removed(play.player.name, _subject(sections)))


def _place(play: Play, piece: str, at: str | None, heading: str | None) -> None:
    if at:
        place(play, piece, at, heading)
    elif heading:
        raise Refusal("A `heading` needs a position too, like `at:30,20`.")


def _check_distinct(first: Section, second: Section) -> None:
    if first.id == second.id:
        raise Refusal(f"{first.label} cannot be its own neighbour. Name something else.")


def _check_unmeasured(first: Section, second: Section, near: bool) -> None:
    if first.pose and second.pose and (second.id in first.near) != near:
        raise Refusal(
            f"On the map, {first.label} is {inches(distance(first, second))} from {second.label}. "
            "`/terrain set` with `at` moves a piece."
        )


def _subject(sections: list[Section]) -> str:
    return sections[0].piece if len(sections) > 1 else sections[0].label


def _particulars(sections: list[Section]) -> dict[str, str]:
    return {
        "name": sections[0].piece,
        "place": write_pose(sections[0].pose) if sections[0].pose else "none",
        "category": " and ".join(dict.fromkeys(section.category for section in sections)),
        "fire": " and ".join(dict.fromkeys(section.fire for section in sections)),
    }


def _rename(play: Play, piece: str, typed: str) -> None:
    others = [s for s in play.state.sections.values() if s.piece != piece]
    taken = [name for other in others for name in (*section_names(other), other.piece)]
    name = new_name(typed, taken)
    for section in sections_of(play.state, piece):
        _remember_test(play, section)
        tested = section.tested or test_name(name, section.number) in play.state.tested_names
        check_label(play.change(section, piece=name, tested=tested).label, taken)


def _remember_test(play: Play, section: Section) -> None:
    """So that taking its name for a new piece gives no second test."""
    if section.tested:
        name = test_name(section.piece, section.number)
        play.update(tested_names=(*play.state.tested_names, name))
