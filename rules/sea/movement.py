"""Moving a ship along a course."""

import math
from collections.abc import Iterator

from shapely import Polygon

from rules.board.courses import (
    WIDEST_WHEEL,
    Course,
    Leg,
    course_of,
    is_warp,
    parse_course,
    write_course,
)
from rules.board.geometry import SKIN, gap, measured, offset, settled
from rules.board.shapes import (
    HEIGHT,
    TABLE,
    WIDTH,
    check_mapped,
    fires_ahead,
    footprint,
    obstacles,
    placed_terrain,
    pose_of,
    solid,
)
from rules.board.sight import nearest_point
from rules.board.sliding import slide
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_command
from rules.core.pieces import Facing, Point, Pose, Ship, enemy_of
from rules.core.refusal import Refusal, insist
from rules.core.state import State
from rules.core.words import inches, number
from rules.data.fire import FIRE
from rules.data.warship import WARSHIP
from rules.parsing.names import Ref
from rules.record import Record, replace
from rules.sea.convoy import leave_table
from rules.sea.ships import find_afloat, why_out_of_play
from rules.sea.wind import wind_bonus

WHEELS = tuple(
    way * wheel
    for wheel in range(WARSHIP.warp_wheel, WIDEST_WHEEL + 1, WARSHIP.warp_wheel)
    for way in (1, -1)
)
# Warps are endless, so the list has these: each share of the way astern, and then each turn.
SHARES = (1, 0.5, 0.25, 0)
SPINS = (0, 45, -45, 90, -90, 135, -135, 180)


def allowance(ship: Ship, wind: float = 0, firing: bool = False) -> float:
    """Lost masts come off first, then a crippled ship that means to fire halves, then the wind."""
    speed: float = ship.hull.speed - WARSHIP.mast_speed * (len(ship.masts) - ship.masts_standing)
    if ship.crippled and firing:
        speed *= WARSHIP.crippled_speed
    return max(0, speed + wind)


def may_move(ship: Ship) -> bool:
    return not ship.fate and not _hindrance(ship)


def check_may_move(ship: Ship) -> None:
    insist(why_out_of_play(ship))
    if hindrance := _hindrance(ship):
        raise Refusal(f"{ship.label} {hindrance}.")


def _hindrance(ship: Ship) -> str | None:
    hindrances = {
        "is aground, and will not move again": ship.aground,
        "is grappled, and cannot move until the boarding ends": bool(ship.grapples),
        f"has no {ship.spar} left, and only drifts": ship.dismasted,
        "is fleeing, and moves by itself until it rallies": ship.morale != "steady",
        "rallied this turn, and may move in its next": ship.spent.silenced == "rallied",
        "has moved this turn, and may again in its next": ship.spent.moved,
        "has fired this turn, and a ship moves before it fires": ship.spent.fired,
    }
    return next((hindrance for hindrance, holds in hindrances.items() if holds), None)


def poses_along(ship: Ship, course: Course) -> list[Pose]:
    """Where it starts, and where each leg leaves it."""
    poses = [pose_of(ship)]
    for leg in course:
        poses.append(leg.after(poses[-1], ship.extent))
    return poses


def waters_of(ship: Ship, course: Course) -> tuple[list[Polygon], Polygon]:
    """What each leg passes over, and where the hull ends."""
    *starts, end = poses_along(ship, course)
    swept = [leg.swept(pose, ship.extent) for leg, pose in zip(course, starts, strict=True)]
    return swept, solid(ship, settled(end))


def is_on_table(swept: list[Polygon], end: Polygon) -> bool:
    return all(map(TABLE.covers, (*swept, end)))


