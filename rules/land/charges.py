"""Charges: who may charge, the tests that come first, the target's reaction, and the outcome."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from rules.board.forced_moves import move_to
from rules.board.geometry import round_measurement
from rules.board.lining_up import has_flanks, wheel_cost
from rules.board.shapes import distance, pose_of
from rules.board.sight import sight_target
from rules.combat.attack_numbers import amount_chances
from rules.combat.charge_weather import ChargeJudged, MayCharge, why_too_far_to_see
from rules.combat.collisions import roll_collision
from rules.combat.contact import engage, engaged_with
from rules.combat.fear import roll_fear_test
from rules.combat.flight import (
    destroy_abandoned_machine,
    flee_from,
    put_to_flight,
    roll_flight_move,
    run_down,
)
from rules.combat.hit_odds import with_every_roll
from rules.combat.kills import crediting_kills
from rules.combat.missile_fire import Aiming, ExtraRange, resolve_shooting, why_shot_impossible
from rules.combat.out_of_command import MONSTER_BEHAVIOUR, why_uncontrolled
from rules.combat.panic import PanicTested, panic_friends_near, roll_panic_test
from rules.core.characters import host_of, is_with_unit
from rules.core.decisions import Decision, DeclaredCharge
from rules.core.limits import LIMITS, check_number
from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor, check_owner_and_turn
from rules.core.pieces import Pose
from rules.core.players import Phase
from rules.core.refusal import Refusal, Remedy, raise_if_refused
from rules.core.state import State
from rules.core.units import Face, Reaction, Unit
from rules.core.words import inches, join_words, with_details
from rules.data.core import Missile
from rules.data.land import FIELD
from rules.land.charge_paths import find_contact
from rules.land.charging_out import charger_for, leave_unit, rejoin_unless_clear
from rules.land.measuring import ChargePath, measurer_for
from rules.land.move_rates import as_walker, movement_of, stumbling_move, why_no_flight
from rules.land.movement import why_held_back
from rules.land.skirmish_screens import roll_screen_tests, screens_crossed
from rules.land.straight_moves import advance_toward
from rules.land.targets import (
    check_enemies,
    find_steady_unit,
    find_target,
    why_engaged,
    why_out_of_reach,
    why_spellbound,
    why_squabbling,
    why_stupid,
    why_unplaced,
)
from rules.parsing.names import Ref, tidy_label
from rules.parsing.numbers import read_amount
from rules.record import replace
from rules.units.effects import effects_on, own_effects, strength_with_characters
from rules.units.joining import why_must_stay
from rules.units.move_effects import extra_charge, with_move_effects
from rules.units.profiles import charge_reach
from rules.units.shooting_weapons import weapon_of
from rules.weather.shooting import permission_to_shoot

# A charge is "stopped" by the target's shots, and "daunted" by a failed fear or terror test.
Outcome = Literal["contact", "weather", "escaped", "caught", "stopped", "daunted"]


class UnitCharged(Event):
    unit: str
    target: str
    distance: float | None
    face: Face
    reaction: Reaction | None  # None if the weather or fear stopped it first
    outcome: Outcome
    special: str | None = None
    advanced: float | None = None  # how far a failed charge moved on the map
    on_map: bool = False
    to_move: float | None = None  # off the map, how far its player must move a failed charge
    special_rules: tuple[str, ...] = ()  # those that made it charge without an order
    extra_reach: ExtraRange | None = None

    @property
    def topics(self) -> tuple[str, ...]:
        return ("charges", "closing", "seeing") if self.on_map else ("charges",)


class ChargeDeclared(Event):
    """A charge was declared, and waits for its target's player to choose a reaction."""

    rules = ("decisions",)

    unit: str
    target: str
    is_first: bool  # no other charge was waiting
    special_rules: tuple[str, ...] = ()  # those that made it charge without an order


