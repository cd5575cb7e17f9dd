"""Chance and symmetry, for laying out a table."""

from collections.abc import Sequence
from typing import TypeVar

from rules.board.shapes import HEIGHT, WIDTH
from rules.core.dice import Dice, sealed
from rules.core.pieces import Point

T = TypeVar("T")

CENTRE = (WIDTH / 2, HEIGHT / 2)
FACES = 1000
TRIES = 200  # at finding a place for one thing, before it is left out


class Chance:
    """Any number of choices, all following from two of the order's dice."""

    def __init__(self, dice: Dice) -> None:
        first, second = dice.to("terrain").faces(2, FACES)
        self._dice = Dice(sealed(f"{first} {second}", "layout"))

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._dice.draw(FACES) / FACES

    def within(self, most: float) -> float:
        return self.between(-most, most)

    def pick(self, among: Sequence[T]) -> T:
        return among[self._dice.draw(len(among)) - 1]

    def shuffled(self, among: Sequence[T]) -> list[T]:
        return sorted(among, key=lambda _: self._dice.draw(FACES))


def opposite(point: Point) -> Point:
    """Where a half turn of the table takes a point."""
    return WIDTH - point[0], HEIGHT - point[1]
