"""Corrects terrain that is already on the table: linking, changing and removing it."""

from typing import Literal

from rules.board.positions import write_pose
from rules.board.terrain.sections import (
    check_can_burn,
    check_can_link,
    check_label,
    check_link_agrees_with_map,
    check_not_fixed,
    check_not_scoring,
    find_piece,
    find_section,
    link_sections,
    place_if_given,
    relink_from_map,
    section_names,
    sections_of,
    tested_name,
    unlink_sections,
)
from rules.core.orders import Event, Order, Play, Removed
from rules.core.pieces import Section
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.words import inches
from rules.data.fire import FIRE, Category
from rules.fire.units_in_fire import warn_of_fire
from rules.parsing.names import new_name
from rules.record import replace


class Linked(Event):
    """A player said that fire can, or cannot, spread between two sections."""

    rules = ("terrain",)

    by: str
    first: str
    second: str
    near: bool


class LinkTerrain(Order):
    """Say whether two sections are near enough for fire to spread between them."""

    is_correction = True

    first: str
    second: str
    near: bool = True

    def describe(self, state: State) -> str:
        first, second = find_section(state, self.first), find_section(state, self.second)
        verb = "let fire" if self.near else "stop fire from being able to"
        return f"{verb} spread between {first.label} and {second.label}"

    def carry_out(self, play: Play) -> None:
        first, second = find_section(play.state, self.first), find_section(play.state, self.second)
        check_can_link(first, second)
        if (second.id in first.near) == self.near:
            raise Refusal(
                f"{first.label} is {'already' if self.near else 'not'} within "
                f"{inches(FIRE.reach)} of {second.label}.",
                remedy=Remedy.SEE_TERRAIN,
            )
        check_link_agrees_with_map(first, second, self.near)
        if self.near:
            link_sections(play, first, second)
        else:
            unlink_sections(play, first, second)
        play.tell(Linked(play.player.name, first.label, second.label, self.near), first, second)


class SetTerrain(Order):
    """Correct a piece's name, category, fire or position."""

    is_correction = True

    terrain: str
    name: str | None = None
    category: Category | None = None
    fire: Literal["unburnt", "burning", "burnt"] | None = None
    at: str | None = None
    heading: str | None = None

    def describe(self, state: State) -> str:
        return f"change {_label_for(find_piece(state, self.terrain))}"

    def carry_out(self, play: Play) -> None:
        sections = find_piece(play.state, self.terrain)
        only_fire = self == SetTerrain(self.terrain, fire=self.fire)
        if only_fire:
            check_not_scoring(play, *sections)
        else:
            check_not_fixed(play, *sections)
        old = _correctable_values(sections)
        for section in sections:
            category, fire = self.category or section.category, self.fire or section.fire
            changed = play.change(section, category=category, fire=fire)
            if fire != "unburnt":
                check_can_burn(changed)
        relink_from_map(play, sections[0].piece)
        place_if_given(play, sections[0].piece, self.at, self.heading)
        if self.name:
            _rename(play, sections[0].piece, self.name)
        new = _correctable_values([play.current(section) for section in sections])
        play.record_correction(_label_for(sections), old, new, *sections)
        if self.fire == "burning":
            for section in sections:
                warn_of_fire(play, section)


class RemoveTerrain(Order):
    """Take a piece of terrain, or one section of it, off the table."""

    is_correction = True

    terrain: str

    def describe(self, state: State) -> str:
        return f"take {_label_for(find_piece(state, self.terrain))} off the table"

    def carry_out(self, play: Play) -> None:
        sections = find_piece(play.state, self.terrain)
        check_not_fixed(play, *sections)
        for section in sections:
            _remember_test(play, section)
            play.remove(section)
        play.tell(Removed(play.player.name, _label_for(sections)), *sections)


def _label_for(sections: list[Section]) -> str:
    """Return the piece's name for several sections, or the section's own label for one."""
    return sections[0].piece if len(sections) > 1 else sections[0].label


def _correctable_values(sections: list[Section]) -> dict[str, str]:
    """Return, in words, the values that a correction reports as changed from and to."""
    return {
        "name": sections[0].piece,
        "place": write_pose(sections[0].pose) if sections[0].pose else "none",
        "category": " and ".join(dict.fromkeys(section.category for section in sections)),
        "fire": " and ".join(dict.fromkeys(section.fire for section in sections)),
    }


def _rename(play: Play, piece: str, typed: str) -> None:
    """Rename every section of a piece, without giving any of them a second fire test this turn."""
    others = [section for section in play.state.sections.values() if section.piece != piece]
    taken = [name for other in others for name in (*section_names(other), other.piece)]
    name = new_name(typed, taken)
    for section in sections_of(play.state, piece):
        _remember_test(play, section)
        tested = (
            section.this_turn.tested or tested_name(name, section.number) in play.state.tested_names
        )
        play.mark_this_turn(section, tested=tested)
        check_label(play.change(section, piece=name).label, taken)


def _remember_test(play: Play, section: Section) -> None:
    """Note that a section was tested, so that a new piece of its name gets no second test."""
    if section.this_turn.tested:
        name = tested_name(section.piece, section.number)
        play.state = replace(play.state, tested_names=(*play.state.tested_names, name))