class Approach(NamedTuple):
    """A charge that is about to be rolled, whether stated by a player or measured on the map."""

    unit: Unit
    target: Unit
    distance: float | None  # if not known, it is a long charge that can arrive
    face: Face = "front"
    special: str | None = None  # a rule that allows a charge which would otherwise be refused
    front: Pose | None = None  # on the map, the charger's front edge once it is in contact
    compelled_by: tuple[str, ...] = ()  # the rules that make it charge without an order
    grounded: str | None = None  # why a flyer must make it on foot, as a clause for a message

    def moving(self, unit: Unit) -> Unit:
        """Return this version of the charger as it moves, which for a flyer may be on foot."""
        return as_walker(unit) if self.grounded else unit

    def reach(self, usual: float) -> float:
        """Return how far the charge reaches, given the charger's `usual` reach."""
        if not self.grounded:
            return usual
        walker = as_walker(self.unit)
        return min(usual, charge_reach(walker, movement_of(walker)))


class UnitCharge(Order):
    """Charge an enemy unit. On the map, `distance` and `face` are measured and not stated."""

    phase = "charges"
    shown_in = "turn record"
    is_allowed_while_waiting = True

    unit: Ref
    target: Ref
    special: str | None = None
    distance: float | None = None
    face: Face | None = None

    def phase_in(self, state: State) -> Phase | None:
        """Return the magic phase for a charge that a spell allows."""
        if not any(unit.this_turn.magic_move for unit in state.units.values()):
            return self.phase
        unit = host_of(state, find_steady_unit(state, self.unit))
        return "magic" if unit.this_turn.magic_move else self.phase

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
        check_owner_and_turn(play, find_steady_unit(play.state, self.unit))
        declare_charge(play, self.approach(play.state))

    def approach(self, state: State) -> Approach:
        """Return the charge that this order asks for, or refuse if it cannot be made."""
        unit, target = find_steady_unit(state, self.unit), find_target(state, self.target)
        check_enemies(state, unit, target)
        check_number("The distance in inches", self.distance, 0, LIMITS.inches)
        if unit.serves_ship or target.serves_ship:
            raise Refusal("Nobody charges onto a ship or off one.", remedy=Remedy.BOARD)
        unit, target = charger_for(state, unit), host_of(state, target)
        special = tidy_label(self.special)
        raise_if_refused(why_not_charge(state, unit, bool(special)))
        return raise_if_refused(
            measure_charge(state, unit, target, special, self.distance, self.face)
        )


def why_not_charge(state: State, unit: Unit, special: bool = False) -> Refusal | None:
    """Return why a unit cannot charge anything now, or None.

    With a `special` reason, a stupid unit may charge an enemy that its player has moved it into.
    """
    if not special and (refusal := why_stupid(state, unit, "cannot declare a charge")):
        return refusal
    if refusal := why_uncontrolled(unit) or why_squabbling(state, unit, "cannot charge"):
        return refusal
    if refusal := _why_too_late(unit):
        return refusal
    if is_with_unit(state, unit) and (refusal := _why_too_late(host_of(state, unit))):
        return refusal
    if unit.has_machine:
        return Refusal(f"{unit.name} cannot charge: its crew stay with their machine.")
    must_wait = unit.this_turn.character_charged and not unit.this_turn.magic_move
    if must_wait and not effects_on(state, unit).has("must charge"):
        return Refusal(f"{unit.name} cannot charge this turn, since a character charged out of it.")
    refusal = why_unplaced(state, unit) or why_must_stay(state, unit) or why_held_back(state, unit)
    return refusal or why_engaged(state, unit, "cannot charge")


def _why_too_late(unit: Unit) -> Refusal | None:
    """Return a refusal if a unit has done anything this turn that rules out a charge."""
    done = unit.this_turn
    actions = {
        "charged": done.charged and not done.magic_move,
        "moved": done.has_moved and not done.magic_move,
        "fought": done.has_fought,
        "shot": done.has_shot,
        "rallied": done.tried_rally and not done.magic_move,
    }
    if action := next((action for action, is_done in actions.items() if is_done), None):
        return Refusal(f"{unit.name} already {action} this turn, and so cannot charge.")
    return None


