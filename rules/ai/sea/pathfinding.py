"""Searches for a ship's move, to bring guns to bear or to come alongside an enemy.

Many courses are scored roughly, and the best few are then scored by the real rules.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from shapely import Polygon, STRtree

from rules.ai.sea.target_values import Armament
from rules.board.courses import WIDEST_WHEEL, Course, Leg, course_of
from rules.board.geometry import bearing_to, corners, gap, turn_between
from rules.board.shapes import HEIGHT, WIDTH, Placed, footprint, inner_footprint, obstacles, pose_of
from rules.combat.war_machines import Aim
from rules.core.pieces import Facing, Pose, Ship
from rules.core.refusal import raise_if_refused
from rules.core.state import State
from rules.data.sea import WARSHIP
from rules.record import replace
from rules.sea.gunnery.aiming import Shot, Target, has_shot, shots_at, with_each_aim
from rules.sea.gunnery.odds import expected_broadside_wounds
from rules.sea.gunnery.range_and_arc import FACING_BEARINGS
from rules.sea.movement import PlottedMove, allowance, plot_course, plotted_warps, way_ahead
from rules.sea.wind import wind_bonus

OPENING_WHEELS = (0, *(sign * wheel for wheel in (20, 45, 70, 90, 135, 180) for sign in (1, -1)))
STRIDES = (0, 0.2, 0.4, 0.6, 0.8, 1)  # shares of the movement left after the opening wheel
MOVES_CHECKED = 4  # legal courses that are scored exactly
SAMPLE_EVERY = 8  # besides the best courses, one in this many of the rest is tried
MOST_TRIED = 100
# Small penalties that break ties: first for being off the arc, and then for distance.
PER_DEGREE_OFF = 0.001
PER_INCH = 0.004
APPROACH_STEPS = 8


def move_to_engage(state: State, ship: Ship, target: Target) -> PlottedMove:
    """Return the move that harms the target most this turn, or else best prepares the next."""
    guns, target_pose = Armament.ready(state, ship), pose_of(target)

    def position_value(pose: Pose) -> float:
        off = guns.estimate(pose, target, target_pose)[1]
        return -PER_DEGREE_OFF * off - PER_INCH * math.dist(pose.centre, target_pose.centre)

    def rough_value(pose: Pose) -> float:
        return guns.estimate(pose, target, target_pose)[0] + position_value(pose)

    def exact_value(after_move: State, moved: Ship) -> float:
        wounds = firepower(after_move, moved, [target], expected_broadside_wounds, ["hull"])
        return wounds + position_value(pose_of(moved))

    choices = candidate_courses(state, ship, guns, [target_pose])
    return best_move(state, ship, choices, rough_value, exact_value, MOVES_CHECKED)


def firepower(
    state: State,
    ship: Ship,
    targets: Sequence[Target],
    value: Callable[[Shot], float],
    aims: Sequence[Aim],
) -> float:
    """Return the total value of a ship's fire, with each facing taking its best shot."""
    best: dict[Facing, float] = {}
    for hull_shot in (shot for target in targets for shot in shots_at(state, ship, target)):
        for shot in with_each_aim(state, hull_shot):
            if shot.aim in aims:
                best[shot.facing] = max(best.get(shot.facing, 0), value(shot))
    return math.fsum(best.values())


def best_move(
    state: State,
    ship: Ship,
    choices: Iterable[tuple[Course, Pose]],
    rough_value: Callable[[Pose], float],
    exact_value: Callable[[State, Ship], float],
    checked: int,
) -> PlottedMove:
    """Return the best move that stays on the table and lets the ship fire. It may be to hold."""
    moves = [raise_if_refused(plot_course(state, ship, ()))]
    ends = dict(choices)
    scores = {course: rough_value(end) for course, end in ends.items() if _on_table(ship, end)}
    blocking = STRtree([obstacle.shape for obstacle in obstacles(state, ship)])
    best_first = sorted(scores, key=lambda course: -scores[course])
    clear = (
        course
        for course in best_first
        if not blocking.query(inner_footprint(ship, ends[course]), "intersects").size
    )
    ranked = list(islice(clear, MOST_TRIED))
    # The very best are much alike, so if one is screened they all are: sample the rest as well.
    for batch in (ranked, ranked[SAMPLE_EVERY::SAMPLE_EVERY]):
        wanted = len(moves) + checked
        for course in batch:
            move = plot_course(state, ship, course)
            if isinstance(move, PlottedMove) and not (move.leaves or move.hurried):
                moves.append(move)
            if len(moves) == wanted:
                break
    if warps := plotted_warps(state, ship):
        moves += warps
        if not way_ahead(_without_traffic(state, ship), ship):
            moves = _ways_out(state, ship, moves)
    return max(moves, key=lambda move: exact_value(*state_after_move(state, ship, move)))


