"""Moving a unit on the map: reading its steps, working out their cost, and making the move."""

import math
import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

import shapely
from shapely import LineString, affinity
from shapely.geometry.base import BaseGeometry

from rules.board.courses import BETWEEN_LEGS, TURN_SIGNS, Leg, is_warp, parse_course
from rules.board.forced_moves import forbidden_ground
from rules.board.free_space import Blocker, blockers_during_move, blockers_for, why_no_room
from rules.board.geometry import TOUCH_TOLERANCE, offset, round_measurement
from rules.board.shapes import distance, footprint, inner_footprint, pose_of
from rules.board.unit_positions import (
    as_placed_on_map,
    nearest_enemy,
    placed_units,
    standing_at,
    terrain_of,
    with_terrain_from_map,
)
from rules.combat.out_of_command import why_off_table, why_uncontrolled
from rules.core.characters import characters_with, host_of, units_on_land
from rules.core.limits import LIMITS, check_number
from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor, check_owner_and_turn
from rules.core.pieces import Point, Section
from rules.core.refusal import Refusal, Remedy, raise_if_refused
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches, join_words, number, quoted, with_details
from rules.data.core import CORE
from rules.data.land import FIELD
from rules.data.special_rules import SPECIAL_RULES
from rules.land.formation_changes import (
    HALF_TURN,
    QUARTER_TURN,
    ground_gained,
    pivoted,
    reformed,
    turned,
    with_width,
)
from rules.land.targets import why_engaged, why_stupid
from rules.parsing.names import Ref, fold_name, tidy_label
from rules.parsing.numbers import NUMBER
from rules.record import Record, replace
from rules.units.effects import effects_on, is_within, own_effects
from rules.units.finding import find_living
from rules.units.move_effects import with_move_effects
from rules.units.profiles import roll_unit_movement

# The steps that a unit has and a ship has not: a turn on the spot, or a new width.
TURN_OR_WIDTH = re.compile(
    r"\b(?:(?P<about>(?:turn|face) (?:about|around)|about[ -](?:turn|face))"
    r"|(?:turn|face) (?P<way>left|right)|(?P<way_first>left|right)[ -](?:turn|face))\b"
    rf"(?! ?(?:by )?{NUMBER})"
    r"|\b(?:width|(?:re-?)?form)(?: to)? (?P<width>\d{1,3})(?: wide)?\b(?![.,]\d)"
    r"|\b(?<![\d][./-])(?P<wide>\d{1,3}) wide\b"
)
FILLER = re.compile(r"\b(?:march(?:ing)?|advance)\b")
AHEAD = "going ahead"  # among the costs of a move
HOLD = re.compile(r"(?:^|[,;]|\b(?:then|and)\b) ?(?:hold(?: position)?|halt|stay)[.!]?$")


class Step(Record):
    """One step: inches ahead, degrees of wheel, degrees of turn on the spot, or a new width."""

    ahead: float = 0
    wheel: float = 0
    turn: int = 0
    width: int = 0


Steps = tuple[Step, ...]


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
        return "moved" if self.steps else "held"


class UnitMoved(Event):
    rules = ("marching", "manoeuvres", "free_movers", "ground")

    unit: str
    steps: str
    cost: float
    marched: bool
    slowed_by: tuple[str, ...]
    nearest: str | None  # the nearest enemy
    apart: float | None  # the distance to that enemy
    special: str | None = None
    left: str | None = None  # the unit that a character has left