def why_not_charge_at(state: State, approach: Approach) -> Refusal | None:
    """Return why a charge cannot reach its target, or None."""
    unit, target, distance = approach.unit, approach.target, approach.distance
    if target.this_turn.has_fought and engaged_with(state, target):
        return Refusal(f"{target.name} has had this turn's fight, and charges come before fights.")
    reach = approach.reach(longest_charge(unit))
    if distance is not None and distance > reach and not approach.special:
        wheel = wheel_cost(unit, target) if approach.front else 0
        walking = f" on foot, since {approach.grounded}" if approach.grounded else ""
        counting = f" with {inches(wheel)} for the wheel" if wheel else ""
        spells = own_effects(unit).rules("half speed")
        slowed = f" under {join_words(spells)}" if spells else ""
        return Refusal(
            f"{target.name} is {inches(distance)} away{counting}, and {unit.name} can charge "
            f"{inches(reach)}{slowed}{walking}: {inches(distance - reach)} short. If a rule allows "
            "it, give that as `special`."
        )
    # Once a charge has a place in contact, its distance counts the wheel, which sight does not.
    is_straight = not (approach.front or approach.special)
    unseen = why_too_far_to_see(state, distance) if is_straight else None
    return unseen or why_out_of_reach(state, target)


def longest_charge(unit: Unit) -> int:
    """Return the furthest that a unit could charge, taking unrolled dice at their highest."""
    if unit.this_turn.magic_move:
        return unit.this_turn.magic_move
    dice, extra = unit.profile.dice_for("move"), extra_charge(unit).most
    if dice and not unit.flies and unit.this_turn.rolled_move is None:
        return with_move_effects(unit, read_amount(dice).most) + extra
    return charge_reach(unit, movement_of(unit)) + extra


def possible_reaches(unit: Unit) -> Iterator[tuple[int, float]]:
    """Yield each length that a unit's charge may have, with its chance."""
    if unit.this_turn.magic_move:
        yield unit.this_turn.magic_move, 1.0
        return
    extra = extra_charge(unit)
    if unit.flies or unit.this_turn.rolled_move is not None or not unit.profile.dice_for("move"):
        usual = [(longest_charge(unit) - extra.most, 1.0)]
    else:
        rolls = with_every_roll(unit, "move")
        usual = [(with_move_effects(unit, one.profile.move), chance) for one, chance in rolls]
    for reach, chance in usual:
        for more, share in amount_chances(extra).items():
            yield reach + more, chance * share


def measure_charge(
    state: State,
    unit: Unit,
    target: Unit,
    special: str | None = None,
    distance: float | None = None,
    face: Face | None = None,
) -> Approach | Refusal:
    """Return a charge as the map measures it or the player states it, or why it cannot arrive."""
    measurer, grounded = measurer_for(state, unit, target), None
    path = measurer.charge_path(distance, face, lambda: _path_on_map(state, unit, target, special))
    if unit.flies and not special and isinstance(path, ChargePath) and path.front:
        grounded = why_no_flight(state, unit, replace(unit, front=path.front))
    if grounded:
        path = _path_on_map(state, as_walker(unit), target, special, grounded)
    if isinstance(path, Refusal):
        return path
    face = path.face if has_flanks(target) else "front"
    approach = Approach(unit, target, path.distance, face, special, path.front, grounded=grounded)
    return why_not_charge_at(state, approach) or approach


def _path_on_map(
    state: State, unit: Unit, target: Unit, special: str | None, grounded: str | None = None
) -> ChargePath | Refusal:
    """Measure a charge on the map. With a `special` rule, the charger need not see its target."""
    seen = None if special else sight_target(state, unit, target, over_units=unit.flies)
    if isinstance(seen, Refusal):
        return Refusal(f"{seen} If a rule allows the charge, give that as `special`.")
    # Looking for room is slow, so a charge that is too long anyway is refused first.
    direct = Approach(unit, target, distance(unit, target), special=special, grounded=grounded)
    return why_not_charge_at(state, direct) or find_contact(state, unit, target, bool(special))


