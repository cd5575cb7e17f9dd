"""Terrain in a game: its kinds, and finding, adding, placing and linking its sections.

A piece that can burn is split into sections, which burn separately. Two sections are linked, as
neighbours, if a fire can spread between them.
"""

import difflib
import math
import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, get_args

import shapely
from shapely.geometry.base import BaseGeometry

from rules.board.geometry import offset, round_pose
from rules.board.positions import parse_pose, write_position
from rules.board.shapes import (
    TABLE,
    Placed,
    distance,
    inner_footprint,
    land_shapes,
    placed_terrain,
    terrain_in_fire_reach,
)
from rules.core.limits import LIMITS, check_game_limit, check_number
from rules.core.orders import Event, Play
from rules.core.permissions import check_still_setting_up, may_do_anything
from rules.core.pieces import Pose, Section, SectionTurn
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.words import capitalise, inches, join_words, quoted
from rules.data.fire import FIRE, Category, Fuel
from rules.data.land import FIELD
from rules.data.random_terrain import BATTLEFIELDS
from rules.data.sea import BEARINGS, WARSHIP, Hull
from rules.parsing.names import exact_matches, find, fold_name, new_name
from rules.record import Record, replace

# Each word for a kind of terrain, with the kind that it means.
KIND_WORDS = {word: key for key, kind in FIRE.kinds.items() for word in (key, *kind.spellings)}
# The same, for only the kinds that burn.
FUEL_WORDS = {
    word: key for word, key in KIND_WORDS.items() if FIRE.kinds[key].category != "fireproof"
}


def kind_of(typed: str, burns: bool = False) -> str | None:
    """Return the known kind that the last word names, or None. An "old barn" is a house.

    If the piece is known to burn, a word like "hill" or "river" is only part of its name.
    """
    word, known = fold_name(typed).rpartition(" ")[2], FUEL_WORDS if burns else KIND_WORDS
    return known.get(word) or known.get(word.removesuffix("s"))


def _check_spelling(typed: str, has_category: bool) -> None:
    """Refuse a first word that looks like a misspelt kind.

    Otherwise "huose Mill" would be added as a house of that name, since a mill is a house.
    """
    first, _, rest = fold_name(typed).partition(" ")
    if kind_of(first) or first in FIRE.not_misspellings or (has_category and not rest):
        return
    # The names of fireproof kinds are too near too many others: Wallace, Walter, Hills.
    if close := difflib.get_close_matches(first[:20], set(FUEL_WORDS.values()), 1, cutoff=0.8):
        meant = " ".join((close[0], *typed.split()[1:]))
        raise Refusal(
            f"I know no terrain {quoted(first)}. Did you mean {quoted(meant)}? If that word is "
            "part of a name, put the kind before it."
        )


def category_of(typed: str, stated: Category | None, offers: Mapping[str, Record]) -> Fuel:
    """Return how readily a piece burns: as `stated`, or as its kind does.

    If neither is known, refuse with the `offers` as buttons.
    """
    _check_spelling(typed, bool(stated))
    if stated:
        return stated
    if kind := kind_of(typed):
        return FIRE.kinds[kind].category
    scores = join_words(
        (f"{category} ({needs}+)" for category, needs in FIRE.catches.items()), "or"
    )
    raise Refusal(
        f"How readily does {quoted(typed)} burn? Give its category: {scores}. "
        "A hill, wall, rocks, ruins or water never burns.",
        offers,
    )


def category_offers(order: Any) -> dict[str, Record]:
    """Return a copy of the order for each `category`, by the label of its button."""
    return {
        capitalise(category): replace(order, category=category) for category in get_args(Category)
    }


def is_island_or_reef(section: Section) -> bool:
    """Return whether this is an island or a reef.

    Stored games hold pieces of those kinds that burn, and these count as ordinary terrain.
    """
    return section.kind in BATTLEFIELDS.sea.hazards and not section.can_burn


def _check_sea_room(state: State, hazard: Section) -> None:
    """Refuse a newly placed island or reef that traps a ship, or would trap one added later."""
    for ship in state.afloat():
        if ship.pose and distance(ship, hazard) < ship.hull.beam:
            raise Refusal(
                f"{hazard.piece} would leave {ship.label} no room to turn. Keep it "
                f"{inches(ship.hull.beam)} away.",
                remedy=Remedy.SEE_MAP,
            )
    others = [
        *land_shapes(state),
        *(inner_footprint(section) for section in placed_terrain(state) if section.id != hazard.id),
    ]
    with_hazard = [*others, inner_footprint(hazard)]
    for kind, hull in WARSHIP.hulls.items():
        if _count_open_waters(with_hazard, hull) > _count_open_waters(others, hull):
            raise Refusal(
                f"{hazard.piece} would shut a {kind} out of part of the sea. Leave a channel "
                f"over {inches(hull.beam)} wide.",
                remedy=Remedy.SEE_MAP,
            )


