"""Looks for a fleet that beats the hard admiral under the club rules, with the simplest tactics.

It works by successive halving: many fleets play a few games, and the best of them play more. Fleets
are ranked by their mean lead in victory points, which says more in a few games than wins do.
"""

import itertools
import statistics
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterable, Sequence
from pathlib import Path
from random import Random

from benchmarks.figures import Figure
from benchmarks.fleet_designs import KNOWN, Entrant, fleet_list, random_entrant, varied
from benchmarks.real_games import Played, RealGame, blue_button, play_real_games
from benchmarks.sea_games import Battle, never_moving, outcomes
from rules.core.pieces import enemy_of
from rules.table.ending import list_prizes, total_points

SCENARIOS = {
    "Open sea": Battle("sea"),
    "Fog": Battle("fog"),
    "Raiding the harbour": Battle("harbour", side="Red"),
    "Defending the harbour": Battle("harbour", side="Blue"),
    "Escorting the convoy": Battle("convoy", side="Red"),
    "Raiding the convoy": Battle("convoy", side="Blue"),
}
SIZES = (200, 400, 600)
RANDOM_ENTRANTS = 7
SURVIVORS, VARIED = 4, 3  # of the first round, those that go on, and those that are also varied
LATER_ROUNDS = ((4, 2), (2, 3))  # at each size, how many fleets play and how many games each
FINAL_GAMES = 20
FIRST_SEED = 700_000  # well clear of those that the admiral was tuned on
MOST_WINS = 55


class Search:
    """The search in one scenario. Each game has a new seed."""

    def __init__(self, battle: Battle, seed: int) -> None:
        self._battles = [battle._replace(points=points) for points in SIZES]
        self._seeds, self._chance = itertools.count(seed), Random(seed)
        self._leads: dict[tuple[Entrant, Battle], list[float]] = defaultdict(list)

    def winners(self) -> dict[Battle, Entrant]:
        """Return the best entrant at each size. The first two rounds pool all the sizes."""
        entrants = [*KNOWN, *(random_entrant(self._chance) for _ in range(RANDOM_ENTRANTS))]
        best = self._ranked(entrants, self._battles, 1)[:SURVIVORS]
        best += [varied(entrant, self._chance) for entrant in best[:VARIED]]
        best = self._ranked(best, self._battles, 1)
        winners = {}
        for battle in self._battles:
            left = best
            for count, games in LATER_ROUNDS:
                left = self._ranked(left[:count], [battle], games)
            winners[battle] = left[0]
        return winners

    def play(self, fixtures: Iterable[tuple[Entrant, Battle]]) -> list[Played]:
        return play_real_games(self._game(entrant, battle) for entrant, battle in fixtures)

    def _game(self, entrant: Entrant, battle: Battle) -> RealGame:
        tactics = blue_button if entrant.moves else never_moving
        return battle.game(fleet_list(entrant, battle), tactics, next(self._seeds))

    def _ranked(
        self, entrants: Sequence[Entrant], battles: Sequence[Battle], games: int
    ) -> list[Entrant]:
        """Play more games, and rank the entrants by all that they have played in these battles."""
        fixtures = list(itertools.product(entrants, battles)) * games
        for (entrant, battle), game in zip(fixtures, self.play(fixtures), strict=True):
            self._leads[entrant, battle].append(_lead(game) / battle.points)

        def mean_lead(entrant: Entrant) -> float:
            return statistics.mean(lead for each in battles for lead in self._leads[entrant, each])

        return sorted(entrants, key=mean_lead, reverse=True)


def _lead(game: Played) -> float:
    points = total_points(list_prizes(game.state))
    return points[game.side] - points[enemy_of(game.side)]


def _describe(entrant: Entrant, battle: Battle) -> str:
    """Return the entrant's fleet in short, like "2 × sloop: 1 cannon bow", with its tactics."""
    halves = (line.split(":") for line in fleet_list(entrant, battle).split("; "))
    kinds = Counter(f"{hull_and_name.rpartition(' ')[0]}:{rest}" for hull_and_name, rest in halves)
    fleet = "; ".join(f"{count} × {kind}" for kind, count in kinds.items())
    return f"{fleet}, {'by the blue button' if entrant.moves else 'never moving'}"


async def best_fleets(folder: Path) -> AsyncIterator[Figure]:
    """Find the best fleet for each scenario and size, and count its wins in further games."""
    for place, (title, scenario) in enumerate(SCENARIOS.items()):
        search, finals = Search(scenario, FIRST_SEED + 1000 * place), []
        for battle, entrant in search.winners().items():
            games = search.play([(entrant, battle)] * FINAL_GAMES)
            yield outcomes(f"{title}, {battle.points} points: {_describe(entrant, battle)}", games)
            finals += games
        yield outcomes(f"{title}: the best fleets' wins", finals, at_most=MOST_WINS)
