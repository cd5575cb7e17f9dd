"""Where there is room for a unit, and the nearest place that has some."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from rules.board.geometry import corners, gap
from rules.board.shapes import HEIGHT, TABLE, WIDTH, footprint, placed_fires, pose_of, solid
from rules.board.sight import nearest_point
from rules.board.unit_positions import placed_units, terrain_of
from rules.core.pieces import Pose, Section, Side
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches
from rules.data.field import FIELD
from rules.data.fire import FIRE
from rules.data.warship import BEARINGS

# Left beyond every limit by a move that the bot works out, so that rounding cannot break it.
MARGIN = 0.02


class Bar(NamedTuple):
    """Something that a unit must keep off, or this far from."""

    piece: Unit | Section
    keep: float = 0
    inclusive: bool = False  # exactly that far is too close

    def stops(self, shape: BaseGeometry) -> bool:
        if not self.keep:
            return bool(shape.intersects(solid(self.piece)))
        apart = gap(shape, footprint(self.piece))
        return apart <= self.keep if self.inclusive else apart < self.keep


def bars(state: State, unit: Unit, touching: Collection[int] = ()) -> list[Bar]:
    """All that it may not end a move on or near. It may be `touching` some enemies."""
    found = [
        Bar(other, 0 if other.side == unit.side or other.id in touching else FIELD.keep_clear)
        for other in placed_units(state)
        if other.id != unit.id
    ]
    found += map(Bar, terrain_of(state, FIELD.ground.impassable))
    return [*fire_bars(state, unit), *found]


def fire_bars(state: State, unit: Unit) -> list[Bar]:
    fires = [] if unit.is_safe_from_fire else placed_fires(state)
    return [Bar(fire, FIRE.reach, inclusive=True) for fire in fires]


def on_the_way(unit: Unit, among: Iterable[Bar]) -> Iterator[Bar]:
    """What it may not pass. It may leave a fire that it is beside, though not by going through."""
    shape = footprint(unit)
    for bar in among:
        itself = Bar(bar.piece)
        aloft = isinstance(bar.piece, Unit) and bar.piece.position == "flying-high"
        if bar.inclusive and not bar.stops(shape):
            yield bar
        elif not (itself.stops(shape) if bar.inclusive else unit.flies or aloft):
            yield itself


def why_no_room(unit: Unit, pose: Pose, among: Iterable[Bar]) -> str | None:
    """What is wrong with its standing here, in words that follow "would"."""
    shape = footprint(unit, pose)
    if not TABLE.covers(solid(unit, pose)):
        return "hang over the table's edge"
    if not (bar := next((bar for bar in among if bar.stops(shape)), None)):
        return None
    name, apart = bar.piece.label, gap(shape, footprint(bar.piece))
    if not bar.keep:
        return f"overlap {name}"
    if bar.inclusive:
        return f"be {inches(apart)} from burning {name}, and must keep over {inches(bar.keep)} off"
    return f"be {inches(apart)} from {name}, and must keep {inches(bar.keep)} from enemies"


def closed_to(unit: Unit, heading: float, among: Iterable[Bar]) -> BaseGeometry:
    """Everywhere that its centre cannot be, on this heading."""
    own = corners(Pose(0, 0, heading), *unit.extent)
    grown = (
        shapely.MultiPoint(
            [(x + dx, y + dy) for x, y in corners(pose_of(piece), *piece.extent) for dx, dy in own]
        ).convex_hull.buffer(keep + MARGIN)
        for piece, keep, _ in among
    )
    return shapely.union_all(list(grown))


def on_table(unit: Unit, heading: float, within: BaseGeometry = TABLE) -> BaseGeometry:
    """Everywhere that its centre can be with all of it `within` an upright rectangle."""
    *_, east, north = shapely.MultiPoint(corners(Pose(0, 0, heading), *unit.extent)).bounds
    left, bottom, right, top = within.bounds
    if right - left < 2 * east or top - bottom < 2 * north:
        return shapely.Polygon()
    return shapely.box(left + east, bottom + north, right - east, top - north)


def nearest_room(
    unit: Unit, pose: Pose, among: Sequence[Bar], within: BaseGeometry = TABLE
) -> Pose | None:
    """The nearest place to this one, on the same heading, where it can stand."""
    if within.covers(solid(unit, pose)) and not why_no_room(unit, pose, among):
        return pose
    free = on_table(unit, pose.heading, within).difference(closed_to(unit, pose.heading, among))
    if free.is_empty:
        return None
    return Pose(*nearest_point(shapely.Point(pose.centre), free), pose.heading)


def zone_of(state: State, side: Side) -> Polygon:
    if state.scenario and side in state.scenario.zones:
        return shapely.box(*state.scenario.zones[side])
    south = 0 if side == "Red" else HEIGHT - FIELD.deployment
    return shapely.box(0, south, WIDTH, south + FIELD.deployment)


def toward_enemy(side: Side) -> float:
    return BEARINGS["north" if side == "Red" else "south"]
