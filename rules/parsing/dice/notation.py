"""The records that describe a parsed `/roll`, and the limits on its size."""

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
    """The number of highest or lowest dice that count, as in `3d6 keep 2 lowest`."""

    amount: int
    highest: bool


class Term(Record):
    """One part of a sum: some dice of one kind, or a plain number."""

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
    save: bool = False  # the dice that fail go on to the next step, and not those that pass
    modifier: int = 0
    reroll: Reroll = ()

    def one_fails(self, sides: int) -> bool:
        """Return whether a natural 1 fails although, with its modifier, it reaches the score."""
        helped = self.save or self.modifier > 0
        return sides == 6 and helped and not self.at_most and 1 + self.modifier >= self.score

    def after_a_six(self, sides: int) -> int | None:
        """Return the score that a second die needs after a 6, if the step needs 7, 8 or 9."""
        if sides != 6 or self.at_most or self.save:
            return None
        return dict(enumerate(CORE.shooting.after_a_six, 7)).get(self.score - self.modifier)

    def met_by(self, value: int) -> bool:
        value += self.modifier
        return value <= self.score if self.at_most else value >= self.score


class Notation(Record):
    """A parsed roll. It has a `test` of the total, or `steps` for each die, or neither."""

    terms: tuple[Term, ...]
    test: Step | None = None
    steps: tuple[Step, ...] = ()
    repeats: int = 1
    label: str = ""


def faces_of(sides: int) -> list[int]:
    """Return every result that a die can show. A D66 is two D6, read as tens and units."""
    if sides == 66:
        return [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]
    return list(range(1, sides + 1))
