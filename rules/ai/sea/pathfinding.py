"""Searching for a good move: many courses are judged roughly, and the best few exactly."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, product

from shapely import Polygon, STRtree

from rules.ai.sea.target_values import Armament
from rules.board.courses import WIDEST_WHEEL, Course, Leg, course_of
from rules.board.geometry import bearing_to, corners, gap, turn_between
from rules.board.shapes import HEIGHT, WIDTH, Placed, footprint, obstacles, pose_of, solid
from rules.combat.war_machines import Aim
from rules.core.pieces import Facing, Pose, Ship
from rules.core.refusal import insist
from rules.core.state import State
from rules.data.warship import WARSHIP
from rules.record import replace
from rules.sea.gunnery.aiming import Shot, Target, has_shot, plan_shot
from rules.sea.gunnery.odds import worth
from rules.sea.gunnery.range_and_arc import OUTWARD
from rules.sea.movement import Passage, allowance, plain_warps, plot, way_ahead
from rules.sea.wind import wind_bonus

OPENING_WHEELS = (0, *(sign * wheel for wheel in (20, 45, 70, 90, 135, 180) for sign in (1, -1)))
STRIDES = (0, 0.2, 0.4, 0.6, 0.8, 1)
CHECKED = 4  # legal courses that are measured exactly
SAMPLED = 8
TRIED = 100
# With nothing else to choose by, it is better to be nearly on the arc, and then nearer.
PER_DEGREE_OFF = 0.001
PER_INCH = 0.004
APPROACH_STEPS = 8


def engage(state: State, ship: Ship, target: Target) -> Passage:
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
    """What a ship's fire is worth, with each facing firing its best shot."""
    best: dict[Facing, float] = {}
    for facing, target, aim in product({gun.facing for gun in ship.guns}, targets, aims):
        if isinstance(shot := plan_shot(state, ship, target, facing, aim), Shot):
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
    passages = [insist(plot(state, ship, ()))]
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
            if isinstance(passage := plot(state, ship, course), Passage):
                passages += [] if passage.leaves or passage.hurried else [passage]
            if len(passages) == wanted:
                break
    if warps := [insist(plot(state, ship, course)) for course in plain_warps(state, ship)]:
        passages += warps
        if not way_ahead(_without_traffic(state, ship), ship):
            passages = _ways_out(state, ship, passages)
    return max(passages, key=lambda passage: exactly(*after(state, ship, passage)))


def _without_traffic(state: State, ship: Ship) -> State:
    """A ship that is only waiting for others to sail on has no need to back away."""
    fixed = {k: s for k, s in state.ships.items() if s.id == ship.id or not s.can_steer}
    return replace(state, ships=fixed)


def _ways_out(state: State, ship: Ship, passages: list[Passage]) -> list[Passage]:
    """Those that leave a boxed-in ship a shot or a way ahead, or else back it furthest out."""

    def astern(passage: Passage) -> tuple[float, int]:
        return sum(leg.astern for leg in passage.course), -len(passage.course)

    ends = ((passage, after(state, ship, passage)) for passage in passages)
    useful = [passage for passage, end in ends if way_ahead(*end) or has_shot(*end)]
    return useful or [max(passages, key=astern)]


def after(state: State, ship: Ship, passage: Passage) -> tuple[State, Ship]:
    spent = replace(ship.spent, silenced="hurried" if passage.hurried else None)
    moved = replace(ship, pose=passage.end, spent=spent)
    return replace(state, ships=state.ships | {ship.id: moved}), moved


def courses(
    state: State, ship: Ship, guns: Armament, marks: Sequence[Pose]
) -> Iterator[tuple[Course, Pose]]:
    """Wheel, go ahead, and perhaps wheel again to lay a facing on one of the marks."""
    extent = ship.extent
    for wheel in OPENING_WHEELS:
        first = Leg(wheel=wheel)
        turned = first.after(pose_of(ship), extent)
        for stride in STRIDES:
            wind = wind_bonus(state, ship, turned.heading) if stride else 0
            left = allowance(ship, wind, firing=True) - first.cost(extent)
            if left < 0:
                continue
            second = Leg(math.floor(left * stride * 10) / 10)
            there = second.after(turned, extent)
            spare = math.floor(math.degrees((left - second.ahead) / extent.width))
            lasts = (wheel_onto(ship, there, f, mark) for f in guns.facings for mark in marks)
            for last in dict.fromkeys((0, *lasts)):
                third = Leg(wheel=max(-spare, min(spare, last)))
                yield course_of(first, second, third), third.after(there, extent)


def wheel_onto(ship: Ship, pose: Pose, facing: Facing, mark: Pose) -> int:
    wheel = 0.0
    for _ in range(2):  # wheeling moves the ship too, which changes the bearing
        end = Leg(wheel=wheel).after(pose, ship.extent)
        wheel += turn_between(end.heading + OUTWARD[facing], bearing_to(end.centre, mark.centre))
    return round(max(-WIDEST_WHEEL, min(WIDEST_WHEEL, wheel)))


def _on_table(ship: Ship, pose: Pose) -> bool:
    return all(0 <= x <= WIDTH and 0 <= y <= HEIGHT for x, y in corners(pose, *ship.extent))


def lay_alongside(state: State, ship: Ship, target: Placed) -> Passage | None:
    """The cheapest move that it finds to within a grapnel's throw, if there is one."""
    passages, mark = [], footprint(target)
    for course in _approaches(ship, mark, allowance(ship, WARSHIP.wind_speed)):
        if isinstance(passage := plot(state, ship, course), Passage):
            close = gap(footprint(ship, passage.end), mark) <= WARSHIP.grapple_reach
            passages += [passage] if close and not passage.leaves else []
    return min(passages, key=lambda passage: passage.cost, default=None)


def _approaches(ship: Ship, mark: Polygon, most: float) -> Iterator[Course]:
    start, reach = pose_of(ship), WARSHIP.grapple_reach
    if footprint(ship).distance(mark) > most + reach:
        return
    ends = (Pose(x, y, 0) for x, y in (*mark.exterior.coords[:-1], *mark.centroid.coords))
    for wheel in dict.fromkeys((0, *(wheel_onto(ship, start, "bow", end) for end in ends))):
        turned, ahead = Leg(wheel=wheel).after(start, ship.extent), 0.0
        for _ in range(APPROACH_STEPS):  # each is as long as the gap, so none can overshoot
            apart = footprint(ship, Leg(ahead).after(turned, ship.extent)).distance(mark)
            if apart <= reach:
                yield course_of(Leg(wheel=wheel), Leg(ahead))
                break
            ahead = round(ahead + apart - 0.8 * reach, 2)
