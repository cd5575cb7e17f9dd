"""Describes the land map in words: where each unit stands, and what lies around one."""

from collections.abc import Iterator

from bot.maps.hidden_zones import unseen_sides
from bot.maps.land.overlays import unit_ranges
from bot.ui.markup import bold
from bot.ui.narration import unit_condition
from rules.board.geometry import bearing_to
from rules.board.positions import write_heading, write_pose
from rules.board.shapes import Placed, distance, footprint, pose_of
from rules.board.sight import front_arc, sees_all_round, shoots_all_round, sight_target
from rules.board.unit_positions import as_placed_on_map, land_unit_tags, placed_units
from rules.core.characters import host_of, is_with_unit, units_on_land
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import capitalise, inches, join_words
from rules.units.shooting_weapons import weapon_of
from rules.weather.shooting import permission_to_shoot


def unit_position_lines(state: State) -> Iterator[str]:
    """Yield each unit's position on the map, and then the units that are not on it."""
    tags = land_unit_tags(state)
    units = sorted(units_on_land(state), key=lambda unit: unit.side != "Red")
    yield from (
        f"• {_position_line(state, unit, tags[unit.id])}"
        for unit in units
        if as_placed_on_map(state, unit)
    )
    unseen = unseen_sides(state)
    if absent := [u.name for u in units if not (u.side in unseen or as_placed_on_map(state, u))]:
        yield f"Not on the map: {join_words(absent)}."


def surroundings_lines(state: State, unit: Unit) -> Iterator[str]:
    """Yield a unit's ranges, and then its distance and bearing to every other, nearest first."""
    tags, host = land_unit_tags(state), host_of(state, unit)
    yield _position_line(state, unit, tags[unit.id])
    reaches = unit_ranges(state, unit)
    for all_round, arc in ((False, "to its front"), (True, "all round")):
        if ranges := [reach.words for reach in reaches if reach.all_round == all_round]:
            yield f"{capitalise(join_words(ranges))}, {arc}."
    weapon = weapon_of(state, unit)
    if weapon and (barred := permission_to_shoot(state, weapon, None).barred):
        yield f"It cannot shoot: {barred}."
    others = (other for other in placed_units(state) if other.id != host.id)
    for other in sorted(others, key=lambda other: distance(unit, other)):
        view = f"; {_visibility_text(state, unit, other)}" if other.side != unit.side else ""
        yield f"• {tags[other.id]} {other.name}: {range_and_bearing(unit, other)}{view}."


def range_and_bearing(piece: Placed, other: Placed) -> str:
    """Write how far another unit or ship is from this one, and on what bearing."""
    bearing = round(bearing_to(pose_of(piece).centre, pose_of(other).centre))
    return f"{inches(distance(piece, other))}, bearing {write_heading(bearing)}"


def _visibility_text(state: State, unit: Unit, enemy: Unit) -> str:
    in_arc = sees_all_round(state, unit) or front_arc(unit).intersects(footprint(enemy))
    all_round = bool(unit.weapon) and shoots_all_round(state, unit)
    if not (in_arc or all_round):
        return "outside its arc"
    if isinstance(seen := sight_target(state, unit, enemy, all_round=all_round), Refusal):
        return "hidden"
    sight = "in sight" if in_arc else "in sight to shoot, but not to charge"
    return f"{sight}, in {seen.cover} cover" if seen.cover else sight


def _position_line(state: State, unit: Unit, tag: str) -> str:
    at = "" if is_with_unit(state, unit) else f", at {write_pose(pose_of(unit))}"
    return f"{bold(f'{tag} {unit.name}')}: {unit_condition(state, unit)}{at}."
