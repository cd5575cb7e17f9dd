"""Moving a ship along a course."""

from collections.abc import Iterator

from shapely import Polygon

from rules.base.names import Ref
from rules.base.record import Record
from rules.base.refusal import Refusal, insist
from rules.base.words import inches, number
from rules.board.course import Course, Leg, parse_course, write_course
from rules.board.geometry import SKIN, gap, measured, offset, settled
from rules.board.table import (
    TABLE,
    check_mapped,
    fires_ahead,
    footprint,
    obstacles,
    placed_terrain,
    pose_of,
    solid,
)
from rules.model.authority import check_command
from rules.model.fire import FIRE
from rules.model.pieces import Point, Pose, Ship
from rules.model.play import Event, Order, Play
from rules.model.state import State
from rules.naval.movement.offing import Offing, offing
from rules.naval.movement.speed import allowance, check_may_move
from rules.naval.ships.damage import lose
from rules.naval.ships.finding import find_afloat
from rules.naval.ships.wind import wind_bonus


class Passage(Record):
    """A legal course, worked out."""

    course: Course
    cost: float
    allowance: float
    end: Pose
    path: tuple[Point, ...]  # of the bow
    hurried: bool  # crippled, and too fast to fire
    leaves: bool


class Sailed(Event):
    rules = ("sailing", "speed", "wind")

    ship: str
    tag: str
    course: str
    cost: float
    allowance: float
    end: Pose
    hurried: bool
    offing: Offing | None = None


class Sail(Order):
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
    play.tell(Sailed(ship.label, ship.tag, write_course(passage.course), *figures), ship)
    if passage.leaves:
        lose(play, ship, "fled")


def plot(state: State, ship: Ship, course: Course) -> Passage | Refusal:
    """Work out a course for a ship that may move on the map, or say what is wrong with it."""
    poses = [pose_of(ship)]
    for leg in course:
        poses.append(leg.after(poses[-1], ship.extent))
    starts, end = list(zip(course, poses, strict=False)), settled(poses[-1])
    longest, at = max(starts, key=lambda start: start[0].ahead, default=(Leg(), end))
    wind = wind_bonus(state, ship, at.heading) if longest.ahead else 0
    cost, most = measured(sum(leg.cost(ship.extent) for leg in course)), allowance(ship, wind)
    if cost > most:
        return Refusal(_too_far(ship, course, cost, wind))
    swept = [leg.swept(pose, ship.extent) for leg, pose in starts]
    if course and (blocked := _why_blocked(state, ship, swept, solid(ship, end))):
        return blocked
    hurried = cost > allowance(ship, wind, firing=True)
    leaves = not all(map(TABLE.covers, (*swept, solid(ship, end))))
    path = tuple(point for leg, pose in starts for point in _bow_path(ship, leg, pose))
    return Passage(course, cost, most, end, path, hurried, leaves)


def _too_far(ship: Ship, course: Course, cost: float, wind: int) -> str:
    gust = f"+{wind} with" if wind > 0 else f"−{-wind} against"
    why = f" ({number(allowance(ship))}, {gust} the wind)" if wind else ""
    wheels = sum(leg.cost(ship.extent) for leg in course if leg.wheel)
    turning = f", of which wheeling is {inches(wheels)}" if wheels else ""
    return (
        f"{ship.label} can go {inches(allowance(ship, wind))}{why}; that course is "
        f"{inches(cost)}{turning}."
    )


def _why_blocked(state: State, ship: Ship, swept: list[Polygon], end: Polygon) -> Refusal | None:
    blocking = list(obstacles(state, ship))
    for place, water in enumerate(swept, 1):
        for obstacle in blocking:
            if water.intersects(obstacle.shape):
                return Refusal(
                    f"{ship.label}'s bow would run into {obstacle.name} on leg {place}. Stop short "
                    "or go round; `engage` can plot a course for you."
                )
    for obstacle in blocking:
        if end.intersects(obstacle.shape):
            return Refusal(
                f"{ship.label} would end on top of {obstacle.name}. Go a little further."
            )
    ahead = fires_ahead(state, ship)
    for fire in placed_terrain(state):
        waters = [end, *swept] if fire in ahead else [end] if fire.fire == "burning" else []
        if any(gap(water, footprint(fire).buffer(SKIN)) <= FIRE.reach for water in waters):
            return Refusal(
                f"That takes {ship.label} within {inches(FIRE.reach)} of burning {fire.label}, "
                "where no ship may sail. Keep further off."
            )
    return None


def _bow_path(ship: Ship, leg: Leg, pose: Pose) -> Iterator[Point]:
    shares = (0, 1 / 3, 2 / 3, 1) if leg.wheel else (0, 1)
    for share in shares:
        part = Leg(leg.ahead * share, leg.wheel * share).after(pose, ship.extent)
        yield offset(part, ship.hull.length / 2)
