"""Finds a unit's legal move toward a goal, and adjusts a move for the steering buttons."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from rules.board.free_space import Blocker, blockers_for
from rules.board.geometry import bearing_to, round_measurement, turn_between
from rules.board.shapes import distance, footprint, placed_terrain, pose_of
from rules.board.unit_positions import placed_units
from rules.core.pieces import Point, Section
from rules.core.refusal import raise_if_refused
from rules.core.state import State
from rules.core.units import Unit
from rules.data.land import FIELD
from rules.land.formation_changes import HALF_TURN, QUARTER_TURN, pivoted, turned
from rules.land.move_rates import allowance_of, ignores_terrain, movement_of, turns_freely
from rules.land.routes import Route, plot_route, simulate_steps
from rules.land.steps import Step, Steps
from rules.land.terrain_cost import closed_ground
from rules.record import replace
from rules.units.effects import with_living_characters

# Degrees to either side of the direct line that are tried, to get round an obstacle.
DETOURS = (0, 15, -15, 30, -30, 50, -50, 75, -75, 100, -100)
RESOLUTION = 0.1  # inches: the length of a move is a multiple of this
HALVINGS = 3  # steps of the binary search for the longest legal advance
MOST_OPENINGS_TRIED = 14
BLOCKED_PENALTY = 6  # inches added to the distance left, if the way on is still blocked
WHEEL_PER_PRESS = 15  # degrees by which Left or Right wheels a regiment
PIVOT_PER_PRESS = 30  # the same, for a unit that may move in any direction
STRIDE = 0.25  # the share of its Movement that More or Less changes, and at least an inch
BACK_OFF = 0.5  # inches by which a blocked move is shortened at each try


def route_to(
    state: State,
    unit: Unit,
    goal: Point | Unit | Section,
    heading: float | None = None,
    march: bool = True,
) -> Route:
    """Return the best legal move found toward the goal, which may be to stay still.

    The unit must be free to move. It ends on `heading` if it can, and otherwise faces the way that
    it went.
    """
    shape = shapely.Point(goal) if isinstance(goal, tuple) else footprint(goal)
    if isinstance(goal, Section) and goal.kind not in FIELD.ground.impassable:
        shape = shape if goal.fire == "burning" else shape.centroid
    nearby = _nearby_state(state, unit, allowance_of(state, unit))
    search = _RouteSearch(nearby, unit, goal, shape, heading, march)
    best = raise_if_refused(plot_route(search.state, unit, ()))
    estimates = {opening: search.best_case(opening) for opening in dict.fromkeys(search.openings())}
    for opening in sorted(estimates, key=estimates.__getitem__)[:MOST_OPENINGS_TRIED]:
        if estimates[opening] < search.distance_left(best.end):
            best = min([best, *search.legal_routes(opening)], key=search.score)
    return raise_if_refused(plot_route(state, unit, best.steps))


def steps_ending_on_heading(unit: Unit, steps: Steps, heading: float) -> Steps:
    """Return these steps, followed by the cheapest way to face this heading."""
    now = simulate_steps(unit, steps)[0]
    reforms = any(step.width for step in steps) and not any(step.ahead for step in steps)
    if reforms:  # every turn and wheel of a reform is made on the spot
        now = pivoted(unit, sum(step.turn + step.wheel for step in steps))
    ways = _ways_to_face(now, heading, free=reforms)
    return min(((*steps, *way) for way in ways), key=lambda whole: simulate_steps(unit, whole)[1])


def _ways_to_face(unit: Unit, heading: float, free: bool = False) -> Iterator[Steps]:
    """Yield each turn and wheel that faces this heading. With `free`, only a wheel is tried.

    A quarter turn is left out if it would change the unit's width by more than one model.
    """
    angle, turns = turn_between(pose_of(unit).heading, heading), [0]
    if not (free or turns_freely(unit)):
        keeps_shape = abs(turned(unit, QUARTER_TURN).files - unit.files) <= 1
        turns += (QUARTER_TURN, -QUARTER_TURN, HALF_TURN) if keeps_shape else (HALF_TURN,)
    for turn in turns:
        if abs(wheel := round(turn_between(turn, angle))) <= QUARTER_TURN or not turn:
            yield tuple(step for step in (Step(turn=turn), Step(wheel=wheel)) if step != Step())


def _nearby_state(state: State, unit: Unit, allowance: float) -> State:
    """Return the state without distant pieces, since each trial move is checked against all."""
    span = allowance + sum(unit.extent) + FIELD.keep_clear
    far = {
        other.id
        for other in placed_units(state)
        if distance(unit, other) > max(span, FIELD.march_blocked)
        and not any(
            member.has_effect("lends leadership") for member in with_living_characters(state, other)
        )
    }
    units = {key: other for key, other in state.units.items() if key not in far}
    sections = {
        section.id: section for section in placed_terrain(state) if distance(unit, section) <= span
    }
    return replace(state, units=units, sections=sections)


class _RouteSearch:
    """Tries moves made of an opening (a turn, wheel or reform) and then a straight run."""

    def __init__(
        self,
        state: State,
        unit: Unit,
        goal: Point | Unit | Section,
        shape: BaseGeometry,
        heading: float | None,
        march: bool,
    ) -> None:
        self.state, self.unit, self.shape = state, unit, shape
        self.heading, self.march = heading, march
        self.allowance = allowance_of(state, unit)
        self.pace = min(self.allowance, movement_of(unit))
        self.aim = (shape.centroid.x, shape.centroid.y)
        others = (bar for bar in blockers_for(state, unit) if bar.piece != goal and not unit.flies)
        if ignores_terrain(unit):
            others = (bar for bar in others if bar.is_fire or isinstance(bar.piece, Unit))
        bars = (*others, *map(Blocker, closed_ground(state, unit)))
        self.obstacles = shapely.union_all([footprint(b.piece).buffer(b.clearance) for b in bars])
        enemy = isinstance(goal, Unit) and goal.side != unit.side
        burning = isinstance(goal, Section) and goal.fire == "burning"
        self.stop_short = (FIELD.keep_clear if enemy or burning else 0) + RESOLUTION

    def openings(self) -> Iterator[Steps]:
        """Yield each opening. A wheel shifts the unit, so its bearing is corrected once."""
        unit = self.unit
        yield ()
        for detour in DETOURS:
            bearing = bearing_to(pose_of(unit).centre, self.aim) + detour
            for number, first_try in enumerate(_ways_to_face(unit, bearing)):
                corrected = (
                    bearing_to(pose_of(simulate_steps(unit, first_try)[0]).centre, self.aim)
                    + detour
                )
                yield from islice(_ways_to_face(unit, corrected), number, number + 1)
        if not turns_freely(unit):
            bearing = bearing_to(pose_of(unit).centre, self.aim)
            facing = bearing if self.heading is None else self.heading
            yield Step(width=unit.files), *next(_ways_to_face(unit, facing, free=True))

    def _with_run(self, opening: Steps, run: float) -> Steps:
        steps = (*opening, Step(round(run, 1))) if run >= RESOLUTION else opening
        return (
            steps
            if self.heading is None
            else steps_ending_on_heading(self.unit, steps, self.heading)
        )

    def _longest_run(self, opening: Steps, march: bool) -> float | None:
        """Return the longest useful run on open ground, or None if the opening costs too much."""
        if any(step.width for step in opening):
            return 0
        now, manoeuvres = simulate_steps(self.unit, opening)[0], self._with_run(opening, 0)
        turns = any(step.turn for step in manoeuvres)
        spare: float = self.allowance if march and not turns else self.pace
        spare -= simulate_steps(self.unit, manoeuvres)[1]
        if self.shape.area:
            wanted = footprint(now).distance(self.shape) - self.stop_short
        else:
            wanted = math.dist(pose_of(now).centre, self.aim) + RESOLUTION / 2
        return (
            None if spare < 0 else max(0, math.floor(min(spare, wanted) / RESOLUTION) * RESOLUTION)
        )

    def best_case(self, opening: Steps) -> float:
        """Return the distance that would be left after this opening, if nothing were in the way."""
        run = self._longest_run(opening, self.march)
        end = None if run is None else simulate_steps(self.unit, self._with_run(opening, run))[0]
        return self.distance_left(end) if end else math.inf

    def legal_routes(self, opening: Steps) -> Iterator[Route]:
        """Yield legal moves that start with this opening.

        If the whole march is not legal a walk is tried too, since only that may enter terrain.
        """
        run = self._longest_run(opening, self.march) or 0
        found = list(self._routes_up_to(opening, run))
        yield from found
        walk = self._longest_run(opening, march=False) or 0
        if walk < run and not any(route.marched for route in found):
            yield from self._routes_up_to(opening, walk)

    def _routes_up_to(self, opening: Steps, run: float) -> Iterator[Route]:
        """Yield legal moves with this opening and at most this run, each longer than the last."""
        clear, blocked = 0.0, run
        for _ in range(HALVINGS + 1):
            route = plot_route(self.state, self.unit, self._with_run(opening, run))
            if isinstance(route, Route) and (self.march or not route.marched):
                yield route
                clear = run
            else:
                blocked = run
            if blocked - clear < RESOLUTION * 2:
                return
            run = (clear + blocked) / 2

    def score(self, route: Route) -> float:
        """Score a route, where lower is better. The cheaper move wins a tie."""
        return self.distance_left(route.end) + route.cost / 100

    def distance_left(self, end: Unit) -> float:
        """Estimate the inches of movement still needed to reach the goal from this position."""
        pose = pose_of(end)
        if self.shape.area:
            left = max(0, footprint(end).distance(self.shape) - self.stop_short)
        else:
            left = math.dist(pose.centre, self.aim)
        onward = bearing_to(pose.centre, self.aim) if left > 1 or self.shape.area else pose.heading
        wanted = onward if self.heading is None else self.heading
        askew = math.radians(abs(turn_between(pose.heading, wanted)))
        turning = 0 if turns_freely(end) else min(askew * end.extent.width, movement_of(end))
        if self.heading is not None and askew > math.radians(1):
            turning += self.allowance + BLOCKED_PENALTY  # a heading that was asked for comes first
        lane = LineString([pose.centre, self.aim]).buffer(end.extent.width / 2, cap_style="flat")
        return left + turning + BLOCKED_PENALTY * bool(left > 1 and lane.intersects(self.obstacles))


class Steering(NamedTuple):
    """Adjusts a planned move by one press of a steering button.

    Each method returns the new route, or None if the change is impossible or changes nothing.
    """

    state: State
    unit: Unit
    route: Route

    def wheeled(self, direction: int) -> Route | None:
        """Wheel the move left (-1) or right (1), keeping its cost the same if possible."""
        opening, run = self._split()
        angle = direction * (PIVOT_PER_PRESS if turns_freely(self.unit) else WHEEL_PER_PRESS)
        if opening and opening[-1].wheel:
            opening, angle = opening[:-1], round(turn_between(0, opening[-1].wheel + angle))
        wheel = (Step(wheel=angle),) if angle else ()
        wheeling = simulate_steps(self.unit, (*opening, *wheel))[1]
        march = self.route.marched or wheeling > movement_of(self.unit)
        return self._fitted(
            (*opening, *wheel), max(0, self.route.cost - wheeling) * bool(run), march
        )

    def stretched(self, direction: int) -> Route | None:
        """Shorten (-1) or lengthen (1) the move's final run."""
        opening, run = self._split()
        stride = max(1, math.floor(movement_of(self.unit) * STRIDE))
        route = self._fitted(opening, max(0, run + direction * stride), march=True)
        return route if route and (route.cost - self.route.cost) * direction > 0 else None

    def paced(self, march: bool) -> Route | None:
        """Go as far as possible on the same line, at a march or at a walk."""
        route = self._fitted(self._split()[0], math.inf, march)
        return route if route and route.marched == march else None

    def turned_about(self) -> Route | None:
        """Start the move with an about-turn, or take that turn away if it has one."""
        opening, run = self._split()
        about = (Step(turn=HALF_TURN),)
        return self._fitted(() if opening[:1] == about else about, run, self.route.marched)

    def shortened(self, steps: Steps) -> Route | None:
        """Take these steps instead, with as much of their final run as is legal."""
        return self._fitted(steps[:-1], steps[-1].ahead, march=True) if steps[-1].ahead else None

    def _split(self) -> tuple[Steps, float]:
        """Split the route into its opening steps and the inches of its final run."""
        steps = self.route.steps
        return (steps[:-1], steps[-1].ahead) if steps and steps[-1].ahead else (steps, 0)

    def _fitted(self, opening: Steps, run: float, march: bool) -> Route | None:
        """Return the opening followed by as much of this run as is legal."""
        state, unit = self.state, self.unit
        allowance = min(
            allowance_of(state, unit, opening), math.inf if march else movement_of(unit)
        )
        run = max(0, min(run, allowance - simulate_steps(unit, opening)[1]))
        run = math.floor(round_measurement(run / RESOLUTION)) * RESOLUTION
        for back in range(math.ceil(run / BACK_OFF) + 1):
            ahead = round_measurement(run - back * BACK_OFF)
            route = plot_route(state, unit, (*opening, Step(ahead)) if ahead > 0 else opening)
            if isinstance(route, Route) and (march or not route.marched):
                return route if route.steps != self.route.steps else None
        return None


def nearest_route(state: State, unit: Unit, steps: Steps) -> Route:
    """Return the legal move that ends nearest to where these steps would have ended."""
    end = pose_of(simulate_steps(unit, steps)[0])
    plotted = route_to(state, unit, end.centre, end.heading)
    if any(step.turn or step.width for step in steps):  # keep the shape that the player asked for
        held = raise_if_refused(plot_route(state, unit, ()))
        return Steering(state, unit, held).shortened(steps) or plotted
    return plotted
