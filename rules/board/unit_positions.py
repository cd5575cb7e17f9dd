"""Who is on the map, and what each stands on."""

import math
from collections.abc import Collection

import shapely

from rules.board.geometry import gap, offset, settled
from rules.board.shapes import distance, footprint, placed_terrain, pose_of, solid, within
from rules.core.characters import host_of
from rules.core.orders import Play
from rules.core.pieces import SIDES, Pose, Section
from rules.core.state import State
from rules.core.units import Position, Unit
from rules.data.core import CORE
from rules.data.field import FIELD
from rules.data.fire import FIRE
from rules.record import replace


def placed_units(state: State) -> list[Unit]:
    return [unit for unit in state.units.values() if unit.front and unit.models]


def on_field(state: State, unit: Unit) -> Unit | None:
    """The unit where it stands, if it is on the map. A character is at his unit's front."""
    host = host_of(state, unit)
    if not (host.pose and unit.models):
        return None
    return unit if host.id == unit.id else replace(unit, front=host.front, position=host.position)


def standing_at(unit: Unit, pose: Pose) -> Unit:
    """The unit with its centre here. On the map, every unit is formed."""
    unit = replace(unit, width=unit.width or min(unit.models, CORE.formation.usual_width))
    return replace(unit, front=settled(Pose(*offset(pose, unit.extent.length / 2), pose.heading)))


def terrain_of(state: State, kinds: Collection[str]) -> list[Section]:
    return [section for section in placed_terrain(state) if section.kind in kinds]


def surveyed(state: State, unit: Unit) -> Unit:
    """The unit with all that its players would otherwise say of where it stands."""
    shape, centre = footprint(unit), shapely.Point(pose_of(unit).centre)
    near = {each: gap(shape, footprint(each)) for each in placed_terrain(state)}
    close = [each for each in near if near[each] <= FIRE.reach]
    high = any(not gap(centre, footprint(s)) for s in close if s.kind in FIELD.ground.high)
    burnable = [each for each in close if each.burns]
    inside = next((s.id for s in burnable if solid(unit).intersects(solid(s))), None)
    beside = tuple(each.id for each in burnable if each.id != inside)
    ground: Position = "high-ground" if high else "ground"
    position = unit.position if unit.position == "flying-high" else ground
    return replace(unit, position=position, inside=inside, beside=beside)


def put_down(play: Play, unit: Unit, pose: Pose) -> Unit:
    return play.add(surveyed(play.state, standing_at(play.fresh(unit), pose)))


def nearest_enemy(state: State, unit: Unit) -> Unit | None:
    if not (enemies := [each for each in placed_units(state) if each.side != unit.side]):
        return None
    centre = pose_of(unit).centre
    likeliest = min(enemies, key=lambda enemy: math.dist(centre, pose_of(enemy).centre))
    rivals = within(distance(unit, likeliest), unit, enemies)
    return min(rivals, key=lambda enemy: distance(unit, enemy))


def tags(state: State) -> dict[int, str]:
    """What the map calls each unit: R1, B1 and so on. One that falls keeps its number."""
    found: dict[int, str] = {}
    for side in SIDES:
        listed = (unit for unit in state.units.values() if unit.side == side and not unit.home)
        found |= {unit.id: f"{side[0]}{number}" for number, unit in enumerate(listed, 1)}
    return found