def _without_traffic(state: State, ship: Ship) -> State:
    """Return the state without the other ships that can sail on, as they will soon move."""
    fixed = {
        ship_id: other
        for ship_id, other in state.ships.items()
        if other.id == ship.id or not other.can_steer
    }
    return replace(state, ships=fixed)


def _ways_out(state: State, ship: Ship, moves: list[PlottedMove]) -> list[PlottedMove]:
    """Keep the moves that give a boxed-in ship a shot or a way ahead, or else the furthest back."""

    def astern(move: PlottedMove) -> tuple[float, int]:
        return sum(leg.astern for leg in move.course), -len(move.course)

    ends = ((move, state_after_move(state, ship, move)) for move in moves)
    useful = [move for move, end in ends if way_ahead(*end) or has_shot(*end)]
    return useful or [max(moves, key=astern)]


def state_after_move(state: State, ship: Ship, move: PlottedMove) -> tuple[State, Ship]:
    """Return the state and the ship as they would be after this move."""
    spent = replace(ship.spent, silenced="hurried" if move.hurried else None)
    moved = replace(ship, pose=move.end, spent=spent)
    return replace(state, ships=state.ships | {ship.id: moved}), moved


def candidate_courses(
    state: State, ship: Ship, guns: Armament, targets: Sequence[Pose]
) -> Iterator[tuple[Course, Pose]]:
    """Yield courses, with their ends, that wheel, go ahead and may wheel guns onto a target."""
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
            last_wheels = (
                wheel_onto(ship, there, facing, target)
                for facing in guns.facings
                for target in targets
            )
            for last in dict.fromkeys((0, *last_wheels)):
                third = Leg(wheel=max(-spare, min(spare, last)))
                yield course_of(first, second, third), third.after(there, extent)


def wheel_onto(ship: Ship, pose: Pose, facing: Facing, target: Pose) -> int:
    """Return the wheel, in whole degrees, that points this facing at the target."""
    wheel = 0.0
    for _ in range(2):  # wheeling moves the ship too, which changes the bearing
        end = Leg(wheel=wheel).after(pose, ship.extent)
        wheel += turn_between(
            end.heading + FACING_BEARINGS[facing], bearing_to(end.centre, target.centre)
        )
    return round(max(-WIDEST_WHEEL, min(WIDEST_WHEEL, wheel)))


def _on_table(ship: Ship, pose: Pose) -> bool:
    return all(0 <= x <= WIDTH and 0 <= y <= HEIGHT for x, y in corners(pose, *ship.extent))


def move_alongside(state: State, ship: Ship, target: Placed) -> PlottedMove | None:
    """Return the cheapest move found that ends within grappling reach of the target, if any."""
    moves, outline = [], footprint(target)
    for course in _approaches(ship, outline, allowance(ship, WARSHIP.wind_speed)):
        if isinstance(move := plot_course(state, ship, course), PlottedMove):
            close = gap(footprint(ship, move.end), outline) <= WARSHIP.grapple_reach
            if close and not move.leaves:
                moves.append(move)
    return min(moves, key=lambda move: move.cost, default=None)


def _approaches(ship: Ship, outline: Polygon, most: float) -> Iterator[Course]:
    """Yield courses that wheel toward part of the outline and sail until it is within reach."""
    start, reach = pose_of(ship), WARSHIP.grapple_reach
    if footprint(ship).distance(outline) > most + reach:
        return
    ends = (Pose(x, y, 0) for x, y in (*outline.exterior.coords[:-1], *outline.centroid.coords))
    for wheel in dict.fromkeys((0, *(wheel_onto(ship, start, "bow", end) for end in ends))):
        turned, ahead = Leg(wheel=wheel).after(start, ship.extent), 0.0
        for _ in range(APPROACH_STEPS):  # each is as long as the gap, so none can overshoot
            apart = footprint(ship, Leg(ahead).after(turned, ship.extent)).distance(outline)
            if apart <= reach:
                yield course_of(Leg(wheel=wheel), Leg(ahead))
                break
            ahead = round(ahead + apart - 0.8 * reach, 2)
