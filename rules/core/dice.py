"""Dice. The rules are handed these, and have no other source of chance."""

import hashlib
import hmac
import itertools
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache

from rules.core.refusal import Refusal
from rules.record import Record

# Gives a face, from the die's number of sides and its place among the order's dice.
Source = Callable[[int, int], int]

ARTILLERY_FACES = (2, 4, 6, 8, 10, None)  # None is the misfire
SCATTER_ON_TARGET = 5
CLOCK_HOURS = 12


class Test(Record):
    """A D6 that must reach a score. `rolled` is None when no die could have."""

    __test__ = False  # not one of pytest's

    rolled: int | None
    needs: int

    @property
    def passed(self) -> bool:
        return self.rolled is not None and self.rolled >= self.needs

    @property
    def odds(self) -> Fraction:
        return chance(self.needs)


class Rolls(Record):
    """A handful of D6 that each need the same score. None are rolled if none could pass."""

    faces: tuple[int, ...]
    needs: int

    @property
    def passed(self) -> int:
        return sum(face >= self.needs for face in self.faces)


class Check(Record):
    """Dice whose total must stay at or under a limit. None are rolled if none could."""

    faces: tuple[int, ...]
    limit: int
    dropped: tuple[int, ...] = ()  # the highest, if more were rolled than count

    @property
    def passed(self) -> bool:
        return bool(self.faces) and sum(self.faces) <= self.limit

    @property
    def odds(self) -> Fraction:
        throws = itertools.product(range(1, 7), repeat=len(self.faces + self.dropped))
        totals = [sum(sorted(throw)[: len(self.faces)]) for throw in throws]
        return Fraction(sum(0 < total <= self.limit for total in totals), len(totals))


class Dice:
    """The dice of one order. Faces rolled `by_hand` are used before the source is."""

    def __init__(self, source: Source, by_hand: Sequence[int] = ()) -> None:
        self._source = source
        self._by_hand = by_hand
        self.drawn: list[tuple[int, int]] = []  # (sides, face)

    def roll(self, sides: int = 6) -> int:
        index = len(self.drawn)
        face = self._by_hand[index] if index < len(self._by_hand) else self._source(sides, index)
        if not 1 <= face <= sides:
            raise Refusal(f"Die {index + 1} is a D{sides}, which cannot show {face}.")
        self.drawn.append((sides, face))
        return face

    def d3(self) -> int:
        return (self.roll() + 1) // 2

    def d66(self) -> int:
        return self.roll() * 10 + self.roll()

    def two(self) -> tuple[int, int]:
        return self.roll(), self.roll()

    def artillery(self) -> int | None:
        return ARTILLERY_FACES[self.roll() - 1]

    def scatter(self) -> int | None:
        """The clock direction, 12 being straight on, or None for on target."""
        return None if self.roll() >= SCATTER_ON_TARGET else self.roll(CLOCK_HOURS)

    def test(self, needs: int) -> Test:
        return Test(self.roll() if needs <= 6 else None, needs)

    def handful(self, amount: int, needs: int) -> Rolls:
        return Rolls(tuple(self.roll() for _ in range(amount if needs <= 6 else 0)), needs)

    def toughness_test(self, toughness: int) -> Check:
        """Roll a Toughness test. A 6 fails however tough the model is."""
        return Check((self.roll(),), min(toughness, 5))

    def leadership_test(self, leadership: int, cold_blooded: bool = False) -> Check:
        if leadership < 2 or not cold_blooded:
            return Check(self.two() if leadership >= 2 else (), leadership)
        *lowest, highest = sorted((*self.two(), self.roll()))
        return Check(tuple(lowest), leadership, (highest,))


def chance(needs: int) -> Fraction:
    """The chance of a D6 reaching this score."""
    return Fraction(min(6, max(0, 7 - needs)), 6)


def sealed(seed: str, cause: str) -> Source:
    """Faces that anyone who learns the seed can work out again."""
    keyed = hmac.new(seed.encode(), digestmod="sha256")

    def face(sides: int, index: int) -> int:
        # A value in the last, incomplete run of `sides` is drawn again, so no face is favoured.
        fair = 2**64 - 2**64 % sides
        attempt, value = 0, fair
        while value >= fair:
            mac = keyed.copy()
            mac.update(f"{cause}:{index}:{attempt}".encode())
            attempt, value = attempt + 1, int.from_bytes(mac.digest()[:8])
        return value % sides + 1

    return face


@lru_cache(maxsize=256)
def seal_of(seed: str) -> str:
    """What is shown at the start of a game in place of its seed."""
    return hashlib.sha256(seed.encode()).hexdigest()


def trial_dice() -> Dice:
    """Return dice for trying an order out, which say nothing about any game's own dice."""
    return Dice(sealed("", ""))
