"""Trying a boarding out beforehand, with dice of the admiral's own that no game ever uses."""

from functools import lru_cache
from typing import NamedTuple

from rules.combat.melee import to_hit_in_melee
from rules.combat.wounds import chance_unsaved
from rules.core.dice import Dice, chance, sealed
from rules.core.state import State
from rules.core.units import Unit
from rules.sea.ships import fighters_first

TRIALS = 24
MOST_ROUNDS = 6
FINE = 1000  # the sides of a die that settles hit, wound and saves in one throw


class Band(NamedTuple):
    """A squad, as its wounds: each makes its share of the attacks."""

    wounds: int
    attacks: float
    kills_on: int


class Brawl(NamedTuple):
    taken: float  # the chance
    rounds: float
    fallen: float  # the share of the boarders
    standing: float  # the share of the defenders, where any are left


def try_boarding(state: State, boarders: list[Unit], defenders: list[Unit], rounds: int) -> Brawl:
    if not defenders:
        return Brawl(1, 0, 0, 0)
    ours, theirs = fighters_first(boarders), fighters_first(defenders)
    sides = _bands(state, ours, theirs[0]), _bands(state, theirs, ours[0])
    return _brawl(*sides, min(rounds, MOST_ROUNDS))


def _bands(state: State, units: list[Unit], foe: Unit) -> tuple[Band, ...]:
    bands = []
    for unit in units:
        own = unit.profile
        hits = chance(to_hit_in_melee(own.weapon_skill, foe.profile.weapon_skill))
        odds = hits * chance_unsaved(own.strength, foe, state.options)
        wounds = unit.models * own.wounds - unit.wounded
        bands.append(Band(wounds, own.attacks / own.wounds, round(odds * FINE)))
    return tuple(bands)


@lru_cache(maxsize=4096)
def _brawl(boarders: tuple[Band, ...], defenders: tuple[Band, ...], rounds: int) -> Brawl:
    dice = Dice(sealed("the admiral's own", "boarding"))
    full, held = (sum(band.wounds for band in side) for side in (boarders, defenders))
    taken = fought = fallen = standing = 0
    for _ in range(TRIALS):
        ours, theirs = full, held
        for fight in range(rounds):
            slain = _slain(dice, boarders, ours)
            # Chargers strike first.
            ours -= min(ours, _slain(dice, defenders, theirs if fight else theirs - slain))
            theirs, fought = theirs - slain, fought + 1
            if theirs <= 0 or not ours:
                break
        taken, fallen = taken + (ours > 0 >= theirs), fallen + full - ours
        standing += max(0, theirs)
    left = standing / held / max(1, TRIALS - taken)
    return Brawl(taken / TRIALS, fought / TRIALS, fallen / TRIALS / full, left)


def _slain(dice: Dice, bands: tuple[Band, ...], standing: int) -> int:
    slain = 0
    for band in reversed(bands):  # the fighters are first to fall
        wounds = max(0, min(band.wounds, standing))
        standing -= wounds
        slain += sum(dice.roll(FINE) <= band.kills_on for _ in range(round(wounds * band.attacks)))
    return slain
