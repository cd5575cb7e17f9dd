"""Measures how well and how fast the admiral plays."""

from collections import Counter
from collections.abc import AsyncIterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.figures import Figure
from tests.support.selfplay import Mind, Outcome, admiral, idle_player, play, random_player

SEA_SCENARIOS = ("sea", "harbour")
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
    """Play seeded matches with the admiral as Blue, as it is in a real game."""
    played: list[Outcome] = []
    for name, red in (
        ("a player of random legal orders", random_player),
        ("one who only ends turns", idle_player),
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
        played += _series(75, scenario, random_player, admiral, switches=True)
    orders = f"{sum(game.orders for game in played)} orders"
    yield Figure("Games that kept every invariant", len(played), "", None, 1000, orders)
