"""Moving a ship along a course."""

from collections.abc import Iterator

from rules.board.courses import Course, Leg, is_warp, parse_course, write_course
from rules.board.geometry import measured, offset, settled
from rules.board.shapes import check_mapped, pose_of
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_command
from rules.core.pieces import Point, Pose, Ship
from rules.core.refusal import Refusal, insist
from rules.core.state import State
from rules.core.words import inches, number
from rules.data.warship import WARSHIP
from rules.parsing.names import Ref
from rules.record import Record
from rules.sea.convoy import leave_table
from rules.sea.movement_clearance import is_on_table, poses_along, waters_of, why_blocked
from rules.sea.movement_offing import Offing, offing
from rules.sea.movement_speed import allowance, check_may_move
from rules.sea.movement_warping import why_not_warp
from rules.sea.ships_finding import find_afloat
from rules.sea.wind import wind_bonus


class Passage(Record):
    """A legal course, worked out."""

    course: Course
    cost: float
    allowance: float
    end: Pose
    path: tuple[Point, ...]  # of the bow, or in a warp of the centre
    hurried: bool  # crippled, and too fast to fire
    leaves: bool


class Sailed(Event):
    ship: str
    tag: str
    course: str
    cost: float
    allowance: float
    end: Pose
    hurried: bool
    offing: Offing | None = None
    warped: bool = False

    @property
    def topics(self) -> tuple[str, ...]:
        return ("warping",) if self.warped else ("sailing", "speed", "wind")


class Sail(Order):
    is_declaration = False

    ship: Ref
    course: str

    def carry_out(self, play: Play) -> None:
        ship = find_afloat(play.state, self.ship)
        check_command(play, ship)
        course = parse_course(self.course)
        check_mapped(play.state)
        check_may_move(ship)
        sail(play, ship, insist(plot(play.state, ship, course)))


def sail(play: Play, ship: Ship, passage: Passage) -> None:
    play.change(ship, pose=passage.end)
    play.spend(ship, moved=True, silenced="hurried" if passage.hurried else None)
    play.trace("track", ship.side, (pose_of(ship).centre, *passage.path))
    lies = None if passage.leaves else offing(play.state, ship, passage.end)
    figures = (passage.cost, passage.allowance, passage.end, passage.hurried, lies)
    course, warped = write_course(passage.course), is_warp(passage.course)
    play.tell(Sailed(ship.label, ship.tag, course, *figures, warped), ship)
    if passage.leaves:
        leave_table(play, ship)


def plot(state: State, ship: Ship, course: Course) -> Passage | Refusal:
    """Work out a course for a ship that may move on the map, or say what is wrong with it."""
    if is_warp(course):
        return why_not_warp(state, ship, course) or _warp(ship, course)
    poses = poses_along(ship, course)
    starts, end = list(zip(course, poses, strict=False)), settled(poses[-1])
    longest, at = max(starts, key=lambda start: start[0].ahead, default=(Leg(), end))
    wind = wind_bonus(state, ship, at.heading) if longest.ahead else 0
    cost, most = measured(sum(leg.cost(ship.extent) for leg in course)), allowance(ship, wind)
    if cost > most:
        return Refusal(_too_far(ship, course, cost, wind))
    waters = waters_of(ship, course)
    if course and (blocked := why_blocked(state, ship, *waters)):
        return blocked
    hurried = cost > allowance(ship, wind, firing=True)
    leaves = not is_on_table(*waters)
    path = tuple(point for leg, pose in starts for point in _bow_path(ship, leg, pose))
    return Passage(course, cost, most, end, path, hurried, leaves)


def _warp(ship: Ship, course: Course) -> Passage:
    poses = poses_along(ship, course)
    cost, path = measured(sum(leg.astern for leg in course)), tuple(p.centre for p in poses)
    leaves = not is_on_table(*waters_of(ship, course))
    return Passage(course, cost, WARSHIP.warp, settled(poses[-1]), path, False, leaves)


def _too_far(ship: Ship, course: Course, cost: float, wind: int) -> str:
    gust = f"+{wind} with" if wind > 0 else f"−{-wind} against"
    why = f" ({number(allowance(ship))}, {gust} the wind)" if wind else ""
    wheels = sum(leg.cost(ship.extent) for leg in course if leg.wheel)
    turning = f", of which wheeling is {inches(wheels)}" if wheels else ""
    return (
        f"{ship.label} can go {inches(allowance(ship, wind))}{why}; that course is "
        f"{inches(cost)}{turning}."
    )


def _bow_path(ship: Ship, leg: Leg, pose: Pose) -> Iterator[Point]:
    shares = (0, 1 / 3, 2 / 3, 1) if leg.wheel else (0, 1)
    for share in shares:
        part = Leg(leg.ahead * share, leg.wheel * share).after(pose, ship.extent)
        yield offset(part, ship.hull.length / 2)
