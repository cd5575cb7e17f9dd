"""A charge, and the standing order that meets it."""

from typing import Literal, NamedTuple

from rules.board.forced_moves import advance, bearing_from, move_to
from rules.board.geometry import measured
from rules.board.shapes import pose_of
from rules.combat.charge_weather import Charge, ChargeJudged, charge_reach
from rules.combat.contact import engage, engaged_with
from rules.combat.leadership_flight import put_to_flight, run, run_down
from rules.combat.missile_fire import Aiming, loose, why_not_loose
from rules.core.orders import Event, Play
from rules.core.pieces import Pose
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Face, Reaction, Unit
from rules.core.words import inches
from rules.data.core import Missile
from rules.land.movement import why_held_back
from rules.land.movement_going import movement_of
from rules.land.targets import why_out_of_reach, why_unplaced
from rules.land.targets_locking import why_locked
from rules.parsing.numbers_amounts import read_amount
from rules.record import replace
from rules.weather.shooting import permission_to_shoot

Outcome = Literal["contact", "weather", "escaped", "caught", "stopped"]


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
