"""A charge, and the standing order that meets it."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

import shapely
from shapely import LineString

from rules.board.forced_moves import advance, bearing_from, move_to
from rules.board.free_space import Bar, bars, on_the_way, why_no_room
from rules.board.geometry import bearing_to, measured, offset, turn_between
from rules.board.shapes import distance, footprint, pose_of
from rules.board.sight import nearest_point, sighting
from rules.board.unit_positions import placed_units, standing_at
from rules.combat.charge_weather import Charge, ChargeJudged
from rules.combat.contact import engage, engaged_with
from rules.combat.leadership import put_to_flight, run, run_down
from rules.combat.missile_fire import Aiming, loose, why_not_loose
from rules.core.characters import host_of
from rules.core.limits import LIMITS, check_number
from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor, check_command
from rules.core.pieces import Pose
from rules.core.refusal import Refusal, Remedy, insist
from rules.core.state import State
from rules.core.units import Face, Reaction, Unit
from rules.core.words import inches, with_details
from rules.data.core import Missile
from rules.data.fire import FIRE
from rules.land.measuring import ChargePath, measurer_for
from rules.land.movement import Going, movement_of, why_held_back
from rules.land.targets import (
    check_foes,
    find_fighting,
    find_target,
    why_locked,
    why_out_of_reach,
    why_unplaced,
)
from rules.parsing.names import Ref, tidy_label
from rules.parsing.numbers import read_amount
from rules.record import replace
from rules.units.profiles import charge_reach
from rules.weather.shooting import permission_to_shoot

Outcome = Literal["contact", "weather", "escaped", "caught", "stopped"]
SIDESTEP = 0.25
# Each face, by its bearing from the way that the unit looks.
FACES: dict[int, Face] = {0: "front", 90: "flank", 180: "rear", 270: "flank"}


class UnitCharged(Event):
    unit: str
    target: str
    distance: float | None
    face: Face
    reaction: Reaction | None  # None if the weather stopped it first
    outcome: Outcome
    special: str | None = None
    advanced: float | None = None  # on the map, if it failed
    on_map: bool = False

    @property
    def topics(self) -> tuple[str, ...]:
        return ("charges", "closing", "seeing") if self.on_map else ("charges",)


class Approach(NamedTuple):
    """How a charger stands to its target, whether stated or measured."""

    unit: Unit
    target: Unit
    distance: float | None  # if not known, it is a long charge that can arrive
    face: Face = "front"
    special: str | None = None  # why it may, when it otherwise could not
    front: Pose | None = None  # on the map, where its own would be in contact


def why_not_charge(state: State, unit: Unit) -> Refusal | None:
    """What stops this unit charging anything now."""
    done = unit.this_turn
    deeds = {
        "charged": done.charged,
        "moved": done.has_moved,
        "fought": done.has_fought,
        "shot": done.has_shot,
        "rallied": done.tried_rally,
    }
    if deed := next((deed for deed in deeds if deeds[deed]), None):
        return Refusal(f"{unit.name} already {deed} this turn, and so cannot charge.")
    if unit.artillery:
        return Refusal(f"{unit.name} cannot charge: its crew stay with their machine.")
    refusal = why_unplaced(state, unit) or why_held_back(state, unit)
    return refusal or why_locked(state, unit, "cannot charge")


def why_not_charge_at(state: State, approach: Approach) -> Refusal | None:
    unit, target, distance = approach[:3]
    if target.this_turn.has_fought and engaged_with(state, target):
        return Refusal(f"{target.name} has had this turn's fight, and charges come before fights.")
    reach = longest_charge(unit)
    if distance is not None and distance > reach and not approach.special:
        return Refusal(
            f"{target.name} is {inches(distance)} away, and {unit.name} can charge "
            f"{inches(reach)}: {inches(distance - reach)} short. If a rule allows it, give that "
            "as `special`."
        )
    return why_out_of_reach(state, target)


def longest_charge(unit: Unit) -> int:
    dice = unit.profile.dice_for("move")
    if dice and not unit.flies and unit.this_turn.rolled_move is None:
        return read_amount(dice).most
    return charge_reach(unit, movement_of(unit))


def charge(play: Play, approach: Approach) -> bool:
    """Roll the weather's test and then the reaction. Say whether it ends in contact."""
    unit, target = approach.unit, approach.target
    start, reaction = len(play.events), None
    verdict = brave_heat(play, unit, None if approach.special else approach.distance)
    outcome: Outcome = "weather"
    if verdict.allowed:
        reach = max(verdict.reach or 0, approach.distance or 0)
        reaction = _reaction(play.state, approach, reach)
        outcome = _react(play, approach, reaction, reach)
    play.mark(unit, charged="arrived" if outcome == "contact" else "failed")
    if outcome == "contact":
        engage(play, unit, target, approach.face)
        if unit.position == "flying-high":
            play.change(unit, position="ground")
    gone = _carry(play, approach, outcome, verdict.reach or 0) if approach.front else None
    told = (
        approach.distance,
        approach.face,
        reaction,
        outcome,
        approach.special,
        gone,
        bool(approach.front),
    )
    play.tell(UnitCharged(unit.name, target.name, *told), unit, target)
    play.events.insert(start, play.events.pop())  # the outcome comes first
    return outcome == "contact"


