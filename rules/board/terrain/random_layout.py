"""The random choices and the symmetry that random battlefields and random seas share."""

from collections.abc import Sequence
from typing import TypeVar

from rules.board.shapes import HEIGHT, WIDTH
from rules.core.dice import Dice, sealed
from rules.core.pieces import Point

T = TypeVar("T")

CENTRE = (WIDTH / 2, HEIGHT / 2)
FACES = 1000  # of the die behind each choice
TRIES = 200  # attempts to find a place for one thing, before it is left out


class LayoutRandom:
    """Makes any number of random choices, seeded by two of the order's dice.

    A layout takes many draws, and this keeps them out of the game's record.
    """

    def __init__(self, dice: Dice) -> None:
        first, second = dice.to("terrain").faces(2, FACES)
        self._dice = Dice(sealed(f"{first} {second}", "layout"))

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._dice.draw(FACES) / FACES

    def within(self, most: float) -> float:
        """Return a number between `-most` and `most`."""
        return self.between(-most, most)

    def pick(self, among: Sequence[T]) -> T:
        return among[self._dice.draw(len(among)) - 1]

    def shuffled(self, among: Sequence[T]) -> list[T]:
        return sorted(among, key=lambda _: self._dice.draw(FACES))


def opposite(point: Point) -> Point:
    """Return the point that this one moves to if the table is turned half way round."""
    return WIDTH - point[0], HEIGHT - point[1]
