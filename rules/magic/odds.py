"""Judges casting and dispel rolls, and works out their exact chances from public facts alone."""

import math
from collections import defaultdict
from functools import cache
from typing import Literal, NamedTuple

from rules.core.characters import host_of
from rules.core.pieces import Side, enemy_of
from rules.core.state import State
from rules.core.units import Unit
from rules.data.magic import MAGIC
from rules.magic.aiming import Aim
from rules.magic.wizards import magic_phase, steady_units, uses_stone
from rules.units.effects import own_effects, with_living_characters

Outcome = Literal["cast", "irresistible", "failed", "miscast"]
FACES = range(1, 7)


class Tally(NamedTuple):
    """All that matters about a casting or dispel roll."""

    total: int
    ones: int
    sixes: int

    @classmethod
    def of(cls, faces: tuple[int, ...]) -> "Tally":
        return cls(sum(faces), faces.count(1), faces.count(6))

    def outcome(self, needs: int, with_stone: bool = False) -> Outcome:
        """Return the result of this casting roll. A miscast wins over irresistible force."""
        if self.ones >= MAGIC.matching_dice:
            return "miscast"
        if self.sixes >= MAGIC.matching_dice and not with_stone:
            return "irresistible"
        return "cast" if self.total >= max(needs, MAGIC.least_total) else "failed"

    def dispels(self, needs: int) -> bool:
        """Return whether this dispel roll succeeds. Two 1s fail, and otherwise two 6s succeed."""
        is_enough = self.total >= needs or self.sixes >= MAGIC.matching_dice
        return is_enough and self.ones < MAGIC.matching_dice


class CastingOdds(NamedTuple):
    """The chances of what a casting roll does."""

    totals: tuple[tuple[int, float], ...]  # each total that casts and can be dispelled
    irresistible: float
    miscast: float

    @property
    def cast(self) -> float:
        """Return the chance that the spell is cast, with irresistible force or without."""
        return self.irresistible + sum(chance for _, chance in self.totals)


class Bonus(NamedTuple):
    """What a rule adds to a dispel."""

    amount: int = 0
    rule: str = ""


@cache
def _tallies(dice: int) -> dict[Tally, float]:
    """Return the chance of each tally, counting 1s and 6s only as far as they matter."""
    if not dice:
        return {Tally(0, 0, 0): 1.0}
    most, chances = MAGIC.matching_dice, defaultdict[Tally, float](float)
    for (total, ones, sixes), chance in _tallies(dice - 1).items():
        for face in FACES:
            more = Tally(
                total + face, min(most, ones + (face == 1)), min(most, sixes + (face == 6))
            )
            chances[more] += chance / len(FACES)
    return chances


@cache
def casting_odds(dice: int, needs: int, with_stone: bool = False) -> CastingOdds:
    """Return the chances of a roll of this many dice for a spell of this casting value.

    With no dice it is a bound spell. A roll with a power stone is never irresistible.
    """
    if not dice:
        return CastingOdds(((needs, 1.0),), 0.0, 0.0)
    totals, outcomes = defaultdict[int, float](float), defaultdict[Outcome, float](float)
    for tally, chance in _tallies(dice).items():
        outcome = tally.outcome(needs, with_stone)
        outcomes[outcome] += chance
        if outcome == "cast":
            totals[tally.total] += chance
    return CastingOdds(tuple(sorted(totals.items())), outcomes["irresistible"], outcomes["miscast"])


@cache
def dispel_chance(dice: int, needs: int) -> float:
    """Return the chance that this many dice dispel, when the dice themselves must reach `needs`."""
    if dice >= max(needs, 1):  # any total is enough, so only the 1s matter
        one = 1 / len(FACES)
        few_ones = range(MAGIC.matching_dice)
        return sum(math.comb(dice, n) * one**n * (1 - one) ** (dice - n) for n in few_ones)
    tallies = _tallies(dice).items() if dice else ()
    return sum(chance for tally, chance in tallies if tally.dispels(needs))


def magic_resistance(state: State, aim: Aim) -> Bonus:
    """Return the free dispel dice against a spell: the most that anyone in its target unit has."""
    if not isinstance(aim.target, Unit) or aim.target.side == aim.wizard.side:
        return Bonus()
    party = with_living_characters(state, host_of(state, aim.target))
    found = (one for unit in party for one in own_effects(unit).of("magic resistance"))
    return max((Bonus(one.effect.amount, one.rule) for one in found), default=Bonus())


def dispel_bonus(state: State, side: Side) -> Bonus:
    """Return what a side adds to the total of each dispel. Several such items do not add up."""
    bearers = (unit for unit in steady_units(state, side) if unit.has_effect("to dispel"))
    found = (one for unit in bearers for one in own_effects(unit).of("to dispel"))
    return max((Bonus(one.effect.amount, one.rule) for one in found), default=Bonus())


def chance_past_dispel(odds: CastingOdds, dice: int, bonus: int = 0) -> float:
    """Return the chance that a spell is cast, and survives a dispel with up to this many dice."""
    return odds.irresistible + sum(
        chance * (1 - dispel_chance(best_dispel_dice(dice, total - bonus), total - bonus))
        for total, chance in odds.totals
    )


@cache
def best_dispel_dice(most: int, needs: int) -> int:
    """Return how many dice give the best chance to dispel. Too many make two 1s more likely."""
    worth_trying = range(min(most, max(needs, 1)) + 1)
    return max(worth_trying, key=lambda dice: round(dispel_chance(dice, needs), 9))


def chance_to_get_through(state: State, aim: Aim, dice: int) -> float:
    """Return the chance that a spell takes effect if the enemy spares no dice, but no scroll."""
    side = aim.wizard.side
    against = magic_phase(state, side).dispel + magic_resistance(state, aim).amount
    bonus = dispel_bonus(state, enemy_of(side)).amount
    odds = casting_odds(dice, aim.spell.casting, uses_stone(state, aim.wizard, dice))
    return chance_past_dispel(odds, against, bonus)