def _carry(play: Play, approach: Approach, outcome: Outcome, reach: float) -> float | None:
    """Move the charger on the map. If it failed, say how far it got."""
    unit = play.fresh(approach.unit)
    if outcome == "contact":
        move_to(play, unit, pose_of(replace(unit, front=approach.front)), "track")
    elif outcome == "caught":
        advance(play, unit, bearing_from(unit, approach.target), reach)
    elif outcome != "stopped":
        ahead = bearing_from(unit, approach.target) if unit.is_nimble else pose_of(unit).heading
        return advance(play, unit, ahead, movement_of(unit))
    return None


def brave_heat(play: Play, unit: Unit, distance: float | None) -> ChargeJudged:
    """The weather's verdict, which is told only if it had a say.

    Unless a check has found it short, a charge of unknown length is taken to be a long one.
    """
    short = distance is None and unit.this_turn.charged_short
    Charge(unit=unit.id, distance=0 if short else distance).carry_out(play)
    verdict = play.events[-1]
    assert isinstance(verdict, ChargeJudged)
    if verdict.allowed and not verdict.test:
        play.events.pop()
    return verdict


def _reaction(state: State, approach: Approach, reach: float) -> Reaction:
    """Its standing order, or to hold if it cannot carry that out."""
    target = approach.target
    if target.fleeing:
        return "flee"
    if engaged_with(state, target):
        return "hold"
    if target.reaction == "flee":
        return "hold" if target.is_fearless else "flee"
    return "shoot" if target.reaction != "hold" and _volley(state, approach, reach) else "hold"


def _volley(state: State, approach: Approach, reach: float) -> tuple[Aiming, str, Missile] | None:
    """The shot that would meet this charge, as soon as it is in range."""
    unit, target, name = approach.unit, approach.target, approach.target.weapon or ""
    distance = reach if approach.distance is None else approach.distance
    weapon, sudden = state.weapons.get(name), distance <= reach / 2 or approach.face != "front"
    if not isinstance(weapon, Missile) or sudden or target.this_turn.reacted:
        return None
    distance = min(distance, permission_to_shoot(state, weapon, None).reach)
    aiming = Aiming(target, unit, distance, approach.distance is None, at_charger=True)
    return None if why_not_loose(state, aiming, name, weapon) else (aiming, name, weapon)


def _react(play: Play, approach: Approach, reaction: Reaction, reach: float) -> Outcome:
    unit, target = approach.unit, approach.target
    if reaction == "shoot" and (volley := _volley(play.state, approach, reach)):
        play.mark(target, reacted=True)
        loose(play, *volley)
        if not play.fresh(unit).models or play.fresh(unit).fleeing:
            return "stopped"
    elif reaction == "flee":
        put_to_flight(play, target)
        fled = run(play, target, unit)
        away = approach.distance is None or measured(approach.distance + fled) > reach
        if away or play.fresh(target).fled:
            return "escaped"
        run_down(play, target, unit)
        return "caught"
    return "contact"


def close_on(state: State, unit: Unit, target: Unit) -> ChargePath | Refusal:
    """Against the face in whose zone it stands. Those who face all ways may be met on any."""
    zone = _zone(unit, target)
    enemies = [each.id for each in placed_units(state) if each.side != unit.side]
    span = math.hypot(*unit.extent) + FIRE.reach
    among = [b for b in bars(state, unit, enemies) if distance(b.piece, target) <= span]
    sides = (zone, zone + 90, zone - 90) if target.is_nimble else (zone,)
    places = (pose for side in sides for pose in _against(unit, target, side % 360))
    roomy = (standing_at(unit, each) for each in places if not why_no_room(unit, each, among))
    if not (arrived := next(roomy, None)):
        fault = why_no_room(unit, next(_against(unit, target, zone)), among)
        return Refusal(
            f"There is no room against the {FACES[zone]} of {target.name}: {unit.name} would "
            f"{fault}."
        )
    between = [bar for bar in on_the_way(unit, bars(state, unit)) if bar.piece.id != target.id]
    if fault := _why_cut_off(unit, arrived, between):
        arrived = next((each for each in roomy if not _why_cut_off(unit, each, between)), None)
    if not arrived:
        return Refusal(f"To reach {target.name}, {unit.name} would {fault}.")
    going, apart = Going(state, unit), distance(unit, target)
    # The ground that counts is that on the way from the middle of its front.
    start = offset(pose_of(unit), 0 if unit.is_nimble else unit.extent.length / 2)
    end = nearest_point(shapely.Point(start), footprint(target))
    going.cross(LineString([start, end]), apart, bearing_to(start, end))
    assert arrived.front
    face = "front" if target.is_nimble else FACES[zone]
    return ChargePath(measured(apart + going.cost), face, arrived.front)


