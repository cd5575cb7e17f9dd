"""Adjusting a plotted course a step at a time, for players who steer by buttons."""

from collections.abc import Iterable

from rules.board.courses import WIDEST_WHEEL, Course, Leg, course_of, is_warp
from rules.board.geometry import turn_between
from rules.core.limits import LIMITS
from rules.core.pieces import Ship
from rules.core.state import State
from rules.data.sea import WARSHIP
from rules.sea.movement import PlottedMove, plot_course, warp_course

WHEEL_STEP = 30  # degrees
LENGTH_STEP = 2  # inches that one press adds to a leg or takes off it
FINE_STEP = 0.5  # inches, for a warp and for shortening a leg until it fits


def wheel_course(state: State, ship: Ship, course: Course, direction: int) -> PlottedMove | None:
    """Plot the course with its end wheeled a step to port (−1) or starboard (+1).

    The last straight leg is shortened if it has to be. Return None if no such course is legal.
    """
    if is_warp(course):
        return _adjust_warp(state, ship, course, 0, direction * WHEEL_STEP)
    last_wheel = course[-1].wheel if course else 0
    wheel = last_wheel + direction * WHEEL_STEP
    turned = (*(course[:-1] if last_wheel else course), Leg(wheel=wheel))
    if abs(wheel) > WIDEST_WHEEL or len(turned) > LIMITS.legs:
        return None
    length = _last_leg_length(turned)
    lengths = (length - cut * FINE_STEP for cut in range(int(length / FINE_STEP) + 1))
    return _first_legal_length(state, ship, turned, lengths)


def stretch_course(state: State, ship: Ship, course: Course, direction: int) -> PlottedMove | None:
    """Plot the course with its last straight leg a step shorter (−1) or longer (+1).

    A smaller step is taken if a whole one does not fit. Return None if none does.
    """
    if is_warp(course):
        return _adjust_warp(state, ship, course, direction * FINE_STEP, 0)
    length = _last_leg_length(course)
    changes = (LENGTH_STEP - cut * FINE_STEP for cut in range(int(LENGTH_STEP / FINE_STEP)))
    lengths = (max(0, length + direction * change) for change in changes)
    return _first_legal_length(state, ship, course, (new for new in lengths if new != length))


def _adjust_warp(
    state: State, ship: Ship, course: Course, more_astern: float, turn: float
) -> PlottedMove | None:
    """Plot the warp with more distance astern or more turn, skipping turns that are blocked."""
    astern = min(WARSHIP.warp, max(0, sum(leg.astern for leg in course) + more_astern))
    spin = sum(leg.spin for leg in course)
    for steps in range(1, 360 // WHEEL_STEP if turn else 2):
        warp = warp_course(astern, turn_between(0, spin + steps * turn))
        move = plot_course(state, ship, warp)
        if warp != course and isinstance(move, PlottedMove) and not move.leaves:
            return move
    return None


def _last_leg_length(course: Course) -> float:
    return next((leg.ahead for leg in reversed(course) if leg.ahead), 0)


def _first_legal_length(
    state: State, ship: Ship, course: Course, lengths: Iterable[float]
) -> PlottedMove | None:
    """Try each length for the last straight leg, and return the first legal move on the table."""
    last_straight = max(
        (index for index, leg in enumerate(course) if leg.ahead), default=len(course)
    )
    for length in lengths:
        legs = (*course[:last_straight], Leg(round(length, 2)), *course[last_straight + 1 :])
        move = plot_course(state, ship, course_of(*legs))
        if isinstance(move, PlottedMove) and not move.leaves and len(move.course) <= LIMITS.legs:
            return move
    return None
