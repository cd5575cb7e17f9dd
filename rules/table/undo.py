"""Going back to an earlier state. The bot finds it in the history, and the rules restore it."""

from rules.core.dice import trial_dice
from rules.core.orders import Event, Play
from rules.core.permissions import Actor
from rules.core.players import Motion, Request
from rules.core.state import State
from rules.record import replace
from rules.table.consent import without
from rules.table.declarations import still_asks_the_same
from rules.table.ending import is_left_to_players, leader
from rules.table.seats import take_seat, vacate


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
    if all(event.aside or not event.overtakes_requests for event in play.events):
        return True
    return motion.what == "correct" and still_asks_the_same(state, motion)


class Undone(Event):
    pictured = "on any map"
    rules = ("undo",)

    by: str
    allowed_by: str | None
    to: int
    lost: tuple[str, ...]


def rewind(actor: Actor, then: State, undone: Undone, own_slip: bool) -> tuple[State, list[Event]]:
    """The game once it has gone back to `then`. Only one's own slip changes who is seated."""
    now = actor.state
    # A button may still hold the id of a piece that this takes away, so no other may get it.
    then = replace(then, last_id=now.last_id, requests=now.requests, league=now.league)
    play = Play(then, trial_dice(), actor.player)
    if not own_slip:
        _keep_seating(play, now)
    play.events = [undone]
    drop_overtaken(play)
    return play.state, play.events


def _keep_seating(play: Play, now: State) -> None:
    for seat in play.state.seats:
        current = now.seat_of(seat.player)
        if current and current.side == seat.side:
            play.put_seat(replace(play.state.seat_of(seat.player) or seat, player=current.player))
        else:
            vacate(play, play.state.seat_of(seat.player) or seat)
    for seat in now.seats:
        if not play.state.seat_of(seat.player):
            take_seat(play, seat.player, seat.side)
    for seat in play.state.seats if play.state.turn and not play.state.awaited() else ():
        play.put_seat(replace(seat, done=False))  # the turn waited only on someone who has gone
    play.state = replace(
        play.state, referee=now.referee, former=now.former, chaired=now.chaired, ousted=now.ousted
    )
