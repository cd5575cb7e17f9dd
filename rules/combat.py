"""Hitting, wounding and saving: the same for a bow, a blade, a fire and a cannon."""

from rules.core import CORE, Damage
from rules.dice import Dice, Test
from rules.options import Options

IMPOSSIBLE = 7


def to_wound(strength: int, toughness: int, options: Options) -> int:
    step = max(0, toughness - strength - CORE.to_wound_from)
    if step < len(CORE.to_wound):
        return CORE.to_wound[step]
    return 6 if options.sixes_always_wound == "on" else IMPOSSIBLE


def roll_damage(damage: Damage, dice: Dice) -> int:
    return 1 if damage == "1" else dice.d3() if damage == "D3" else dice.roll()


def to_hit(ballistic_skill: int, modifier: int) -> tuple[int, ...]:
    """The scores to roll in turn: one, or a 6 and then another. A 1 always misses."""
    needs = max(2, CORE.shooting.base - ballistic_skill - modifier)
    if needs <= 6:
        return (needs,)
    follow_up = CORE.shooting.after_a_six[needs - 7 : needs - 6]
    return (6, *follow_up) if follow_up else (IMPOSSIBLE,)


def roll_to_hit(scores: tuple[int, ...], dice: Dice) -> Test:
    """A shot that needs two dice is known by the last one rolled."""
    for needs in scores:
        test = dice.test(needs)
        if not test.passed:
            break
    return test


def range_modifier(distance: float, longest: float) -> int:
    return CORE.shooting.long_range if distance > longest / 2 else 0