class MoveUnit(Order):
    """Move a unit on the map by typed steps. A `special` rule lets it go any distance."""

    phase = "moves"
    shown_in = "turn record"

    unit: Ref
    steps: str
    special: str | None = None

    def declares(self, actor: Actor) -> bool:
        return bool(tidy_label(self.special))

    def describe(self, state: State) -> str:
        unit, steps = find_living(state, self.unit), parse_steps(self.steps)
        route = raise_if_refused(
            plot_route(state, raise_if_refused(ready_to_move(state, unit)), steps, True)
        )
        return with_details(
            f"move {unit.name} {write_steps(route.steps)} by a special rule",
            tidy_label(self.special),
            f"usual Movement {movement_of(unit)}",
        )

    def carry_out(self, play: Play) -> None:
        unit, special = find_living(play.state, self.unit), tidy_label(self.special)
        check_owner_and_turn(play, unit)
        mover = raise_if_refused(ready_to_move(play.state, unit))
        route = raise_if_refused(
            plot_route(play.state, mover, parse_steps(self.steps), bool(special))
        )
        host = host_of(play.state, unit)
        if route.steps:
            play.add(replace(route.end, joined=None))
            play.trace("track", unit.side, route.path)
        play.mark_this_turn(unit, pace=route.pace)
        enemy = nearest_enemy(play.state, route.end)
        event = UnitMoved(
            unit.name,
            write_steps(route.steps),
            route.cost,
            route.marched,
            route.slowed_by,
            nearest=enemy.name if enemy else None,
            apart=distance(route.end, enemy) if enemy else None,
            special=special,
            left=host.name if route.steps and host.id != unit.id else None,
        )
        play.tell(event, unit)


def ready_to_move(state: State, unit: Unit) -> Unit | Refusal:
    """Return the unit where its move would start, or why it cannot move.

    A character starts from his unit's front.
    """
    host = host_of(state, unit)
    if not state.has_land_map:
        return Refusal("This game has no map for troops.", remedy=Remedy.NEW_FIELD)
    if not (mover := as_placed_on_map(state, unit)):
        unplaced = Refusal(f"{unit.name} is not on the map.", remedy=Remedy.PLACE_UNIT)
        return why_off_table(unit) or unplaced
    if host.fleeing:
        return Refusal(f"{host.name} cannot be steered while fleeing.")
    if refusal := why_stupid(state, unit, "cannot be steered") or why_uncontrolled(unit):
        return refusal
    for member in (unit, host):
        done = member.this_turn
        actions = {
            "moved": done.has_moved,
            "charged": done.charged,
            "shot": done.has_shot and member is unit,
            "fought": done.has_fought,
            "rallied": done.tried_rally and not done.may_move_after_rally,
        }
        if action := next((action for action, is_done in actions.items() if is_done), None):
            return Refusal(f"{member.name} already {action} this turn.", remedy=Remedy.NEXT_TURN)
    refusal = why_held_back(state, unit) or why_engaged(state, host, "cannot move")
    return refusal or replace(mover, width=mover.width or 1)


def why_held_back(state: State, unit: Unit) -> Refusal | None:
    """Return a refusal if a unit on the map would carry along a character who has already acted."""
    for character in characters_with(state, unit) if unit.front else ():
        done = character.this_turn
        if character.models and (done.has_moved or done.charged or done.has_shot):
            return Refusal(
                f"{character.name} has moved or shot this turn, so {unit.name} must stay with him.",
                remedy=Remedy.NEXT_TURN,
            )
    return None


def roll_random_movements(play: Play) -> None:
    """Roll the active side's random Movements, so that players know them before they plan."""
    for unit in placed_units(play.state):
        if unit.side == play.state.active and not (unit.fleeing or unit.contacts):
            roll_unit_movement(play, unit)


def lend_movement(play: Play) -> None:
    """Record what friends' rules add to each unit's Movement, as they stand when a turn starts."""
    for unit in units_on_land(play.state):
        lent = effects_on(play.state, unit).total("move") - own_effects(unit).total("move")
        if lent:
            play.mark_this_turn(unit, lent_move=lent)


def note_march_blockers(play: Play) -> None:
    """Record which of the active side's units start its turn too near an enemy to march."""
    for unit in units_on_land(play.state):
        placed = as_placed_on_map(play.state, unit) if unit.side == play.state.active else None
        if placed and (enemy := _march_blocker(play.state, placed)):
            play.mark_this_turn(unit, march_blocker=enemy.name)