def _count_open_waters(shapes: Sequence[BaseGeometry], hull: Hull) -> int:
    """Return how many separate stretches of water have room for this hull."""
    margin = hull.beam / 2
    water = TABLE.buffer(-margin).difference(shapely.union_all(shapes).buffer(margin))
    spans = 2 * shapely.minimum_bounding_radius(shapely.get_parts(water))
    return int((spans >= hull.length - hull.beam).sum())


class TerrainAdded(Event):
    secrecy = "public"
    rules = ("terrain", "catching-fire")

    piece: str
    kind: str
    category: Fuel
    length: float
    sections: int
    near: tuple[str, ...]

    @classmethod
    def of(cls, state: State, piece: str) -> "TerrainAdded":
        """Return the event for the piece that has this name."""
        own = sections_of(state, piece)
        others = (state.sections[other_id] for section in own for other_id in section.near)
        near = dict.fromkeys(other.label for other in others if other.piece != piece)
        ids = tuple(section.id for section in own)
        length = sum(section.length for section in own)
        return cls(piece, own[0].kind, own[0].category, length, len(own), tuple(near), about=ids)


def sections_of(state: State, piece: str) -> list[Section]:
    """Return the sections of the piece that has this name."""
    return [section for section in state.sections.values() if section.piece == piece]


def section_names(section: Section) -> tuple[str, ...]:
    """Return the names that find a section. A piece's name alone finds its first section."""
    return (section.label, section.piece) if section.number == 1 else (section.label,)


def find_section(state: State, typed: str) -> Section:
    return find(typed, state.sections.values(), section_names, "terrain", Remedy.ADD_TERRAIN)


def find_sections(state: State, typed: str) -> list[Section]:
    """Return the sections in a list that is separated by commas or "and".

    A name may itself contain either, so the text is split only as far as it needs to be.
    """
    sections = list(state.sections.values())
    for parts in [typed], typed.split(","):
        if all(exact_matches(part, sections, section_names) for part in parts):
            return [find_section(state, part) for part in parts]
    parts = re.split(r"[,;&]|\band\b", typed)
    return [find_section(state, part) for part in parts if part.strip()]


def find_piece(state: State, typed: str) -> list[Section]:
    """Return all of a piece's sections, or only one if its number was typed too."""
    section = find_section(state, typed)
    numbered = exact_matches(typed, [section], lambda candidate: (candidate.label,))
    return [section] if numbered else sections_of(state, section.piece)


def check_not_scoring(play: Play, *sections: Section) -> None:
    """Refuse a seated player's correction of terrain that scores."""
    if any(section.worth for section in sections) and not may_do_anything(play):
        raise Refusal(
            f"{sections[0].piece} scores, so in a seated game only the referee may change it.",
            remedy=Remedy.SHOOT_TERRAIN,
        )


def check_not_fixed(play: Play, *sections: Section) -> None:
    """Refuse a seated player's change to terrain that scores, or to the map after set-up."""
    check_not_scoring(play, *sections)
    has_forces = play.state.platforms or any(unit.front for unit in play.state.units.values())
    if play.state.mapped and has_forces and any(section.pose for section in sections):
        check_still_setting_up(
            play, f"The terrain on a {'sea' if play.state.platforms else 'land'} map is"
        )


def taken_names(state: State) -> list[str]:
    """Return every name that finds a section in this game."""
    return [name for section in state.sections.values() for name in section_names(section)]


def tested_name(piece: str, number: int) -> str:
    """Return a section's key in `State.tested_names`.

    The key stops a player from getting a second roll to ignite by renaming or re-adding a piece.
    """
    return f"{fold_name(piece)};{max(number, 1)}"


def add_terrain_piece(
    play: Play, kind: str, name: str | None, category: Fuel, length: float | None = None
) -> list[Section]:
    """Add a piece of terrain as a chain of linked sections, and return them."""
    check_number("A length in inches", length, 0.1, LIMITS.inches)
    taken = taken_names(play.state)
    piece = new_name(name or capitalise(kind.strip()), taken)
    known = kind_of(kind, burns=category != "fireproof")
    kind = known or fold_name(new_name(kind))
    if length is None:
        length = (FIRE.kinds[known].length if known else None) or FIRE.section
    longest = length if category == "fireproof" else FIRE.section
    parts = math.ceil(round(length, 2) / round(longest, 2))
    check_game_limit("sections of terrain", len(play.state.sections) + parts, LIMITS.sections)
    sections: list[Section] = []
    numbers = range(1, parts + 1) if parts > 1 else [0]
    for number in numbers:
        tested = tested_name(piece, number) in play.state.tested_names
        span = min(longest, length - longest * len(sections))
        section = Section(
            play.new_id(), piece, number, kind, category, span, this_turn=SectionTurn(tested)
        )
        check_label(section.label, taken)
        sections.append(play.add(section))
    for first, second in pairwise(sections):
        link_sections(play, first, second)
    return [play.current(section) for section in sections]


