"""Who is on the map, and what each stands on."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from rules.board.geometry import HAIR, gap, measured, offset, rectangle, settled, step, turn_between
from rules.board.shapes import distance, footprint, placed_terrain, pose_of, solid, within
from rules.core.characters import host_of
from rules.core.limits import LIMITS
from rules.core.orders import Play
from rules.core.pieces import SIDES, Extent, Point, Pose, Section
from rules.core.state import State
from rules.core.units import Position, Unit
from rules.data.core import CORE
from rules.data.field import FIELD
from rules.data.fire import FIRE
from rules.record import replace

# The straight sides of a template's curves fall short of the true ones by under 0.002″.
CURVE_STEPS = 32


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
        listed = (
            unit for unit in state.units.values() if unit.side == side and not unit.serves_ship
        )
        found |= {unit.id: f"{side[0]}{number}" for number, unit in enumerate(listed, 1)}
    return found


class Block(NamedTuple):
    """A unit where it stands. A short rear rank is in the middle."""

    unit: Unit
    pose: Pose

    @property
    def shape(self) -> Polygon:
        return rectangle(self.pose, *self.unit.extent)

    def bases(self) -> list[tuple[int, int, Pose]]:
        """Each model's rank, its place in it, and its centre."""
        unit, (depth, frontage) = self.unit, self.base
        found = []
        for rank in range(unit.ranks):
            abreast = min(unit.files, unit.models - rank * unit.files)
            forward = (unit.extent.length - depth) / 2 - rank * depth
            for place in range(abreast):
                centre = offset(self.pose, forward, (place - (abreast - 1) / 2) * frontage)
                file = place + (unit.files - abreast) // 2
                found.append((rank, file, Pose(*centre, self.pose.heading)))
        return found

    @property
    def base(self) -> Extent:
        length, width = self.unit.extent
        return Extent(length / self.unit.ranks, width / self.unit.files)

    def under(self, template: BaseGeometry) -> int:
        return sum(not gap(template, shapely.Point(at.centre)) for *_, at in self.bases())

    def near(self, fires: Sequence[Section]) -> tuple[int, int]:
        """How many of its bases are in these fires, and how many more are within their reach."""
        flames = shapely.union_all([footprint(each) for each in fires])
        heart = shapely.union_all([solid(each) for each in fires])
        bases = [rectangle(at, *self.base) for *_, at in self.bases()] if fires else []
        inside = sum(heart.intersects(base) for base in bases)
        return inside, sum(gap(flames, base) <= FIRE.reach for base in bases) - inside

    def is_at(self, point: Point) -> bool:
        """Whether a model's base is on this very spot."""
        spot = shapely.Point(point)
        return any(not gap(spot, rectangle(at, *self.base)) for *_, at in self.bases())

    def rows_on(self, origin: Point, bearing: float) -> list[tuple[float, float]]:
        """The ranges at which a line of fire enters and leaves each rank, nearest first.

        From the side, its files are its ranks.
        """
        line = LineString([origin, step(origin, bearing, LIMITS.inches * 2)])
        if gap(line, self.shape):
            return []
        sideways = 45 < abs(turn_between(self.pose.heading, bearing)) < 135
        rows: dict[int, list[float]] = {}
        for rank, file, at in self.bases():
            base = rectangle(at, self.base.length + HAIR, self.base.width + HAIR)
            for point in shapely.get_coordinates(line.intersection(base)).tolist():
                rows.setdefault(file if sideways else rank, []).append(math.dist(origin, point))
        return sorted((measured(min(each)), measured(max(each))) for each in rows.values())


def blast(centre: Point) -> Polygon:
    return shapely.Point(centre).buffer(CORE.gunnery.blast / 2, CURVE_STEPS)


def teardrop(point: Point, bearing: float) -> BaseGeometry:
    radius = CORE.gunnery.jet_width / 2
    head = shapely.Point(step(point, bearing, CORE.gunnery.jet_flame - radius))
    return shapely.union(head.buffer(radius, CURVE_STEPS), shapely.Point(point)).convex_hull