def declare_charge(play: Play, approach: Approach) -> None:
    """Roll a charge now, unless it must wait for an answer, or behind another charge that does."""
    state, unit, target = play.state, approach.unit, approach.target
    is_asked = state.is_asked_about(target.side, "charges")
    answers = possible_reactions(state, approach) if is_asked and not state.decision else ()
    if not state.decision and len(answers) < 2:
        resolve_charge(play, approach)
        return
    charge = DeclaredCharge(
        play.new_id(),
        unit.id,
        target.id,
        approach.distance,
        approach.face,
        bool(approach.front),
        approach.special,
        approach.compelled_by,
    )
    waiting = state.decision or Decision("charges", target.side, (), answers)
    waiting = replace(waiting, questions=(*waiting.questions, charge))
    play.state = replace(play.state, decision=waiting)
    play.mark_this_turn(unit, charged="declared")
    event = ChargeDeclared(unit.name, target.name, not state.decision, approach.compelled_by)
    play.tell(event, unit, target)


def resolve_charge(play: Play, approach: Approach, answer: Reaction | None = None) -> None:
    """Roll a charge's tests, and the target's reaction: the `answer`, or its standing order."""
    unit = play.current(approach.unit)
    if not is_with_unit(play.state, unit):
        _roll_charge(play, approach, answer)
        return
    host = host_of(play.state, unit)
    outcome = _roll_charge(play, approach._replace(unit=leave_unit(play, unit)), answer, host)
    rejoin_unless_clear(play, unit, host, has_moved=outcome != "daunted")


def _roll_charge(
    play: Play, approach: Approach, answer: Reaction | None, left: Unit | None = None
) -> Outcome:
    """Roll a charge. `left` is the unit that the charger has just left, which does not stop him."""
    unit, target = approach.unit, approach.target
    first_event, reaction = len(play.events), None
    is_allowed, usual_reach = True, unit.this_turn.magic_move or 0
    if not usual_reach:  # the weather does not hinder a spell's move
        verdict = check_charge_weather(play, unit, weather_distance(approach))
        is_allowed, usual_reach = verdict.allowed, verdict.reach or 0
    extra_reach = None
    if (rolled := play.current(unit).this_turn.extra_charge) and not unit.this_turn.magic_move:
        extra_reach = ExtraRange(rolled, usual_reach, own_effects(unit).rules("charge distance"))
    full_reach = stumbling_move(unit) if unit.is_stupid else approach.reach(usual_reach)
    outcome: Outcome = "daunted" if is_allowed else "weather"
    if is_allowed and _passes_fear_to_charge(play, unit, target):
        reach = max(full_reach, approach.distance or 0)
        reaction = choose_reaction(play.state, approach, reach, answer)
        if reaction == "flee" and not target.fleeing:
            play.change(target, chose_to_flee_in=play.state.turn)
        if reaction != "flee" and not _passes_tests_when_charged(play, approach):
            reaction = "flee"
        outcome = _resolve_reaction(play, approach, reaction, reach)
    play.mark_this_turn(
        unit, charged="arrived" if outcome == "contact" else "failed", magic_move=None
    )
    if outcome == "contact":
        _record_charge(play, unit, approach.distance)
        roll_screen_tests(play, unit, screens_crossed(play.state, unit, approach.front))
        engage(play, unit, target, approach.face)
        if unit.position == "flying-high":
            play.change(unit, position="ground")
    on_map = bool(approach.front)
    mover = approach.moving(play.current(unit))
    failed_move = _failed_move(mover, outcome, full_reach)
    if on_map and outcome == "contact":
        move_to(play, mover, pose_of(replace(mover, front=approach.front)), "track")
    elif on_map and outcome == "caught":
        advance_toward(play, mover, target, full_reach, left)
    elif on_map and failed_move:
        failed_move = advance_toward(play, mover, target, failed_move, left)
    event = UnitCharged(
        unit.name,
        target.name,
        approach.distance,
        approach.face,
        reaction,
        outcome,
        approach.special,
        advanced=failed_move if on_map else None,
        on_map=on_map,
        to_move=None if on_map else failed_move,
        special_rules=approach.compelled_by,
        extra_reach=extra_reach,
    )
    play.tell_at(first_event, event, unit, target)
    return outcome


