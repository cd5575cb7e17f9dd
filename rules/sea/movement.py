"""Moving a ship on the map: its speed, plotting a course, collisions and warping.

Warping is backing and turning on the spot. Only a ship with no way ahead may do it.
"""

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
from rules.board.geometry import TOUCH_TOLERANCE, gap, offset, round_measurement, round_pose
from rules.board.shapes import (
    HEIGHT,
    TABLE,
    WIDTH,
    check_mapped,
    fires_to_avoid,
    footprint,
    inner_footprint,
    obstacles,
    placed_terrain,
    pose_of,
)
from rules.board.sight import nearest_point
from rules.board.sliding import slide
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_owner_and_turn
from rules.core.pieces import Facing, Point, Pose, Ship, enemy_of
from rules.core.refusal import Refusal, raise_if_refused
from rules.core.state import State
from rules.core.words import inches, number
from rules.data.fire import FIRE
from rules.data.sea import WARSHIP
from rules.parsing.names import Ref
from rules.record import Record, replace
from rules.sea.convoy import leave_table
from rules.sea.ships import find_afloat, why_out_of_play
from rules.sea.wind import wind_bonus

# The wheels, to either side, that are tried when looking for a way ahead.
TRIAL_WHEELS = tuple(
    way * wheel
    for wheel in range(WARSHIP.warp_wheel, WIDEST_WHEEL + 1, WARSHIP.warp_wheel)
    for way in (1, -1)
)
# A ship has countless possible warps, so lists offer only these fractions of the full distance
# astern, combined with these turns in degrees.
WARP_FRACTIONS = (1, 0.5, 0.25, 0)
WARP_TURNS = (0, 45, -45, 90, -90, 135, -135, 180)


class NearestEnemy(Record):
    """The nearest enemy to a ship after its move, and how far away that enemy is."""

    enemy: str
    distance: float
    before: float  # the distance from the same enemy before the move
    off: Facing | None  # the enemy's side that faces the ship; None if the enemy is a battery


class PlottedMove(Record):
    """A legal course, with its cost in inches and where it ends."""

    course: Course
    cost: float
    allowance: float
    end: Pose
    path: tuple[Point, ...]  # of the bow, or in a warp of the centre
    hurried: bool  # crippled, and too fast to fire
    leaves: bool  # the move takes it off the table


class Sailed(Event):
    """A ship sailed or warped along a course."""

    ship: str
    tag: str
    course: str
    cost: float
    allowance: float
    end: Pose
    hurried: bool
    nearest_enemy: NearestEnemy | None = None
    warped: bool = False

    @property
    def topics(self) -> tuple[str, ...]:
        return ("warping",) if self.warped else ("sailing", "speed", "wind")


class Sail(Order):
    """Move a ship along a typed course, such as "6, port 45, 4"."""

    shown_in = "turn record"
    is_declaration = False

    ship: Ref
    course: str

    def carry_out(self, play: Play) -> None:
        ship = find_afloat(play.state, self.ship)
        check_owner_and_turn(play, ship)
        course = parse_course(self.course)
        check_mapped(play.state)
        check_may_move(ship)
        _make_move(play, ship, raise_if_refused(plot_course(play.state, ship, course)))


def _make_move(play: Play, ship: Ship, move: PlottedMove) -> None:
    """Move a ship along a course that has been plotted, and report it."""
    play.change(ship, pose=move.end)
    play.spend(ship, moved=True, silenced="hurried" if move.hurried else None)
    play.trace("track", ship.side, (pose_of(ship).centre, *move.path))
    sailed = Sailed(
        ship.label,
        ship.tag,
        write_course(move.course),
        move.cost,
        move.allowance,
        move.end,
        move.hurried,
        None if move.leaves else nearest_enemy_after_move(play.state, ship, move.end),
        is_warp(move.course),
    )
    play.tell(sailed, ship)
    if move.leaves:
        leave_table(play, ship)


def allowance(ship: Ship, wind: float = 0, firing: bool = False) -> float:
    """Return the inches that a ship may move, given the wind's bonus or penalty.

    Lost masts are subtracted first. Then a crippled ship that means to fire halves its speed, and
    the wind is added last.
    """
    speed: float = ship.hull.speed - WARSHIP.mast_speed * (len(ship.masts) - ship.masts_standing)
    if ship.crippled and firing:
        speed *= WARSHIP.crippled_speed
    return max(0, speed + wind)


def may_move(ship: Ship) -> bool:
    return not ship.fate and not _why_immobile(ship)


