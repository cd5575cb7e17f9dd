"""Moving a unit on the map."""

import math
import re

import shapely
from shapely import LineString, affinity
from shapely.geometry.base import BaseGeometry

from rules.board.courses import BREAK, TURNS, Leg, is_warp, parse_course
from rules.board.free_space import bars, on_the_way, why_no_room
from rules.board.geometry import SKIN, measured, offset
from rules.board.shapes import distance, footprint, pose_of, solid
from rules.board.unit_positions import (
    nearest_enemy,
    on_field,
    placed_units,
    standing_at,
    surveyed,
    terrain_of,
)
from rules.core.characters import characters_with, host_of
from rules.core.limits import LIMITS, check_number
from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor, check_command
from rules.core.pieces import Point
from rules.core.refusal import Refusal, Remedy, insist
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches, number, quoted, series, with_details
from rules.data.core import CORE
from rules.data.field import FIELD
from rules.land.targets import why_locked
from rules.parsing.names import Ref, fold, tidy_label
from rules.parsing.numbers import NUMBER
from rules.record import Record, replace
from rules.units.finding import find_living
from rules.units.profiles import movement

DRILLS = re.compile(
    r"\b(?:(?P<about>(?:turn|face) (?:about|around)|about[ -](?:turn|face))"
    r"|(?:turn|face) (?P<way>left|right)|(?P<way_first>left|right)[ -](?:turn|face))\b"
    rf"(?! ?(?:by )?{NUMBER})"
    r"|\b(?:width|(?:re-?)?form)(?: to)? (?P<width>\d{1,3})(?: wide)?\b(?![.,]\d)"
    r"|\b(?<![\d][./-])(?P<wide>\d{1,3}) wide\b"
)
FILLER = re.compile(r"\b(?:march(?:ing)?|advance)\b")
HOLD = re.compile(r"(?:^|[,;]|\b(?:then|and)\b) ?(?:hold(?: position)?|halt|stay)[.!]?$")
QUARTER, HALF = 90, 180


def movement_of(unit: Unit) -> int:
    """A random one is rolled as its turn starts."""
    if unit.flies:
        return CORE.flying_move
    rolled = unit.this_turn.rolled_move
    return unit.profile.move if rolled is None else rolled


def why_no_march(state: State, unit: Unit) -> str | None:
    if unit.flies or unit.artillery or unit.profile.dice_for("move"):
        return "its kind does not march"
    if (enemy := nearest_enemy(state, unit)) and distance(unit, enemy) <= FIELD.march_blocked:
        return (
            f"it cannot march with {enemy.name} {inches(distance(unit, enemy))} away, which is "
            f"within {inches(FIELD.march_blocked)}"
        )
    return None


def allowance_of(state: State, unit: Unit) -> int:
    return movement_of(unit) * (1 if why_no_march(state, unit) else FIELD.march_moves)


class Going:
    """The ground under one move. It remembers each obstacle, which is paid for once."""

    def __init__(self, state: State, unit: Unit) -> None:
        self._unit = unit
        self._slow = [] if unit.flies else terrain_of(state, FIELD.ground.slow)
        obstacles = [] if unit.flies else terrain_of(state, FIELD.ground.obstacles)
        self._obstacles = [each for each in obstacles if not solid(each).intersects(solid(unit))]
        self.met: dict[str, float] = {}  # what each piece has cost

    def cross(self, swept: BaseGeometry, length: float, bearing: float | None) -> None:
        """Pay for what a front edge passes over: straight on a `bearing`, or wheeling."""
        for obstacle in self._obstacles:
            if swept.intersects(solid(obstacle)):
                self.met[obstacle.piece] = movement_of(self._unit) * FIELD.obstacle_cost
        if slow := [each for each in self._slow if swept.intersects(solid(each))]:
            within = shapely.union_all([swept.intersection(footprint(each)) for each in slow])
            slowed = length if bearing is None else _depth(within, bearing)
            name = slow[0].piece
            self.met[name] = self.met.get(name, 0) + slowed * (FIELD.slow_cost - 1)

    @property
    def cost(self) -> float:
        return sum(self.met.values())


def _depth(ground: BaseGeometry, bearing: float) -> float:
    """For how many inches along this bearing there is any of this ground abreast."""
    upright = affinity.rotate(ground, bearing, origin=(0, 0))
    spans = sorted(part.bounds[1::2] for part in shapely.get_parts(upright))
    depth, reached = 0.0, -math.inf
    for start, end in spans:
        depth, reached = depth + max(0, end - max(start, reached)), max(reached, end)
    return depth


class Step(Record):
    """One of these: inches ahead, degrees of wheel, degrees of turn on the spot, or a width."""

    ahead: float = 0
    wheel: float = 0
    turn: int = 0
    width: int = 0


Steps = tuple[Step, ...]


def parse_steps(typed: str) -> Steps:
    check_number("The length of a move", len(typed), 0, LIMITS.line_length)
    text = FILLER.sub(" ", fold(typed))
    if BREAK.fullmatch(text.rstrip(". ")):
        raise Refusal("Say how far, like `4, left 30, 2`, or `hold`.")
    text, steps, start = HOLD.sub("", text), list[Step](), 0
    for drill in DRILLS.finditer(text):
        steps += [*_legs(text[start : drill.start()]), _drill(drill)]
        start = drill.end()
    steps += _legs(text[start:])
    check_number("The number of steps in a move", len(steps), 0, LIMITS.legs)
    return tuple(steps)


