"""The units on the map, in words."""

from collections.abc import Iterator

from bot.features.land.unit_lines import condition
from bot.maps.land.overlays_reaches import reaches
from bot.ui.markup import bold
from rules.board.geometry import bearing_to
from rules.board.positions import write_heading, write_pose
from rules.board.shapes import Placed, distance, footprint, pose_of
from rules.board.sight import front_arc, sighting
from rules.board.unit_positions import on_field, placed_units, tags
from rules.core.characters import ashore, host_of
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import capital, inches, series
from rules.weather.shooting import permission_to_shoot


def unit_lines(state: State) -> Iterator[str]:
    names, units = tags(state), sorted(ashore(state), key=lambda unit: unit.side != "Red")
    yield from (
        f"• {_line(state, unit, names[unit.id])}" for unit in units if on_field(state, unit)
    )
    if absent := [unit.name for unit in units if not on_field(state, unit)]:
        yield f"Not on the map: {series(absent)}."


def surroundings(state: State, unit: Unit) -> Iterator[str]:
    """One unit's reach, and the way to every other, nearest first."""
    names, host = tags(state), host_of(state, unit)
    yield _line(state, unit, names[unit.id])
    if ranges := [reach.words for reach in reaches(state, unit)]:
        yield f"{capital(series(ranges))}, {'all round' if unit.is_nimble else 'to its front'}."
    weapon = state.weapons.get(unit.weapon or "")
    if weapon and (barred := permission_to_shoot(state, weapon, None).barred):
        yield f"It cannot shoot: {barred}."
    others = (other for other in placed_units(state) if other.id != host.id)
    for other in sorted(others, key=lambda other: distance(unit, other)):
        view = f"; {_view(state, unit, other)}" if other.side != unit.side else ""
        yield f"• {names[other.id]} {other.name}: {range_and_bearing(unit, other)}{view}."


def range_and_bearing(piece: Placed, other: Placed) -> str:
    bearing = round(bearing_to(pose_of(piece).centre, pose_of(other).centre))
    return f"{inches(distance(piece, other))}, bearing {write_heading(bearing)}"


def _view(state: State, unit: Unit, enemy: Unit) -> str:
    if not (unit.is_nimble or front_arc(unit).intersects(footprint(enemy))):
        return "outside its arc"
    if isinstance(seen := sighting(state, unit, enemy), Refusal):
        return "hidden"
    return f"in sight, in {seen.cover} cover" if seen.cover else "in sight"


def _line(state: State, unit: Unit, tag: str) -> str:
    at = "" if host_of(state, unit).id != unit.id else f", at {write_pose(pose_of(unit))}"
    return f"{bold(f'{tag} {unit.name}')}: {condition(state, unit)}{at}."
