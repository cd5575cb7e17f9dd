"""A fair battlefield: each group of terrain has a twin, roughly a half turn away."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from rules.board.free_space import zone_of
from rules.board.geometry import offset, rectangle, step
from rules.board.shapes import HEIGHT, TABLE, WIDTH, footprint, placed_terrain
from rules.board.terrain.random_layout import TRIES, Chance, opposite
from rules.core.pieces import SIDES, Point, Pose
from rules.core.state import State
from rules.data.battlefields import BATTLEFIELDS, Pair, Theme
from rules.data.field import FIELD
from rules.data.fire import FIRE

INLAND = TABLE.buffer(-FIELD.keep_clear)
JOINT = FIRE.reach / 2  # between the pieces of a run
BENDS = (0, 0, 25, -25, 90, -90)


class Plot(NamedTuple):
    """A piece of terrain that is yet to be laid."""

    kind: str
    name: str
    length: float
    pose: Pose

    @property
    def shape(self) -> shapely.Polygon:
        return rectangle(self.pose, self.length, FIRE.kinds[self.kind].width)


class Landscape:
    """Laid around whatever terrain the game has."""

    def __init__(self, state: State, theme: Theme, chance: Chance) -> None:
        self.plots: list[Plot] = []
        self._chance = chance
        self._kept = [footprint(each) for each in placed_terrain(state)]
        zones = [zone_of(state, side) for side in SIDES]
        self._zones = shapely.union_all(zones).buffer(FIELD.keep_clear)
        self._middles = shapely.union_all([_middle(zone) for zone in zones])
        self._add([theme.hill], self._by_the_line)
        for run in theme.runs:
            self._add(run, self._anywhere)
        for piece in chance.shuffled(theme.others)[: BATTLEFIELDS.others]:
            self._add([piece], self._anywhere)

    def _by_the_line(self) -> Pose:
        """Off to one side, and far enough inside the zone to deploy on."""
        chance, depth = self._chance, FIELD.deployment
        aside = chance.pick((-1, 1)) * chance.between(WIDTH / 8, WIDTH / 3)
        return Pose(WIDTH / 2 + aside, chance.between(0.65, 0.85) * depth, 90 + chance.within(20))

    def _anywhere(self) -> Pose:
        between = self._chance.between
        return Pose(between(0, WIDTH), between(0, HEIGHT / 2), between(0, 360))

    def _add(self, group: Sequence[Pair], somewhere: Callable[[], Pose]) -> None:
        chance = self._chance
        for _ in range(TRIES):
            start, bends = somewhere(), [chance.pick(BENDS) for _ in group[1:]]
            near = _run(group, 0, start, bends)
            if not self._fits(near, self.plots):
                continue
            # It is turned about its own middle, so that no part of it strays far.
            far = _run(group, 1, Pose(0, 0, start.heading + 180 + self._skew(near)), bends)
            away = chance.between(0, 360), chance.between(0, BATTLEFIELDS.stray)
            far = _centred(far, step(opposite(_middle_of(near)), *away))
            if self._fits(far, [*self.plots, *near]):
                self.plots += (*near, *far)
                return

    def _skew(self, group: Sequence[Plot]) -> float:
        return self._chance.within(BATTLEFIELDS.skew / len(group))

    def _fits(self, group: Sequence[Plot], others: Sequence[Plot]) -> bool:
        for number, plot in enumerate(group):
            shape, high = plot.shape, plot.kind in FIELD.ground.high
            barred = self._zones if plot.kind in FIELD.ground.impassable else self._middles
            if (
                not INLAND.covers(shape)
                or (not high and barred.intersects(shape))
                or any(shape.intersects(each.shape) for each in group[:number])
                or any(shape.dwithin(each, _room(plot)) for each in self._kept)
                or any(shape.dwithin(each.shape, _room(plot, each)) for each in others)
            ):
                return False
        return True


def _room(*plots: Plot) -> float:
    hill = any(plot.kind in FIELD.ground.high for plot in plots)
    return BATTLEFIELDS.hill_room if hill else BATTLEFIELDS.lane


def _middle(zone: BaseGeometry) -> BaseGeometry:
    _, south, _, north = zone.bounds
    half = BATTLEFIELDS.clear_width / 2
    return shapely.box(zone.centroid.x - half, south, zone.centroid.x + half, north)


def _run(group: Sequence[Pair], side: int, start: Pose, bends: Sequence[float]) -> list[Plot]:
    """Each piece leads on from the far end of the last."""
    plots = [Plot(group[0].kind, group[0].names[side], group[0].length, start)]
    for piece, bend in zip(group[1:], bends, strict=True):
        last = plots[-1]
        end = offset(last.pose, (last.length - FIRE.kinds[piece.kind].width) / 2)
        heading, reach = (last.pose.heading + bend) % 360, piece.length / 2
        plot = Plot(piece.kind, piece.names[side], piece.length, Pose(*end, heading))
        # No step is longer than the gap that is still wanted, so it stops within a fire's reach.
        while (apart := plot.shape.distance(last.shape)) < JOINT / 2:
            plot = plot._replace(pose=Pose(*step(end, heading, reach), heading))
            reach += JOINT - apart
        plots.append(plot)
    return plots


def _middle_of(group: Sequence[Plot]) -> Point:
    middle = shapely.MultiPoint([plot.pose.centre for plot in group]).centroid
    return middle.x, middle.y


def _centred(group: Sequence[Plot], on: Point) -> list[Plot]:
    x, y = _middle_of(group)
    east, north = on[0] - x, on[1] - y
    return [
        plot._replace(pose=Pose(plot.pose.x + east, plot.pose.y + north, plot.pose.heading % 360))
        for plot in group
    ]
