"""Working out a unit's move, or what is wrong with it."""

from shapely import LineString
from shapely.geometry.base import BaseGeometry

from rules.board.courses import Leg
from rules.board.free_space import bars, on_the_way, why_no_room
from rules.board.geometry import SKIN, measured, offset
from rules.board.shapes import distance, pose_of
from rules.board.unit_positions import standing_at, surveyed
from rules.core.characters import host_of
from rules.core.pieces import Point
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches, series
from rules.data.field import FIELD
from rules.land.movement_drill import Step, Steps
from rules.land.movement_going import Going, allowance_of, movement_of, why_no_march
from rules.record import Record, replace


class Route(Record):
    """A legal move, worked out."""

    steps: Steps
    cost: float
    allowance: float
    marched: bool
    end: Unit  # as it would then stand
    path: tuple[Point, ...]  # of the middle of its front
    slowed_by: tuple[str, ...] = ()


def plot_route(state: State, unit: Unit, steps: Steps, special: bool = False) -> Route | Refusal:
    """For a unit as it stands on the map. A `special` rule lets it go any distance."""
    reforms = any(each.width for each in steps)
    going, now, cost = Going(state, unit), unit, 0.0
    path, swept = [_front(unit)], list[BaseGeometry]()
    for each in steps:
        pivots = unit.is_nimble or reforms
        price, after = _take(now, each, pivots)
        if each.ahead or (each.wheel and not pivots):
            ground = Leg(each.ahead, each.wheel).swept(pose_of(now), now.extent)
            going.cross(ground, price, pose_of(now).heading if each.ahead else None)
            swept.append(ground)
        elif not unit.is_nimble:  # or a deep column could turn its front to beyond a house
            swept.append(LineString([pose_of(after).centre, _front(after)]))
        if each.wheel and not pivots:
            path.append(_front(_take(now, Step(wheel=each.wheel / 2), pivots)[1]))
        now, cost = after, cost + price
        path.append(_front(now))
    cost, pace = measured(cost + going.cost), movement_of(unit)
    most = pace if reforms else allowance_of(state, unit)
    if cost > most and not special:
        return Refusal(_too_far(state, unit, steps, cost, most, going))
    if steps and (fault := _why_blocked(state, unit, now, swept)):
        return Refusal(f"{unit.name} would {fault}.")
    marched = pace < cost <= most
    return Route(steps, cost, most, marched, surveyed(state, now), tuple(path), tuple(going.met))


def rehearse(unit: Unit, steps: Steps) -> tuple[Unit, float]:
    """The unit after these steps, and their cost, with nothing in its way."""
    cost, pivots = 0.0, unit.is_nimble or any(each.width for each in steps)
    for each in steps:
        price, unit = _take(unit, each, pivots)
        cost += price
    return unit, cost


def _front(unit: Unit) -> Point:
    return offset(pose_of(unit), unit.extent.length / 2)


def _take(unit: Unit, each: Step, pivots: bool) -> tuple[float, Unit]:
    """The cost of one step, and the unit after it."""
    pose, extent = pose_of(unit), unit.extent
    if each.width:
        return movement_of(unit), standing_at(replace(unit, width=each.width), pose)
    if each.turn or (each.wheel and pivots):
        turned = replace(pose, heading=(pose.heading + each.turn + each.wheel) % 360)
        cost = 0 if pivots else movement_of(unit) * FIELD.turn_cost
        return cost, standing_at(unit, turned)
    leg = Leg(each.ahead, each.wheel)
    return leg.cost(extent), standing_at(unit, leg.after(pose, extent))


def _too_far(state: State, unit: Unit, steps: Steps, cost: float, most: float, going: Going) -> str:
    if any(each.width for each in steps):
        why = ", all of which a new width takes"
    elif blocked := why_no_march(state, unit):
        why = f" ({blocked})"
    else:
        why = " at a march"
    turning = measured(cost - going.cost - sum(each.ahead for each in steps))
    costs = {"turning": turning if turning > 0 and not steps[0].width else 0} | going.met
    parts = series(f"{inches(price)} for {what}" for what, price in costs.items() if price)
    return (
        f"{unit.name} can go {inches(most)}{why}. That move is {inches(cost)}"
        f"{f', with {parts}' if parts else ''}: {inches(cost - most)} too far."
    )


def _why_blocked(state: State, unit: Unit, end: Unit, swept: list[BaseGeometry]) -> str | None:
    among, host = bars(state, unit), host_of(state, unit)
    for bar in on_the_way(unit, among):
        if bar.piece.id != host.id and any(  # a character may leave his unit
            bar.stops(ground.buffer(SKIN) if bar.inclusive else ground) for ground in swept
        ):
            if bar.inclusive:
                return why_no_room(end, pose_of(end), [bar]) or (
                    f"pass within {inches(bar.keep)} of burning {bar.piece.label}"
                )
            return f"run into {bar.piece.label}, {inches(distance(unit, bar.piece))} away"
    return why_no_room(end, pose_of(end), among)
