"""How well and how fast the admiral plays."""

import itertools
import time
from collections import Counter
from collections.abc import AsyncIterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.selfplay import PLAYERS, Match, Mind, Outcome, admiral, idler, play, randomer
from rules import Dice, apply, sealed
from rules.ai.admiral import has_orders, next_order
from rules.game.opening import NewGame
from rules.game.seats import Join
from rules.model.scenario import SCENARIOS
from rules.naval.fleet.mustering import ImportFleet

SEA_SCENARIOS = ("sea", "harbour")
FIVE_SHIPS = ";".join(f"sloop {{0}}{n}: 1 great cannon port" for n in range(5))
FIRST_SEED = 10_000  # well clear of those that the admiral was tuned on


def _series(
    games: int, scenario: str, red: Mind, blue: Mind, switches: bool = False
) -> list[Outcome]:
    one = partial(play, scenario=scenario, red=red, blue=blue, switches=switches)
    first = FIRST_SEED * (1 + switches + 2 * SEA_SCENARIOS.index(scenario))
    with ProcessPoolExecutor() as pool:
        return list(pool.map(one, range(first, first + games)))


def _percent(what: str, part: int, whole: int, most: int | None, least: int | None) -> Figure:
    return Figure(what, 100 * part / whole, "%", most, least, f"{part} of {whole}")


async def matches(folder: Path) -> AsyncIterator[Figure]:
    """The admiral is Blue, as in a real game."""
    played: list[Outcome] = []
    for name, red in (
        ("a player of random legal orders", randomer),
        ("one who only ends turns", idler),
    ):
        games = [game for each in SEA_SCENARIOS for game in _series(100, each, red, admiral)]
        wins = sum(game.winner == "Blue" for game in games)
        yield _percent(f"Wins against {name}", wins, len(games), None, 90)
        played += games
    for scenario in SEA_SCENARIOS:
        games = _series(150, scenario, admiral, admiral)
        (side, most), (_, least) = Counter(g.winner for g in games if g.winner).most_common()
        yield _percent(
            f"Against itself, {scenario}: {side}'s share of wins", most, most + least, 70, None
        )
        armed = [game.decisive for game in games if game.guns_could_fire]
        yield _percent(
            "…games with a ship crippled, sunk or taken", sum(armed), len(armed), None, 80
        )
        played += games
        played += _series(75, scenario, admiral, admiral, switches=True)
        played += _series(75, scenario, randomer, admiral, switches=True)
    orders = f"{sum(game.orders for game in played)} orders"
    yield Figure("Games that kept every invariant", len(played), "", None, 1000, orders)


async def thinking(folder: Path) -> AsyncIterator[Figure]:
    turns, causes = [], itertools.count()
    for seed in range(10):
        match = Match(seed)
        match.give(PLAYERS["Red"], NewGame(SCENARIOS["sea"]))
        for side, player in PLAYERS.items():
            match.give(player, Join(side))
            match.give(player, ImportFleet(FIVE_SHIPS.format(side)))
        state, taken = match.game.state, Counter[int]()
        while state.turn < 6 and not state.result:
            player = next(each for each in PLAYERS.values() if has_orders(state, each))
            turn, start = state.turn, time.perf_counter()
            dice = Dice(sealed(str(seed), str(next(causes))))
            state, _ = apply(state, next_order(state, player), dice, player)
            taken[turn] += round((time.perf_counter() - start) * 1e6)
        turns += [microseconds / 1000 for turn, microseconds in taken.items() if turn]
    yield Figure(f"Its turn with five ships, slowest of {len(turns)}", max(turns), " ms", 1000)
