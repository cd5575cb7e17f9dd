"""Arithmetic on the chances of whole numbers, such as the wounds from an attack."""

import math
from collections import defaultdict

Chances = dict[int, float]  # the chance of each number that can come up


def mean(chances: Chances) -> float:
    """Return the number that comes up on average."""
    return sum(number * chance for number, chance in chances.items())


def added(one: Chances, other: Chances, most: float = math.inf) -> Chances:
    """Return the chances of the sum of two independent numbers, counting none above `most`."""
    found: Chances = defaultdict(float)
    for first, chance in one.items():
        for second, other_chance in other.items():
            found[int(min(first + second, most))] += chance * other_chance
    return dict(found)


def repeated(chances: Chances, times: int, most: float = math.inf) -> Chances:
    """Return the chances of the sum of this many independent tries, counting none above `most`."""
    total: Chances = {0: 1}
    for _ in range(times):
        total = added(total, chances, most)
    return total


def successes(tries: int, chance: float) -> Chances:
    """Return the chances of each number of successes, in tries that each have this chance."""
    every = {
        number: math.comb(tries, number) * chance**number * (1 - chance) ** (tries - number)
        for number in range(tries + 1)
    }
    return {number: found for number, found in every.items() if found}