def check_label(label: str, taken: list[str]) -> None:
    """Refuse a section's label if another section is already found by it."""
    if fold_name(label) in map(fold_name, taken):
        raise Refusal(f"That would make a second {label}. Give this piece another name.")


def link_sections(play: Play, first: Section, second: Section) -> None:
    """Make two sections neighbours, so that fire can spread. Fireproof terrain is never linked."""
    if not (first.can_burn and second.can_burn):
        return
    for one, other in ((first, second), (second, first)):
        play.change(one, near=tuple(sorted({*play.current(one).near, other.id})))


def unlink_sections(play: Play, first: Section, second: Section) -> None:
    """Stop two sections from being neighbours."""
    for one, other in ((first, second), (second, first)):
        remaining = tuple(near_id for near_id in play.current(one).near if near_id != other.id)
        play.change(one, near=remaining)


def _place(play: Play, piece: str, at: str, heading: str | None) -> None:
    """Put a piece's sections end to end on the map, with its middle at the typed position."""
    sections = sections_of(play.state, piece)
    old_heading = sections[0].pose.heading if sections[0].pose else BEARINGS["east"]
    middle = parse_pose(at, heading, old_heading)
    along = -sum(section.length for section in sections) / 2
    for section in sections:
        pose = round_pose(Pose(*offset(middle, along + section.length / 2), middle.heading))
        along += section.length
        placed = play.change(section, pose=pose)
        check_not_fixed(play, placed)
        if not TABLE.covers(inner_footprint(placed)):
            raise Refusal(f"At {write_position(middle)}, {piece} would hang over the table's edge.")
        _check_covers_nobody(play.state, placed)
        if is_island_or_reef(placed) and play.state.mapped and play.state.kind != "land":
            _check_sea_room(play.state, placed)
    relink_from_map(play, piece)


def _check_covers_nobody(state: State, section: Section) -> None:
    """Refuse terrain on top of a ship or a battery, or impassable terrain on top of a unit."""
    pieces: list[Placed] = [*state.in_play()]
    if section.kind in FIELD.ground.impassable:
        pieces += state.units.values()
    for piece in pieces:
        if piece.pose and inner_footprint(section).intersects(inner_footprint(piece)):
            raise Refusal(
                f"{section.piece} would lie on top of {piece.label}. Choose a clear place."
            )


def relink_from_map(play: Play, piece: str) -> None:
    """Work out a piece's neighbours on the map again. Links to terrain off the map are kept."""
    for section in sections_of(play.state, piece):
        for other in (play.state.sections[other_id] for other_id in play.current(section).near):
            if other.pose:
                unlink_sections(play, section, other)
        for other in terrain_in_fire_reach(play.state, section):
            link_sections(play, section, other)


def place_if_given(play: Play, piece: str, at: str | None, heading: str | None) -> None:
    """Put a piece on the map if a position was given. Refuse a heading without a position."""
    if at:
        _place(play, piece, at, heading)
    elif heading:
        raise Refusal("A `heading` needs a position too, like `at:30,20`.")


def check_can_link(first: Section, second: Section) -> None:
    """Refuse to link a section to itself, or to link terrain that never burns."""
    check_can_burn(first, second)
    if first.id == second.id:
        raise Refusal(f"{first.label} cannot be its own neighbour. Name something else.")


def check_can_burn(*sections: Section) -> None:
    """Refuse if any of these sections is fireproof."""
    for section in sections:
        if not section.can_burn:
            raise Refusal(
                f"{section.label} never burns. If this one should, give it a `category`.",
                remedy=Remedy.SEE_TERRAIN,
            )


def check_link_agrees_with_map(first: Section, second: Section, near: bool) -> None:
    """Refuse to link or unlink two sections by hand if the map says otherwise."""
    if first.pose and second.pose and (second.id in first.near) != near:
        raise Refusal(
            f"On the map, {first.label} is {inches(distance(first, second))} from {second.label}.",
            remedy=Remedy.MOVE_TERRAIN,
        )