def _zone(unit: Unit, target: Unit) -> int:
    """The zones part at 45° from the target's corners. On the line, it is the front or rear."""
    pose, (length, width) = pose_of(target), target.extent
    eye = offset(pose_of(unit), 0 if unit.is_nimble else unit.extent.length / 2)
    away = math.dist(pose.centre, eye)
    turn = math.radians(bearing_to(pose.centre, eye) - pose.heading)
    ahead, right = away * math.cos(turn), away * math.sin(turn)
    if measured(abs(ahead) - length / 2) >= measured(abs(right) - width / 2):
        return 0 if ahead > 0 else 180
    return 90 if right > 0 else 270


def _against(unit: Unit, target: Unit, side: int) -> Iterator[Pose]:
    """Its places along that face, from the middle outward, the nearer way first."""
    pose = pose_of(target)
    outward = Pose(pose.x, pose.y, pose.heading + side)
    depth, breadth = reversed(target.extent) if side % 180 else target.extent
    out, corner = (depth + unit.extent.length) / 2, (breadth + unit.extent.width) / 2
    nearer = measured(turn_between(outward.heading, bearing_to(pose.centre, pose_of(unit).centre)))
    ways = (1, -1) if nearer >= 0 else (-1, 1)
    shifts = [*(n * SIDESTEP for n in range(1, math.ceil(corner / SIDESTEP))), corner]
    for shift in (0, *(way * each for each in shifts for way in ways)):
        yield Pose(*offset(outward, out, shift), (outward.heading + 180) % 360)


def _why_cut_off(unit: Unit, arrived: Unit, between: list[Bar]) -> str | None:
    swept = shapely.union(footprint(unit), footprint(arrived)).convex_hull
    line = LineString([pose_of(unit).centre, pose_of(arrived).centre])
    if not (bar := next((b for b in between if b.stops(swept if b.inclusive else line)), None)):
        return None
    name = bar.piece.label
    return f"pass within {inches(bar.keep)} of burning {name}" if bar.keep else f"run into {name}"


def measure_charge(
    state: State,
    unit: Unit,
    target: Unit,
    special: str | None = None,
    distance: float | None = None,
    face: Face | None = None,
) -> Approach | Refusal:
    """Return a charge as the map measures it or the player states it, or why it cannot arrive."""
    path = measurer_for(state, unit, target).charge_path(
        distance, face, lambda: _path_on_map(state, unit, target, special)
    )
    if isinstance(path, Refusal):
        return path
    approach = Approach(unit, target, path.distance, path.face, special, path.front)
    return why_not_charge_at(state, approach) or approach


def _path_on_map(
    state: State, unit: Unit, target: Unit, special: str | None
) -> ChargePath | Refusal:
    """Measure a charge on the map. With a `special` rule, the charger need not see its target."""
    seen = None if special else sighting(state, unit, target, over_units=unit.flies)
    if isinstance(seen, Refusal):
        return Refusal(f"{seen} If a rule allows the charge, give that as `special`.")
    # Looking for room is slow, so a charge that is too long anyway is refused first.
    direct = Approach(unit, target, distance(unit, target), special=special)
    return why_not_charge_at(state, direct) or close_on(state, unit, target)


class UnitCharge(Order):
    phase = "charges"
    shown_in = "turn record"

    unit: Ref
    target: Ref
    special: str | None = None
    distance: float | None = None
    face: Face | None = None

    def declares(self, actor: Actor) -> bool:
        return bool(tidy_label(self.special))

    def describe(self, state: State) -> str:
        approach = self.approach(state)
        return with_details(
            f"charge {approach.target.name} with {approach.unit.name} by a special rule",
            approach.special,
            approach.distance is not None and f"{inches(approach.distance)} away",
            f"in the {approach.face}",
            f"usual reach {inches(longest_charge(approach.unit))}",
        )

    def carry_out(self, play: Play) -> None:
        check_command(play, find_fighting(play.state, self.unit))
        charge(play, self.approach(play.state))

    def approach(self, state: State) -> Approach:
        unit, target = find_fighting(state, self.unit), find_target(state, self.target)
        check_foes(state, unit, target)
        check_number("The distance in inches", self.distance, 0, LIMITS.inches)
        if unit.serves_ship or target.serves_ship:
            raise Refusal("Nobody charges onto a ship or off one.", remedy=Remedy.BOARD)
        unit, target = host_of(state, unit), host_of(state, target)
        insist(why_not_charge(state, unit))
        special = tidy_label(self.special)
        return insist(measure_charge(state, unit, target, special, self.distance, self.face))
