"""Dice, their results, and the seeded source that makes them fair.

Each order is given a `Dice`, and the rules have no other source of chance. docs/architecture.md
explains how a player can check the dice after a game.
"""

import hashlib
import hmac
import itertools
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.core.refusal import Refusal
from rules.record import Record

# A source returns a face, given the die's number of sides and its index among the order's dice.
Source = Callable[[int, int], int]
NamedFaces = Mapping[str, Sequence[int]]

ARTILLERY_FACES = (2, 4, 6, 8, 10, None)  # None is the misfire
SCATTER_ON_TARGET = 5  # the scatter die is a D6, and this face or higher is on target
CLOCK_HOURS = 12
LEADERSHIP_DICE = 2


class Test(Record):
    """One D6 that must reach a score. `rolled` is None if no face could, so none was rolled."""

    __test__ = False  # stops pytest from collecting this class

    rolled: int | None
    needs: int

    @property
    def passed(self) -> bool:
        return self.rolled is not None and self.rolled >= self.needs

    @property
    def odds(self) -> Fraction:
        return d6_chance(self.needs)


# Which of the dice in a roll are rolled again.
Reroll = Literal["failed", "ones"] | None


def rerolled_below(needs: int, reroll: Reroll) -> int:
    """Return the lowest face that is kept, in a roll that needs this score."""
    return {"failed": needs, "ones": min(2, needs), None: 1}[reroll]


class ScoreRolls(Record):
    """Several D6 that each need the same score. `faces` is empty if no face could reach it."""

    faces: tuple[int, ...]
    needs: int
    again: tuple[int, ...] = ()  # the dice that failed, if they were rolled again

    @property
    def passed(self) -> int:
        """Return how many of the dice reached the score."""
        return sum(face >= self.needs for face in self.faces + self.again)

    @property
    def sixes(self) -> int:
        return (self.faces + self.again).count(6)


class TotalTest(Record):
    """Dice whose total must be at most a limit, as in a Leadership test.

    `faces` is empty if no total could pass, since no dice are then rolled.
    """

    faces: tuple[int, ...]
    limit: int
    dropped: tuple[int, ...] = ()  # the highest dice, if more were rolled than are counted
    failed_first: tuple[int, ...] = ()  # the first roll, if this one is its re-roll
    # These three are set for a unit's Leadership test.
    leadership: int | None = None  # before any modifier
    leader: str | None = None  # whose Leadership that is, if it is not the unit's own
    special_rules: tuple[str, ...] = ()

    @property
    def passed(self) -> bool:
        return bool(self.faces) and sum(self.faces) <= self.limit

    @property
    def odds(self) -> Fraction:
        """Return the chance that this test had of passing."""
        return total_chance(self.limit, len(self.faces), len(self.dropped))


class NamedRoll(Record, array_like=True):
    """Dice that were rolled together, with what they were for and who rolled them."""

    purpose: str
    by: str | None
    faces: tuple[int, ...]
    needs: int | None = None  # the lowest face that succeeds, or a test's highest total
    by_hand: bool = False  # a player or a test named these faces
    reroll: bool = False

    def as_json(self) -> dict[str, object]:
        """Return the roll as exports and `weathergage play --json` give it."""
        flags = {"reroll": self.reroll, "by_hand": self.by_hand}
        fields = {"for": self.purpose, "by": self.by, "faces": self.faces, "needs": self.needs}
        return fields | {name: True for name, is_set in flags.items() if is_set}


class Dice:
    """The dice of one order, with a record of everything that they have rolled.

    A face comes from the first of these that has one: `named`, `by_hand` and `source`. `named`
    gives faces for a purpose, like `{"hit": [1], "Knights/hit": [6]}`, and each list repeats as
    often as needed. `by_hand` gives the faces of the order's first dice, whatever they are for.
    """

    def __init__(
        self, source: Source, by_hand: Sequence[int] = (), named: NamedFaces | None = None
    ) -> None:
        self._source = source
        self._by_hand = by_hand
        self._named = {
            key.casefold(): itertools.cycle(faces) for key, faces in (named or {}).items()
        }
        self.drawn: list[tuple[int, int]] = []  # (sides, face)
        self.rolls: list[NamedRoll] = []

    def to(self, purpose: str, by: str | None = None) -> "Roller":
        """Return these dice, ready to be rolled for this purpose by this unit, ship or side."""
        return Roller(self, purpose, by or None)

    def draw(self, sides: int = 6, given: int | None = None) -> int:
        """Return the next face without naming a roll. The rules roll through `to` instead."""
        index = len(self.drawn)
        if given is None and index < len(self._by_hand):
            given = self._by_hand[index]
        face = self._source(sides, index) if given is None else given
        if not 1 <= face <= sides:
            raise Refusal(f"Die {index + 1} is a D{sides}, which cannot show {face}.")
        self.drawn.append((sides, face))
        return face

    def draw_roll(
        self, roller: "Roller", amount: int, sides: int, needs: int | None
    ) -> tuple[int, ...]:
        """Return the faces of one named roll, and record it."""
        purpose, by = roller.purpose, roller.by
        named = self._named.get(f"{by}/{purpose}".casefold()) or self._named.get(purpose)
        faces = tuple(self.draw(sides, next(named) if named else None) for _ in range(amount))
        if faces:
            self.rolls.append(NamedRoll(purpose, by, faces, needs, bool(named), roller.reroll))
        return faces


