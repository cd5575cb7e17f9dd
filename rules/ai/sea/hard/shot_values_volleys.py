"""What a volley may do, in floats: the exact odds, quick enough to ask for thousands."""

import math
from functools import lru_cache

import numpy as np

from rules.ai.sea.hard.candidate_moves_arrays import Numbers
from rules.sea.gunnery.odds import Salvo, damage_of


@lru_cache(maxsize=1024)
def _damages(salvo: Salvo) -> Numbers:
    """The chance of each amount of damage from one gun."""
    die = damage_of(salvo)
    return np.array([float(die.probability(each)) for each in range(die.max_outcome() + 1)])


@lru_cache(maxsize=4096)
def wounds_after(salvos: tuple[Salvo, ...], wounds: int, part: int) -> Numbers:
    """The chance of each number of wounds being left. No hit does more than finish a `part`."""
    if not salvos:
        return np.append(np.zeros(wounds), 1)
    before, damages = wounds_after(salvos[:-1], wounds, part), _damages(salvos[-1])
    had = np.arange(wounds + 1)[:, None]
    left = np.maximum(had - np.arange(len(damages)), np.maximum(0, (had - 1) // part * part))
    chances = np.bincount(left.ravel(), (before[:, None] * damages).ravel(), wounds + 1)
    return chances.astype(float)


def lights(salvos: tuple[Salvo, ...]) -> float:
    """The chance that a flaming gun wounds."""
    return 1 - math.prod(float(_damages(each)[0]) for each in salvos if each.flaming)
