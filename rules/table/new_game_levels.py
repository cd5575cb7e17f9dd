"""How well the computer plays."""

from typing import get_args

from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_may_set_terms
from rules.core.players import COMPUTER, Level
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.record import replace

LEVELS: tuple[Level, ...] = get_args(Level)


class LevelSet(Event):
    rules = ("admiral",)

    by: str
    level: Level


class SetLevel(Order):
    for_players = False

    level: Level

    def carry_out(self, play: Play) -> None:
        check_may_set_terms(play, "The computer's level is")
        if not has_levels(play.state):
            raise Refusal("The computer is not commanding a fleet in this game.")
        if self.level == play.state.level:
            raise Refusal(f"The computer's level is already {self.level}.")
        play.state = replace(play.state, level=self.level)
        if seat := play.state.seat_of(COMPUTER):  # it may set up differently now
            play.put_seat(replace(seat, ready=False))
        play.tell(LevelSet(play.player.name, self.level))


def has_levels(state: State) -> bool:
    return state.is_sea_game and COMPUTER in state.players()