def keep_to_slowest_models(play: Play) -> None:
    """Record the Movement of each unit's slowest character, if he is slower than the unit."""
    state = play.state
    hosts = {unit.joined for unit in state.units.values()}
    for unit in units_on_land(state):
        if unit.id not in hosts and unit.this_turn.slowest_move is None:
            continue
        own = movement_of(replace(unit, this_turn=replace(unit.this_turn, slowest_move=None)))
        paces = (movement_of(as_walker(one)) for one in characters_with(state, unit) if one.models)
        slowest = min((pace for pace in paces if pace < own), default=None)
        if slowest != unit.this_turn.slowest_move:
            play.mark_this_turn(unit, slowest_move=slowest)


def movement_of(unit: Unit) -> int:
    """Return a unit's Movement without rolling. A random one was rolled as its turn started."""
    if unit.flies:
        return CORE.flying_move
    rolled = unit.this_turn.rolled_move
    move = with_move_effects(unit, unit.profile.move if rolled is None else rolled)
    if unit.has_machine and not unit.machine_lost:
        return math.ceil(move * unit.models / unit.full_strength)
    return move


def as_walker(unit: Unit) -> Unit:
    """Return a copy of a flyer that moves as it does on the ground, or any other unit as it is."""
    if not unit.flies or unit.position == "flying-high":
        return unit
    kept = (trait for trait in unit.traits if trait != "flyer")
    return replace(unit, traits=(*kept, *("skirmisher",) * unit.skirmishes))


def why_no_flight(state: State, start: Unit, end: Unit) -> str | None:
    """Return why a flyer cannot fly between these places, as a clause for a message, or None."""
    for way, unit in (("out of", start), ("into", end)):
        woods = _overlapped(unit, terrain_of(state, FIELD.ground.thickets))
        if woods and unit.position != "flying-high":
            return f"it cannot fly {way} {woods[0].piece}"
    return None


def _overlapped(unit: Unit, sections: Iterable[Section]) -> list[Section]:
    shape = inner_footprint(unit)
    return [section for section in sections if shape.intersects(inner_footprint(section))]


def stumbling_move(unit: Unit) -> float:
    """Return how many inches a unit goes after a failed stupidity test. A flyer walks."""
    return movement_of(as_walker(replace(unit, position="ground"))) * FIELD.stupid_share


def turns_freely(unit: Unit) -> bool:
    """Return whether a unit turns and changes its width at no cost, even in a march."""
    return unit.pivots_freely or unit.has_effect("free reforms")


def ignores_terrain(unit: Unit) -> bool:
    """Return whether a unit moves through terrain as if it were open ground."""
    return bool(unit.traits) and own_effects(unit).has("ignores terrain")


def blockers_on_the_way(unit: Unit, blockers: Iterable[Blocker]) -> list[Blocker]:
    """Return the blockers that a unit cannot pass through. Fire stops even the ethereal."""
    if ignores_terrain(unit):
        blockers = (bar for bar in blockers if bar.is_fire or isinstance(bar.piece, Unit))
    return list(blockers_during_move(unit, blockers))


def why_no_march(state: State, unit: Unit, steps: Steps = ()) -> str | None:
    """Return why a unit cannot march with these steps, as a clause for a message, or None."""
    if unit.flies:
        return "a flight is never doubled"
    if unit.has_machine or unit.profile.dice_for("move"):
        return "its kind does not march"
    effects = own_effects(unit)
    if effects.has("never marches"):
        return f"it never marches: {join_words(effects.rules('never marches'))}"
    for rule, effect, _ in effects.of("marches near general"):
        if not _is_near_general(state, unit, effect.within):
            return f"{rule} troops march only within {inches(effect.within)} of their general"
    if not unit.skirmishes and (enemy := _march_blocker(state, unit)):
        return (
            f"it cannot march with {enemy.name} {inches(distance(unit, enemy))} away, which is "
            f"within {inches(FIELD.march_blocked)}"
        )
    if not unit.skirmishes and (name := unit.this_turn.march_blocker):
        reach = inches(FIELD.march_blocked)
        return f"it cannot march, as {name} was within {reach} when the turn started"
    if not turns_freely(unit) and any(step.turn or step.width for step in steps):
        return "a march may wheel, but not turn or change formation"
    return None


