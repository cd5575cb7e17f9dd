"""Works out which terrain a flaming attack can set alight, and whom the fire could then reach."""

from collections.abc import Iterable

from rules.core.characters import host_of, units_on_land
from rules.core.pieces import Section
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.fire.spreading import stays_burnt_out


def terrain_hit_by_flames(state: State, target: Unit | Section) -> list[Section]:
    """Return the terrain that may catch fire when flames strike this target, oldest first."""
    if isinstance(target, Section):
        return [target]
    unit = target if target.inside or target.beside else host_of(state, target)
    if unit.position == "flying-high":
        return []
    section_ids = filter(None, {unit.inside, *unit.beside})
    return [state.sections[section_id] for section_id in sorted(section_ids)]


def why_not_burn(state: State, section: Section, flaming: bool) -> Refusal | None:
    """Return a refusal if an attack on this terrain could do nothing, or else None."""
    if not section.can_burn:
        return Refusal(f"{section.label} never burns. Aim at a unit.")
    if not flaming:
        return Refusal(f"Only a flaming attack can harm {section.label}. Aim at a unit.")
    if section.fire == "burning":
        return Refusal(f"{section.label} is already burning.", remedy=Remedy.SEE_FIRES)
    if stays_burnt_out(state, section):
        return Refusal(f"{section.label} has burnt out, and in this game it stays out.")
    if section.this_turn.tested:
        return Refusal(f"{section.label} has had its one test this turn.", remedy=Remedy.NEXT_TURN)
    return None


def has_scoring_terrain(state: State) -> bool:
    """Return whether setting anything alight scores points in this game."""
    return any(section.worth for section in state.sections.values())


def linked_terrain(state: State, sections: Iterable[Section]) -> set[int]:
    """Return the ids of these sections, and of all that a fire could spread to from them."""
    found = {section.id for section in sections}
    unvisited = list(found)
    while unvisited:
        neighbours = set(state.sections[unvisited.pop()].near) - found
        found |= neighbours
        unvisited += neighbours
    return found


def units_in_or_beside(state: State, sections: set[int]) -> list[Unit]:
    """Return the units that are on record as in or beside any of these sections."""
    return [unit for unit in units_on_land(state) if sections & {unit.inside, *unit.beside}]