def check_may_charge_into_fight(state: State, unit: Unit) -> None:
    """Refuse if a unit cannot begin a fight by charging a target that has no reaction."""
    raise_if_refused(why_stupid(state, unit, "cannot declare a charge"))
    raise_if_refused(why_squabbling(state, unit, "cannot charge"))
    raise_if_refused(why_spellbound(state, unit, "cannot charge"))
    if unit.this_turn.charged == "failed":
        raise Refusal(f"{unit.name} made a failed charge, and cannot charge again this turn.")


def passes_tests_to_charge(play: Play, unit: Unit, target: Unit, distance: float | None) -> bool:
    """Roll the tests for a charge at a target that has no reaction, and return whether they fight.

    These are the weather's test, and then the charger's and the target's for fear or terror.
    """
    unit, target = play.current(unit), play.current(target)
    if not target.models or not (verdict := check_charge_weather(play, unit, distance)).allowed:
        return False
    if _passes_fear_to_charge(play, unit, target):
        if roll_fear_test(play, target, unit, "charged") != "flees":
            _record_charge(play, unit, distance)
            return True
        _resolve_flight(play, Approach(unit, target, distance), verdict.reach or 0)
    play.mark_this_turn(unit, charged="failed")
    return False


def _record_charge(play: Play, unit: Unit, distance: float | None) -> None:
    """Record that this unit's charge has arrived after all the others, and how long it was."""
    play.change(unit, charge_distance=distance)
    latest = max(other.this_turn.charge_number for other in play.state.units.values())
    play.mark_this_turn(unit, charge_number=latest + 1)


def _passes_fear_to_charge(play: Play, unit: Unit, target: Unit) -> bool:
    """Roll the charger's test for fear or terror, if it has one, and return whether it goes on."""
    failure = roll_fear_test(play, unit, target, "charging")
    if failure == "flees":
        put_to_flight(play, unit)
        flee_from(play, unit, target)
    return not failure


def _passes_tests_when_charged(play: Play, approach: Approach) -> bool:
    """Roll the target's tests for panic and for fear or terror, and return whether it stays."""
    unit, target = approach.unit, approach.target
    if causes_panic(play.state, approach) and (test := roll_panic_test(play, target, unit)):
        play.tell(PanicTested(target.name, test, charger=unit.name), target)
        if not test.passed:
            return False
    return roll_fear_test(play, target, unit, "charged") != "flees"


def causes_panic(state: State, approach: Approach) -> bool:
    """Return whether a strong enough unit charges the flank or rear of one that is in a fight.

    A turn's charges count as declared together, so a fight that another of them began does not.
    """
    enemies, is_by_spell = engaged_with(state, approach.target), approach.unit.this_turn.magic_move
    was_engaged = any(is_by_spell or not enemy.this_turn.charged for enemy in enemies)
    if approach.face == "front" or not was_engaged:
        return False
    return strength_with_characters(state, approach.unit) >= FIELD.panic_strength


def weather_distance(approach: Approach) -> float | None:
    """Return the distance that the weather judges a charge by. None counts as a long charge."""
    unit, distance = approach.unit, None if approach.special else approach.distance
    return 0 if unit.is_stupid or (distance is None and unit.this_turn.charged_short) else distance


def _failed_move(unit: Unit, outcome: Outcome, reach: float) -> float | None:
    """Return the inches that a failed charge may go, or None if the charger makes no such move."""
    return min(reach, movement_of(unit)) if outcome in ("weather", "escaped") else None


def check_charge_weather(play: Play, unit: Unit, distance: float | None) -> ChargeJudged:
    """Return whether the weather allows a charge, and report it only if it tested or refused.

    A charge of unknown length counts as long, unless a check this turn has found it short.
    """
    if (extra := extra_charge(play.current(unit))).dice:
        play.mark_this_turn(unit, extra_charge=extra.roll(play.dice.to("charge", unit.name)))
    short = distance is None and unit.this_turn.charged_short
    verdict = MayCharge(distance=0 if short else distance).judge(play, play.current(unit))
    if verdict.test or not verdict.allowed:
        play.tell(verdict, unit)
    return verdict


