"""Plotting a legal move toward a point, a unit or terrain."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from rules.board.free_space import bars
from rules.board.geometry import bearing_to, measured, turn_between
from rules.board.shapes import distance, footprint, placed_terrain, pose_of
from rules.board.unit_positions import placed_units
from rules.core.pieces import Point, Section
from rules.core.refusal import insist
from rules.core.state import State
from rules.core.units import Unit
from rules.data.field import FIELD
from rules.land.movement import (
    HALF,
    QUARTER,
    Route,
    Step,
    Steps,
    allowance_of,
    movement_of,
    plot_route,
    rehearse,
)
from rules.record import replace

# How far to either side of the straight way it tries, to get round something.
DETOURS = (0, 15, -15, 30, -30, 50, -50, 75, -75, 100, -100)
PACE = 0.1  # inches: moves are plotted in whole ones of these
HALVINGS = 3
MOST_TRIED = 14
# What it adds to the distance left if the way from there is still blocked.
BLOCKED = 6
WHEEL, PIVOT = 15, 30  # degrees at a press, for a regiment and for those who go any way
STRIDE = 0.25  # of its Movement at a press, and at least an inch
BACK_OFF = 0.5  # inches at a time, from whatever is in the way


def route_to(
    state: State,
    unit: Unit,
    goal: Point | Unit | Section,
    heading: float | None = None,
    march: bool = True,
) -> Route:
    """The best move that it can find for a unit that may move, which may be none at all.

    It ends on this `heading`, if it can, and otherwise faces the way that it went.
    """
    shape = shapely.Point(goal) if isinstance(goal, tuple) else footprint(goal)
    if isinstance(goal, Section) and goal.kind not in FIELD.ground.impassable:
        shape = shape if goal.fire == "burning" else shape.centroid
    most = allowance_of(state, unit) if march else movement_of(unit)
    search = _Search(_nearby(state, unit, most), unit, goal, shape, heading, most)
    best = insist(plot_route(search.state, unit, ()))
    hopes = {opening: search.hope(opening) for opening in dict.fromkeys(search.openings())}
    for opening in sorted(hopes, key=hopes.__getitem__)[:MOST_TRIED]:
        if hopes[opening] < search.left_after(best.end):
            best = min([best, *search.longest(opening)], key=search.merit)
    return insist(plot_route(state, unit, best.steps))


def ending_on(unit: Unit, steps: Steps, heading: float) -> Steps:
    """These steps, and then the cheapest way to face this heading."""
    now = rehearse(unit, steps)[0]
    ways = _ways_to_face(now, heading, free=any(each.width for each in steps))
    return min(((*steps, *way) for way in ways), key=lambda whole: rehearse(unit, whole)[1])


def _ways_to_face(unit: Unit, heading: float, free: bool = False) -> Iterator[Steps]:
    angle = turn_between(pose_of(unit).heading, heading)
    for turn in (0,) if free or unit.is_nimble else (0, QUARTER, -QUARTER, HALF):
        if abs(wheel := round(turn_between(turn, angle))) <= QUARTER or not turn:
            yield tuple(each for each in (Step(turn=turn), Step(wheel=wheel)) if each != Step())


def _nearby(state: State, unit: Unit, most: float) -> State:
    """Without what is too far off to matter, since every move is checked against all of it."""
    span = most + sum(unit.extent) + FIELD.keep_clear
    far = {u.id for u in placed_units(state) if distance(unit, u) > max(span, FIELD.march_blocked)}
    units = {key: each for key, each in state.units.items() if key not in far}
    sections = {each.id: each for each in placed_terrain(state) if distance(unit, each) <= span}
    return replace(state, units=units, sections=sections)


class _Search:
    def __init__(
        self,
        state: State,
        unit: Unit,
        goal: Point | Unit | Section,
        shape: BaseGeometry,
        heading: float | None,
        most: float,
    ) -> None:
        self.state, self.unit, self.shape = state, unit, shape
        self.heading, self.most = heading, most
        self.aim = (shape.centroid.x, shape.centroid.y)
        others = (bar for bar in bars(state, unit) if bar.piece != goal and not unit.flies)
        self.walls = shapely.union_all([footprint(b.piece).buffer(b.keep) for b in others])
        enemy = isinstance(goal, Unit) and goal.side != unit.side
        burning = isinstance(goal, Section) and goal.fire == "burning"
        self.short = (FIELD.keep_clear if enemy or burning else 0) + PACE

    def openings(self) -> Iterator[Steps]:
        """Each way to set off. Wheeling shifts a unit, so the straight way is taken twice."""
        unit = self.unit
        yield ()
        for detour in DETOURS:
            bearing = bearing_to(pose_of(unit).centre, self.aim) + detour
            for number, rough in enumerate(_ways_to_face(unit, bearing)):
                truer = bearing_to(pose_of(rehearse(unit, rough)[0]).centre, self.aim) + detour
                yield from islice(_ways_to_face(unit, truer), number, number + 1)
        if not unit.is_nimble:
            bearing = bearing_to(pose_of(unit).centre, self.aim)
            facing = bearing if self.heading is None else self.heading
            yield Step(width=unit.files), *next(_ways_to_face(unit, facing, free=True))

    def _with_run(self, opening: Steps, run: float) -> Steps:
        steps = (*opening, Step(round(run, 1))) if run >= PACE else opening
        return steps if self.heading is None else ending_on(self.unit, steps, self.heading)

    def _run(self, opening: Steps) -> float | None:
        """The furthest that it could usefully go on open ground, if it can set off at all."""
        now, spare = rehearse(self.unit, opening)[0], self.most
        if any(each.width for each in opening):
            return 0
        spare -= rehearse(self.unit, self._with_run(opening, 0))[1]
        if self.shape.area:
            wanted = footprint(now).distance(self.shape) - self.short
        else:
            wanted = math.dist(pose_of(now).centre, self.aim) + PACE / 2
        return None if spare < 0 else max(0, math.floor(min(spare, wanted) / PACE) * PACE)

    def hope(self, opening: Steps) -> float:
        run = self._run(opening)
        end = None if run is None else rehearse(self.unit, self._with_run(opening, run))[0]
        return self.left_after(end) if end else math.inf

    def longest(self, opening: Steps) -> Iterator[Route]:
        """Legal moves that start this way, each longer than the last."""
        clear, run = 0.0, self._run(opening) or 0
        blocked = run
        for _ in range(HALVINGS + 1):
            route = plot_route(self.state, self.unit, self._with_run(opening, run))
            if isinstance(route, Route) and route.cost <= self.most:
                yield route
                clear = run
            else:
                blocked = run
            if blocked - clear < PACE * 2:
                return
            run = (clear + blocked) / 2

    def merit(self, route: Route) -> float:
        return self.left_after(route.end) + route.cost / 100

    def left_after(self, end: Unit) -> float:
        """Roughly the inches of movement that would still be needed."""
        pose = pose_of(end)
        if self.shape.area:
            left = max(0, footprint(end).distance(self.shape) - self.short)
        else:
            left = math.dist(pose.centre, self.aim)
        onward = bearing_to(pose.centre, self.aim) if left > 1 or self.shape.area else pose.heading
        wanted = onward if self.heading is None else self.heading
        askew = math.radians(abs(turn_between(pose.heading, wanted)))
        turning = 0 if end.is_nimble else min(askew * end.extent.width, movement_of(end))
        if self.heading is not None and askew > math.radians(1):
            turning += self.most + BLOCKED  # a heading that was asked for comes first
        lane = LineString([pose.centre, self.aim]).buffer(end.extent.width / 2, cap_style="flat")
        return left + turning + BLOCKED * bool(left > 1 and lane.intersects(self.walls))


class Steering(NamedTuple):
    """Each change gives None if it is not possible, or would change nothing."""

    state: State
    unit: Unit
    route: Route

    def wheeled(self, way: int) -> Route | None:
        opening, run = self._split()
        angle = way * (PIVOT if self.unit.is_nimble else WHEEL)
        if opening and opening[-1].wheel:
            opening, angle = opening[:-1], round(turn_between(0, opening[-1].wheel + angle))
        wheel = (Step(wheel=angle),) if angle else ()
        wheeling = rehearse(self.unit, (*opening, *wheel))[1]
        march = self.route.marched or wheeling > movement_of(self.unit)
        return self._fitted(
            (*opening, *wheel), max(0, self.route.cost - wheeling) * bool(run), march
        )

    def stretched(self, way: int) -> Route | None:
        opening, run = self._split()
        stride = max(1, math.floor(movement_of(self.unit) * STRIDE))
        route = self._fitted(opening, max(0, run + way * stride), march=True)
        return route if route and (route.cost - self.route.cost) * way > 0 else None

    def paced(self, march: bool) -> Route | None:
        """As far as it can go, at a march or not."""
        route = self._fitted(self._split()[0], math.inf, march)
        return route if route and route.marched == march else None

    def turned_about(self) -> Route | None:
        opening, run = self._split()
        about = (Step(turn=HALF),)
        return self._fitted(() if opening[:1] == about else about, run, self.route.marched)

    def _split(self) -> tuple[Steps, float]:
        steps = self.route.steps
        return (steps[:-1], steps[-1].ahead) if steps and steps[-1].ahead else (steps, 0)

    def _fitted(self, opening: Steps, run: float, march: bool) -> Route | None:
        """With as much of this run after it as there is room for."""
        state, unit = self.state, self.unit
        most = allowance_of(state, unit) if march else movement_of(unit)
        run = max(0, min(run, most - rehearse(unit, opening)[1]))
        run = math.floor(measured(run / PACE)) * PACE
        for back in range(math.ceil(run / BACK_OFF) + 1):
            ahead = measured(run - back * BACK_OFF)
            route = plot_route(state, unit, (*opening, Step(ahead)) if ahead > 0 else opening)
            if isinstance(route, Route) and route.cost <= most:
                return route if route.steps != self.route.steps else None
        return None


def nearest_route(state: State, unit: Unit, steps: Steps) -> Route:
    """The legal move that ends nearest to where these steps would have."""
    end = pose_of(rehearse(unit, steps)[0])
    return route_to(state, unit, end.centre, end.heading)
