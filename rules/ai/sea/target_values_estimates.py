"""Quick estimates of a ship's fire from a place, for searches that try hundreds."""

import math
from collections.abc import Iterable

from rules.board.geometry import bearing_to, turn_between
from rules.combat.war_machines import Laying, Lie
from rules.core.pieces import Battery, Facing, Gun, Platform, Pose
from rules.core.state import State
from rules.sea.gunnery.aiming import lay_gun
from rules.sea.gunnery.aiming_marks import Target
from rules.sea.gunnery.odds import expected_wounds
from rules.sea.gunnery.range_and_arc import OUTWARD, half_arc
from rules.sea.gunnery.range_and_arc_ranges import has_gage
from rules.sea.ships import is_ready

FAIR_RANGE = 12


class Armament:
    """A ship's guns, for quick estimates of what they would do from a place."""

    def __init__(self, state: State, ship: Platform, guns: Iterable[Gun]) -> None:
        self.state, self.ship = state, ship
        self.facings: dict[Facing, list[Gun]] = {}
        for gun in guns:
            self.facings.setdefault(gun.facing, []).append(gun)
        self._known: dict[tuple[Facing, int, int, int, bool], float] = {}

    @classmethod
    def ready(cls, state: State, ship: Platform) -> "Armament":
        return cls(state, ship, (gun for gun in ship.guns if is_ready(state, ship, gun)))

    def at_best(self, target: Target) -> float:
        """Wounds that the best facing would do, once brought to bear at a fair range."""
        depth = round(target.extent[1])
        return max((self._wounds(f, target, FAIR_RANGE, depth) for f in self.facings), default=0)

    def estimate(self, pose: Pose, target: Target, at: Pose) -> tuple[float, float]:
        """Wounds that the best facing would do, and the fewest degrees by which any is off."""
        bearing, apart = bearing_to(pose.centre, at.centre), math.dist(pose.centre, at.centre)
        across, depth = _aspect(target, at, bearing)
        near = max(0, apart - depth / 2 - _aspect(self.ship, pose, bearing)[1] / 2)
        spread = half_arc(self.state) + math.degrees(math.atan2(across / 2, apart)) / 2
        wounds, least, gage = 0.0, 180.0, has_gage(self.state, pose, at)
        for facing in self.facings:
            off = abs(turn_between(pose.heading + OUTWARD[facing], bearing)) - spread
            if isinstance(self.ship, Battery):  # it fires all round
                off = 0
            least = min(least, max(0, off))
            if off <= 0:
                wounds = max(
                    wounds, self._wounds(facing, target, math.ceil(near), round(depth), gage)
                )
        return wounds, least

    def _wounds(
        self, facing: Facing, target: Target, near: int, depth: int, gage: bool = False
    ) -> float:
        key = (facing, target.id, near, depth, gage)
        if key not in self._known:
            lie = Lie(near, near + depth, *target.extent)
            row = self.facings[facing]
            layings = (
                lay_gun(self.state, self.ship, gun, target, "hull", lie, gage) for gun in row
            )
            self._known[key] = sum(expected_wounds(x) for x in layings if isinstance(x, Laying))
        return self._known[key]


def _aspect(piece: Target, pose: Pose, bearing: float) -> tuple[float, float]:
    """How wide a piece looks along this bearing, and how deep it is through its centre."""
    length, width = piece.extent
    angle = math.radians(bearing - pose.heading)
    sin, cos = abs(math.sin(angle)) + 1e-9, abs(math.cos(angle)) + 1e-9
    return length * sin + width * cos, min(length / cos, width / sin)
