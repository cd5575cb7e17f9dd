"""Holds a seated player's declaration or correction until the other side allows it.

A declaration is an order that says something which the rules cannot check. An order counts as one
unless it says otherwise, so that a new order is safe by default. A correction changes the record of
the game directly. It is tried on a copy, and waits unless every change is harmless.
"""

import msgspec

from rules.core.dice import trial_dice
from rules.core.orders import Corrected, Event, Order, Play, read_order
from rules.core.permissions import Actor, Viewpoint, check_may_correct, side_of
from rules.core.pieces import enemy_of
from rules.core.players import COMPUTER, Change, Motion
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.words import join_words
from rules.data.weather import WEATHER
from rules.table.consent import AskConsent, opposing_sides
from rules.table.harmless_corrections import is_harmless, is_only_loss
from rules.table.leagues import check_league_terms
from rules.table.phases import carry_out_in_its_phase
from rules.units.custom_weapons import WeaponDefined, write_weapon
from rules.units.descriptions import STANDING_ORDER_DETAILS, UnitAdded
from rules.units.own_rules import RuleDefined, RuleRemoved
from rules.weather.rolling import WeatherSet


class CorrectionAllowed(Event):
    """The other side allowed a declaration or a correction, and it was carried out."""

    by: str


class CarryOutAllowed(Order):
    """Carry out an order that the other side has allowed, as the player who asked for it."""

    is_declaration = False

    correction: str  # the order, as JSON
    by: str  # who allowed it

    @property
    def is_allowed_while_waiting(self) -> bool:
        return read_order(self.correction).is_allowed_while_waiting

    def carry_out(self, play: Play) -> None:
        carry_out_in_its_phase(play, read_order(self.correction))
        play.tell(CorrectionAllowed(self.by))


def carry_out_or_ask(play: Play, order: Order) -> None:
    """Carry out a seated player's order, ask the other side to allow it, or refuse it."""
    enemy = enemy_of(side_of(play))
    trusted = play.state.options.declarations == "trusted" or COMPUTER in play.state.players(enemy)
    if order.is_correction:
        after = _try_out(play, order).state
        needs_allow = not is_harmless(play.state, after, side_of(play))
        only_reports_loss = not needs_allow and is_only_loss(play.state, after)
        if not (order.may_be_out_of_turn or only_reports_loss):
            check_may_correct(play)
    else:
        needs_allow = not trusted and order.declares(play)
    if trusted or not needs_allow:
        carry_out_in_its_phase(play, order)
        return
    motion = motion_for(play, order)
    if not opposing_sides(play):
        raise Refusal(
            f"That needs {enemy}'s Allow, and nobody plays {enemy} now. Wait for someone to join, "
            "or ask a referee to do it."
        )
    AskConsent(motion, (enemy,)).carry_out(play)


def motion_for(actor: Actor, order: Order) -> Motion:
    """Return the motion that asks for this order, or raise the refusal that it would meet."""
    trial = _try_out(actor, order)
    action = order.describe(actor.state)
    public, _ = trial.events[0].split(STANDING_ORDER_DETAILS) if trial.events else (None, None)
    subject, changes = _subject_and_changes(public) if public and order.is_correction else ("", ())
    return Motion(
        "correct",
        actor.player,
        then=msgspec.json.encode(order).decode(),
        subject=subject or action,
        changes=changes,
        action=action,
    )


def still_asks_the_same(state: State, motion: Motion) -> bool:
    """Return whether a waiting order is still legal, and would do what its request says."""
    try:
        now = motion_for(Viewpoint(state, motion.by), read_order(motion.then or ""))
    except Refusal:
        return False
    return (now.subject, now.changes) == (motion.subject, motion.changes)


def _try_out(actor: Actor, order: Order) -> Play:
    """Carry out an order on a copy of the game, with dice that are not the game's."""
    trial = Play(actor.state, trial_dice(), actor.player)
    order.carry_out(trial)
    check_league_terms(actor.state, trial.state)
    return trial


def _subject_and_changes(event: Event) -> tuple[str, tuple[Change, ...]]:
    """Return what a correction's event is about, and the figures that it changed."""
    match event:
        case Corrected():
            return event.subject, event.changes
        case WeatherSet():
            return "the weather", (Change("", event.old or WEATHER.climate.clear, event.condition),)
        case WeaponDefined():
            return event.name, (Change("figures", "", write_weapon(event.weapon)),)
        case RuleDefined():
            bearers = Change("for", "", join_words(event.units, most=5) or "no unit yet")
            return event.name, (Change("", event.was or "", event.effects), bearers)
        case RuleRemoved():
            return event.name, (Change("it now means", "", event.was),)
        case UnitAdded():
            listed = ((what, new) for what, new in event.description.items() if new != "none")
            return event.description["name"], tuple(Change(what, "", new) for what, new in listed)
    return "", ()
