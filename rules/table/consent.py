"""Who must consent to what. The computer consents to anything."""

from rules.core.limits import LIMITS, check_room
from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor, check_not_outsider, check_player, is_outsider, is_referee
from rules.core.pieces import SIDES, Side, enemy_of
from rules.core.players import COMPUTER, Motion, Player, Request
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.words import series
from rules.record import replace
from rules.table.ending import EndGame

Sides = tuple[Side, ...]


def opposing(actor: Actor) -> Sides:
    """The other side, if there is anyone to speak for it."""
    seat = actor.state.seat_of(actor.player)
    return (enemy_of(seat.side),) if seat and actor.state.judges(enemy_of(seat.side)) else ()


def to_allow_undo(actor: Actor, own_slip: bool) -> Sides:
    """`own_slip` is for one's own last order, if it rolled no dice and did not pass the turn."""
    if own_slip:
        return ()
    check_player(actor)
    return opposing(actor)


def to_allow_joining(actor: Actor, side: Side) -> Sides:
    """Return the sides that must allow this player to join.

    Both must in somebody else's challenge. In any other game the side that is joined must once
    play has started, or a friend could join it and allow any undo.
    """
    state = actor.state
    if is_outsider(actor) and not state.seat_of(actor.player):
        return tuple(each for each in SIDES if state.people(each))
    return (side,) if state.people(side) and state.turn else ()


def to_allow_refereeing(actor: Actor) -> Sides:
    """Both sides, once anyone is committed to the game or if the referee has played in it."""
    state = actor.state
    ready = any(seat.ready for seat in state.seats if seat.player != COMPUTER)
    arranged = state.league or is_outsider(actor)
    committed = (state.turn or state.referee or ready or arranged) and not actor.manager
    if state.result or not (committed or actor.player.id in state.former):
        return ()
    return tuple(side for side in SIDES if state.judges(side))


def ending_by(actor: Actor) -> EndGame:
    """How this player would end the game without asking anyone."""
    check_entitled(actor, "end")
    state, seat = actor.state, actor.state.seat_of(actor.player)
    begun = state.turn or state.league
    contested = seat and begun and (state.players(enemy_of(seat.side)) or state.ousted)
    return EndGame("conceded" if contested else "ended")


def check_entitled(actor: Actor, what: str) -> None:
    state = actor.state
    if (state.people() or state.ousted) and not (state.seat_of(actor.player) or is_referee(actor)):
        raise Refusal(
            f"Only its players, its referee or a manager of the channel can {what} a game."
        )
    check_not_outsider(actor, what)


def may_answer(actor: Actor, request: Request) -> bool:
    return actor.player.id != request.motion.by.id and _unheard(actor, request) != request.sides


def sides_left(actor: Actor, request: Request, allow: bool) -> Sides:
    """Who must still allow a request after this answer. Its maker may only withdraw it."""
    withdrawn = not allow and actor.player.id == request.motion.by.id
    if not (withdrawn or may_answer(actor, request)):
        judges = (judge.name for side in request.sides for judge in actor.state.judges(side))
        raise Refusal(f"That is for {series(judges, 'or')} to answer, or the referee.")
    return _unheard(actor, request)


def _unheard(actor: Actor, request: Request) -> Sides:
    """The sides that this player does not speak for. The referee speaks for all."""
    state, me = actor.state, actor.player.id
    sides = () if is_referee(actor) else request.sides
    return tuple(side for side in sides if me not in (each.id for each in state.judges(side)))


class ConsentAsked(Event):
    aside = True

    motion: Motion
    judges: tuple[tuple[Player, ...], ...]  # one of each group must allow it
    request: int = 0

    @property
    def topics(self) -> tuple[str, ...]:
        topics = {"end": "victory", "join": "seats", "correct": "declarations"}
        return (topics.get(self.motion.what, self.motion.what),)


class ConsentRefused(Event):
    aside = True

    motion: Motion
    by: str


class Ask(Order):
    """Put a motion to these sides, in place of its maker's last one of the kind."""

    is_declaration = False
    for_players = False

    motion: Motion
    sides: tuple[Side, ...]

    def carry_out(self, play: Play) -> None:
        state, motion = play.state, self.motion
        others = [each for each in state.requests if _key(each.motion) != _key(motion)]
        # Counted apart, so that strangers cannot use up the players' share.
        seated = bool(state.seat_of(motion.by))
        peers = sum(bool(state.seat_of(each.motion.by)) == seated for each in others)
        check_room("unanswered requests", peers + 1, LIMITS.requests)
        request = Request(play.new_id(), motion, self.sides)
        play.state = replace(play.state, requests=(*others, request))
        referee = (state.referee,) if state.referee and motion.what in ("undo", "correct") else ()
        judges = tuple(state.judges(side) + referee for side in self.sides)
        play.tell(ConsentAsked(motion, judges, request.id))


class Decline(Order):
    """Refuse a request, or withdraw one's own."""

    is_declaration = False
    for_players = False

    request: int

    def carry_out(self, play: Play) -> None:
        request = find_request(play.state, self.request)
        sides_left(play, request, allow=False)
        play.state = without(play.state, request)
        play.tell(ConsentRefused(request.motion, play.player.name))


def find_request(state: State, number: int) -> Request:
    for request in state.requests:
        if request.id == number:
            return request
    raise Refusal("That request is no longer waiting for an answer.", remedy=Remedy.SEE_STATUS)


def without(state: State, request: Request) -> State:
    return replace(state, requests=tuple(each for each in state.requests if each != request))


def _key(motion: Motion) -> tuple[str, ...]:
    return motion.by.id, motion.what, motion.subject
