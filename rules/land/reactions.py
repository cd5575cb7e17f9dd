"""Rolls the charges that wait for a reaction, as each is answered or runs out of time.

`declare_charge` puts a charge in the game's waiting decision. The charges are rolled in the order
that they were declared, and each is measured again after those before it.
"""

from rules.combat.contact import engaged_with
from rules.core.decisions import DeclaredCharge
from rules.core.orders import Event, Order, Play
from rules.core.pieces import Side
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Reaction
from rules.core.words import join_words
from rules.land.charges import Approach, measure_charge, possible_reactions, resolve_charge
from rules.land.charging_out import charger_for
from rules.land.psychology import pursue_those_who_fled
from rules.record import replace


class ChargeLapsed(Event):
    """A declared charge could no longer be made when its turn came, so its unit is free again."""

    rules = ("decisions",)

    unit: str
    target: str
    reason: str


class DecisionEnded(Event):
    """Nothing is left to answer, and this side's turn goes on."""

    pictured = "on a land map"
    rules = ("decisions",)

    side: Side


class React(Order):
    """Choose the target's reaction to the first of the charges that wait, and roll that charge."""

    is_declaration = False
    is_allowed_while_waiting = True

    charge: int  # its id
    reaction: Reaction

    def carry_out(self, play: Play) -> None:
        decision, seat = play.state.decision, play.state.seat_of(play.player)
        if not decision or decision.cast or decision.questions[0].id != self.charge:
            raise Refusal("That charge no longer waits for an answer.", remedy=Remedy.SEE_STATUS)
        if not seat or seat.side != decision.side:
            raise Refusal(f"Only a {decision.side} player can choose that reaction.")
        if self.reaction not in decision.answers:
            target = play.state.units[decision.questions[0].target]
            raise Refusal(f"{target.name} can only {join_words(decision.answers, 'or')}.")
        _roll_first_charge(play, self.reaction)
        _roll_charges_without_choice(play)
        if not play.state.decision:
            play.tell(DecisionEnded(play.state.active))


def roll_waiting_charges(play: Play) -> None:
    """Roll every charge that waits, with each target's standing order as its reaction."""
    while play.state.decision:
        _roll_first_charge(play, None)


def withdraw_if_nobody_can_answer(play: Play) -> None:
    """Free the chargers, with no dice, if the side that was asked has no player left."""
    decision = play.state.decision
    if decision and not play.state.people(decision.side):
        for charge in decision.questions:
            _withdraw(play, charge)


def _roll_charges_without_choice(play: Play) -> None:
    """Roll the waiting charges, until one comes up whose target has a choice of reactions."""
    while decision := play.state.decision:
        approach = _measure_again(play.state, decision.questions[0])
        answers = possible_reactions(play.state, approach) if isinstance(approach, Approach) else ()
        if len(answers) > 1:
            play.state = replace(play.state, decision=replace(decision, answers=answers))
            return
        _roll_first_charge(play, None)


def _roll_first_charge(play: Play, answer: Reaction | None) -> None:
    """Roll the first waiting charge, or let it lapse. With no answer, standing orders decide."""
    assert play.state.decision
    charge, *later = play.state.decision.questions
    approach = _measure_again(play.state, charge)
    if isinstance(approach, str):
        _lapse(play, charge, approach)
        return
    steady = {unit.id for unit in play.state.units.values() if not unit.fleeing}
    _withdraw(play, charge)
    resolve_charge(play, approach._replace(unit=play.current(approach.unit)), answer)
    pursue_those_who_fled(play)
    for other in later:
        target = play.state.units[other.target]
        has_just_fled = target.fleeing and (target.id in steady or target.id == charge.target)
        if has_just_fled and target.models and not other.on_map:
            _lapse(play, other, f"{target.name} fled, so the distance must be measured again")


def _measure_again(state: State, charge: DeclaredCharge) -> Approach | str:
    """Return a declared charge as it now stands, or the reason that it cannot be made."""
    unit, target = state.units[charge.unit], state.units[charge.target]
    if not target.models:
        return f"nothing is left of {target.name}"
    if not unit.models or unit.fleeing or engaged_with(state, unit):
        return f"{unit.name} can no longer charge"
    stated = (None, None) if charge.on_map else (charge.distance, charge.face)
    approach = measure_charge(state, charger_for(state, unit), target, charge.special, *stated)
    if isinstance(approach, Refusal):
        return f"{target.name} can no longer be reached"
    return approach._replace(compelled_by=charge.compelled_by)


def _lapse(play: Play, charge: DeclaredCharge, reason: str) -> None:
    _withdraw(play, charge)
    unit, target = play.state.units[charge.unit], play.state.units[charge.target]
    play.tell(ChargeLapsed(unit.name, target.name, reason), unit, target)


def _withdraw(play: Play, charge: DeclaredCharge) -> None:
    """Take a charge out of the waiting decision, and free its unit."""
    decision = play.state.decision
    assert decision
    left = tuple(other for other in decision.questions if other.id != charge.id)
    play.state = replace(play.state, decision=replace(decision, questions=left) if left else None)
    play.mark_this_turn(play.state.units[charge.unit], charged=None)
