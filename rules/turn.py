"""Ending a turn, and all that happens at the start of the next."""

from rules.fire.burning import burn_out, spread
from rules.fire.hits import warn_of_fire
from rules.naval.burning import cross, ship_fires
from rules.naval.flight import flee_and_drift, rally_ships
from rules.naval.ships import reload
from rules.pieces import Side
from rules.play import Event, Order, Play
from rules.weather.changing import change_weather
from rules.weather.lightning import lightning
from rules.weather.rallying import offer_rallies


class TurnBegan(Event):
    rules = ("turns",)

    round: int
    side: Side


class EndTurn(Order):
    def carry_out(self, play: Play) -> None:
        begin_turn(play)


START_OF_TURN = (
    change_weather,
    lightning,
    burn_out,
    spread,
    cross,
    warn_of_fire,
    ship_fires,
    offer_rallies,
    rally_ships,
    flee_and_drift,
    reload,
)


def begin_turn(play: Play) -> None:
    play.update(turn=play.state.turn + 1)
    _forget_last_turn(play)
    play.tell(TurnBegan(play.state.round, play.state.active))
    for step in START_OF_TURN:
        step(play)


def _forget_last_turn(play: Play) -> None:
    traces = tuple(trace for trace in play.state.traces if trace.turn >= play.state.turn - 1)
    play.update(tested_names=(), lightning_rolled=False, traces=traces)
    for unit in list(play.state.units.values()):
        play.change(
            unit,
            may_charge=None,
            may_shoot=None,
            tried_rally=False,
            has_shot=False,
            has_fought=False,
            scorched=0,
        )
    for section in list(play.state.sections.values()):
        play.change(section, tested=False)
    for ship in play.state.in_play():
        play.change(ship, tested=False, carried=None)
    for ship in play.state.in_play(play.state.active):
        play.change(ship, moved=False, fired=False, silenced=None)
