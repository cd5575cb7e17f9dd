"""What the terrain and the units on the map do to sight and movement, judged roughly."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import numpy as np

from rules.ai.land.boxes import Boxes, Flags, Floats, Points, clearances, gaps
from rules.ai.land.detours import is_slowed_by_terrain
from rules.board.shapes import placed_terrain
from rules.board.unit_positions import placed_units
from rules.core.dice import d6_chance
from rules.core.pieces import Section
from rules.core.state import State
from rules.core.units import Unit
from rules.data.fire import FIRE
from rules.data.land import FIELD
from rules.fire.spreading import needs_to_catch

GROUND = FIELD.ground
PEEK = 1  # inches by which units can see round a piece, since they look from their corners too
GRAZE = 0.1  # inches of error in a rough path
SPREADS_ON = 0.4  # the chance that a fire two sections away reaches the one between


class Lines(NamedTuple):
    """The straight lines from each of some places to each of some targets."""

    gap: Floats
    is_clear: Flags  # for a shot
    is_covered: Flags  # the target has cover
    is_barred: Flags  # by something that cannot be walked through
    slow: Floats  # inches of difficult ground
    crosses_obstacle: Flags


class Ground:
    """The terrain, and the units on the map other than the one that is looking for a place."""

    def __init__(self, state: State, mover: Unit) -> None:
        self.state, self.mover = state, mover
        units = [unit for unit in placed_units(state) if unit.id != mover.id]
        self._pieces: list[Section | Unit] = [*placed_terrain(state), *units]
        self._boxes = Boxes.of(self._pieces)
        self._ids = np.array([piece.id for piece in self._pieces], dtype=int)
        self._units = np.array([isinstance(piece, Unit) for piece in self._pieces], dtype=bool)
        self._fires = self._flags(lambda one: isinstance(one, Section) and one.fire == "burning")
        self._enemies = self._flags(lambda one: isinstance(one, Unit) and one.side != mover.side)
        self._solid = self._units | self._fires | self._of_kind(GROUND.impassable)
        self._hills = self._of_kind(GROUND.high)

    def _flags(self, test: Callable[[Section | Unit], bool]) -> Flags:
        return np.array([test(piece) for piece in self._pieces], dtype=bool)

    def _of_kind(self, kinds: Collection[str]) -> Flags:
        return self._flags(lambda piece: isinstance(piece, Section) and piece.kind in kinds)

    def _depths(self, start: Points, end: Points) -> Floats:
        """Return the inches of each line that lie in each piece, with the pieces as a last axis."""
        return self._boxes.depth_along(start[..., None], end[..., None])

    def on_hill(self, points: Points) -> Flags:
        hills = self._boxes.only(self._hills)
        return np.asarray((hills.distance_to(points[..., None]) == 0).any(axis=-1))

    def lines(self, places: Boxes, targets: Boxes, ids: Sequence[int]) -> Lines:
        """Return the lines between centres. The `ids` are the targets' own, if they are pieces."""
        start, end = places.centre[:, None], targets.centre[None, :]
        depths = self._depths(start, end)
        hiding = self._boxes.shrunk(PEEK).depth_along(start[..., None], end[..., None]) > 0
        if ids:
            depths *= self._ids != np.array(ids)[:, None]
        hiding &= depths > 0
        from_start, from_end = (self._boxes.distance_to(at[..., None]) for at in (start, end))
        beside_start = from_start <= places.half_length[:, None, None] + FIELD.right_behind
        beside_end = from_end <= targets.half_length[None, :, None] + FIELD.right_behind
        stood_on = self._hills & ((from_start == 0) | (from_end == 0))
        is_low = ~stood_on.any(axis=-1, keepdims=True)
        screens = (self._of_kind(GROUND.screens) & ~stood_on) | (self._units & is_low)
        low_screens = self._of_kind(GROUND.low_screens) & is_low & ~beside_start & ~beside_end
        crossed = depths > 0
        is_hidden = ((screens | low_screens) & hiding).any(axis=-1)
        foliage = (depths * hiding) @ self._of_kind(GROUND.thickets)
        return Lines(
            gaps(places.column, targets),
            ~is_hidden & (foliage <= FIELD.thicket_sight + PEEK / 2),
            np.asarray((crossed & self._of_kind(GROUND.cover) & ~beside_start).any(axis=-1)),
            np.asarray((hiding & self._solid | crossed & self._fires).any(axis=-1)),
            depths @ self._of_kind(GROUND.slow),
            depths @ self._of_kind(GROUND.obstacles) > 0,
        )

    def has_room(self, places: Boxes, spare: float = 0) -> Flags:
        """Return where the mover could stand, with `spare` inches between it and anything solid."""
        keep = spare + self._enemies * FIELD.keep_clear + self._fires * FIRE.reach
        apart = clearances(places.column, self._boxes.only(self._solid))
        return np.asarray(places.are_on_table & (apart >= keep[self._solid]).all(axis=-1))

    def hindrance(self, start: Boxes, end: Boxes, pace: float) -> Floats:
        """Return the inches that the ground adds to each straight move: infinity if it is barred.

        Only the paths of the middle and the corners of the mover's front are looked at.
        """
        if self.mover.flies:
            return np.zeros(end.centre.shape)
        starts, ends = (np.array([box.front, *box.corners[:2]]) for box in (start, end))
        depths = self._depths(starts, ends).max(axis=0)
        slow = depths @ self._of_kind(GROUND.slow) * (FIELD.slow_cost - 1)
        obstacles = (depths @ self._of_kind(GROUND.obstacles) > 0) * pace * FIELD.obstacle_cost
        extra = (slow + obstacles) * is_slowed_by_terrain(self.mover)
        bars = self._solid & (self._ids != self.mover.joined)  # a character starts in his unit
        return np.where(depths @ bars > GRAZE, np.inf, extra)

    def is_in_rough(self, places: Boxes) -> Flags:
        """Return where the mover would stand in difficult ground, or astride an obstacle."""
        rough = self._boxes.only(self._of_kind((*GROUND.slow, *GROUND.obstacles)))
        return np.asarray((clearances(places.column, rough) < 0).any(axis=-1))

    def fire_risk(self, places: Boxes, torched: float) -> Floats:
        """Return the chance that a fire soon reaches each place.

        `torched` is the chance that the enemy's flames strike the terrain that the mover is at.
        """
        chances = np.array([self._chance_to_catch(piece, torched) for piece in self._pieces])
        if self.mover.is_safe_from_fire or not chances.any():
            return np.zeros(places.centre.shape)
        near = clearances(places.column, self._boxes.only(chances > 0)) <= FIRE.reach + GRAZE
        return np.asarray((near * chances[chances > 0]).max(axis=-1))

    def _chance_to_catch(self, piece: Section | Unit, torched: float) -> float:
        if not isinstance(piece, Section) or not piece.can_burn:
            return 0
        sections = self.state.sections
        next_door = [sections[key] for key in piece.near]
        further = (sections[key] for one in next_door for key in one.near)
        if any(one.fire == "burning" for one in (piece, *next_door)):
            torched = 1
        elif any(one.fire == "burning" for one in further):
            torched = max(torched, SPREADS_ON)
        return torched * float(d6_chance(needs_to_catch(self.state, piece.category)))
