"""Measures seeded land battles, and the time that it takes to plot a unit's move."""

import itertools
import random
import statistics
from collections.abc import AsyncIterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.figures import Figure, seconds
from rules.ai.land.pathfinding import route_to
from rules.board.unit_positions import placed_units
from rules.core.pieces import Side
from rules.land.unit_choices import army_choices
from tests.support.land_selfplay import battle, general, start_battle
from tests.support.selfplay import PLAYERS


def _outcome(seed: int, blue_is_general: bool) -> tuple[Side | None, int]:
    """Play a battle. The general plays with plain presets, so that its score can be compared."""
    is_random = not blue_is_general
    game = battle(seed, blue_is_general, random_rules=is_random, wizards=is_random).game
    assert game.state.result
    return game.state.result.winner, game.version


async def battles(folder: Path) -> AsyncIterator[Figure]:
    with ProcessPoolExecutor() as pool:
        games = list(pool.map(partial(_outcome, blue_is_general=False), range(300)))
        orders = f"{sum(orders for _, orders in games)} orders"
        yield Figure("Land battles that kept every invariant", len(games), "", None, 300, orders)
        games = list(pool.map(partial(_outcome, blue_is_general=True), range(300, 340)))
    wins, losses = (sum(winner == side for winner, _ in games) for side in ("Blue", "Red"))
    detail = f"{wins} won, {losses} lost, {len(games) - wins - losses} drawn"
    yield Figure("The general against random orders", 100 * wins / len(games), "%", detail=detail)


async def plotting(folder: Path) -> AsyncIterator[Figure]:
    """Time plotting each unit's move toward each enemy, in turn three of the general's games."""
    times = []
    for seed in range(5):
        match = start_battle(seed, 1000)
        while (state := match.game.state).turn < 3 and not state.result:
            match.give(PLAYERS[state.active], general(state, state.active, random.Random(seed)))
        movers = (each.mover for each in army_choices(state, state.active) if each.mover)
        enemies = [each for each in placed_units(state) if each.side != state.active]
        for mover, enemy in itertools.product(movers, enemies):
            times.append(seconds(partial(route_to, state, mover, enemy)) * 1000)
    detail = f"median {statistics.median(times):.0f} ms"
    what = f"A unit's plotted move, slowest of {len(times)}"
    yield Figure(what, max(times), " ms", 200, detail=detail)
