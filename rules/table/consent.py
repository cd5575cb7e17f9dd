"""Decides who must consent to what, and keeps the requests that wait for an answer.

The computer is never asked, because it consents to anything.
"""

from rules.core.limits import LIMITS, check_game_limit
from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor, check_not_outsider, check_player, is_outsider, is_referee
from rules.core.pieces import SIDES, Side, enemy_of
from rules.core.players import COMPUTER, Motion, Player, Request
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.words import join_words
from rules.record import replace
from rules.table.ending import EndGame

Sides = tuple[Side, ...]


class ConsentAsked(Event):
    """A player made a request, which now waits for Allow."""

    aside = True

    motion: Motion
    judges: tuple[tuple[Player, ...], ...]  # a group for each side; one from each must allow it
    request: int = 0

    @property
    def topics(self) -> tuple[str, ...]:
        topics = {"end": "victory", "join": "seats", "correct": "declarations"}
        return (topics.get(self.motion.what, self.motion.what),)


class ConsentRefused(Event):
    """A request was refused, or was withdrawn by the player who made it."""

    aside = True

    motion: Motion
    by: str


class AskConsent(Order):
    """Ask these sides to allow a motion. It replaces the same player's earlier request for it."""

    is_declaration = False
    is_allowed_while_waiting = True
    for_players = False

    motion: Motion
    sides: tuple[Side, ...]

    def carry_out(self, play: Play) -> None:
        state, motion = play.state, self.motion
        others = [
            request
            for request in state.requests
            if _replacement_key(request.motion) != _replacement_key(motion)
        ]
        # Players and onlookers have separate limits, so that onlookers cannot block the players.
        seated = bool(state.seat_of(motion.by))
        similar = sum(bool(state.seat_of(request.motion.by)) == seated for request in others)
        check_game_limit("unanswered requests", similar + 1, LIMITS.requests)
        request = Request(play.new_id(), motion, self.sides)
        play.state = replace(play.state, requests=(*others, request))
        referee = (state.referee,) if state.referee and motion.what in ("undo", "correct") else ()
        judges = tuple(state.consenting_players(side) + referee for side in self.sides)
        play.tell(ConsentAsked(motion, judges, request.id))


class DeclineRequest(Order):
    """Refuse a request, or withdraw one's own."""

    is_declaration = False
    is_allowed_while_waiting = True
    for_players = False

    request: int

    def carry_out(self, play: Play) -> None:
        request = find_request(play.state, self.request)
        sides_left_to_allow(play, request, allow=False)
        play.state = without_request(play.state, request)
        play.tell(ConsentRefused(request.motion, play.player.name))


def opposing_sides(actor: Actor) -> Sides:
    """Return the player's enemy side, or no sides if nobody can consent for it."""
    seat = actor.state.seat_of(actor.player)
    return (
        (enemy_of(seat.side),)
        if seat and actor.state.consenting_players(enemy_of(seat.side))
        else ()
    )


def sides_to_allow_undo(actor: Actor, own_slip: bool) -> Sides:
    """Return the sides that must allow this player's undo.

    `own_slip` means that it takes back only the player's own last order, which rolled no dice and
    did not pass the turn. That needs no consent.
    """
    if own_slip:
        return ()
    check_player(actor)
    return opposing_sides(actor)


def sides_to_allow_joining(actor: Actor, side: Side) -> Sides:
    """Return the sides that must allow this player to join.

    Both sides must allow an outsider into a challenge. In any other game that has started, the side
    being joined must allow it. Otherwise a player's friend could join the enemy and allow any undo.
    In set-up, a side must allow anyone who would learn its secrets or take them to its enemy.
    """
    state = actor.state
    if is_outsider(actor) and not state.seat_of(actor.player):
        return tuple(other for other in SIDES if state.people(other))
    seat = state.seat_of(actor.player)
    has_sat_with = {one for who, one in state.past_sides if who == actor.player.id}
    has_sat_with |= {seat.side} if seat else set()
    return tuple(
        one
        for one in SIDES
        if any(player.id != actor.player.id for player in state.people(one))
        and (one == side or one in has_sat_with)
        and (state.turn or state.forces_are_fixed or _may_have_set_up_secrets(state, one))
    )