def _march_blocker(state: State, unit: Unit) -> Unit | None:
    """Return the nearest enemy that is close enough to forbid a march, and is not fleeing."""
    near = (
        other
        for other in placed_units(state)
        if other.side != unit.side
        and not (other.fleeing or other.position == "flying-high")
        and distance(unit, other) <= FIELD.march_blocked
    )
    return min(near, key=lambda enemy: distance(unit, enemy), default=None)


def _is_near_general(state: State, unit: Unit, reach: float) -> bool:
    return any(
        is_within(state, unit, friend, reach, rule)
        for friend in units_on_land(state)
        if friend.side == unit.side
        for rule in friend.rules
        if SPECIAL_RULES[rule].has_effect("lends leadership")
    )


def allowance_of(state: State, unit: Unit, steps: Steps = ()) -> int:
    """Return how far a unit may go over open ground with these steps, marching if it can."""
    if unit.flies and why_no_flight(state, unit, unit):
        unit = as_walker(unit)
    return movement_of(unit) * (1 if why_no_march(state, unit, steps) else FIELD.march_moves)


def closed_ground(state: State, unit: Unit) -> list[Section]:
    """Return the terrain that a unit such as a chariot keeps out of, but for any that it is in."""
    rough = forbidden_ground(state, unit)
    entered = {section.piece for section in _overlapped(unit, rough)}
    return [section for section in rough if section.piece not in entered]


class TerrainCost:
    """Adds up the extra cost of the terrain under one move.

    Each obstacle is paid for once in a move, and again in each move until the last rank is over.
    """

    def __init__(self, state: State, unit: Unit) -> None:
        self._unit, self._closed = unit, closed_ground(state, unit)
        is_free = unit.flies or unit.skirmishes or ignores_terrain(unit)
        self._slow = [] if is_free else terrain_of(state, FIELD.ground.slow)
        self._obstacles = [] if is_free else terrain_of(state, FIELD.ground.obstacles)
        self._astride = _overlapped(unit, self._obstacles)
        self._started_in = _overlapped(unit, self._slow)
        self.by_piece: dict[str, float] = {}  # the extra inches that each piece of terrain has cost
        self.refusal: Refusal | None = None  # set once it enters ground that it must keep out of

    def enter(self, ground: BaseGeometry) -> None:
        """Set `refusal` if this ground has any terrain that the unit must keep out of."""
        for section in self._closed:
            if not self.refusal and ground.intersects(inner_footprint(section)):
                self.refusal = Refusal(
                    f"{self._unit.name} keeps to open ground, and cannot enter {section.piece}."
                )

    def cross(self, swept: BaseGeometry, length: float, bearing: float | None) -> None:
        """Add the cost of the ground swept by a front edge. `bearing` is None for a wheel."""
        self.enter(swept)
        for obstacle in self._obstacles:
            if obstacle in self._astride or swept.intersects(inner_footprint(obstacle)):
                self.by_piece[obstacle.piece] = movement_of(self._unit) * FIELD.obstacle_cost
        if slow := [
            section for section in self._slow if swept.intersects(inner_footprint(section))
        ]:
            within = shapely.union_all([swept.intersection(footprint(section)) for section in slow])
            slowed = length if bearing is None else _depth_along(within, bearing)
            name = slow[0].piece
            self.by_piece[name] = self.by_piece.get(name, 0) + slowed * (FIELD.slow_cost - 1)

    @property
    def cost(self) -> float:
        return sum(self.by_piece.values())

    @property
    def no_march(self) -> str | None:
        """Return why this terrain forbids a march, as a clause for a message, or None."""
        names = (*self.by_piece, *(section.piece for section in self._started_in))
        return f"it cannot march through {names[0]}" if names else None


