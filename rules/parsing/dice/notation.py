"""What a typed roll can ask for."""

from typing import Literal

from rules.data.core import CORE
from rules.record import Record

LONGEST_LABEL = 100
LONGEST_ROLL = 500
MOST_TERMS = 20
MOST_STEPS = 6
MOST_REPEATS = 20

Die = int | Literal["artillery", "scatter"]
Reroll = tuple[int, ...] | Literal["fails", "successes"]  # the faces, or the outcome


class Keep(Record):
    amount: int
    highest: bool


class Term(Record):
    amount: int
    die: Die | None  # None for a plain number
    negative: bool = False
    times: int = 1
    keep: Keep | None = None
    reroll: Reroll = ()


class Step(Record):
    """A score to reach, or to stay at or under."""

    score: int
    at_most: bool = False
    save: bool = False  # the dice that fail go on
    modifier: int = 0
    reroll: Reroll = ()

    def one_fails(self, sides: int) -> bool:
        """Whether a 1 fails although it makes the score."""
        helped = self.save or self.modifier > 0
        return sides == 6 and helped and not self.at_most and 1 + self.modifier >= self.score

    def after_a_six(self, sides: int) -> int | None:
        """What a second die needs, where the score is beyond one D6."""
        if sides != 6 or self.at_most or self.save:
            return None
        return dict(enumerate(CORE.shooting.after_a_six, 7)).get(self.score - self.modifier)

    def met_by(self, value: int) -> bool:
        value += self.modifier
        return value <= self.score if self.at_most else value >= self.score


class Notation(Record):
    """A roll as it was read. It has a `test` of the total, or `steps` for each die, or neither."""

    terms: tuple[Term, ...]
    test: Step | None = None
    steps: tuple[Step, ...] = ()
    repeats: int = 1
    label: str = ""


def faces_of(sides: int) -> list[int]:
    if sides == 66:
        return [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]
    return list(range(1, sides + 1))
