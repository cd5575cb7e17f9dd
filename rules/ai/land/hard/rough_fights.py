"""Estimates a whole fight quickly from its match-ups, for weighing fights that have not begun."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.ai.land.hard.matchups import KEPT, Troops, blows, troops_of
from rules.ai.land.hard.stakes import Stakes, wounds_left
from rules.combat.break_tests import defeat_of
from rules.combat.leadership_numbers import leadership_numbers
from rules.combat.ranks import rank_bonus
from rules.core.units import Face, Unit
from rules.data.core import CORE
from rules.units.effects import own_effects, strength_with_characters, with_living_characters

MELEE = CORE.melee
# The share of its blows that a charger lands on each face, and that its target returns from it.
DEALT: dict[Face, float] = {"front": 1, "flank": 0.9, "rear": 1}
RETURNED: dict[Face, float] = {"front": 1, "flank": 0.3, "rear": 0.7}
LEAST_RETURNED = 0.25  # champions and characters strike back however many troops fall
TRADED = 0.8  # the share of blows that are struck in a round in which nobody charges
SPREAD = 0.8  # the variance of a round's wounds, for each wound that is expected
WIDEST_MARGIN = 9  # a round that is lost by more counts as lost by this much
LATER_ROUNDS = 3  # the most that are looked at after the first
LATER_WEIGHT = 0.85  # for each further round, since others may join in by then
FRIGHTED = 0.7  # of what a rout loses, for a unit that flees from a charge in fright
UNLIKELY = 0.05  # a fight that goes on less often than this is not followed further
TYPICAL_LOSS = 0.3  # the share of its wounds at which the price of one is judged
# The chance that two dice show more than each total, from 0 up.
ROLLS_OVER = (1, 1, *(1 - sum(6 - abs(7 - n) for n in range(2, t + 1)) / 36 for t in range(2, 13)))


class Fighter(NamedTuple):
    """All that the estimate needs to know of a unit and its characters."""

    troops: Troops
    wounds: float
    front_wounds: int  # those of its front rank
    strength: float
    ranks: float
    standard: int
    breaks_ranks: bool  # if it attacks a flank or rear
    crumbles: bool
    may_break: bool
    is_stubborn: bool
    leadership: int
    per_wound: float  # points
    rout: float  # points

    @classmethod
    def of(cls, stakes: Stakes, unit: Unit) -> "Fighter":
        state = stakes.state
        members = with_living_characters(state, unit)
        strength, defeat = strength_with_characters(state, unit), defeat_of(state, unit, 1, False)
        limits = [leadership_numbers(state, unit, "break", -lost_by).limit for lost_by in (0, 1)]
        some = TYPICAL_LOSS * wounds_left(unit)
        return cls(
            troops_of(state, unit),
            sum(map(wounds_left, members)),
            unit.files * unit.wounds_each if unit.models > 1 else 2 * wounds_left(unit),
            strength,
            rank_bonus(state, unit, (), own_effects(unit)),
            any(member.has_effect("standard") for member in members),
            strength >= MELEE.flanker_strength and not unit.skirmishes,
            defeat.kind == "crumbles",
            defeat.kind in ("test", "unstable"),
            limits[0] == limits[1],
            limits[0],
            stakes.mean_wounds(unit, some) / some,
            stakes.rout(unit),
        )

    def after(self, wounds: float) -> "Fighter":
        """Return what is left of it once it has taken these wounds."""
        left = self.wounds - wounds
        return self._replace(
            wounds=left,
            strength=self.strength * left / self.wounds,
            ranks=max(0, min(self.ranks, left / self.front_wounds - 1.5)),
            rout=max(0, self.rout - wounds * self.per_wound),
        )

    def fails(self, lost_by: int = 0) -> float:
        """Return its chance to fail a test of Leadership, after losing a round by this much."""
        limit = self.leadership - (0 if self.is_stubborn else lost_by)
        return ROLLS_OVER[max(0, min(limit, len(ROLLS_OVER) - 1))] * self.may_break


class Attacker(NamedTuple):
    fighter: Fighter
    face: Face = "front"  # of the target
    charges: bool = True  # it is not already in the fight


class Losses(NamedTuple):
    """The points that each side of a fight loses on average."""

    attackers: float = 0
    target: float = 0


class _Round(NamedTuple):
    losses: Losses
    goes_on: float  # the chance that both sides stay
    attackers: tuple[Attacker, ...]  # as they are likely to be after it
    target: Fighter


@lru_cache(maxsize=KEPT)
def rough_fight(attackers: tuple[Attacker, ...], target: Fighter, rounds: int) -> Losses:
    """Return the losses in up to this many rounds, with the tests for fear that come first."""
    first = _round(attackers, target)
    later = _later_rounds(first, rounds - 1)
    ours, theirs = (
        now + first.goes_on * then for now, then in zip(first.losses, later, strict=True)
    )
    charger, _, charges = attackers[-1]
    if charges and blows(target.troops, charger.troops).frightens:
        return Losses(ours * (1 - charger.fails()), theirs * (1 - charger.fails()))
    terrifies = blows(charger.troops, target.troops).terrifies
    if charges and (terrifies or _routs_by_fear([charger], target)):
        flees = target.fails()
        return Losses(ours * (1 - flees), theirs * (1 - flees) + flees * target.rout * FRIGHTED)
    return Losses(ours, theirs)


def after_first_round(attackers: tuple[Attacker, ...], target: Fighter, rounds: int) -> Losses:
    """Return the losses in this many more rounds, if both sides come through the first."""
    return _later_rounds(_round(attackers, target), rounds)


def _later_rounds(last: _Round, rounds: int) -> Losses:
    ours, theirs, weight = 0.0, 0.0, LATER_WEIGHT
    for _ in range(min(rounds, LATER_ROUNDS)):
        if last.goes_on < UNLIKELY:
            break
        last = _round(last.attackers, last.target)
        ours, theirs = ours + weight * last.losses.attackers, theirs + weight * last.losses.target
        weight *= LATER_WEIGHT * last.goes_on
    return Losses(ours, theirs)


def _routs_by_fear(winners: Sequence[Fighter], loser: Fighter) -> bool:
    feared = (one.strength for one in winners if blows(one.troops, loser.troops).frightens)
    return loser.may_break and sum(feared) > loser.strength


def _wounds(attackers: tuple[Attacker, ...], target: Fighter) -> tuple[float, float]:
    """Return the wounds that the attackers deal and take in a round, on average."""
    dealt = taken = 0.0
    shared = sum(one.face == "front" for one in attackers)
    for fighter, face, charges in attackers:
        match = blows(fighter.troops, target.troops)
        room = 1 / math.sqrt(shared) if face == "front" else 1
        own = match.dealt if charges else blows(target.troops, fighter.troops).taken * TRADED
        own *= DEALT[face] * room
        survive = max(LEAST_RETURNED, 1 - own / target.front_wounds) if charges else TRADED
        dealt, taken = dealt + own, taken + match.taken * RETURNED[face] * room * survive
    return dealt, taken


def _bonuses(attackers: tuple[Attacker, ...], target: Fighter, net_wounds: float) -> float:
    """Return by how much the attackers lead on ranks, standards, numbers and faces."""
    fighters = [one.fighter for one in attackers]
    flankers = [one for one in attackers if one.face != "front"]
    faces = {one.face for one in flankers if one.fighter.strength >= MELEE.flanker_strength}
    ranks = 0 if any(one.fighter.breaks_ranks for one in flankers) else target.ranks
    more = sum(one.strength for one in fighters) - target.strength + net_wounds
    return (
        max(one.ranks for one in fighters)
        - ranks
        + max(one.standard for one in fighters)
        - target.standard
        + max(-1, min(1, more / 2)) * MELEE.bonuses["numbers"]
        + sum(MELEE.bonuses[face] for face in sorted(faces))
    )


def _round(attackers: tuple[Attacker, ...], target: Fighter) -> _Round:
    fighters = [one.fighter for one in attackers]
    dealt, taken = _wounds(attackers, target)
    lead = min(dealt, target.wounds) - taken + _bonuses(attackers, target, dealt - taken)
    deviation = math.sqrt(SPREAD * (dealt + taken) + 0.1)
    by_fear = _routs_by_fear(fighters, target)
    theirs, they_go, target_after = _beaten(target, lead, deviation, dealt, by_fear)
    ours, all_go, after = 0.0, 1.0, []
    for fighter, face, _ in attackers:
        by_fear = _routs_by_fear([target], fighter)
        lost, goes, worn = _beaten(fighter, -lead, deviation, taken / len(fighters), by_fear)
        ours, all_go = ours + lost, all_go * goes
        after.append(Attacker(worn, face, charges=False))
    return _Round(Losses(ours, theirs), max(0, 1 - they_go - all_go), tuple(after), target_after)


def _beaten(
    fighter: Fighter, behind: float, deviation: float, wounds: float, by_fear: bool
) -> tuple[float, float, Fighter]:
    """Return the points that a unit loses, its chance to break or die, and what is left of it."""
    at_least = [_chance_over(by - 0.5, behind, deviation) for by in range(1, WIDEST_MARGIN + 1)]
    exactly = (one - other for one, other in zip(at_least, (*at_least[1:], 0), strict=True))
    breaks = sum(chance * (by_fear or fighter.fails(by)) for by, chance in enumerate(exactly, 1))
    wounds += fighter.crumbles * sum(at_least)
    dies = _chance_over(fighter.wounds - 0.5, wounds, math.sqrt(SPREAD * wounds + 0.01))
    wounds = min(wounds, fighter.wounds - 1)
    goes = breaks + (1 - breaks) * dies
    lost = goes * fighter.rout + (1 - goes) * wounds * fighter.per_wound
    return lost, goes, fighter.after(wounds)


def _chance_over(limit: float, mean: float, deviation: float) -> float:
    """Return the chance that a normally distributed value is over the limit."""
    return math.erfc((limit - mean) / deviation / math.sqrt(2)) / 2
