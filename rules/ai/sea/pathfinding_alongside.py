"""Searching for a move that ends close enough to board."""

from collections.abc import Iterator

from shapely import Polygon

from rules.ai.sea.pathfinding import wheel_onto
from rules.board.courses import Course, Leg, course_of
from rules.board.geometry import gap
from rules.board.shapes import Placed, footprint, pose_of
from rules.core.pieces import Pose, Ship
from rules.core.state import State
from rules.data.warship import WARSHIP
from rules.sea.movement import Passage, plot
from rules.sea.movement_speed import allowance

APPROACH_STEPS = 8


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
