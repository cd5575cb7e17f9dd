"""Adjusting a plotted course a step at a time, for players who steer by buttons."""

from collections.abc import Iterable

from rules.board.courses import WIDEST_WHEEL, Course, Leg, course_of, is_warp
from rules.board.geometry import turn_between
from rules.core.limits import LIMITS
from rules.core.pieces import Ship
from rules.core.state import State
from rules.data.warship import WARSHIP
from rules.sea.movement import Passage, plot, warp_of

WHEEL_STEP = 30  # degrees
STRIDE = 2  # inches
TRIM = 0.5


def wheeled(state: State, ship: Ship, course: Course, way: int) -> Passage | None:
    """The course ending a step further to port (−1) or starboard, shortened if it has to be."""
    if is_warp(course):
        return _rewarped(state, ship, course, 0, way * WHEEL_STEP)
    last = course[-1].wheel if course else 0
    wheel = last + way * WHEEL_STEP
    turned = (*(course[:-1] if last else course), Leg(wheel=wheel))
    if abs(wheel) > WIDEST_WHEEL or len(turned) > LIMITS.legs:
        return None
    run = _last_run(turned)
    return _first_legal(
        state, ship, turned, (run - cut * TRIM for cut in range(int(run / TRIM) + 1))
    )


def stretched(state: State, ship: Ship, course: Course, way: int) -> Passage | None:
    """The course with its last straight leg a stride shorter (−1) or longer, or as near as fits."""
    if is_warp(course):
        return _rewarped(state, ship, course, way * TRIM, 0)
    run = _last_run(course)
    runs = (max(0, run + way * (STRIDE - cut * TRIM)) for cut in range(int(STRIDE / TRIM)))
    return _first_legal(state, ship, course, (each for each in runs if each != run))


def _rewarped(state: State, ship: Ship, course: Course, back: float, turn: float) -> Passage | None:
    """A turn that would not end clear is passed over, for the next that would."""
    astern = min(WARSHIP.warp, max(0, sum(leg.astern for leg in course) + back))
    spin = sum(leg.spin for leg in course)
    for steps in range(1, 360 // WHEEL_STEP if turn else 2):
        warp = warp_of(astern, turn_between(0, spin + steps * turn))
        passage = plot(state, ship, warp)
        if warp != course and isinstance(passage, Passage) and not passage.leaves:
            return passage
    return None


def _last_run(course: Course) -> float:
    return next((leg.ahead for leg in reversed(course) if leg.ahead), 0)


def _first_legal(state: State, ship: Ship, course: Course, runs: Iterable[float]) -> Passage | None:
    place = max((at for at, leg in enumerate(course) if leg.ahead), default=len(course))
    for run in runs:
        legs = (*course[:place], Leg(round(run, 2)), *course[place + 1 :])
        passage = plot(state, ship, course_of(*legs))
        if (
            isinstance(passage, Passage)
            and not passage.leaves
            and len(passage.course) <= LIMITS.legs
        ):
            return passage
    return None