def _may_have_set_up_secrets(state: State, side: Side) -> bool:
    """Return whether a side could have a hidden list or deployment, judging by what is public."""
    return state.hides_list(side) or (state.hides_places(side) and bool(state.pieces_of(side)))


def sides_to_allow_refereeing(actor: Actor) -> Sides:
    """Return the sides that must allow this player to become the referee.

    Both must if the player has had a seat in this game. Both must also once anyone is committed to
    the game, unless the player manages the channel.
    """
    state = actor.state
    ready = any(seat.ready for seat in state.seats if seat.player != COMPUTER)
    arranged = state.league or is_outsider(actor) or state.options.sealed_lists == "on"
    committed = state.turn or state.referee or ready or arranged
    has_played = actor.player.id in state.past_players
    needs_consent = has_played or (committed and not actor.manager)
    if state.result or not needs_consent:
        return ()
    return tuple(side for side in SIDES if state.consenting_players(side))


def ending_without_consent(actor: Actor) -> EndGame:
    """Return the order that ends the game without consent, which in a contest is to concede."""
    check_may_end_or_erase(actor, "end")
    state, seat = actor.state, actor.state.seat_of(actor.player)
    started = state.turn or state.league or (state.campaign and state.has_rivals)
    contested = seat and started and (state.players(enemy_of(seat.side)) or state.unseated_players)
    return EndGame("conceded" if contested else "ended")


def check_may_end_or_erase(actor: Actor, what: str) -> None:
    """Refuse unless this player may end or erase the game. `what` is the verb for the refusal."""
    state = actor.state
    if (state.people() or state.unseated_players) and not (
        state.seat_of(actor.player) or is_referee(actor)
    ):
        raise Refusal(
            f"Only its players, its referee or a manager of the channel can {what} a game."
        )
    check_not_outsider(actor, what)


def may_answer(actor: Actor, request: Request) -> bool:
    """Return whether this player may allow or refuse somebody else's request."""
    return (
        actor.player.id != request.motion.by.id
        and _sides_not_spoken_for(actor, request) != request.sides
    )


def sides_left_to_allow(actor: Actor, request: Request, allow: bool) -> Sides:
    """Return the sides that must still allow a request after this player's answer.

    Refuses a player who may not answer. The player who made the request may only withdraw it.
    """
    withdrawn = not allow and actor.player.id == request.motion.by.id
    if not (withdrawn or may_answer(actor, request)):
        judges = (
            judge.name for side in request.sides for judge in actor.state.consenting_players(side)
        )
        raise Refusal(f"That is for {join_words(judges, 'or')} to answer, or the referee.")
    return _sides_not_spoken_for(actor, request)


def find_request(state: State, request_id: int) -> Request:
    """Return the waiting request with this id, or refuse if it has gone."""
    for request in state.requests:
        if request.id == request_id:
            return request
    raise Refusal("That request is no longer waiting for an answer.", remedy=Remedy.SEE_STATUS)


def without_request(state: State, request: Request) -> State:
    """Return the state with this request removed."""
    return replace(state, requests=tuple(other for other in state.requests if other != request))


def _sides_not_spoken_for(actor: Actor, request: Request) -> Sides:
    """Return the request's sides that this player cannot consent for. A referee can for all."""
    state, player_id = actor.state, actor.player.id
    sides = () if is_referee(actor) else request.sides
    return tuple(
        side
        for side in sides
        if player_id not in (judge.id for judge in state.consenting_players(side))
    )


def _replacement_key(motion: Motion) -> tuple[str, ...]:
    """Return a key that two motions share if the newer should replace the older."""
    return motion.by.id, motion.what, motion.subject
