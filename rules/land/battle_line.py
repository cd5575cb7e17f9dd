"""Lays out an army in its deployment zone, with each unit placed according to its role."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from shapely.geometry.base import BaseGeometry

from rules.board.free_space import MARGIN, blockers_for, deployment_zone_of, toward_enemy
from rules.board.shapes import footprint
from rules.board.unit_positions import terrain_of
from rules.core.pieces import Point, Pose, Side
from rules.core.state import State
from rules.core.units import Unit
from rules.data.land import FIELD
from rules.data.random_terrain import BATTLEFIELDS
from rules.record import replace

LINE, GROUND = BATTLEFIELDS.line, FIELD.ground
# Units are placed in this order of roles.
Role = Literal["machine", "foot", "missile", "skirmisher", "wing", "character"]
RANK_COST = 4  # an inch forward or back counts as this many inches to the side
NOISE = 1e-6  # the tolerance for rounding errors, in inches


class Box(NamedTuple):
    """A rectangle as its side sees it: inches right of the zone's middle, and behind its front."""

    left: float
    front: float
    right: float
    back: float

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.front + self.back) / 2

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.front <= y <= self.back

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.front - by, self.right + by, self.back + by)


def _role(state: State, unit: Unit) -> Role:
    weapon = state.weapons.get(unit.weapon or "")
    roles: dict[Role, bool] = {
        "machine": unit.artillery,
        "character": "character" in unit.traits and unit.models == 1 and not unit.is_large,
        "wing": unit.is_mounted or unit.flies or unit.is_large or "chariot" in unit.traits,
        "skirmisher": unit.has_effect("skirmishes"),
        "missile": bool(weapon and weapon.range >= LINE.view),
    }
    return next((role for role in roles if roles[role]), "foot")


class BattleLine:
    """One attempt to fit an army into its zone, with a given gap between units."""

    def __init__(self, state: State, side: Side, units: Sequence[Unit], gap: float) -> None:
        self._state, self._side, self._units, self._gap = state, side, units, gap
        self._has_room = gap >= FIELD.keep_clear  # enough to care about the ground and the view
        zone = deployment_zone_of(state, side)
        self._direction = 1 if side == "Red" else -1
        self._origin = zone.centroid.x, zone.bounds[3 if side == "Red" else 1]
        self._zone = self._box_around(zone)
        # A unit with no traits is barred by everything that could bar any of them.
        plain_unit = replace(units[0], traits=(), own_rules=(), position="ground")
        self._taken = [
            self._box_around(footprint(piece)).grown(max(keep + MARGIN, gap))
            for piece, keep, _ in blockers_for(state, plain_unit)
        ]
        self._taken += self._terrain_boxes(*GROUND.slow, *GROUND.obstacles)
        hills = self._terrain_boxes(*GROUND.high)
        self._hills = [hill for hill in hills if hill.back > -hill.front]
        screens = {*GROUND.screens, *GROUND.thickets} - {*GROUND.high}
        self._blocked_views = [
            Box(box.left, box.front, box.right, math.inf)
            for box in (
                *self._terrain_boxes(*screens),
                *(hill for hill in hills if hill not in self._hills),
            )
            if -LINE.view < box.back and box.front < 0
        ]

    def poses(self) -> dict[int, Pose] | None:
        """Return each unit's place by its id, or None if they do not all fit."""
        roles = {unit.id: _role(self._state, unit) for unit in self._units}
        screened = self._has_room and "skirmisher" in roles.values()
        order = sorted(
            self._units, key=lambda unit: (get_args(Role).index(roles[unit.id]), -unit.points)
        )
        if not self._gap:  # rows of one depth waste the least
            order.sort(key=lambda unit: -unit.extent.length)
        found = {}
        for number, unit in enumerate(order):
            role = roles[unit.id]
            flank = -1 if number % 2 else 1
            if not (box := self._place(unit, role, flank, LINE.screen if screened else 0)):
                return None
            self._taken.append(box.grown(self._gap))
            if self._has_room and role in ("machine", "missile"):
                self._taken.append(box._replace(front=0))  # keep its line of fire clear
            x, y = box.middle
            x, y = self._origin[0] + self._direction * x, self._origin[1] - self._direction * y
            found[unit.id] = Pose(x, y, toward_enemy(self._side))
        return found

    def _place(self, unit: Unit, role: Role, flank: int, foot_front: float) -> Box | None:
        """Return the best free place for a unit. `flank` is 1 for the right and -1 for the left."""
        if not self._gap:
            return self._nearest_free(unit, self._zone.left, 0, self._taken)
        preferred: dict[Role, tuple[float, float]] = {
            "machine": (flank * LINE.wing * 2 / 3, 0),
            "foot": (0, foot_front),
            "missile": (0, 0),
            "skirmisher": (0, 0),
            "wing": (flank * LINE.wing, 0),
            "character": (0, self._zone.back * 2 / 3),
        }
        box = None
        if role in ("machine", "missile"):
            unscreened = [other._replace(back=math.inf) for other in self._taken if other.back > 0]
            box = (
                self._on_a_hill(unit)
                or self._nearest_free(unit, *preferred[role], [*unscreened, *self._blocked_views])
                or self._nearest_free(unit, *preferred[role], unscreened)
            )
        return box or self._nearest_free(unit, *preferred[role], self._taken)

    def _on_a_hill(self, unit: Unit) -> Box | None:
        for hill in self._hills:
            x, y = hill.middle
            front = max(0, y - unit.extent.length / 2 - FIELD.keep_clear)
            box = self._nearest_free(unit, x, front, [*self._taken, *self._blocked_views])
            if box and hill.grown(-2 * FIELD.keep_clear).holds(*box.middle):
                return box
        return None

    def _nearest_free(self, unit: Unit, x: float, front: float, taken: Sequence[Box]) -> Box | None:
        """Return the free place nearest to having its middle at `x` and its front at `front`."""
        depth, width = unit.extent
        deepest = self._zone.back - depth
        front = min(front, deepest)
        rows = {round(row, 6) for row in (0, front, *(box.back for box in taken))}
        best, least_cost = None, math.inf
        for row in sorted(
            (row for row in rows if 0 <= row <= deepest), key=lambda row: abs(row - front)
        ):
            row_cost = RANK_COST * abs(row - front)
            if row_cost >= least_cost:
                break
            in_row = (
                box for box in taken if box.front < row + depth - NOISE and box.back > row + NOISE
            )
            for left, right in self._free_spans(sorted(in_row), width):
                middle = min(max(x, left + width / 2), right - width / 2)
                if (cost := abs(middle - x) + row_cost) < least_cost:
                    best = Box(middle - width / 2, row, middle + width / 2, row + depth)
                    least_cost = cost
        return best

    def _free_spans(self, in_row: Sequence[Box], width: float) -> Iterator[tuple[float, float]]:
        """Yield the left and right ends of each free stretch of a row that is wide enough."""
        left, end = self._zone.left, self._zone.right
        for box in (*in_row, Box(end, 0, end, 0)):
            if min(box.left, end) - left >= width - NOISE:
                yield left, min(box.left, end)
            left = max(left, box.right)

    def _terrain_boxes(self, *kinds: str) -> list[Box]:
        return [
            self._box_around(footprint(section))
            for section in terrain_of(self._state, kinds)
            if self._has_room
        ]

    def _box_around(self, shape: BaseGeometry) -> Box:
        west, south, east, north = shape.bounds
        left, right = sorted(self._direction * (x - self._origin[0]) for x in (west, east))
        front, back = sorted(self._direction * (self._origin[1] - y) for y in (south, north))
        return Box(left, front, right, back)
