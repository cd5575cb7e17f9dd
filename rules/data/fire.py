"""The numbers of the fire rules."""

from typing import Literal

from rules.data import load
from rules.record import Record

Category = Literal["wet", "normal", "tinder"]


Fuel = Category | Literal["fireproof"]


class Kind(Record):
    category: Fuel
    width: float
    length: float | None = None  # a whole section unless given
    spellings: tuple[str, ...] = ()


class Fire(Record):
    burns_on: int
    reach: float
    section: float
    longest_advised: float
    near_strength: int
    inside_strength: int
    ships_are: Category
    other_width: float
    no_slips: tuple[str, ...]
    catches: dict[Category, int]
    kinds: dict[str, Kind]


FIRE = load("fire", Fire)
