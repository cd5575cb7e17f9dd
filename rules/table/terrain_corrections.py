"""The orders that correct a battlefield."""

from typing import Literal

from rules.board.positions import write_pose
from rules.board.terrain.sections import (
    check_burns,
    check_distinct,
    check_label,
    check_not_fixed,
    check_not_scoring,
    check_unmeasured,
    find_piece,
    find_section,
    link,
    place_if_told,
    relink,
    section_names,
    sections_of,
    tested_name,
    unlink,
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
    rules = ("terrain",)

    by: str
    first: str
    second: str
    near: bool


class LinkTerrain(Order):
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
        check_distinct(first, second)
        if (second.id in first.near) == self.near:
            raise Refusal(
                f"{first.label} is {'already' if self.near else 'not'} within "
                f"{inches(FIRE.reach)} of {second.label}.",
                remedy=Remedy.SEE_TERRAIN,
            )
        check_unmeasured(first, second, self.near)
        (link if self.near else unlink)(play, first, second)
        play.tell(Linked(play.player.name, first.label, second.label, self.near), first, second)


class SetTerrain(Order):
    is_correction = True

    terrain: str
    name: str | None = None
    category: Category | None = None
    fire: Literal["unburnt", "burning", "burnt"] | None = None
    at: str | None = None
    heading: str | None = None

    def describe(self, state: State) -> str:
        return f"change {_subject(find_piece(state, self.terrain))}"

    def carry_out(self, play: Play) -> None:
        sections = find_piece(play.state, self.terrain)
        only_fire = self == SetTerrain(self.terrain, fire=self.fire)
        (check_not_scoring if only_fire else check_not_fixed)(play, *sections)
        old = _describe(sections)
        for section in sections:
            category, fire = self.category or section.category, self.fire or section.fire
            changed = play.change(section, category=category, fire=fire)
            if fire != "unburnt":
                check_burns(changed)
        relink(play, sections[0].piece)
        place_if_told(play, sections[0].piece, self.at, self.heading)
        if self.name:
            _rename(play, sections[0].piece, self.name)
        play.correct(
            _subject(sections), old, _describe([play.fresh(s) for s in sections]), *sections
        )
        for section in sections if self.fire == "burning" else ():
            warn_of_fire(play, section)


class RemoveTerrain(Order):
    is_correction = True

    terrain: str

    def describe(self, state: State) -> str:
        return f"take {_subject(find_piece(state, self.terrain))} off the table"

    def carry_out(self, play: Play) -> None:
        sections = find_piece(play.state, self.terrain)
        check_not_fixed(play, *sections)
        for section in sections:
            _remember_test(play, section)
            play.remove(section)
        play.tell(Removed(play.player.name, _subject(sections)), *sections)


def _subject(sections: list[Section]) -> str:
    return sections[0].piece if len(sections) > 1 else sections[0].label


def _describe(sections: list[Section]) -> dict[str, str]:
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
        tested = (
            section.this_turn.tested or tested_name(name, section.number) in play.state.tested_names
        )
        play.mark(section, tested=tested)
        check_label(play.change(section, piece=name).label, taken)


def _remember_test(play: Play, section: Section) -> None:
    """Note that a section was tested, so that a new piece of its name gets no second test."""
    if section.this_turn.tested:
        name = tested_name(section.piece, section.number)
        play.state = replace(play.state, tested_names=(*play.state.tested_names, name))
