"""Plans a random land battlefield.

To be fair to both sides, each group of terrain has a twin in roughly the opposite place.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from rules.board.free_space import deployment_zone_of
from rules.board.geometry import offset, rectangle, step
from rules.board.shapes import HEIGHT, TABLE, WIDTH, footprint, placed_terrain
from rules.board.terrain.random_layout import TRIES, LayoutRandom, opposite
from rules.core.pieces import SIDES, Point, Pose
from rules.core.state import State
from rules.data.fire import FIRE
from rules.data.land import FIELD
from rules.data.random_terrain import BATTLEFIELDS, Pair, Theme

INSIDE_EDGES = TABLE.buffer(-FIELD.keep_clear)
RUN_GAP = FIRE.reach / 2  # between pieces that are laid end to end, so that fire can cross
BENDS = (0, 0, 25, -25, 90, -90)  # the degrees that a run may turn between two pieces


class PlannedTerrain(NamedTuple):
    """The plan for one piece of terrain that has not been added to the game yet."""

    kind: str
    name: str
    length: float
    pose: Pose

    @property
    def shape(self) -> shapely.Polygon:
        return rectangle(self.pose, self.length, FIRE.kinds[self.kind].width)


class BattlefieldPlan:
    """A random layout, in `pieces`, that fits around the terrain that the game already has."""

    def __init__(self, state: State, theme: Theme, chance: LayoutRandom) -> None:
        self.pieces: list[PlannedTerrain] = []
        self._chance = chance
        self._existing = [footprint(section) for section in placed_terrain(state)]
        zones = [deployment_zone_of(state, side) for side in SIDES]
        self._zones = shapely.union_all(zones).buffer(FIELD.keep_clear)
        self._zone_middles = shapely.union_all([_zone_middle(zone) for zone in zones])
        self._add_twins([theme.hill], self._in_deployment_zone)
        for run in theme.runs:
            self._add_twins(run, self._in_southern_half)
        for piece in chance.shuffled(theme.others)[: BATTLEFIELDS.others]:
            self._add_twins([piece], self._in_southern_half)

    def _in_deployment_zone(self) -> Pose:
        """Return a pose off to one side of the southern zone, far enough inside to deploy on."""
        chance, depth = self._chance, FIELD.deployment
        aside = chance.pick((-1, 1)) * chance.between(WIDTH / 8, WIDTH / 3)
        return Pose(WIDTH / 2 + aside, chance.between(0.65, 0.85) * depth, 90 + chance.within(20))

    def _in_southern_half(self) -> Pose:
        between = self._chance.between
        return Pose(between(0, WIDTH), between(0, HEIGHT / 2), between(0, 360))

    def _add_twins(self, group: Sequence[Pair], random_pose: Callable[[], Pose]) -> None:
        """Plan a group of pieces and its twin, or leave both out if no place is found."""
        chance = self._chance
        for _ in range(TRIES):
            start, bends = random_pose(), [chance.pick(BENDS) for _ in group[1:]]
            south = _lay_end_to_end(group, 0, start, bends)
            if not self._fits(south, self.pieces):
                continue
            # The twin is turned about its own centre, so that no part of it strays far.
            north = _lay_end_to_end(
                group, 1, Pose(0, 0, start.heading + 180 + self._skew(south)), bends
            )
            stray = chance.between(0, 360), chance.between(0, BATTLEFIELDS.stray)
            north = _centred_on(north, step(opposite(_centre_of(south)), *stray))
            if self._fits(north, [*self.pieces, *south]):
                self.pieces += (*south, *north)
                return

    def _skew(self, group: Sequence[PlannedTerrain]) -> float:
        """Return a random angle by which a twin differs. It is smaller for a longer group."""
        return self._chance.within(BATTLEFIELDS.skew / len(group))

    def _fits(self, group: Sequence[PlannedTerrain], others: Sequence[PlannedTerrain]) -> bool:
        """Return whether a group is on the table, leaves room to deploy, and crowds nothing."""
        for index, planned in enumerate(group):
            shape, is_hill = planned.shape, planned.kind in FIELD.ground.high
            barred = self._zones if planned.kind in FIELD.ground.impassable else self._zone_middles
            if (
                not INSIDE_EDGES.covers(shape)
                or (not is_hill and barred.intersects(shape))
                or any(shape.intersects(other.shape) for other in group[:index])
                or any(shape.dwithin(existing, _gap_needed(planned)) for existing in self._existing)
                or any(shape.dwithin(other.shape, _gap_needed(planned, other)) for other in others)
            ):
                return False
        return True


def _gap_needed(*pieces: PlannedTerrain) -> float:
    hill = any(planned.kind in FIELD.ground.high for planned in pieces)
    return BATTLEFIELDS.hill_room if hill else BATTLEFIELDS.lane


def _zone_middle(zone: BaseGeometry) -> BaseGeometry:
    """Return the middle part of a deployment zone, which is kept clear of all but hills."""
    _, south, _, north = zone.bounds
    half = BATTLEFIELDS.clear_width / 2
    return shapely.box(zone.centroid.x - half, south, zone.centroid.x + half, north)


def _lay_end_to_end(
    group: Sequence[Pair], side: int, start: Pose, bends: Sequence[float]
) -> list[PlannedTerrain]:
    """Return pieces that each lead on from the end of the last. `side` chooses their names."""
    pieces = [PlannedTerrain(group[0].kind, group[0].names[side], group[0].length, start)]
    for piece, bend in zip(group[1:], bends, strict=True):
        last = pieces[-1]
        end = offset(last.pose, (last.length - FIRE.kinds[piece.kind].width) / 2)
        heading, reach = (last.pose.heading + bend) % 360, piece.length / 2
        planned = PlannedTerrain(piece.kind, piece.names[side], piece.length, Pose(*end, heading))
        # Slide the piece out until it is clear of the last. No step is longer than the gap that is
        # still wanted, so it stops within a fire's reach.
        while (apart := planned.shape.distance(last.shape)) < RUN_GAP / 2:
            planned = planned._replace(pose=Pose(*step(end, heading, reach), heading))
            reach += RUN_GAP - apart
        pieces.append(planned)
    return pieces


def _centre_of(group: Sequence[PlannedTerrain]) -> Point:
    middle = shapely.MultiPoint([planned.pose.centre for planned in group]).centroid
    return middle.x, middle.y


def _centred_on(group: Sequence[PlannedTerrain], on: Point) -> list[PlannedTerrain]:
    x, y = _centre_of(group)
    east, north = on[0] - x, on[1] - y
    return [
        planned._replace(
            pose=Pose(planned.pose.x + east, planned.pose.y + north, planned.pose.heading % 360)
        )
        for planned in group
    ]