def _depth_along(ground: BaseGeometry, bearing: float) -> float:
    """Return for how many inches along a bearing any part of a unit's front is in this ground."""
    upright = affinity.rotate(ground, bearing, origin=(0, 0))
    spans = sorted(part.bounds[1::2] for part in shapely.get_parts(upright))
    depth, reached = 0.0, -math.inf
    for start, end in spans:
        depth, reached = depth + max(0, end - max(start, reached)), max(reached, end)
    return depth


def parse_steps(typed: str) -> Steps:
    """Read a typed move, like `4, left 30, 2`. A unit that holds has no steps."""
    check_number("The length of a move", len(typed), 0, LIMITS.line_length)
    text = FILLER.sub(" ", fold_name(typed))
    if BETWEEN_LEGS.fullmatch(text.rstrip(". ")):
        raise Refusal("Say how far, like `4, left 30, 2`, or `hold`.")
    text, steps, start = HOLD.sub("", text), list[Step](), 0
    for drill in TURN_OR_WIDTH.finditer(text):
        steps += [*_parse_legs(text[start : drill.start()]), _parse_turn_or_width(drill)]
        start = drill.end()
    steps += _parse_legs(text[start:])
    check_number("The number of steps in a move", len(steps), 0, LIMITS.legs)
    return tuple(steps)


def _parse_legs(text: str) -> list[Step]:
    """Read the advances and wheels in a part of a move, using the grammar of a ship's course."""
    if BETWEEN_LEGS.fullmatch(text.rstrip(". ")):
        return []
    try:
        course = parse_course(text.strip(" ,;"))
        if is_warp(course):
            raise Refusal(f"I cannot read {quoted(text)} as a unit's move: only ships go astern.")
        return [Step(leg.ahead, leg.wheel) for leg in course]
    except Refusal as refusal:
        more = "A unit may also `turn left`, `turn about`, or take a new `width 4`."
        raise Refusal(f"{refusal} {more}") from refusal


def _parse_turn_or_width(found: re.Match[str]) -> Step:
    if found["about"]:
        return Step(turn=HALF_TURN)
    if way := found["way"] or found["way_first"]:
        return Step(turn=TURN_SIGNS[way] * QUARTER_TURN)
    width = int(found["width"] or found["wide"])
    check_number("A width", width, 1, LIMITS.models)
    return Step(width=width)


def write_steps(steps: Steps) -> str:
    """Return a move in words that `parse_steps` reads back."""
    return ", ".join(map(_write_step, steps)) or "hold"


def _write_step(step: Step) -> str:
    way = "right" if (step.wheel or step.turn) > 0 else "left"
    if step.turn:
        return f"turn {'about' if step.turn == HALF_TURN else way}"
    if step.wheel:
        return f"{way} {number(abs(step.wheel))}°"
    return f"width {step.width}" if step.width else inches(step.ahead)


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
    return replace(walk, end=replace(walk.end, traits=unit.traits))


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
    for bar in blockers_on_the_way(unit, obstacles):
        if bar.piece.id != host.id and any(  # a character may leave his unit
            bar.stops(ground.buffer(TOUCH_TOLERANCE) if bar.is_fire else ground) for ground in swept
        ):
            if bar.is_fire:
                return why_no_room(end, pose_of(end), [bar]) or (
                    f"pass within {inches(bar.clearance)} of burning {bar.piece.label}"
                )
            return f"run into {bar.piece.label}, {inches(distance(unit, bar.piece))} away"
    return why_no_room(end, pose_of(end), obstacles)
