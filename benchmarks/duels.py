"""Plays quick games between two admirals at given levels, to compare levels and fleets.

Neither has the computer's seat, so neither changes its fleet to answer the other's. To measure the
computer as players meet it, use `sea_games`.
"""

import itertools
import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from benchmarks.sea_games import Battle, season_for
from rules import Dice, RollWeather, apply, sealed
from rules.ai.computer import has_orders, next_order
from rules.core.orders import Order
from rules.core.pieces import SIDES, Side, enemy_of
from rules.core.players import Level
from rules.core.scenario import SCENARIOS
from rules.core.state import State
from rules.record import replace
from rules.sea.fleets.presets import PresetFleet
from rules.table.new_game import NewGame
from rules.table.seats import Join
from tests.support.selfplay import PLAYERS


class Admiral(NamedTuple):
    level: Level
    fleet: str | None = None  # a preset's name; with none, it has the usual preset


class Duel(NamedTuple):
    state: State  # as it ended
    side: Side  # of the first admiral

    def share(self, side: Side | None = None) -> float:
        """Return the share of the win. A draw counts as half."""
        winner = self.state.result.winner if self.state.result else None
        return 0.5 if winner is None else float(winner == (side or self.side))


def duel(first: Admiral, second: Admiral, battle: Battle, seed: int) -> Duel:
    """Play one game, in which the first admiral has the battle's side."""
    state, causes = State(), itertools.count()

    def give(side: Side, order: Order) -> State:
        dice = Dice(sealed(f"duel {seed}", str(next(causes))))
        return apply(state, order, dice, PLAYERS[side])[0]

    own = battle.side_for(seed)
    admirals = {own: first, enemy_of(own): second}
    state = give(own, NewGame(SCENARIOS[battle.scenario], battle.points, rules=battle.rules))
    if not state.weather:
        state = give(own, RollWeather(season_for(seed)))
    for side in SIDES:
        state = give(side, Join(side))
        state = give(side, PresetFleet(fleet=admirals[side].fleet))
    while not state.result:
        side = next(each for each in SIDES if has_orders(state, PLAYERS[each]))
        state = give(side, next_order(replace(state, level=admirals[side].level), PLAYERS[side]))
    return Duel(state, own)


def series(first: Admiral, second: Admiral, battle: Battle, games: int, start: int) -> list[Duel]:
    with ProcessPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return list(pool.map(partial(duel, first, second, battle), range(start, start + games)))
