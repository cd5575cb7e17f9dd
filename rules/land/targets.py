"""Finding what an attack is aimed at."""

import re

from rules.board.terrain.sections import find_section, section_names
from rules.board.unit_positions import on_field
from rules.core.characters import host_of
from rules.core.limits import LIMITS, check_number
from rules.core.pieces import Section
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.parsing.names import Ref, exact_matches, part_matches
from rules.units.finding import find_living, with_tag


def find_unit_or_terrain(state: State, ref: Ref) -> Unit | Section:
    """A whole name wins over part of one, and then a unit over terrain."""
    if isinstance(ref, int):
        return state.sections.get(ref) or find_living(state, ref)
    units, sections = list(state.units.values()), list(state.sections.values())
    for matches in (exact_matches, part_matches):
        if matches(ref, units, lambda unit: (unit.name,)) or with_tag(state, ref):
            break
        if matches(ref, sections, section_names):
            return find_section(state, ref)
    return find_living(state, ref)


def find_units(state: State, ref: Ref) -> list[Unit]:
    """One unit, or several with commas or "and" between them. A name may have either in it."""
    units = list(state.units.values())

    def is_name(typed: str) -> bool:
        return bool(exact_matches(typed, units, lambda unit: (unit.name,)))

    if isinstance(ref, int) or is_name(ref):
        return [find_living(state, ref)]
    check_number("The length of a list of units", len(ref), 0, LIMITS.line_length)
    parts = (re.split(r"[;&+]|\band\b", p) if not is_name(p) else [p] for p in ref.split(","))
    names = [name.strip() for part in parts for name in part if name.strip()] or [ref]
    return list(dict.fromkeys(find_living(state, name) for name in names))


def why_out_of_reach(state: State, target: Unit) -> Refusal | None:
    if host_of(state, target).position == "flying-high":
        return Refusal(f"Nothing can reach {target.name}: the unit is flying high.")
    return why_unplaced(state, target)


def why_unplaced(state: State, unit: Unit) -> Refusal | None:
    """Return the refusal for a unit that has no place on the map of a seated game."""
    if state.has_field and not state.is_open and not on_field(state, unit):
        return Refusal(
            f"{unit.name} has no place on the map, so it cannot act or be attacked.",
            remedy=Remedy.PLACE_UNIT,
        )
    return None