def possible_reactions(state: State, approach: Approach) -> tuple[Reaction, ...]:
    """Return the reactions that the target could make. A short charge leaves most time to shoot."""
    shortest = min(reach for reach, _ in possible_reaches(approach.unit))
    reach = max(approach.reach(shortest), approach.distance or 0)
    every: tuple[Reaction, ...] = get_args(Reaction)
    return tuple(one for one in every if choose_reaction(state, approach, reach, one) == one)


def choose_reaction(
    state: State, approach: Approach, reach: float, answer: Reaction | None = None
) -> Reaction:
    """Return the `answer` or the target's standing order, or to hold if it cannot do that."""
    target, wanted = approach.target, answer or approach.target.reaction
    if target.fleeing:
        return "flee"
    if approach.unit.this_turn.magic_move:
        return "hold"
    effects = effects_on(state, target)
    if engaged_with(state, target) or target.is_stupid or effects.has("only holds", "cannot move"):
        return "hold"
    if wanted == "flee":
        must_stay = effects.has("cannot flee") or target.riderless in MONSTER_BEHAVIOUR
        return "hold" if must_stay else "flee"
    return "shoot" if wanted != "hold" and shot_at_charger(state, approach, reach) else "hold"


def shot_at_charger(
    state: State, approach: Approach, reach: float
) -> tuple[Aiming, str, Missile] | None:
    """Return the target's shot at the charger, taken as soon as it is in range, or None."""
    unit, target, name = approach.unit, approach.target, approach.target.weapon or ""
    weapon = weapon_of(state, target)
    # A charger that comes through a screen of friends is shot at from where it comes out.
    if screens := screens_crossed(state, unit, approach.front):
        approach = approach._replace(distance=min(distance(one, target) for one in screens))
    no_time = is_too_close_to_shoot(approach, reach) or unit.is_stupid or approach.face != "front"
    if not isinstance(weapon, Missile) or no_time or target.this_turn.reacted:
        return None
    stated = reach if approach.distance is None else approach.distance
    apart = distance(unit, target) if approach.front and not screens else stated
    apart = min(apart, weapon.range, permission_to_shoot(state, weapon, None).reach)
    aiming = Aiming(target, unit, apart, approach.distance is None, at_charger=True)
    return None if why_shot_impossible(state, aiming, name, weapon) else (aiming, name, weapon)


def is_too_close_to_shoot(approach: Approach, reach: float) -> bool:
    """Return whether a charge needs no more than half its reach, and so cannot be shot at."""
    return approach.distance is not None and approach.distance <= reach / 2


def _resolve_reaction(play: Play, approach: Approach, reaction: Reaction, reach: float) -> Outcome:
    """Carry out the target's reaction, and return the outcome of the charge."""
    unit, target = approach.unit, approach.target
    if reaction == "shoot" and (volley := shot_at_charger(play.state, approach, reach)):
        play.mark_this_turn(target, reacted=True)
        with crediting_kills(play, volley[0].unit):
            resolve_shooting(play, *volley)
        if not play.current(unit).models or play.current(unit).fleeing:
            return "stopped"
    return _resolve_flight(play, approach, reach) if reaction == "flee" else "contact"


def _resolve_flight(play: Play, approach: Approach, reach: float) -> Outcome:
    """Roll the target's flight from a charge, and run it down if the charge still reaches it.

    A war machine that its crew have left is destroyed, even if they get away.
    """
    unit, target = approach.unit, approach.target
    put_to_flight(play, target)
    fled = roll_flight_move(play, target, unit)
    at_end = play.current(target)
    if at_end.fled or not is_within_reach(approach, fled, reach):
        roll_collision(play, target)
        destroy_abandoned_machine(play, target, unit)
        if target.contacts:
            play.fled_from_fights.append((target, fled))
        return "escaped"
    run_down(play, target, unit)
    panic_friends_near(play, at_end)
    return "caught"


def is_within_reach(approach: Approach, fled: int, reach: float) -> bool:
    """Return whether a charge still reaches a target that has fled this many inches."""
    return approach.distance is not None and round_measurement(approach.distance + fled) <= reach
