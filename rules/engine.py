"""Applies an order to a game. Every order goes through `apply`."""

from collections.abc import Callable

from rules.board.forced_moves import update_unit_positions
from rules.combat.fire_hits import drive_units_from_fires
from rules.core.dice import Dice, trial_dice
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_no_decision_waits, check_player, is_seated_in_started_game
from rules.core.pieces import SIDES
from rules.core.players import Player
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.words import join_words
from rules.fire.spreading import IgnitionTested
from rules.land.army_tests import OrderStoppedByTests, deaths_before, roll_army_tests
from rules.land.bodyguards import join_bodyguards
from rules.land.charges import UnitCharge
from rules.land.compulsory_charges import (
    OrderHeldUp,
    OrderOvertaken,
    charges_due_from,
    compulsory_charges,
    make_charges,
)
from rules.land.losing_rules import forfeit_rules
from rules.land.move_rates import keep_to_slowest_models
from rules.land.psychology import pursue_those_who_fled
from rules.land.slain_riders import roll_monster_tests
from rules.magic.enchantments import update_enchantments
from rules.magic.in_play import end_spells_of_lost_wizards
from rules.magic.kinds.wall import WallCrossings
from rules.magic.spare_dice import (
    OrderStoppedByDispel,
    roll_spare_dispel_dice,
    spare_dice_come_before,
)
from rules.magic.spell_rolls import forget_outdated_spells
from rules.sea.damage import ShipLost
from rules.table.campaigns import announce_campaign_score
from rules.table.computer_deployment import reopen_computers_deployment
from rules.table.consent import AskConsent, opposing_sides
from rules.table.declarations import carry_out_or_ask, motion_for
from rules.table.ending import end_if_wiped_out
from rules.table.keeping_secrets import keep_secrets
from rules.table.leagues import check_league_terms
from rules.table.locking_lists import check_sealed_lists
from rules.table.moving_scouts import recall_scouts
from rules.table.phases import carry_out_in_its_phase, enter_phase
from rules.table.prayer import announce_prayers
from rules.table.seats import update_player_name, with_unique_name
from rules.table.secrets import open_secrets
from rules.table.set_up import withdraw_ready
from rules.table.switches import changes_running_clock, unseals_lists
from rules.table.unanswered import settle_if_nobody_can_answer
from rules.table.undo import drop_stale_requests
from rules.units.effects import with_living_characters

ANYONE = Player("", "Someone")


def apply(
    state: State, order: Order, dice: Dice, player: Player = ANYONE, manager: bool = False
) -> tuple[State, list[Event]]:
    """Return the game after `player` gives `order`, and what happened, or raise a `Refusal`.

    `manager` says that the player may manage the channel, and so may move a stalled game on as its
    referee could.
    """
    if state.result:
        raise Refusal("This game is over.", remedy=Remedy.GAME_OVER)
    player, seat = with_unique_name(state, player), state.seat_of(player)
    own = seat.side if seat and order.sees_own_secrets else None
    # In set-up the order runs on its player's view, so that no refusal can betray the enemy.
    opened = open_secrets(state, SIDES if state.turn else filter(None, [own]))
    play = Play(opened, dice, player, manager)
    _carry_out_with_consequences(play, order, opened)
    check_sealed_lists(play, opened, state)
    if play.state.seats or play.state.secrets:
        keep_secrets(play, state, own)
    reopen_computers_deployment(play, state)
    withdraw_ready(play, state)
    return play.state, play.events


