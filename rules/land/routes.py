"""Plots a unit's move on the map: its cost, where it ends, and what stands in its way."""

from typing import Literal, NamedTuple

from shapely import LineString
from shapely.geometry.base import BaseGeometry

from rules.board.courses import Leg
from rules.board.free_space import blockers_for, why_no_room
from rules.board.geometry import TOUCH_TOLERANCE, offset, round_measurement
from rules.board.shapes import distance, inner_footprint, pose_of
from rules.board.unit_positions import standing_at, with_terrain_from_map
from rules.core.characters import host_of
from rules.core.pieces import Point
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches, join_words
from rules.data.land import FIELD
from rules.land.formation_changes import ground_gained, pivoted, reformed, turned, with_width
from rules.land.move_rates import (
    as_walker,
    blockers_on_the_way,
    movement_of,
    turns_freely,
    why_no_flight,
    why_no_march,
)
from rules.land.steps import Step, Steps
from rules.land.terrain_cost import TerrainCost
from rules.record import Record, replace

AHEAD = "going ahead"  # among the costs of a move


class Route(Record):
    """A legal move, with its cost and the place where it ends."""

    steps: Steps
    cost: float
    allowance: float
    marched: bool
    end: Unit  # as it would then stand
    path: tuple[Point, ...]  # of the middle of its front
    slowed_by: tuple[str, ...] = ()
    no_march: str | None = None  # why it could not be a march
    is_reform: bool = False
    is_flight: bool = False

    @property
    def pace(self) -> Literal["held", "moved", "marched", "reformed"]:
        """Return what the unit's turn records of this move."""
        if self.is_reform:
            return "reformed"
        if self.marched:
            return "marched"
        only_pivots = self.end.has_machine and not self.cost  # and so it may still fire
        return "moved" if self.steps and not only_pivots else "held"


def plot_route(state: State, unit: Unit, steps: Steps, special: bool = False) -> Route | Refusal:
    """Return the route that these steps give a unit on the map, or why it cannot take them.

    A flyer flies if it can, and otherwise walks. A `special` rule lets the unit go any distance,
    and into ground that its kind keeps out of.
    """
    if not unit.flies or special:
        return _plot(state, unit, steps, special)
    if not (grounded := why_no_flight(state, unit, simulate_steps(unit, steps)[0])):
        return _plot(state, unit, steps)
    if isinstance(walk := _plot(state, as_walker(unit), steps), Refusal):
        return Refusal(f"{unit.name} must walk, since {grounded}. {walk}")
    return replace(walk, end=replace(walk.end, traits=unit.traits, lost_rules=unit.lost_rules))


def _plot(state: State, unit: Unit, steps: Steps, special: bool = False) -> Route | Refusal:
    terrain, current = TerrainCost(state, unit), unit
    path, swept = [_front_centre(unit)], list[BaseGeometry]()
    stages, is_reform = _stages(unit, steps)
    for step, price, after in stages:
        if step.ahead or (step.wheel and not turns_freely(unit)):
            ground = Leg(step.ahead, step.wheel).swept(pose_of(current), current.extent)
            terrain.cross(ground, price, pose_of(current).heading if step.ahead else None)
            swept.append(ground)
            if step.wheel:
                path.append(_front_centre(_take_step(current, Step(wheel=step.wheel / 2))[1]))
        elif _has_formation(unit):  # or a deep column could turn its front to beyond a house
            swept.append(LineString([pose_of(after).centre, _front_centre(after)]))
        current = after
        path.append(_front_centre(current))
    terrain.enter(inner_footprint(current))
    if terrain.refusal and not special:
        return terrain.refusal
    costs = _costs(unit, stages) | terrain.by_piece
    cost, pace = round_measurement(sum(costs.values())), movement_of(unit)
    no_march = why_no_march(state, unit, steps) or terrain.no_march
    most = pace * (1 if no_march else FIELD.march_moves)
    if cost > most and not special:
        why = "a reform takes all of it" if is_reform else no_march
        return Refusal(_too_far_message(unit, costs, most, why))
    if steps and (fault := _why_blocked(state, unit, current, swept)):
        return Refusal(f"{unit.name} would {fault}.")
    return Route(
        steps,
        cost,
        most,
        pace < cost <= most,
        with_terrain_from_map(state, current),
        tuple(path),
        tuple(terrain.by_piece),
        no_march,
        is_reform,
        unit.flies,
    )


def simulate_steps(unit: Unit, steps: Steps) -> tuple[Unit, float]:
    """Return the unit after these steps, and their cost, as if nothing were in its way."""
    stages = _stages(unit, steps)[0]
    return stages[-1].after if stages else unit, sum(_costs(unit, stages).values())


