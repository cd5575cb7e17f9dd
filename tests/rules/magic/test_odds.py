"""The odds of casting and dispelling, against a count of every possible roll."""

from collections import Counter
from itertools import product

import pytest

from rules.magic.odds import casting_odds, chance_past_dispel, dispel_chance


def every_roll(dice):
    return list(product(range(1, 7), repeat=dice))


def share_that_dispels(dice, needs):
    rolls = every_roll(dice)
    good = [r for r in rolls if r.count(1) < 2 and (sum(r) >= needs or r.count(6) >= 2)]
    return len(good) / len(rolls)


@pytest.mark.parametrize(("dice", "needs"), list(product((1, 2, 3, 5), (2, 5, 12))))
def test_casting_odds_agree_with_every_roll(dice, needs):
    rolls = every_roll(dice)
    safe = [roll for roll in rolls if roll.count(1) < 2]
    plain = [roll for roll in safe if roll.count(6) < 2]
    totals = Counter(sum(roll) for roll in plain if sum(roll) >= needs and sum(roll) > 2)
    odds = casting_odds(dice, needs)
    assert odds.miscast == pytest.approx(1 - len(safe) / len(rolls))
    assert odds.irresistible == pytest.approx((len(safe) - len(plain)) / len(rolls))
    assert dict(odds.totals) == pytest.approx({t: n / len(rolls) for t, n in totals.items()})


@pytest.mark.parametrize(("dice", "needs"), list(product((0, 1, 2, 3, 5), (3, 7, 14, 25))))
def test_dispel_odds_agree_with_every_roll(dice, needs):
    assert dispel_chance(dice, needs) == pytest.approx(share_that_dispels(dice, needs))


@pytest.mark.parametrize("bonus", [0, 1])
def test_the_chance_to_get_through_agrees_with_every_pair_of_rolls(bonus):
    through = sum(
        1 if roll == (6, 6) else 1 - share_that_dispels(2, sum(roll) - bonus)
        for roll in every_roll(2)
        if sum(roll) >= 5
    )
    assert chance_past_dispel(casting_odds(2, 5), 2, bonus) == pytest.approx(through / 36)


def test_a_roll_with_a_power_stone_is_never_irresistible():
    rolls = every_roll(4)
    casts = [roll for roll in rolls if roll.count(1) < 2 and sum(roll) >= 17]
    odds = casting_odds(4, 17, with_stone=True)
    assert not odds.irresistible and odds.cast == pytest.approx(len(casts) / len(rolls))
