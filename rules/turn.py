"""Ending a turn, and all that happens at the start of the next."""

from rules.fire.burning import burn_out
from rules.naval.ships import reload
from rules.pieces import Side
from rules.play import Event, Order, Play


class TurnBegan(Event):
    rules = ("turns",)

    round: int
    side: Side


class EndTurn(Order):
    def carry_out(self, play: Play) -> None:
        begin_turn(play)


START_OF_TURN = (
    burn_out,
    reload,
)


def begin_turn(play: Play) -> None:
    play.update(turn=play.state.turn + 1)
    _forget_last_turn(play)
    play.tell(TurnBegan(play.state.round, play.state.active))
    for step in START_OF_TURN:
        step(play)


def _forget_last_turn(play: Play) -> None:
    play.update(tested_names=())
    for section in list(play.state.sections.values()):
        play.change(section, tested=False)
    for ship in play.state.in_play(play.state.active):
        play.change(ship, moved=False, fired=False, silenced=None)