def _carry_out_with_consequences(play: Play, order: Order, state: State) -> None:
    """Carry out an order on a state, and then whatever the rules make follow from it."""
    play.hit_wall_crossers = WallCrossings(state).hit
    update_player_name(play)
    if order.for_players:
        check_player(play)
    # More charges may be declared while a charge waits, but not while a spell does.
    if not order.is_allowed_while_waiting or (play.state.waiting_cast and order.phase):
        check_no_decision_waits(play.state)
    if _must_follow_charges(play, order):
        _carry_out_after_charges(play, order)
    elif deaths_before(play.state, order) and not order.declares(play):
        _carry_out_after_army_tests(play, order)
    elif spare_dice_come_before(play, order):
        _carry_out(Play(play.state, trial_dice(), play.player, play.manager), order)
        _carry_out_if_possible(play, order, OrderStoppedByDispel)
    else:
        _carry_out(play, order)
    settle_if_nobody_can_answer(play)
    pursue_those_who_fled(play)
    join_bodyguards(play)
    if play.dice.drawn:
        roll_monster_tests(play)
    if play.state.has_land_map:
        update_unit_positions(play, state)
        recall_scouts(play, state)
        play.hit_wall_crossers(play)
        if any(isinstance(event, IgnitionTested) and event.test.passed for event in play.events):
            drive_units_from_fires(play)
            pursue_those_who_fled(play)
    end_spells_of_lost_wizards(play)
    update_enchantments(play)
    forget_outdated_spells(play)
    keep_to_slowest_models(play)
    forfeit_rules(play)
    announce_prayers(play, state)
    check_league_terms(state, play.state)
    # A correction that removes a side's last piece may be a mistake, so it does not end the game
    # until the turn ends.
    rolled_on_land = play.dice.drawn and play.state.kind == "land"
    if rolled_on_land or any(isinstance(event, ShipLost) for event in play.events):
        end_if_wiped_out(play)
    announce_campaign_score(play)
    drop_stale_requests(play)


def _carry_out(play: Play, order: Order) -> None:
    enter_phase(play, order)
    always_asks = unseals_lists(play.state, order) or changes_running_clock(play.state, order)
    if always_asks and (rivals := opposing_sides(play)):
        AskConsent(motion_for(play, order), rivals).carry_out(play)
    elif is_seated_in_started_game(play) or (
        order.waits_in_set_up and play.state.seat_of(play.player)
    ):
        carry_out_or_ask(play, order)
    else:
        carry_out_in_its_phase(play, order)


def _must_follow_charges(play: Play, order: Order) -> bool:
    """Return whether an order is from a later phase than a charge that has yet to be made."""
    is_later = order.phase_in(play.state) not in (None, "charges")
    return is_later and bool(compulsory_charges(play.state)) and not order.declares(play)


def _carry_out_after_charges(play: Play, order: Order) -> None:
    """Make the player's compulsory charges, and then carry out an order if it is still possible.

    The order is tried first, so that a bad one rolls nothing. Once rolled, the charges stand.
    """
    trial = Play(play.state, trial_dice(), play.player, play.manager)
    _carry_out(trial, order)
    for charge in compulsory_charges(play.state):
        unit, target = charge.unit, charge.target
        members = map(trial.current, with_living_characters(play.state, unit))
        if any(member.this_turn.pace or member.this_turn.has_shot for member in members):
            raise Refusal(
                f"{unit.name} must charge, because of {join_words(charge.compelled_by)}.",
                {f"Charge {target.name}": UnitCharge(unit.id, target.id)},
            )
    make_charges(play, charges_due_from(play))
    if play.state.decision:
        play.tell(OrderHeldUp("order"))
        return
    roll_army_tests(play, deaths_before(play.state, order))
    _carry_out_if_possible(play, order, OrderOvertaken)


def _carry_out_after_army_tests(play: Play, order: Order) -> None:
    """Roll an army's tests that end a phase, and then carry out an order if it is still possible.

    The order is tried first, so that a bad one rolls nothing.
    """
    _carry_out(Play(play.state, trial_dice(), play.player, play.manager), order)
    roll_army_tests(play, deaths_before(play.state, order))
    _carry_out_if_possible(play, order, OrderStoppedByTests)


def _carry_out_if_possible(play: Play, order: Order, prevented: Callable[[str], Event]) -> None:
    """Carry out an order after dice that must stand, or else tell why it is now refused."""
    if spare_dice_come_before(play, order):
        roll_spare_dispel_dice(play)
    pursue_those_who_fled(play)
    attempt = Play(play.state, play.dice, play.player, play.manager)
    attempt.hit_wall_crossers = play.hit_wall_crossers
    try:
        _carry_out(attempt, order)
    except Refusal as refusal:
        play.tell(prevented(str(refusal)))
        return
    play.state = attempt.state
    play.events += attempt.events
    play.fled_from_fights += attempt.fled_from_fights
