"""Decides who may give which orders, and when.

At an open table, where nobody has taken a seat, anyone may do anything. Each `check_` function
raises a `Refusal` if the answer is no.
"""

from typing import NamedTuple, Protocol

from rules.core.pieces import Platform, Side
from rules.core.players import Player
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import join_words


class Actor(Protocol):
    """A player together with the game that they are acting in or looking at."""

    @property
    def state(self) -> State: ...
    @property
    def player(self) -> Player: ...
    @property
    def manager(self) -> bool: ...


class Viewpoint(NamedTuple):
    """An `Actor` who is only looking at a game, with no order being carried out."""

    state: State
    player: Player
    manager: bool = False


def is_referee(actor: Actor) -> bool:
    """Return whether this is the referee, or a channel's manager who has not played in the game."""
    referee = actor.state.referee
    has_played = actor.state.seat_of(actor.player) or actor.player.id in actor.state.past_players
    is_neutral_manager = actor.manager and not has_played
    return is_neutral_manager or (referee is not None and referee.id == actor.player.id)


def may_do_anything(actor: Actor) -> bool:
    """Return whether the player may do anything, as the referee or at an open table."""
    return actor.state.is_open or is_referee(actor)


def check_player(actor: Actor) -> None:
    """Refuse an onlooker in a seated game."""
    if not (may_do_anything(actor) or actor.state.seat_of(actor.player)):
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


def check_referee_or_manager(actor: Actor, what: str) -> None:
    """Refuse unless a referee or manager is stepping in. No league player may, even a manager."""
    if actor.state.league and actor.state.seat_of(actor.player):
        raise Refusal(f"In a league game, no player can {what}.", remedy=Remedy.SETTLE_FIXTURE)
    if not (actor.manager or is_referee(actor)):
        raise Refusal(f"Only the referee, or someone who may manage the channel, can {what}.")


def own_side(actor: Actor, stated: Side | None, otherwise: Side) -> Side:
    """Return the side that this player acts for, and refuse a seated player who states the other.

    A player with no seat acts for the `stated` side, or else for `otherwise`.
    """
    seat = actor.state.seat_of(actor.player)
    if seat and stated not in (None, seat.side):
        raise Refusal(f"You play {seat.side}. Leave out `side`, and let {stated} add its own.")
    return seat.side if seat else stated or otherwise


def check_may_see_list(actor: Actor, side: Side | None) -> None:
    """Refuse to show a side's sealed list to anyone else, without saying whether it has one."""
    seat = actor.state.seat_of(actor.player)
    if side and actor.state.hides_list(side) and not (seat and seat.side == side):
        raise Refusal(f"{side}'s list is sealed until every player has locked theirs.")


def side_of(actor: Actor) -> Side:
    """Return the player's side, or the side whose turn it is if they have no seat."""
    return own_side(actor, None, actor.state.active)


def owner_for(actor: Actor, side: Side) -> str | None:
    """Return the id of the player whose fleet a new ship on this side joins."""
    if actor.state.seat_of(actor.player):
        return actor.player.id
    return next((player.id for player in actor.state.players(side)), None)


def owner_name(state: State, owner: str | None) -> str | None:
    """Return the name of the seated player who has this id."""
    return next((player.name for player in state.players() if player.id == owner), None)


def check_owner(actor: Actor, piece: Platform | Unit) -> None:
    """Refuse unless the piece is this player's.

    A ship and its squads obey only their owner. A unit on land obeys anyone on its side.
    """
    check_player(actor)
    seat = actor.state.seat_of(actor.player)
    ship = piece if isinstance(piece, Platform) else actor.state.platforms.get(piece.home or 0)
    if seat and (piece.side != seat.side or (ship and ship.owner != seat.player.id)):
        owner = owner_name(actor.state, ship.owner if ship else None) or piece.side
        raise Refusal(f"{piece.name} is {owner}'s to command.", remedy=Remedy.SEE_STATUS)


def check_started(state: State) -> None:
    """Refuse while a seated game is still being set up."""
    if not (state.turn or state.is_open):
        raise Refusal("The game has not started.", remedy=Remedy.READY)


def check_turn(actor: Actor, side: Side) -> None:
    """Refuse in a seated game unless it is this side's turn and the player has not finished it."""
    state = actor.state
    if state.is_open:
        return
    check_started(state)
    if side != state.active and not state.players_to_move():
        raise Refusal(f"It is {state.active}'s turn, and nobody plays it.", remedy=Remedy.JOIN)
    if side != state.active:
        who = join_words(player.name for player in state.players_to_move())
        raise Refusal(f"It is {state.active}'s turn, and that waits on {who}.")
    if (seat := state.seat_of(actor.player)) and seat.done:
        waiting = join_words(player.name for player in state.players_to_move())
        raise Refusal(f"You are done for this turn, which now waits on {waiting}.")


def check_no_decision_waits(state: State) -> None:
    """Refuse while the game waits for a decision."""
    if decision := state.decision:
        who = join_words((player.name for player in state.people(decision.side)), "or")
        if decision.cast:
            raise Refusal(
                f"The game waits for {who or decision.side} to answer {decision.cast.spell}.",
                remedy=Remedy.SEE_STATUS,
            )
        raise Refusal(
            f"The game waits for {who or decision.side} to answer a charge. Until then, "
            f"{state.active} can only declare more charges.",
            remedy=Remedy.SEE_STATUS,
        )


def check_owner_and_turn(actor: Actor, piece: Platform | Unit) -> None:
    """Refuse unless the piece is this player's and it is its side's turn."""
    check_owner(actor, piece)
    check_turn(actor, piece.side)


def is_seated_in_started_game(actor: Actor) -> bool:
    """Return whether this player has a seat in a game that has started."""
    return bool(actor.state.turn and actor.state.seat_of(actor.player))


def check_may_correct(actor: Actor) -> None:
    """Refuse a seated player's correction during the enemy's turn."""
    if is_seated_in_started_game(actor) and side_of(actor) != actor.state.active:
        raise Refusal(
            f"It is {actor.state.active}'s turn. Until your own, the only corrections that you "
            "may make are your own losses, and asking for your own unit to flee.",
            remedy=Remedy.SEE_STATUS,
        )


def check_still_setting_up(actor: Actor, what: str) -> None:
    """Refuse anyone but the referee once a seated game has started.

    `what` begins the refusal, as in "The rules are".
    """
    if actor.state.turn and not may_do_anything(actor):
        raise Refusal(f"{what} fixed once a seated game has started. Its referee can change that.")


def players_may_set_switches(state: State) -> bool:
    """Return whether players may set switches: in set-up or at an open table, but in no league."""
    return not state.league and (state.is_open or not state.turn)


def check_may_set_terms(actor: Actor, what: str) -> None:
    """Refuse unless the player may still choose the game's rules or the computer's level.

    While only the computer is seated anyone may, since whoever opened the game has yet to join.
    """
    if actor.state.people() or actor.state.unseated_players:
        check_player(actor)
    check_still_setting_up(actor, what)


def own_platforms(actor: Actor) -> list[Platform]:
    """Return the player's ships and batteries in play, or all of them if the player has no seat."""
    seat = actor.state.seat_of(actor.player)
    return [ship for ship in actor.state.in_play() if not seat or ship.owner == seat.player.id]
