"""Finding sections of terrain, and laying new ones."""

import math
import re
from itertools import pairwise

from rules.board.terrain.sections_kinds import kind_of
from rules.core.limits import LIMITS, check_number, check_room
from rules.core.orders import Event, Play
from rules.core.permissions import check_set_up, is_free
from rules.core.pieces import Section
from rules.core.pieces_turn_records import SectionTurn
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.words import capital
from rules.data.fire import FIRE, Fuel
from rules.parsing.names import exact_matches, find, fold, new_name


class TerrainAdded(Event):
    rules = ("terrain", "catching-fire")

    piece: str
    kind: str
    category: Fuel
    length: float
    sections: int
    near: tuple[str, ...]

    @classmethod
    def of(cls, state: State, piece: str) -> "TerrainAdded":
        own = sections_of(state, piece)
        others = (state.sections[each] for section in own for each in section.near)
        near = dict.fromkeys(other.label for other in others if other.piece != piece)
        ids = tuple(section.id for section in own)
        length = sum(section.length for section in own)
        return cls(piece, own[0].kind, own[0].category, length, len(own), tuple(near), about=ids)


def sections_of(state: State, piece: str) -> list[Section]:
    return [section for section in state.sections.values() if section.piece == piece]


def section_names(section: Section) -> tuple[str, ...]:
    """The names that find a section. A piece's bare name finds its first."""
    return (section.label, section.piece) if section.number == 1 else (section.label,)


def find_section(state: State, typed: str) -> Section:
    return find(typed, state.sections.values(), section_names, "terrain", Remedy.ADD_TERRAIN)


def find_sections(state: State, typed: str) -> list[Section]:
    """Several names, with commas or "and" between them. A name may have either in it."""
    sections, found = list(state.sections.values()), []
    for parts in [typed], typed.split(","):
        if all(exact_matches(part, sections, section_names) for part in parts):
            return [find_section(state, part) for part in parts]
    for part in re.split(r"[,;&]|\band\b", typed):
        if part.strip():
            found.append(find_section(state, part))
    return found


def find_piece(state: State, typed: str) -> list[Section]:
    """A whole piece by its bare name, or one section by its number."""
    section = find_section(state, typed)
    numbered = exact_matches(typed, [section], lambda each: (each.label,))
    return [section] if numbered else sections_of(state, section.piece)


def check_not_scoring(play: Play, *sections: Section) -> None:
    """Refuse a seated player's correction of terrain that scores."""
    if any(section.worth for section in sections) and not is_free(play):
        raise Refusal(
            f"{sections[0].piece} scores, so in a seated game only the referee may change it.",
            remedy=Remedy.SHOOT_TERRAIN,
        )


def check_not_fixed(play: Play, *sections: Section) -> None:
    """Refuse a seated player's change to terrain that scores, or in play to any on the map."""
    check_not_scoring(play, *sections)
    pieces = play.state.platforms or any(unit.front for unit in play.state.units.values())
    if play.state.mapped and pieces and any(section.pose for section in sections):
        check_set_up(play, f"The terrain on a {'sea' if play.state.platforms else 'land'} map is")


def taken_names(state: State) -> list[str]:
    return [name for section in state.sections.values() for name in section_names(section)]


def tested_name(piece: str, number: int) -> str:
    """What a section's once-a-turn test is remembered by, if it is renamed or removed."""
    return f"{fold(piece)};{max(number, 1)}"


def lay(
    play: Play, kind: str, name: str | None, category: Fuel, length: float | None = None
) -> list[Section]:
    """Add a piece of terrain, as a chain of sections."""
    check_number("A length in inches", length, 0.1, LIMITS.inches)
    taken = taken_names(play.state)
    piece = new_name(name or capital(kind.strip()), taken)
    known = kind_of(kind, burns=category != "fireproof")
    kind = known or fold(new_name(kind))
    if length is None:
        length = (FIRE.kinds[known].length if known else None) or FIRE.section
    longest = length if category == "fireproof" else FIRE.section
    parts = math.ceil(round(length, 2) / round(longest, 2))
    check_room("sections of terrain", len(play.state.sections) + parts, LIMITS.sections)
    sections: list[Section] = []
    for number in range(1, parts + 1) if parts > 1 else [0]:
        tested = tested_name(piece, number) in play.state.tested_names
        span = min(longest, length - longest * len(sections))
        section = Section(
            play.new_id(), piece, number, kind, category, span, this_turn=SectionTurn(tested)
        )
        check_label(section.label, taken)
        sections.append(play.add(section))
    for first, second in pairwise(sections):
        link(play, first, second)
    return [play.fresh(section) for section in sections]


def check_label(label: str, taken: list[str]) -> None:
    if fold(label) in map(fold, taken):
        raise Refusal(f"That would make a second {label}. Give this piece another name.")


def link(play: Play, first: Section, second: Section) -> None:
    """Neighbours are for fire to pass between, so what never burns has none."""
    for one, other in ((first, second), (second, first)) if first.burns and second.burns else ():
        play.change(one, near=tuple(sorted({*play.fresh(one).near, other.id})))


def unlink(play: Play, first: Section, second: Section) -> None:
    for one, other in ((first, second), (second, first)):
        play.change(one, near=tuple(each for each in play.fresh(one).near if each != other.id))
