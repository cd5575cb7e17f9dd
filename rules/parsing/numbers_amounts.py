"""An amount that may be left to the dice, like 3, D6 or 2D6+1."""

import re
from typing import NamedTuple

from rules.core.dice import Dice
from rules.core.limits import LIMITS, check_number
from rules.core.refusal import Refusal
from rules.core.words import quoted
from rules.parsing.names import fold
from rules.parsing.numbers import read_whole

DICE = r"\d{0,3}d\d{1,4}(?: ?\+ ?\d{1,3}|-\d{1,3}(?![-\w]))?"


class Amount(NamedTuple):
    dice: int
    sides: int
    bonus: int

    def __str__(self) -> str:
        if not self.dice:
            return str(self.bonus)
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return f"{self.dice if self.dice > 1 else ''}D{self.sides}{bonus}"

    @property
    def mean(self) -> float:
        return self.dice * (self.sides + 1) / 2 + self.bonus

    @property
    def most(self) -> int:
        return self.dice * self.sides + self.bonus

    def roll(self, dice: Dice) -> int:
        faces = (dice.d3() if self.sides == 3 else dice.roll(self.sides) for _ in range(self.dice))
        return max(0, sum(faces) + self.bonus)


def read_amount(typed: str) -> Amount:
    text = re.sub(r"(?<=\d)w(?=\d)|^w(?=\d)", "d", fold(typed).replace(" ", ""))
    if re.fullmatch(DICE, text):
        dice, sides, bonus = re.split(r"d|(?=[+-])|$", text)[:3]
        check_number("The number of dice", int(dice or 1), 1, LIMITS.dice)
        check_number("A die's number of sides", int(sides), 2, LIMITS.die_sides)
        return Amount(int(dice or 1), int(sides), int(bonus or 0))
    try:
        return Amount(0, 0, read_whole(typed))
    except Refusal:
        raise Refusal(
            f"I cannot read {quoted(typed)} as an amount. Give a whole number, or dice like `D6` "
            "or `2D6+1`."
        ) from None
