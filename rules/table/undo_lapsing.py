"""Dropping the requests that an order has made meaningless."""

from rules.core.orders import Event, Play
from rules.core.players import Motion, Request
from rules.table.consent_requests import without
from rules.table.declarations import still_asks_the_same
from rules.table.ending import is_left_to_players, leader
from rules.table.free_rolls import DiceRolled
from rules.table.seats import ChairTaken, Joined, Left

# What an undo would take back is the same after these.
HARMLESS = DiceRolled | Joined | Left | ChairTaken


class RequestLapsed(Event):
    aside = True

    motion: Motion


def drop_overtaken(play: Play) -> None:
    for request in play.state.requests:
        if not _stands(play, request):
            play.state = without(play.state, request)
            play.tell(RequestLapsed(request.motion))


def _stands(play: Play, request: Request) -> bool:
    state, motion = play.state, request.motion
    if state.result or not all(map(state.judges, request.sides)):
        return False
    seated = bool(state.seat_of(motion.by))
    if motion.what in ("join", "referee"):
        return not seated and not (state.referee and state.referee.id == motion.by.id)
    if not seated:
        return False
    if motion.what == "end":
        return motion.leader == leader(state) or is_left_to_players(state)
    if all(event.aside or isinstance(event, HARMLESS) for event in play.events):
        return True
    return motion.what == "correct" and still_asks_the_same(state, motion)