def why_blocked(
    state: State, ship: Ship, swept: list[Polygon], end: Polygon, warping: bool = False
) -> Refusal | None:
    blocking = list(obstacles(state, ship))
    for place, water in enumerate(swept, 1):
        for obstacle in blocking:
            if water.intersects(obstacle.shape):
                part = "hull" if warping else "bow"
                return Refusal(
                    f"{ship.label}'s {part} would run into {obstacle.name} on leg {place}. Stop "
                    "short or go round; `engage` can plot a course for you."
                )
    for obstacle in blocking:
        if end.intersects(obstacle.shape):
            return Refusal(
                f"{ship.label} would end on top of {obstacle.name}. Go a little further."
            )
    ahead = fires_ahead(state, ship)
    for fire in placed_terrain(state):
        # One warp may be too short to get clear of a fire that the ship is beside.
        beside = [end] if fire.fire == "burning" and not warping else []
        waters = [end, *swept] if fire in ahead else beside
        if any(gap(water, footprint(fire).buffer(SKIN)) <= FIRE.reach for water in waters):
            return Refusal(
                f"That takes {ship.label} within {inches(FIRE.reach)} of burning {fire.label}, "
                "where no ship may sail. Keep further off."
            )
    return None


class Offing(Record):
    enemy: str
    distance: float
    before: float  # from the same enemy
    off: Facing | None  # the enemy's side that it lies off; a battery has none


def offing(state: State, ship: Ship, end: Pose) -> Offing | None:
    """For a ship that still has the pose that it started from."""
    hull = footprint(ship, end)
    enemies = [each for each in state.in_play(enemy_of(ship.side)) if each.pose]
    if not enemies:
        return None
    enemy = min(enemies, key=lambda each: gap(hull, footprint(each)))
    theirs = footprint(enemy)
    off = _side_towards(enemy, nearest_point(theirs, hull)) if isinstance(enemy, Ship) else None
    return Offing(enemy.label, gap(hull, theirs), gap(footprint(ship), theirs), off)


def _side_towards(ship: Ship, point: Point) -> Facing:
    """The side that the point lies furthest beyond."""
    pose = pose_of(ship)
    # Seen from a ship that heads north from the origin.
    right, ahead = offset(Pose(0, 0, -pose.heading), point[1] - pose.y, point[0] - pose.x)
    if abs(ahead) - ship.hull.length / 2 > abs(right) - ship.hull.beam / 2:
        return "bow" if ahead > 0 else "stern"
    return "starboard" if right > 0 else "port"


def way_ahead(state: State, ship: Ship) -> Course | None:
    """A course to where it has room to turn. Going further up a dead end is no way ahead."""
    wheels = [w for w in WHEELS if Leg(wheel=w).cost(ship.extent) <= allowance(ship)]
    for run in _runs(state, ship):
        there = replace(ship, pose=Leg(run).after(pose_of(ship), ship.extent))
        for wheel in wheels:
            turn = (Leg(wheel=wheel), Leg(WARSHIP.warp))
            waters = waters_of(there, turn)
            if is_on_table(*waters) and not why_blocked(state, there, *waters):
                return (Leg(run), *turn) if run else turn
    return None


def _runs(state: State, ship: Ship) -> Iterator[float]:
    yield 0  # in open water this is enough, and nothing more is measured
    clear = slide(state, ship, pose_of(ship).heading, WIDTH + HEIGHT, steered=True).distance
    yield from range(1, math.ceil(clear))


def why_not_warp(state: State, ship: Ship, course: Course) -> Refusal | None:
    if way := way_ahead(state, ship):
        return Refusal(
            f"Only a ship with no way ahead may warp, and {ship.label} has one: "
            f"{write_course(way)}."
        )
    if (astern := measured(sum(leg.astern for leg in course))) > WARSHIP.warp:
        return Refusal(f"A warp goes up to {inches(WARSHIP.warp)} astern, not {inches(astern)}.")
    return why_blocked(state, ship, *waters_of(ship, course), warping=True)


def plain_warps(state: State, ship: Ship) -> Iterator[Course]:
    """None, if it has a way ahead. Otherwise each turn, from as far astern as there is room for."""
    for spin in () if way_ahead(state, ship) else SPINS:
        for share in SHARES:
            course = warp_of(WARSHIP.warp * share, spin)
            waters = waters_of(ship, course)
            if course and is_on_table(*waters) and not why_blocked(state, ship, *waters, True):
                yield course
                break


def warp_of(astern: float, spin: float) -> Course:
    return course_of(Leg(astern=astern), Leg(spin=spin))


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
    shown_in = "turn record"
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
