"""Decides which players a result pings."""

from collections.abc import Sequence

from bot.stored_records import Entry, Game, Step
from rules.core.orders import Event
from rules.core.players import COMPUTER, Player
from rules.core.state import State
from rules.land.charges import ChargeDeclared
from rules.land.reactions import DecisionEnded
from rules.magic.dispelling import DispelAsked
from rules.table.campaigns import NextBattleOpened
from rules.table.consent import ConsentAsked, ConsentRefused
from rules.table.declarations import CorrectionAllowed
from rules.table.ending import GameEnded
from rules.table.keeping_secrets import GroundChanged
from rules.table.leagues import LeagueSettled
from rules.table.locking_lists import ListLocked, LocksOpened
from rules.table.new_game import Paired
from rules.table.rematch import TermsKept
from rules.table.seats import BecameReferee, Joined, Left, Readied
from rules.table.set_up import ReadyWithdrawn, only_ready_is_left
from rules.table.showing_lists import ListsShown
from rules.table.switches import FleetRepriced
from rules.table.turn_clock import TimeRanOut
from rules.table.turns import TurnBegan
from rules.table.unanswered import DeadlinePassed
from rules.table.undo import RequestLapsed, Undone


def players_to_ping(steps: Sequence[Step]) -> list[Player]:
    """Return the people to ping with the result of these steps."""
    newest = {step_game.number: step_game for step_game, _ in steps}
    pinged = (
        player
        for step_game, entry in steps
        for event in entry.events
        for player in _to_ping(newest[step_game.number], entry, event)
    )
    return [player for player in dict.fromkeys(pinged) if player != COMPUTER]


def _to_ping(game: Game, entry: Entry, event: Event) -> Sequence[Player]:
    """Return whoever the game now waits on, or whoever an event affects and did not cause it."""
    state, actor = game.state, entry.player
    others = [player for player in state.players() if player.id != actor.id]
    match event:
        case TurnBegan():
            return state.players_to_move()
        case ConsentAsked() if entry.version == game.version:
            return [judge for group in event.judges for judge in group]
        case GameEnded() | LeagueSettled():
            return [*others, *_requester_to_ping(state, actor, event)]
        case Readied() if not state.turn and only_ready_is_left(state) and actor != COMPUTER:
            return [seat.player for seat in state.seats if not seat.ready]
        case ListLocked() | ListsShown():
            return _to_ping_for_lists(state, actor, event)
        case ReadyWithdrawn() | Paired():
            return event.players
        case TermsKept() | NextBattleOpened() | LocksOpened() | GroundChanged():
            return [player for player in event.players if player.id != actor.id]
        case FleetRepriced() if event.fault and event.player:
            return [event.player]
        case Left() if event.leaver and event.leaver.id != actor.id:
            return [event.leaver, *others]
        case Left() if event.side and not state.seat_of(actor):
            return others
        case Undone():
            next_up = (
                state.people(state.decision.side) if state.decision else state.players_to_move()
            )
            awaited = (e for e in next_up if e in others and e.name != event.allowed_by)
            return [*awaited, *_requester_to_ping(state, actor, event)]
    return _to_ping_for_decision(state, event) or _requester_to_ping(state, actor, event)


def _to_ping_for_lists(
    state: State, actor: Player, event: ListLocked | ListsShown
) -> Sequence[Player]:
    """Return those who have yet to lock a list, or everyone once the lists are shown."""
    if isinstance(event, ListsShown):
        return state.people()
    return () if actor == COMPUTER else event.waiting


def _to_ping_for_decision(state: State, event: Event) -> Sequence[Player]:
    """Return whoever is asked or has run out of time, or whoever's turn goes on."""
    match event:
        case ChargeDeclared(is_first=True) | DispelAsked() if state.decision:
            return state.people(state.decision.side)
        case DecisionEnded() if not state.decision:
            return state.players_to_move()
        case DeadlinePassed():
            return state.people(event.side)
        case TimeRanOut():
            return [event.player]
    return []


def _requester_to_ping(state: State, actor: Player, event: Event) -> Sequence[Player]:
    """Return the maker of the request that an event settles, if somebody else settled it.

    An allowed request is carried out in its maker's name, so the maker is then the actor.
    """
    match event:
        case RequestLapsed() | ConsentRefused():
            return [event.motion.by] if event.motion.by.id != actor.id else []
        case GameEnded():
            allowed = event.result.how == "agreed"
        case Undone():
            allowed = bool(event.allowed_by)
        case Joined() | BecameReferee():
            allowed = _needed_consent(state, actor, event)
        case _:
            allowed = isinstance(event, CorrectionAllowed)
    return [actor] if allowed else []


def _needed_consent(state: State, newcomer: Player, event: Joined | BecameReferee) -> bool:
    """Return whether a seat or the referee's place was one that a player has to ask for."""
    if state.reserved_for and newcomer.id not in state.reserved_for:
        return True
    if isinstance(event, Joined):
        return bool(state.turn) and len(state.people(event.side)) > 1
    ready = any(seat.ready for seat in state.seats if seat.player != COMPUTER)
    arranged = state.league or state.options.sealed_lists == "on"
    committed = state.turn or ready or arranged or event.replacing
    return bool(state.people() and (committed or newcomer.id in state.past_players))