def _legs(text: str) -> list[Step]:
    if BREAK.fullmatch(text.rstrip(". ")):
        return []
    try:
        course = parse_course(text.strip(" ,;"))
        if is_warp(course):
            raise Refusal(f"I cannot read {quoted(text)} as a unit's move: only ships go astern.")
        return [Step(leg.ahead, leg.wheel) for leg in course]
    except Refusal as refusal:
        more = "A unit may also `turn left`, `turn about`, or take a new `width 4`."
        raise Refusal(f"{refusal} {more}") from refusal


def _drill(found: re.Match[str]) -> Step:
    if found["about"]:
        return Step(turn=HALF)
    if way := found["way"] or found["way_first"]:
        return Step(turn=TURNS[way] * QUARTER)
    width = int(found["width"] or found["wide"])
    check_number("A width", width, 1, LIMITS.models)
    return Step(width=width)


def write_steps(steps: Steps) -> str:
    """In words that `parse_steps` reads back."""
    return ", ".join(map(_write, steps)) or "hold"


def _write(step: Step) -> str:
    way = "right" if (step.wheel or step.turn) > 0 else "left"
    if step.turn:
        return f"turn {'about' if step.turn == HALF else way}"
    if step.wheel:
        return f"{way} {number(abs(step.wheel))}°"
    return f"width {step.width}" if step.width else inches(step.ahead)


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


class UnitMoved(Event):
    rules = ("marching", "ground")

    unit: str
    steps: str
    cost: float
    marched: bool
    slowed_by: tuple[str, ...]
    nearest: str | None  # enemy
    apart: float | None
    special: str | None = None
    left: str | None = None  # the unit that he was with


class MoveUnit(Order):
    phase = "moves"
    shown_in = "turn record"

    unit: Ref
    steps: str
    special: str | None = None

    def declares(self, actor: Actor) -> bool:
        return bool(tidy_label(self.special))

    def describe(self, state: State) -> str:
        unit, steps = find_living(state, self.unit), parse_steps(self.steps)
        route = insist(plot_route(state, insist(ready_to_move(state, unit)), steps, True))
        return with_details(
            f"move {unit.name} {write_steps(route.steps)} by a special rule",
            tidy_label(self.special),
            f"usual Movement {movement_of(unit)}",
        )

    def carry_out(self, play: Play) -> None:
        unit, special = find_living(play.state, self.unit), tidy_label(self.special)
        check_command(play, unit)
        mover = insist(ready_to_move(play.state, unit))
        route = insist(plot_route(play.state, mover, parse_steps(self.steps), bool(special)))
        host = host_of(play.state, unit)
        if route.steps:
            play.add(replace(route.end, joined=None))
            play.trace("track", unit.side, route.path)
        play.mark(unit, pace="marched" if route.marched else "moved" if route.steps else "held")
        enemy = nearest_enemy(play.state, route.end)
        near = (enemy.name if enemy else None, distance(route.end, enemy) if enemy else None)
        left = host.name if route.steps and host.id != unit.id else None
        figures = (write_steps(route.steps), route.cost, route.marched, route.slowed_by)
        play.tell(UnitMoved(unit.name, *figures, *near, special, left), unit)


def ready_to_move(state: State, unit: Unit) -> Unit | Refusal:
    """The unit where it stands, if it may move. A character starts from his unit's front."""
    host = host_of(state, unit)
    if not state.has_land_map:
        return Refusal("This game has no map for troops.", remedy=Remedy.NEW_FIELD)
    if not (mover := on_field(state, unit)):
        return Refusal(f"{unit.name} is not on the map.", remedy=Remedy.PLACE_UNIT)
    if host.fleeing:
        return Refusal(f"{host.name} cannot be steered while fleeing.")
    for each in (unit, host):
        done = each.this_turn
        deeds = {
            "moved": done.has_moved,
            "charged": done.charged,
            "shot": done.has_shot and each is unit,
            "fought": done.has_fought,
            "rallied": done.tried_rally,
        }
        if deed := next((deed for deed in deeds if deeds[deed]), None):
            return Refusal(f"{each.name} already {deed} this turn.", remedy=Remedy.NEXT_TURN)
    refusal = why_held_back(state, unit) or why_locked(state, host, "cannot move")
    return refusal or replace(mover, width=mover.width or 1)


def why_held_back(state: State, unit: Unit) -> Refusal | None:
    """On the map, a unit would carry a character who has had his move."""
    for each in characters_with(state, unit) if unit.front else ():
        done = each.this_turn
        if each.models and (done.has_moved or done.charged or done.has_shot):
            return Refusal(
                f"{each.name} has moved or shot this turn, so {unit.name} must stay with him.",
                remedy=Remedy.NEXT_TURN,
            )
    return None


def roll_movement(play: Play) -> None:
    """A random Movement is rolled before anyone plans with it."""
    for unit in placed_units(play.state):
        if unit.side == play.state.active and not (unit.fleeing or unit.contacts):
            movement(play, unit)
