"""Who must consent to what. The computer consents to anything."""

from rules.base.refusal import Refusal
from rules.base.words import series
from rules.game.ending import EndGame
from rules.model.authority import Actor, check_player, is_referee
from rules.model.pieces import SIDES, Side, enemy_of
from rules.model.play import Event
from rules.model.players import COMPUTER, Motion, Player
from rules.model.state import State

# One of each group must allow a motion.
Judges = tuple[tuple[Player, ...], ...]


class ConsentAsked(Event, tag="LeaveAsked"):
    aside = True

    motion: Motion
    judges: Judges

    @property
    def topics(self) -> tuple[str, ...]:
        return ({"end": "victory", "join": "seats"}.get(self.motion.what, self.motion.what),)


class ConsentRefused(Event, tag="LeaveRefused"):
    aside = True

    motion: Motion
    by: str


class Undone(Event):
    rules = ("undo",)

    by: str
    allowed_by: str | None
    to: int
    lost: tuple[str, ...]


def people(state: State, side: Side | None = None) -> tuple[Player, ...]:
    return tuple(player for player in state.players(side) if player != COMPUTER)


def opponents(actor: Actor) -> tuple[Player, ...]:
    seat = actor.state.seat_of(actor.player)
    return people(actor.state, enemy_of(seat.side)) if seat else ()


def judges_of_undo(actor: Actor, own_slip: bool) -> Judges:
    """`own_slip` is for one's own last order, if it rolled no dice and did not pass the turn."""
    if own_slip:
        return ()
    check_player(actor)
    referee = (actor.state.referee,) if actor.state.referee else ()
    return (opponents(actor) + referee,) if opponents(actor) else ()


def judges_of_joining(state: State, side: Side) -> Judges:
    """Once play has started, the side must agree, or a friend could join it and allow any undo."""
    allies = people(state, side)
    return (allies,) if allies and state.turn and not state.result else ()


def judges_of_refereeing(actor: Actor) -> Judges:
    """Both sides, once anyone is committed to the game or if the referee has played in it."""
    state = actor.state
    ready = any(seat.ready for seat in state.seats if seat.player != COMPUTER)
    committed = (state.turn or state.referee or ready) and not actor.manager
    if state.result or not (committed or actor.player.id in state.former):
        return ()
    return tuple(players for side in SIDES if (players := people(state, side)))


def ending_by(actor: Actor) -> EndGame:
    """How this player would end the game without asking anyone."""
    check_entitled(actor, "end")
    state, seat = actor.state, actor.state.seat_of(actor.player)
    contested = seat and state.turn and state.players(enemy_of(seat.side))
    return EndGame("conceded" if contested else "ended")


def check_entitled(actor: Actor, what: str) -> None:
    if people(actor.state) and not (actor.state.seat_of(actor.player) or is_referee(actor)):
        raise Refusal(
            f"Only its players, its referee or a manager of the channel can {what} a game."
        )


def judges_left(actor: Actor, asked: ConsentAsked, allow: bool) -> Judges:
    """Who must still allow a motion after this answer. Its maker may only withdraw it."""
    me, own = actor.player.id, actor.player.id == asked.motion.by.id
    if is_referee(actor) and not own:
        return ()
    left = tuple(group for group in asked.judges if me not in (each.id for each in group))
    if left == asked.judges and (allow or not own):
        names = series((judge.name for group in asked.judges for judge in group), "or")
        raise Refusal(f"That is for {names} to answer, or the referee.")
    return left
