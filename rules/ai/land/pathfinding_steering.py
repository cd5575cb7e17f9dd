"""Changing a unit's planned move a little, so that it is still legal."""

import math
from typing import NamedTuple

from rules.ai.land.pathfinding import PACE, route_to
from rules.board.geometry import measured, turn_between
from rules.board.shapes import pose_of
from rules.core.state import State
from rules.core.units import Unit
from rules.land.movement_drill import HALF, Step, Steps
from rules.land.movement_going import allowance_of, movement_of
from rules.land.movement_routes import Route, plot_route, rehearse

WHEEL, PIVOT = 15, 30  # degrees at a press, for a regiment and for those who go any way
STRIDE = 0.25  # of its Movement at a press, and at least an inch
BACK_OFF = 0.5  # inches at a time, from whatever is in the way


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
