"""Who may do what. At an open table, anyone may do anything."""

from typing import NamedTuple, Protocol

from rules.core.pieces import Platform, Side
from rules.core.players import Player
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import series


class Actor(Protocol):
    """Someone at a table, whether giving an order or only planning one."""

    @property
    def state(self) -> State: ...
    @property
    def player(self) -> Player: ...
    @property
    def manager(self) -> bool: ...


class Viewpoint(NamedTuple):
    """An actor who is only looking at a game."""

    state: State
    player: Player
    manager: bool = False


def is_referee(actor: Actor) -> bool:
    """Whether this is the referee, or a channel's manager who has no stake in the game."""
    referee = actor.state.referee
    stake = actor.state.seat_of(actor.player) or actor.player.id in actor.state.former
    neutral = actor.manager and not stake
    return neutral or (referee is not None and referee.id == actor.player.id)


def is_free(actor: Actor) -> bool:
    return actor.state.is_open or is_referee(actor)


def check_player(actor: Actor) -> None:
    if not (is_free(actor) or actor.state.seat_of(actor.player)):
        raise Refusal("Only this game's players and referee give orders.", remedy=Remedy.JOIN)


def is_outsider(actor: Actor) -> bool:
    """Return whether this is somebody else's challenge or league game."""
    state = actor.state
    reserved = any(player.id in state.reserved_for for player in state.players())
    return reserved and actor.player.id not in state.reserved_for


def check_not_outsider(actor: Actor, what: str) -> None:
    """Refuse to let anyone but its own players or referee end or erase an arranged game."""
    if is_outsider(actor) and not is_referee(actor):
        raise Refusal(
            f"Only the two players who arranged this game, its referee or a manager of the "
            f"channel can {what} it."
        )


def check_may_unstick(actor: Actor, what: str) -> None:
    if actor.state.league and actor.state.seat_of(actor.player):
        raise Refusal(f"In a league game, no player can {what}.", remedy=Remedy.SETTLE_FIXTURE)
    if not (actor.manager or is_referee(actor)):
        raise Refusal(f"Only the referee, or someone who may manage the channel, can {what}.")


def own_side(actor: Actor, stated: Side | None, otherwise: Side) -> Side:
    seat = actor.state.seat_of(actor.player)
    if seat and stated not in (None, seat.side):
        raise Refusal(f"You play {seat.side}. Leave out `side`, and let {stated} add its own.")
    return seat.side if seat else stated or otherwise


def side_of(actor: Actor) -> Side:
    return own_side(actor, None, actor.state.active)


def owner_for(actor: Actor, side: Side) -> str | None:
    """Whose fleet a new ship joins."""
    if actor.state.seat_of(actor.player):
        return actor.player.id
    return next((player.id for player in actor.state.players(side)), None)


def owner_name(state: State, owner: str | None) -> str | None:
    return next((player.name for player in state.players() if player.id == owner), None)


def check_owner(actor: Actor, piece: Platform | Unit) -> None:
    """Refuse unless the piece is this player's.

    A ship and its squads obey their owner, and a unit ashore anyone on its side.
    """
    check_player(actor)
    seat = actor.state.seat_of(actor.player)
    ship = piece if isinstance(piece, Platform) else actor.state.platforms.get(piece.home or 0)
    if seat and (piece.side != seat.side or (ship and ship.owner != seat.player.id)):
        owner = owner_name(actor.state, ship.owner if ship else None) or piece.side
        raise Refusal(f"{piece.name} is {owner}'s to command.", remedy=Remedy.SEE_STATUS)


def check_started(state: State) -> None:
    if not (state.turn or state.is_open):
        raise Refusal("The game has not started.", remedy=Remedy.READY)


def check_turn(actor: Actor, side: Side) -> None:
    state = actor.state
    if state.is_open:
        return
    check_started(state)
    if side != state.active and not state.awaited():
        raise Refusal(f"It is {state.active}'s turn, and nobody plays it.", remedy=Remedy.JOIN)
    if side != state.active:
        who = series(player.name for player in state.awaited())
        raise Refusal(f"It is {state.active}'s turn, and that waits on {who}.")
    if (seat := state.seat_of(actor.player)) and seat.done:
        waiting = series(player.name for player in state.awaited())
        raise Refusal(f"You are done for this turn, which now waits on {waiting}.")


def check_command(actor: Actor, piece: Platform | Unit) -> None:
    check_owner(actor, piece)
    check_turn(actor, piece.side)


def is_bound(actor: Actor) -> bool:
    """Whether this is a player in a seated game that has started."""
    return bool(actor.state.turn and actor.state.seat_of(actor.player))


def check_may_correct(actor: Actor) -> None:
    if is_bound(actor) and side_of(actor) != actor.state.active:
        raise Refusal(
            f"It is {actor.state.active}'s turn. Until your own, the only corrections that you "
            "may make are your own losses, and asking for your own unit to flee.",
            remedy=Remedy.SEE_STATUS,
        )


def check_set_up(actor: Actor, what: str) -> None:
    if actor.state.turn and not is_free(actor):
        raise Refusal(f"{what} fixed once a seated game has started. Its referee can change that.")


def check_may_set_terms(actor: Actor, what: str) -> None:
    """The computer's seat alone does not keep whoever opened the game from choosing them."""
    if actor.state.people() or actor.state.ousted:
        check_player(actor)
    check_set_up(actor, what)


def commanded(actor: Actor) -> list[Platform]:
    """The ships in play that this player would think of as theirs."""
    seat = actor.state.seat_of(actor.player)
    return [ship for ship in actor.state.in_play() if not seat or ship.owner == seat.player.id]
