"""What a gun may be aimed at: finding it by name, and listing what is worth its fire."""

import math

from rules.board.terrain.sections import find_section, section_names
from rules.core.pieces import Platform, Section, Side, Spar, enemy_of
from rules.core.state import State
from rules.parsing.names import Ref, exact_matches, part_matches
from rules.sea.ships import is_flaming, is_ready
from rules.sea.ships_finding import find_ship, ship_names

Target = Platform | Section
# Lists of shots look no further, or a crowded table would cost the square of its ships. Any
# other target can still be named.
MOST_MARKS = 8


def find_mark(state: State, ref: Ref, side: Side | None = None) -> Target:
    """Find a ship or terrain for this side to fire at. A name that both have means a live enemy."""
    if isinstance(ref, int):
        return state.sections.get(ref) or find_ship(state, ref)
    ships, sections = list(state.platforms.values()), list(state.sections.values())
    for matches in (exact_matches, part_matches):
        named = matches(ref, ships, ship_names)
        if any(not ship.fate and ship.side != side for ship in named):
            break
        if matches(ref, sections, section_names):
            return find_section(state, ref)
        if matches is exact_matches and (by_kind := matches(ref, sections, _with_kind)):
            return by_kind[0]
        if named:
            break
    return find_ship(state, ref)


def mark_name(state: State, section: Section) -> str:
    """What to type to fire at this terrain: with its kind, if a ship has its name too."""
    shared = exact_matches(section.label, list(state.platforms.values()), ship_names)
    return _with_kind(section)[0] if shared else section.label


def _with_kind(section: Section) -> tuple[str, ...]:
    return tuple(f"{section.kind} {name}" for name in section_names(section))


def marks_for(state: State, ship: Platform) -> list[Target]:
    """What is worth its fire, nearest first. Nothing is, if it has no gun ready."""
    if not any(is_ready(state, ship, gun) for gun in ship.guns):
        return []
    marks: list[Target] = [*state.in_play(enemy_of(ship.side)), *prizes_for(state, ship)]
    if here := ship.pose:
        marks.sort(key=lambda mark: math.dist(here.centre, (mark.pose or here).centre))
    return marks[:MOST_MARKS]


def prizes_for(state: State, ship: Platform) -> list[Section]:
    """The terrain that it would score for setting alight, if it has a flaming gun ready."""
    prizes = [each for each in state.sections.values() if each.worth and each.fire == "unburnt"]
    if not prizes or ship.side == state.defender:
        return []
    flaming = (is_flaming(state, gun) and is_ready(state, ship, gun) for gun in ship.guns)
    return prizes if any(flaming) else []


def spar_of(target: Target) -> Spar:
    return target.spar if isinstance(target, Platform) else "mast"
