"""Searching for a good move: many courses are judged roughly, and the best few exactly."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, product

from msgspec.structs import replace
from shapely import Polygon, STRtree

from rules.geometry import bearing_to, corners, gap, turn_between
from rules.naval.aiming import Shot, Target, lay_gun, plan_shot
from rules.naval.course import WIDEST_WHEEL, Course, Leg
from rules.naval.gunnery import Aim, Laying, Lie
from rules.naval.odds import expected_wounds, worth
from rules.naval.sailing import Passage, plot
from rules.naval.ships import is_ready
from rules.naval.sighting import OUTWARD, half_arc
from rules.naval.speed import allowance
from rules.naval.wind import wind_bonus
from rules.pieces import Facing, Gun, Pose, Ship
from rules.refusal import Refusal
from rules.state import State
from rules.table import HEIGHT, WIDTH, footprint, obstacles, pose_of, size_of, solid
from rules.warship import WARSHIP

OPENING_WHEELS = (0, *(sign * wheel for wheel in (20, 45, 70, 90, 135, 180) for sign in (1, -1)))
STRIDES = (0, 0.2, 0.4, 0.6, 0.8, 1)
CHECKED = 4  # legal courses that are measured exactly
SAMPLED = 8
TRIED = 100
FAIR_RANGE = 12
APPROACH_STEPS = 8
# With nothing else to choose by, it is better to be nearly on the arc, and then nearer.
PER_DEGREE_OFF = 0.001
PER_INCH = 0.004


class Armament:
    """A ship's guns, for quick estimates of what they would do from a place."""

    def __init__(self, state: State, ship: Ship, guns: Iterable[Gun]) -> None:
        self.state, self.ship = state, ship
        self.facings: dict[Facing, list[Gun]] = {}
        for gun in guns:
            self.facings.setdefault(gun.facing, []).append(gun)
        self._known: dict[tuple[Facing, int, int, int], float] = {}

    @classmethod
    def ready(cls, state: State, ship: Ship) -> "Armament":
        return cls(state, ship, (gun for gun in ship.guns if is_ready(state, ship, gun)))

    def at_best(self, target: Target) -> float:
        """Wounds that the best facing would do, once brought to bear at a fair range."""
        depth = round(size_of(target)[1])
        return max((self._wounds(f, target, FAIR_RANGE, depth) for f in self.facings), default=0)

    def estimate(self, pose: Pose, target: Target, at: Pose) -> tuple[float, float]:
        """Wounds that the best facing would do, and the fewest degrees by which any is off."""
        bearing, apart = bearing_to(pose.centre, at.centre), math.dist(pose.centre, at.centre)
        across, depth = _aspect(target, at, bearing)
        near = max(0, apart - depth / 2 - _aspect(self.ship, pose, bearing)[1] / 2)
        spread = half_arc(self.state) + math.degrees(math.atan2(across / 2, apart)) / 2
        wounds, least = 0.0, 180.0
        for facing in self.facings:
            off = abs(turn_between(pose.heading + OUTWARD[facing], bearing)) - spread
            least = min(least, 0 if self.ship.is_battery else max(0, off))
            if off <= 0 or self.ship.is_battery:
                wounds = max(wounds, self._wounds(facing, target, math.ceil(near), round(depth)))
        return wounds, least

    def _wounds(self, facing: Facing, target: Target, near: int, depth: int) -> float:
        key = (facing, target.id, near, depth)
        if key not in self._known:
            lie = Lie(near, near + depth, *size_of(target))
            row = self.facings[facing]
            layings = (lay_gun(self.state, self.ship, gun, target, "hull", lie) for gun in row)
            self._known[key] = sum(expected_wounds(x) for x in layings if isinstance(x, Laying))
        return self._known[key]


def _aspect(piece: Target, pose: Pose, bearing: float) -> tuple[float, float]:
    """How wide a piece looks along this bearing, and how deep it is through its centre."""
    length, width = size_of(piece)
    angle = math.radians(bearing - pose.heading)
    sin, cos = abs(math.sin(angle)) + 1e-9, abs(math.cos(angle)) + 1e-9
    return length * sin + width * cos, min(length / cos, width / sin)


def engage(state: State, ship: Ship, target: Ship) -> Passage:
    """The move that does the target most harm this turn, or else best prepares the next."""
    guns, at = Armament.ready(state, ship), pose_of(target)

    def position(pose: Pose) -> float:
        off = guns.estimate(pose, target, at)[1]
        return -PER_DEGREE_OFF * off - PER_INCH * math.dist(pose.centre, at.centre)

    def roughly(pose: Pose) -> float:
        return guns.estimate(pose, target, at)[0] + position(pose)

    def exactly(after: State, moved: Ship) -> float:
        return firepower(after, moved, [target], worth, ["hull"]) + position(pose_of(moved))

    return best_passage(state, ship, courses(state, ship, guns, [at]), roughly, exactly, CHECKED)


