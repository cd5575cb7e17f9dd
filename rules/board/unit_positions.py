"""Units on the map: placing them, the terrain that they stand in, and their models' bases.

It also has the blast and flame templates that are laid over those bases.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from rules.board.geometry import (
    ON_LINE_TOLERANCE,
    gap,
    offset,
    rectangle,
    round_measurement,
    round_pose,
    step,
    turn_between,
)
from rules.board.shapes import distance, footprint, inner_footprint, placed_terrain, pose_of
from rules.core.characters import host_of
from rules.core.limits import LIMITS
from rules.core.orders import Play
from rules.core.pieces import SIDES, Extent, Point, Pose, Section
from rules.core.state import State
from rules.core.state_cache import cached_per_state
from rules.core.units import Position, Unit
from rules.data.core import CORE
from rules.data.fire import FIRE
from rules.data.land import FIELD
from rules.record import replace

# With this many sides to a quarter circle, a template is within 0.002″ of the true curve.
CURVE_STEPS = 32


def placed_units(state: State) -> list[Unit]:
    """Return the living units that are on the map, without characters who have joined one."""
    return [unit for unit in state.units.values() if unit.front and unit.models]


def as_placed_on_map(state: State, unit: Unit) -> Unit | None:
    """Return the unit with its position, or None if it is not on the map.

    A character who has joined a unit is given the position of that unit's front.
    """
    host = host_of(state, unit)
    if not (host.pose and unit.models):
        return None
    return unit if host.id == unit.id else replace(unit, front=host.front, position=host.position)


def standing_at(unit: Unit, pose: Pose) -> Unit:
    """Return a copy of the unit with its centre at this pose.

    Every unit on the map stands in ranks, so one with no width is given the usual width.
    """
    unit = replace(unit, width=unit.width or unit.usual_width)
    return replace(
        unit, front=round_pose(Pose(*offset(pose, unit.extent.length / 2), pose.heading))
    )


def terrain_of(state: State, kinds: Collection[str]) -> list[Section]:
    """Return the sections on the map that are of these kinds."""
    return [section for section in placed_terrain(state) if section.kind in kinds]


def with_terrain_from_map(state: State, unit: Unit) -> Unit:
    """Return the unit with `position`, `inside` and `beside` worked out from the map."""
    shape, centre = footprint(unit), shapely.Point(pose_of(unit).centre)
    nearby = [
        section for section in placed_terrain(state) if gap(shape, footprint(section)) <= FIRE.reach
    ]
    hills = [section for section in nearby if section.kind in FIELD.ground.high]
    is_on_hill = any(gap(centre, footprint(hill)) == 0 for hill in hills)
    burnable = [section for section in nearby if section.can_burn]
    overlapped = (
        section.id
        for section in burnable
        if inner_footprint(unit).intersects(inner_footprint(section))
    )
    inside = next(overlapped, None)
    beside = tuple(section.id for section in burnable if section.id != inside)
    ground: Position = "high-ground" if is_on_hill else "ground"
    position = unit.position if unit.position == "flying-high" else ground
    return replace(unit, position=position, inside=inside, beside=beside)


def place_unit(play: Play, unit: Unit, pose: Pose) -> Unit:
    """Place a unit with its centre at this pose, and record the terrain that it stands in."""
    return play.add(with_terrain_from_map(play.state, standing_at(play.current(unit), pose)))


def take_off_map(play: Play, unit: Unit) -> Unit:
    """Take away a unit's place on the map, and the record of the terrain that it stood in."""
    return play.change(unit, front=None, position="ground", inside=None, beside=())


def nearest_enemy(state: State, unit: Unit) -> Unit | None:
    """Return the enemy unit on the map that is nearest to this one, edge to edge."""
    enemies = [other for other in placed_units(state) if other.side != unit.side]
    return min(enemies, key=lambda enemy: distance(unit, enemy), default=None)


@cached_per_state
def land_unit_tags(state: State) -> dict[int, str]:
    """Return each land unit's tag on the map, like R1, by id. A destroyed unit keeps its number."""
    tag_by_id: dict[int, str] = {}
    for side in SIDES:
        listed = (
            unit for unit in state.units.values() if unit.side == side and not unit.serves_ship
        )
        tag_by_id |= {unit.id: f"{side[0]}{number}" for number, unit in enumerate(listed, 1)}
    return tag_by_id


class Row(NamedTuple):
    """The part of a line of fire that lies in one rank."""

    near: float
    far: float
    place: int  # in `Block.bases`, of the rank's model that is most squarely on the line