class Roller(NamedTuple):
    """An order's dice, as rolled for one purpose. Each call is recorded as one roll."""

    dice: Dice
    purpose: str
    by: str | None
    reroll: bool = False

    def again(self) -> "Roller":
        """Return the same dice, for a re-roll."""
        return self._replace(reroll=True)

    def faces(self, amount: int, sides: int = 6, needs: int | None = None) -> tuple[int, ...]:
        """Roll this many dice and return their faces. `needs` is only recorded."""
        return self.dice.draw_roll(self, amount, sides, needs)

    def one(self, sides: int = 6) -> int:
        return self.faces(1, sides)[0]

    def two(self) -> tuple[int, int]:
        first, second = self.faces(2)
        return first, second

    def d3(self) -> int:
        return (self.one() + 1) // 2

    def d66(self) -> int:
        tens, units = self.two()
        return tens * 10 + units

    def artillery(self) -> int | None:
        """Return the artillery die's number, or None for a misfire."""
        return ARTILLERY_FACES[self.one() - 1]

    def scatter(self) -> int | None:
        """Return the clock direction, 12 being straight on, or None for on target."""
        if self.one() >= SCATTER_ON_TARGET:
            return None
        return self._replace(purpose="direction").one(CLOCK_HOURS)

    def test(self, needs: int) -> Test:
        """Roll one D6 against a score, unless no face could reach it."""
        faces = self.handful(1, needs).faces
        return Test(faces[0] if faces else None, needs)

    def handful(self, amount: int, needs: int, reroll: Reroll = None) -> ScoreRolls:
        """Roll this many D6 against a score, unless no face could reach it.

        With `reroll`, the dice that fail, or only the 1s, are rolled once more.
        """
        faces = self.faces(amount if needs <= 6 else 0, needs=needs)
        failed = sum(face < rerolled_below(needs, reroll) for face in faces)
        return ScoreRolls(faces, needs, self.again().faces(failed, needs=needs))

    def toughness_test(self, toughness: int) -> TotalTest:
        """Roll a Toughness test. A 6 fails however tough the model is."""
        limit = min(toughness, 5)
        return TotalTest(self.faces(1, needs=limit), limit)

    def leadership_test(self, leadership: int, extra_dice: int = 0) -> TotalTest:
        """Roll 2D6 against Leadership. With any extra dice, the lowest two count."""
        if leadership < LEADERSHIP_DICE:  # no total could pass
            return TotalTest((), leadership)
        faces = self.faces(LEADERSHIP_DICE + extra_dice, needs=leadership)
        faces = tuple(sorted(faces)) if extra_dice else faces
        return TotalTest(faces[:LEADERSHIP_DICE], leadership, faces[LEADERSHIP_DICE:])


def d6_chance(needs: int) -> Fraction:
    """Return the chance that one D6 reaches this score."""
    return Fraction(min(6, max(0, 7 - needs)), 6)


@lru_cache(maxsize=256)
def total_chance(limit: int, counted: int, dropped: int = 0) -> Fraction:
    """Return the chance that some D6 total at most this limit, once the highest are dropped."""
    throws = itertools.product(range(1, 7), repeat=counted + dropped)
    totals = [sum(sorted(throw)[:counted]) for throw in throws]
    return Fraction(sum(0 < total <= limit for total in totals), len(totals))


def sealed(seed: str, cause: str) -> Source:
    """Return a source of faces that anyone who later learns the seed can work out again.

    `cause` identifies the order, so that each order of a game gets different dice.
    """

    def face(sides: int, index: int) -> int:
        # A value in the last, incomplete run of `sides` is drawn again, so no face is favoured.
        fair_limit = 2**64 - 2**64 % sides
        attempt, value = 0, fair_limit
        while value >= fair_limit:
            digest = hmac.digest(seed.encode(), f"{cause}:{index}:{attempt}".encode(), "sha256")
            value = int.from_bytes(digest[:8])
            attempt += 1
        return value % sides + 1

    return face


@lru_cache(maxsize=256)  # every button id and stored entry asks for it
def seal_of(seed: str) -> str:
    """Return the seed's hash, which is shown at the start of a game while the seed is secret."""
    return hashlib.sha256(seed.encode()).hexdigest()


def trial_dice() -> Dice:
    """Return dice for trying an order out, which say nothing about any game's own dice."""
    return Dice(sealed("", ""))