def check_may_move(ship: Ship) -> None:
    raise_if_refused(why_out_of_play(ship))
    if hindrance := _why_immobile(ship):
        raise Refusal(f"{ship.label} {hindrance}.")


def _why_immobile(ship: Ship) -> str | None:
    """Return the reason that a ship cannot move, worded to follow its name, or None."""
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


def plot_course(state: State, ship: Ship, course: Course) -> PlottedMove | Refusal:
    """Work out a course for a ship that may move, or return a refusal that says what is wrong."""
    if is_warp(course):
        return why_not_warp(state, ship, course) or _plot_warp(ship, course)
    poses = poses_along(ship, course)
    starts, end = list(zip(course, poses, strict=False)), round_pose(poses[-1])
    # The heading of the longest straight leg decides whether the wind helps or hinders.
    longest, its_start = max(starts, key=lambda start: start[0].ahead, default=(Leg(), end))
    wind = wind_bonus(state, ship, its_start.heading) if longest.ahead else 0
    cost = round_measurement(sum(leg.cost(ship.extent) for leg in course))
    most = allowance(ship, wind)
    if cost > most:
        return Refusal(_too_far_message(ship, course, cost, wind))
    areas = swept_areas(ship, course)
    if course and (blocked := why_blocked(state, ship, *areas)):
        return blocked
    hurried = cost > allowance(ship, wind, firing=True)
    leaves = not is_on_table(*areas)
    path = tuple(point for leg, pose in starts for point in _bow_path(ship, leg, pose))
    return PlottedMove(course, cost, most, end, path, hurried, leaves)


def _plot_warp(ship: Ship, course: Course) -> PlottedMove:
    poses = poses_along(ship, course)
    cost = round_measurement(sum(leg.astern for leg in course))
    path = tuple(pose.centre for pose in poses)
    leaves = not is_on_table(*swept_areas(ship, course))
    return PlottedMove(
        course, cost, WARSHIP.warp, round_pose(poses[-1]), path, hurried=False, leaves=leaves
    )


def _too_far_message(ship: Ship, course: Course, cost: float, wind: int) -> str:
    """Return the message for a course that is longer than the ship may move."""
    wind_effect = f"+{wind} with" if wind > 0 else f"−{-wind} against"
    why = f" ({number(allowance(ship))}, {wind_effect} the wind)" if wind else ""
    wheels = sum(leg.cost(ship.extent) for leg in course if leg.wheel)
    turning = f", of which wheeling is {inches(wheels)}" if wheels else ""
    return (
        f"{ship.label} can go {inches(allowance(ship, wind))}{why}; that course is "
        f"{inches(cost)}{turning}."
    )


def _bow_path(ship: Ship, leg: Leg, pose: Pose) -> Iterator[Point]:
    """Yield points that the bow passes on one leg, for drawing the ship's track."""
    fractions = (0, 1 / 3, 2 / 3, 1) if leg.wheel else (0, 1)
    for fraction in fractions:
        part = Leg(leg.ahead * fraction, leg.wheel * fraction).after(pose, ship.extent)
        yield offset(part, ship.hull.length / 2)


def poses_along(ship: Ship, course: Course) -> list[Pose]:
    """Return the ship's pose at the start of a course and after each leg."""
    poses = [pose_of(ship)]
    for leg in course:
        poses.append(leg.after(poses[-1], ship.extent))
    return poses


def swept_areas(ship: Ship, course: Course) -> tuple[list[Polygon], Polygon]:
    """Return the area that each leg sweeps, and the hull's shape at the end of the course."""
    *starts, end = poses_along(ship, course)
    swept = [leg.swept(pose, ship.extent) for leg, pose in zip(course, starts, strict=True)]
    return swept, inner_footprint(ship, round_pose(end))


def is_on_table(swept: list[Polygon], end: Polygon) -> bool:
    return all(map(TABLE.covers, (*swept, end)))


def why_blocked(
    state: State, ship: Ship, swept: list[Polygon], end: Polygon, warping: bool = False
) -> Refusal | None:
    """Return a refusal if a move would hit something or come too near a fire, or else None."""
    blocking = list(obstacles(state, ship))
    for leg_number, area in enumerate(swept, 1):
        for obstacle in blocking:
            if area.intersects(obstacle.shape):
                part = "hull" if warping else "bow"
                return Refusal(
                    f"{ship.label}'s {part} would run into {obstacle.name} on leg {leg_number}. "
                    "Stop short or go round; `engage` can plot a course for you."
                )
    for obstacle in blocking:
        if end.intersects(obstacle.shape):
            return Refusal(
                f"{ship.label} would end on top of {obstacle.name}. Go a little further."
            )
    distant_fires = fires_to_avoid(state, ship)
    for fire in placed_terrain(state):
        if fire in distant_fires:
            areas = [end, *swept]
        elif fire.fire == "burning" and not warping:
            # A ship that starts beside a fire must end clear of it, but one warp may be too short.
            areas = [end]
        else:
            continue
        if any(gap(area, footprint(fire).buffer(TOUCH_TOLERANCE)) <= FIRE.reach for area in areas):
            return Refusal(
                f"That takes {ship.label} within {inches(FIRE.reach)} of burning {fire.label}, "
                "where no ship may sail. Keep further off."
            )
    return None