class _Stage(NamedTuple):
    """One step of a move, with its cost and the unit after it."""

    step: Step
    price: float
    after: Unit


def _stages(unit: Unit, steps: Steps) -> tuple[list[_Stage], bool]:
    """Return the stages of a move, and whether it has a reform.

    A new width on the spot is a reform if, with its turns and wheels, it can be done no other way.
    """
    stages, current, is_reform = list[_Stage](), unit, False
    for step in steps:
        is_reform |= bool(step.width) and _needs_reform(current, step.width)
        price, current = _take_step(current, step)
        stages.append(_Stage(step, price, current))
    widths = [step.width for step in steps if step.width]
    if not widths or turns_freely(unit) or any(step.ahead for step in steps):
        return stages, is_reform
    pace = movement_of(unit)
    if not is_reform and sum(stage.price for stage in stages) <= pace:
        return stages, False
    end = reformed(unit, widths[-1], sum(step.turn + step.wheel for step in steps))
    return [_Stage(Step(width=widths[-1]), pace, end)], True


def _needs_reform(unit: Unit, width: int) -> bool:
    """Return whether this width needs a reform, by being the same or changing many ranks."""
    if turns_freely(unit):
        return False
    return with_width(unit, width).files == unit.files or _share_for_width(unit, width) > 1


def _share_for_width(unit: Unit, width: int) -> float:
    """Return the share of its Movement that a unit pays for the ranks that it adds or removes."""
    return max(1, abs(with_width(unit, width).ranks - unit.ranks)) * FIELD.rank_cost


def _has_formation(unit: Unit) -> bool:
    return unit.models > 1 and not unit.has_machine


def _costs(unit: Unit, stages: list[_Stage]) -> dict[str, float]:
    """Return what a move costs over open ground, by what each part is for.

    It costs at least the ground that the unit gains, so that a new shape gives it no extra inches.
    """
    costs = dict.fromkeys((AHEAD, "turning", "a new width"), 0.0)
    for step, price, _ in stages:
        costs[AHEAD if step.ahead else "a new width" if step.width else "turning"] += price
    is_free = turns_freely(unit)
    reshapes = any(step.turn or step.width or (step.wheel and is_free) for step, *_ in stages)
    if reshapes and _has_formation(unit):
        extra = ground_gained(unit, stages[-1].after) - sum(costs.values())
        costs["the ground that its new shape would gain"] = max(0, round(extra, 2))
    return costs


def _front_centre(unit: Unit) -> Point:
    return offset(pose_of(unit), unit.extent.length / 2)


def _take_step(unit: Unit, step: Step) -> tuple[float, Unit]:
    """Return the cost of one step, and the unit after it."""
    if not step.ahead and turns_freely(unit):
        angle = step.turn + step.wheel
        return 0, with_width(unit, step.width) if step.width else pivoted(unit, angle)
    if step.width:
        share = 1 if _needs_reform(unit, step.width) else _share_for_width(unit, step.width)
        return movement_of(unit) * share, with_width(unit, step.width)
    if step.turn:
        return movement_of(unit) * FIELD.turn_cost, turned(unit, step.turn)
    leg = Leg(step.ahead, step.wheel)
    return leg.cost(unit.extent), standing_at(unit, leg.after(pose_of(unit), unit.extent))


def _too_far_message(unit: Unit, costs: dict[str, float], most: float, why: str | None) -> str:
    """Return the message for a move that costs more than the unit may spend."""
    cost = round_measurement(sum(costs.values()))
    parts = join_words(
        f"{inches(price)} for {what}" for what, price in costs.items() if price and what != AHEAD
    )
    including = f", with {parts}" if parts else ""
    return (
        f"{unit.name} can go {inches(most)} {f'({why})' if why else 'at a march'}. That move is "
        f"{inches(cost)}{including}: {inches(cost - most)} too far."
    )


def _why_blocked(state: State, unit: Unit, end: Unit, swept: list[BaseGeometry]) -> str | None:
    """Return what blocks a move, worded to follow "would", or None."""
    obstacles, host = blockers_for(state, unit), host_of(state, unit)
    for blocker in blockers_on_the_way(unit, obstacles):
        if blocker.piece.id != host.id and any(  # a character may leave his unit
            blocker.stops(ground.buffer(TOUCH_TOLERANCE) if blocker.is_fire else ground)
            for ground in swept
        ):
            if blocker.is_fire:
                return why_no_room(end, pose_of(end), [blocker]) or (
                    f"pass within {inches(blocker.clearance)} of burning {blocker.piece.label}"
                )
            return f"run into {blocker.piece.label}, {inches(distance(unit, blocker.piece))} away"
    return why_no_room(end, pose_of(end), obstacles)
