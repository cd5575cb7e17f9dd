"""Restores an earlier state for an undo, and drops requests that later orders have made stale.

The bot finds the earlier state in the game's history, and passes it to `rewind`.
"""

from rules.core.dice import trial_dice
from rules.core.orders import Event, Play
from rules.core.permissions import Actor
from rules.core.players import Motion, Request
from rules.core.state import State
from rules.land.reactions import withdraw_if_nobody_can_answer
from rules.record import replace
from rules.table.consent import without_request
from rules.table.declarations import still_asks_the_same
from rules.table.ending import leading_side, players_must_agree_result
from rules.table.seats import take_seat, vacate
from rules.table.secrets import close_secrets


class RequestLapsed(Event):
    """A request was dropped unanswered, because the game changed while it waited."""

    secrecy = "public"
    aside = True

    motion: Motion


class Undone(Event):
    """The game was taken back to an earlier entry."""

    pictured = "on any map"
    rules = ("undo",)

    by: str
    allowed_by: str | None
    to: int  # the number of the entry that the game went back to
    lost: tuple[str, ...]  # what was taken back, in words


def rewind(
    actor: Actor, earlier: State, undone: Undone, own_slip: bool
) -> tuple[State, list[Event]]:
    """Return the game after it has gone back to an earlier state, and the events to report.

    The present players keep their seats, unless `own_slip` says that a player is only taking back
    their own last order.
    """
    now = actor.state
    # `last_id` is kept because a button may still hold the id of a piece that the undo removes.
    earlier = replace(earlier, last_id=now.last_id, requests=now.requests, league=now.league)
    if not undone.allowed_by:  # so that it gives no new roll for spells
        earlier = replace(earlier, spell_rolls=now.spell_rolls)
    play = Play(earlier, trial_dice(), actor.player)
    if not own_slip:
        _keep_seating(play, now)
    # A player cannot take back having seen a side's secrets.
    seen = (*now.past_sides, *((seat.player.id, seat.side) for seat in now.seats))
    seated = {(seat.player.id, seat.side) for seat in play.state.seats}
    past_sides = (pair for pair in (*earlier.past_sides, *seen) if pair not in seated)
    play.state = close_secrets(replace(play.state, past_sides=tuple(dict.fromkeys(past_sides))))
    withdraw_if_nobody_can_answer(play)
    play.events = [undone]
    drop_stale_requests(play)
    return play.state, play.events


def _keep_seating(play: Play, now: State) -> None:
    """Give the restored game the players and the referee that it has now."""
    for seat in play.state.seats:
        current = now.seat_of(seat.player)
        if current and current.side == seat.side:
            play.put_seat(replace(play.state.seat_of(seat.player) or seat, player=current.player))
        else:
            vacate(play, play.state.seat_of(seat.player) or seat)
    for seat in now.seats:
        if not play.state.seat_of(seat.player):
            take_seat(play, seat.player, seat.side)
    if play.state.turn and not play.state.players_to_move():
        # The turn waited only for someone who has since left, so the others take it again.
        for seat in play.state.seats:
            play.put_seat(replace(seat, done=False))
    play.state = replace(
        play.state,
        referee=now.referee,
        past_players=now.past_players,
        past_referees=now.past_referees,
        unseated_players=now.unseated_players,
    )


def drop_stale_requests(play: Play) -> None:
    """Drop each waiting request that no longer applies after this order, and report it."""
    for request in play.state.requests:
        if not _still_applies(play, request):
            play.state = without_request(play.state, request)
            play.tell(RequestLapsed(request.motion))


def _still_applies(play: Play, request: Request) -> bool:
    """Return whether a request can still be answered, and still means what it did when made."""
    state, motion = play.state, request.motion
    if state.result or not all(map(state.consenting_players, request.sides)):
        return False
    seated = bool(state.seat_of(motion.by))
    if motion.what in ("join", "referee"):
        return not seated and not (state.referee and state.referee.id == motion.by.id)
    if not seated:
        return False
    if motion.what == "end":
        return motion.leader == leading_side(state) or players_must_agree_result(state)
    if all(event.aside or not event.overtakes_requests for event in play.events):
        return True
    return motion.what == "correct" and still_asks_the_same(state, motion)