def way_ahead(state: State, ship: Ship) -> Course | None:
    """Return a forward course on which the ship has room to turn, or None if it is boxed in.

    Sailing further up a dead end does not count.
    """
    wheels = [
        wheel for wheel in TRIAL_WHEELS if Leg(wheel=wheel).cost(ship.extent) <= allowance(ship)
    ]
    for run in _clear_distances(state, ship):
        moved = replace(ship, pose=Leg(run).after(pose_of(ship), ship.extent))
        for wheel in wheels:
            turn = (Leg(wheel=wheel), Leg(WARSHIP.warp))
            areas = swept_areas(moved, turn)
            if is_on_table(*areas) and not why_blocked(state, moved, *areas):
                return (Leg(run), *turn) if run else turn
    return None


def _clear_distances(state: State, ship: Ship) -> Iterator[float]:
    """Yield each whole number of inches that the ship could sail straight ahead."""
    yield 0  # a ship in open water can turn at once, so the water ahead need not be measured
    clear = slide(state, ship, pose_of(ship).heading, WIDTH + HEIGHT, steered=True).distance
    yield from range(1, math.ceil(clear))


def why_not_warp(state: State, ship: Ship, course: Course) -> Refusal | None:
    if way := way_ahead(state, ship):
        return Refusal(
            f"Only a ship with no way ahead may warp, and {ship.label} has one: "
            f"{write_course(way)}."
        )
    if (astern := round_measurement(sum(leg.astern for leg in course))) > WARSHIP.warp:
        return Refusal(f"A warp goes up to {inches(WARSHIP.warp)} astern, not {inches(astern)}.")
    return why_blocked(state, ship, *swept_areas(ship, course), warping=True)


def suggested_warps(state: State, ship: Ship) -> Iterator[Course]:
    """Yield a warp for each listed turn, from as far astern as there is room for.

    A ship that has a way ahead gets none.
    """
    if way_ahead(state, ship):
        return
    for spin in WARP_TURNS:
        for fraction in WARP_FRACTIONS:
            course = warp_course(WARSHIP.warp * fraction, spin)
            areas = swept_areas(ship, course)
            if (
                course
                and is_on_table(*areas)
                and not why_blocked(state, ship, *areas, warping=True)
            ):
                yield course
                break


def plotted_warps(state: State, ship: Ship) -> list[PlottedMove]:
    """Return each of the suggested warps as a move."""
    return [_plot_warp(ship, course) for course in suggested_warps(state, ship)]


def warp_course(astern: float, spin: float) -> Course:
    """Return the course that goes this far astern and then turns by `spin` degrees."""
    return course_of(Leg(astern=astern), Leg(spin=spin))


def nearest_enemy_after_move(state: State, ship: Ship, end: Pose) -> NearestEnemy | None:
    """Return the nearest enemy to where a move ends. `ship` must still be at its starting pose."""
    hull = footprint(ship, end)
    enemies = [enemy for enemy in state.in_play(enemy_of(ship.side)) if enemy.pose]
    if not enemies:
        return None
    enemy = min(enemies, key=lambda enemy: gap(hull, footprint(enemy)))
    enemy_hull = footprint(enemy)
    off = _side_towards(enemy, nearest_point(enemy_hull, hull)) if isinstance(enemy, Ship) else None
    return NearestEnemy(enemy.label, gap(hull, enemy_hull), gap(footprint(ship), enemy_hull), off)


def _side_towards(ship: Ship, point: Point) -> Facing:
    """Return the side of the ship that the point lies furthest beyond."""
    pose = pose_of(ship)
    # Rotate the point into the ship's own frame: inches to starboard, and inches ahead.
    right, ahead = offset(Pose(0, 0, -pose.heading), point[1] - pose.y, point[0] - pose.x)
    if abs(ahead) - ship.hull.length / 2 > abs(right) - ship.hull.beam / 2:
        return "bow" if ahead > 0 else "stern"
    return "starboard" if right > 0 else "port"
