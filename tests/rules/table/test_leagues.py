"""A league's pairing and standings."""

import itertools
from collections import Counter

import pytest

from rules import Player
from rules.core.limits import LIMITS
from rules.table.leagues import Entrant, Fixture, pair_round_robin, standings


def entrants(amount):
    return [Entrant(number, Player(str(number), str(number))) for number in range(1, amount + 1)]


@pytest.mark.parametrize("amount", range(2, LIMITS.league_players + 1))
def test_everyone_meets_once_with_fair_sides_and_byes(amount):
    fixtures, numbers = pair_round_robin(entrants(amount)), range(1, amount + 1)
    met = sorted(tuple(sorted((fixture.red, fixture.blue))) for fixture in fixtures)
    assert met == list(itertools.combinations(numbers, 2))
    busy = Counter(
        (fixture.round, who) for fixture in fixtures for who in (fixture.red, fixture.blue)
    )
    assert set(busy.values()) == {1}
    assert fixtures[-1].round == (amount if amount % 2 else amount - 1)
    reds = Counter(fixture.red for fixture in fixtures)
    assert {reds[number] for number in numbers} == {(amount - 1) // 2, amount // 2}


@pytest.mark.parametrize(
    ("wins", "places"),
    [
        ([(2, 1), (1, 3), (4, 3), (1, 4), (2, 4), (3, 2)], [(1, 2), (2, 1), (3, 4), (4, 3)]),
        ([(1, 2), (2, 3), (3, 1)], [(1, 1), (1, 2), (1, 3), (4, 4)]),
    ],
)
def test_level_players_are_parted_by_their_own_games_or_share_a_place(wins, places):
    fixtures = [Fixture(n, n, *pairing, "Red", "played") for n, pairing in enumerate(wins)]
    assert [(s.place, s.entrant.number) for s in standings(entrants(4), fixtures)] == places
