"""Says whose clock runs, and what happens to a player whose time has run out.

The rules know no time. The bot measures it, and gives `RunOutOfTime`.
"""

from rules.core.orders import Event, Order, Play
from rules.core.pieces import enemy_of
from rules.core.players import COMPUTER, Player, Seat
from rules.core.refusal import Refusal
from rules.core.state import Result, State
from rules.data.turn_clock import TURN_CLOCK
from rules.record import replace
from rules.table.ending import end_game
from rules.table.seats import Leave
from rules.table.set_up import holding_up_set_up

# The giver of every order that follows from a player's time running out.
THE_CLOCK = Player("the clock", "The clock")


class TimeRanOut(Event):
    """A player's time ran out, so the bot sets up or plays for them, or they give up the game."""

    secrecy = "public"
    rules = ("clock",)

    player: Player
    missed: int  # how many times in a row
    gives_up: bool = False
    on_own_map: bool = False
    in_set_up: bool = False


class RunOutOfTime(Order):
    """Hand these players' turn or set-up to the bot. The bot gives this, and no player.

    Given for a player whom the bot is already setting up, it means that it could not make them
    ready, and they give up.
    """

    is_declaration = False
    for_players = False

    players: tuple[str, ...]  # their ids

    def carry_out(self, play: Play) -> None:
        state = play.state
        seats = [seat for seat in state.seats if seat.player.id in self.players]
        if play.player != THE_CLOCK or not (seats and state.options.clock_days):
            raise Refusal("Nobody's time has run out.")
        giving_up = []
        for seat in seats:
            gives_up = seat.late or is_last_chance(seat)
            missed = seat.missed + 1
            play.put_seat(replace(seat, late=True, missed=missed))
            play.tell(TimeRanOut(seat.player, missed, gives_up, not state.mapped, not state.turn))
            giving_up += [seat] if gives_up else []
        for seat in giving_up:
            _give_up(play, seat)


def _give_up(play: Play, seat: Seat) -> None:
    """Concede for a player. One who has an ally only leaves, and the ally takes their ships."""
    if play.state.result:
        return
    if len(play.state.players(seat.side)) == 1:
        end_game(play, Result(enemy_of(seat.side), "conceded"), seat.player.name)
        return
    play.player = seat.player
    Leave().carry_out(play)
    play.player = THE_CLOCK


def is_last_chance(seat: Seat) -> bool:
    """Return whether this player gives up the game if their time runs out now."""
    return seat.missed + 1 >= TURN_CLOCK.misses_to_concede


def players_on_the_clock(state: State) -> list[Player]:
    """Return the people who have a turn or a set-up to finish, and are not yet being played for."""
    awaited = state.players_to_move() or holding_up_set_up(state)
    late = [seat.player for seat in state.seats if seat.late]
    return [player for player in awaited if player != COMPUTER and player not in late]


def late_players(state: State) -> list[Player]:
    """Return the players whose turn or set-up the bot has yet to finish for them."""
    if state.result:
        return []
    return [seat.player for seat in state.seats if seat.late and not seat.done]
