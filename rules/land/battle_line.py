"""Where each unit of an army stands best."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from shapely.geometry.base import BaseGeometry

from rules.board.free_space import MARGIN, bars, toward_enemy, zone_of
from rules.board.shapes import footprint
from rules.board.unit_positions import terrain_of
from rules.core.pieces import Point, Pose, Side
from rules.core.state import State
from rules.core.units import Unit
from rules.data.battlefields import BATTLEFIELDS
from rules.data.field import FIELD
from rules.record import replace

LINE, GROUND = BATTLEFIELDS.line, FIELD.ground
# In the order in which they choose their places.
Role = Literal["machine", "foot", "missile", "skirmisher", "wing", "character"]
RANK_COST = 4  # a unit would go this many inches aside sooner than one back
NOISE = 1e-6


class Box(NamedTuple):
    """As its side sees it: inches right of the zone's middle, and back from the zone's front."""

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
        "skirmisher": "skirmisher" in unit.traits,
        "missile": bool(weapon and weapon.range >= LINE.view),
    }
    return next((role for role in roles if roles[role]), "foot")


class Line:
    """One try at fitting an army in, with this gap between its units."""

    def __init__(self, state: State, side: Side, units: Sequence[Unit], gap: float) -> None:
        self._state, self._side, self._units, self._gap = state, side, units, gap
        self._roomy = gap >= FIELD.keep_clear  # enough to care about the ground and the view
        zone = zone_of(state, side)
        self._way = 1 if side == "Red" else -1
        self._origin = zone.centroid.x, zone.bounds[3 if side == "Red" else 1]
        self._zone = self._box(zone)
        wary = replace(units[0], traits=(), position="ground")
        self._taken = [
            self._box(footprint(piece)).grown(max(keep + MARGIN, gap))
            for piece, keep, _ in bars(state, wary)
        ]
        self._taken += self._terrain(*GROUND.slow, *GROUND.obstacles)
        hills = self._terrain(*GROUND.high)
        self._hills = [hill for hill in hills if hill.back > -hill.front]
        screens = {*GROUND.screens, *GROUND.thickets} - {*GROUND.high}
        self._blind = [
            Box(each.left, each.front, each.right, math.inf)
            for each in (*self._terrain(*screens), *(h for h in hills if h not in self._hills))
            if -LINE.view < each.back and each.front < 0
        ]

    def poses(self) -> dict[int, Pose] | None:
        roles = {unit.id: _role(self._state, unit) for unit in self._units}
        screened = self._roomy and "skirmisher" in roles.values()
        order = sorted(self._units, key=lambda u: (get_args(Role).index(roles[u.id]), -u.points))
        if not self._gap:  # rows of one depth waste the least
            order.sort(key=lambda unit: -unit.extent.length)
        found = {}
        for number, unit in enumerate(order):
            role = roles[unit.id]
            if not (box := self._place(unit, role, (-1) ** number, LINE.screen * screened)):
                return None
            self._taken.append(box.grown(self._gap))
            if self._roomy and role in ("machine", "missile"):
                self._taken.append(box._replace(front=0))  # nobody may stand in its way
            x, y = box.middle
            x, y = self._origin[0] + self._way * x, self._origin[1] - self._way * y
            found[unit.id] = Pose(x, y, toward_enemy(self._side))
        return found

    def _place(self, unit: Unit, role: Role, hand: int, line: float) -> Box | None:
        if not self._gap:
            return self._nearest(unit, self._zone.left, 0, self._taken)
        wishes: dict[Role, tuple[float, float]] = {
            "machine": (hand * LINE.wing * 2 / 3, 0),
            "foot": (0, line),
            "missile": (0, 0),
            "skirmisher": (0, 0),
            "wing": (hand * LINE.wing, 0),
            "character": (0, self._zone.back * 2 / 3),
        }
        box = None
        if role in ("machine", "missile"):
            unscreened = [each._replace(back=math.inf) for each in self._taken if each.back > 0]
            box = (
                self._on_a_hill(unit)
                or self._nearest(unit, *wishes[role], [*unscreened, *self._blind])
                or self._nearest(unit, *wishes[role], unscreened)
            )
        return box or self._nearest(unit, *wishes[role], self._taken)

    def _on_a_hill(self, unit: Unit) -> Box | None:
        for hill in self._hills:
            x, y = hill.middle
            front = max(0, y - unit.extent.length / 2 - FIELD.keep_clear)
            box = self._nearest(unit, x, front, [*self._taken, *self._blind])
            if box and hill.grown(-2 * FIELD.keep_clear).holds(*box.middle):
                return box
        return None

    def _nearest(self, unit: Unit, x: float, front: float, taken: Sequence[Box]) -> Box | None:
        """The free place nearest to having its middle at `x` and its front edge at `front`."""
        depth, width = unit.extent
        deepest = self._zone.back - depth
        front = min(front, deepest)
        rows = {round(row, 6) for row in (0, front, *(box.back for box in taken))}
        best, least = None, math.inf
        for row in sorted((r for r in rows if 0 <= r <= deepest), key=lambda r: abs(r - front)):
            behind = RANK_COST * abs(row - front)
            if behind >= least:
                break
            level = (b for b in taken if b.front < row + depth - NOISE and b.back > row + NOISE)
            for left, right in self._spans(sorted(level), width):
                middle = min(max(x, left + width / 2), right - width / 2)
                if (off := abs(middle - x) + behind) < least:
                    best, least = Box(middle - width / 2, row, middle + width / 2, row + depth), off
        return best

    def _spans(self, level: Sequence[Box], width: float) -> Iterator[tuple[float, float]]:
        """The stretches of a row that are free, and wide enough."""
        left, end = self._zone.left, self._zone.right
        for box in (*level, Box(end, 0, end, 0)):
            if min(box.left, end) - left >= width - NOISE:
                yield left, min(box.left, end)
            left = max(left, box.right)

    def _terrain(self, *kinds: str) -> list[Box]:
        return [self._box(footprint(s)) for s in terrain_of(self._state, kinds) if self._roomy]

    def _box(self, shape: BaseGeometry) -> Box:
        west, south, east, north = shape.bounds
        left, right = sorted(self._way * (x - self._origin[0]) for x in (west, east))
        front, back = sorted(self._way * (self._origin[1] - y) for y in (south, north))
        return Box(left, front, right, back)
