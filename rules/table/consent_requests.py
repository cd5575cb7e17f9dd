"""Making and refusing requests. One stands until it is answered, withdrawn or overtaken."""

from rules.core.limits import LIMITS, check_room
from rules.core.orders import Event, Order, Play
from rules.core.pieces import Side
from rules.core.players import Motion, Player, Request
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.record import replace
from rules.table.consent import sides_left


class ConsentAsked(Event, tag="LeaveAsked"):
    aside = True

    motion: Motion
    judges: tuple[tuple[Player, ...], ...]  # one of each group must allow it
    request: int = 0

    @property
    def topics(self) -> tuple[str, ...]:
        topics = {"end": "victory", "join": "seats", "correct": "declarations"}
        return (topics.get(self.motion.what, self.motion.what),)


class ConsentRefused(Event, tag="LeaveRefused"):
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