class Block(NamedTuple):
    """A unit's models as they stand on the map. An incomplete rear rank is centred."""

    unit: Unit
    pose: Pose

    @property
    def shape(self) -> Polygon:
        return rectangle(self.pose, *self.unit.extent)

    def bases(self) -> list[tuple[int, int, Pose]]:
        """Return the rank, the file and the centre of each model's base."""
        unit, (depth, frontage) = self.unit, self.base
        bases = []
        for rank in range(unit.ranks):
            abreast = min(unit.files, unit.models - rank * unit.files)
            forward = (unit.extent.length - depth) / 2 - rank * depth
            for place in range(abreast):
                centre = offset(self.pose, forward, (place - (abreast - 1) / 2) * frontage)
                file = place + (unit.files - abreast) // 2
                bases.append((rank, file, Pose(*centre, self.pose.heading)))
        return bases

    @property
    def base(self) -> Extent:
        """Return the size of one model's base."""
        length, width = self.unit.extent
        return Extent(length / self.unit.ranks, width / self.unit.files)

    def places_under(self, template: BaseGeometry) -> dict[int, bool]:
        """Return the place in `bases` of each model under a template, and whether wholly under."""
        shapely.prepare(template)
        bases = _inner_bases(self)
        touched, covered = shapely.intersects(template, bases), shapely.covers(template, bases)
        return {place: bool(covered[place]) for place, under in enumerate(touched) if under}

    def count_in_and_near_fires(self, fires: Sequence[Section]) -> tuple[int, int]:
        """Return how many models are in these fires, and how many more are within their reach."""
        flames = shapely.union_all([footprint(fire) for fire in fires])
        interior = shapely.union_all([inner_footprint(fire) for fire in fires])
        bases = [rectangle(pose, *self.base) for *_, pose in self.bases()] if fires else []
        inside = sum(interior.intersects(base) for base in bases)
        return inside, sum(gap(flames, base) <= FIRE.reach for base in bases) - inside

    def place_at(self, point: Point) -> int | None:
        """Return the place in `bases` of the first model whose base covers this point, or None."""
        spot = shapely.Point(point)
        if gap(spot, self.shape):
            return None
        gaps = shapely.distance(spot, _whole_bases(self)).tolist()
        return next((at for at, apart in enumerate(gaps) if not round_measurement(apart)), None)

    def rows_on(self, origin: Point, bearing: float) -> list[Row]:
        """Return where a line of fire crosses each rank, nearest first.

        For a shot from the side, the unit's files count as its ranks.
        """
        line = LineString([origin, step(origin, bearing, LIMITS.inches * 2)])
        if gap(line, self.shape):
            return []
        sideways = 45 < abs(turn_between(self.pose.heading, bearing)) < 135
        ranges: dict[int, list[float]] = defaultdict(list)
        crossed: dict[int, list[tuple[float, int]]] = defaultdict(list)
        for place, (rank, file, pose) in enumerate(self.bases()):
            base = rectangle(
                pose, self.base.length + ON_LINE_TOLERANCE, self.base.width + ON_LINE_TOLERANCE
            )
            if points := shapely.get_coordinates(line.intersection(base)).tolist():
                row = file if sideways else rank
                ranges[row] += (round_measurement(math.dist(origin, point)) for point in points)
                crossed[row].append((gap(line, shapely.Point(pose.centre)), place))
        return sorted(Row(min(at), max(at), min(crossed[row])[1]) for row, at in ranges.items())


@lru_cache(maxsize=256)
def _whole_bases(block: Block) -> Sequence[Polygon]:
    return [rectangle(pose, *block.base) for *_, pose in block.bases()]


@lru_cache(maxsize=256)
def _inner_bases(block: Block) -> Sequence[Polygon]:
    """Return the bases without their very edges, so that a template that only touches misses."""
    length, width = (side - ON_LINE_TOLERANCE for side in block.base)
    return [rectangle(pose, length, width) for *_, pose in block.bases()]


def blast_template(centre: Point, width: float) -> Polygon:
    """Return the round template of a lobbed shot that lands here."""
    return shapely.Point(centre).buffer(width / 2, CURVE_STEPS)


def flame_template(point: Point, bearing: float) -> BaseGeometry:
    """Return the flame template, with its narrow end at this point."""
    radius = CORE.gunnery.jet_width / 2
    head = shapely.Point(step(point, bearing, CORE.gunnery.jet_flame - radius))
    return shapely.union(head.buffer(radius, CURVE_STEPS), shapely.Point(point)).convex_hull