def firepower(
    state: State,
    ship: Ship,
    targets: Sequence[Target],
    value: Callable[[Shot], float],
    aims: Sequence[Aim],
) -> float:
    """With each facing firing its best shot."""
    best: dict[Facing, float] = {}
    for facing, target, aim in product({gun.facing for gun in ship.guns}, targets, aims):
        with suppress(Refusal):
            shot = plan_shot(state, ship, target, facing, aim)
            best[facing] = max(best.get(facing, 0), value(shot))
    return math.fsum(best.values())


def best_passage(
    state: State,
    ship: Ship,
    choices: Iterable[tuple[Course, Pose]],
    roughly: Callable[[Pose], float],
    exactly: Callable[[State, Ship], float],
    checked: int,
) -> Passage:
    """It stays on the table and can still fire. Holding position is always among the choices."""
    passages = [plot(state, ship, ())]
    ends = dict(choices)
    afloat = {course: roughly(end) for course, end in ends.items() if _on_table(ship, end)}
    taken = STRtree([obstacle.shape for obstacle in obstacles(state, ship)])
    best_first = sorted(afloat, key=lambda course: -afloat[course])
    clear = (c for c in best_first if not taken.query(solid(ship, ends[c]), "intersects").size)
    ranked = list(islice(clear, TRIED))
    # The very best are much alike, so if one is screened they all are: sample the rest as well.
    for share in (ranked, ranked[SAMPLED::SAMPLED]):
        wanted = len(passages) + checked
        for course in share:
            with suppress(Refusal):
                passage = plot(state, ship, course)
                passages += [] if passage.leaves or passage.hurried else [passage]
            if len(passages) == wanted:
                break
    return max(passages, key=lambda passage: exactly(*after(state, ship, passage)))


def after(state: State, ship: Ship, passage: Passage) -> tuple[State, Ship]:
    moved = replace(ship, pose=passage.end, silenced="hurried" if passage.hurried else None)
    return replace(state, ships=state.ships | {ship.id: moved}), moved


def courses(
    state: State, ship: Ship, guns: Armament, marks: Sequence[Pose]
) -> Iterator[tuple[Course, Pose]]:
    """Wheel, go ahead, and perhaps wheel again to lay a facing on one of the marks."""
    hull = ship.hull
    for wheel in OPENING_WHEELS:
        first = Leg(wheel=wheel)
        turned = first.after(pose_of(ship), hull)
        for stride in STRIDES:
            wind = wind_bonus(state, ship, turned.heading) if stride else 0
            left = allowance(ship, wind, firing=True) - first.cost(hull)
            if left < 0:
                continue
            second = Leg(math.floor(left * stride * 10) / 10)
            there = second.after(turned, hull)
            spare = math.floor(math.degrees((left - second.ahead) / hull.beam))
            lasts = (_wheel_onto(ship, there, f, mark) for f in guns.facings for mark in marks)
            for last in dict.fromkeys((0, *lasts)):
                third = Leg(wheel=max(-spare, min(spare, last)))
                legs = (leg for leg in (first, second, third) if leg.ahead or leg.wheel)
                yield tuple(legs), third.after(there, hull)


def _wheel_onto(ship: Ship, pose: Pose, facing: Facing, mark: Pose) -> int:
    wheel = 0.0
    for _ in range(2):  # wheeling moves the ship too, which changes the bearing
        end = Leg(wheel=wheel).after(pose, ship.hull)
        wheel += turn_between(end.heading + OUTWARD[facing], bearing_to(end.centre, mark.centre))
    return round(max(-WIDEST_WHEEL, min(WIDEST_WHEEL, wheel)))


def _on_table(ship: Ship, pose: Pose) -> bool:
    return all(0 <= x <= WIDTH and 0 <= y <= HEIGHT for x, y in corners(pose, *size_of(ship)))


def lay_alongside(state: State, ship: Ship, target: Ship) -> Passage | None:
    """The cheapest move that it finds to within a grapnel's throw, if there is one."""
    passages, mark = [], footprint(target)
    for course in _approaches(ship, mark, allowance(ship, WARSHIP.wind_speed)):
        with suppress(Refusal):
            passage = plot(state, ship, course)
            close = gap(footprint(ship, passage.end), mark) <= WARSHIP.grapple_reach
            passages += [passage] if close and not passage.leaves else []
    return min(passages, key=lambda passage: passage.cost, default=None)


def _approaches(ship: Ship, mark: Polygon, most: float) -> Iterator[Course]:
    start, reach = pose_of(ship), WARSHIP.grapple_reach
    if footprint(ship).distance(mark) > most + reach:
        return
    ends = (Pose(x, y, 0) for x, y in (*mark.exterior.coords[:-1], *mark.centroid.coords))
    for wheel in dict.fromkeys((0, *(_wheel_onto(ship, start, "bow", end) for end in ends))):
        turned, ahead = Leg(wheel=wheel).after(start, ship.hull), 0.0
        for _ in range(APPROACH_STEPS):  # each is as long as the gap, so none can overshoot
            apart = footprint(ship, Leg(ahead).after(turned, ship.hull)).distance(mark)
            if apart <= reach:
                yield tuple(leg for leg in (Leg(wheel=wheel), Leg(ahead)) if leg.ahead or leg.wheel)
                break
            ahead = round(ahead + apart - 0.8 * reach, 2)
