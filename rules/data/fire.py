"""Loads fire.toml: the numbers for the fire rules, and the kinds of terrain."""

from typing import Literal

from rules.data import load
from rules.record import Record

Category = Literal["wet", "normal", "tinder"]  # how readily a piece of terrain burns
Fuel = Category | Literal["fireproof"]


class Kind(Record):
    """A kind of terrain, such as a hedge or a hill."""

    category: Fuel
    width: float
    length: float | None = None  # a whole section unless given
    spellings: tuple[str, ...] = ()


class Fire(Record):
    burns_on: int  # the D6 score for a fire to keep burning
    reach: float  # the inches within which a fire spreads and harms units
    section: float  # the length in inches of one section of terrain
    longest_advised: float
    near_strength: int
    inside_strength: int
    ships_are: Category
    other_width: float
    not_misspellings: tuple[str, ...]  # words that are never taken for a misspelt kind
    catches: dict[Category, int]  # the D6 score to catch fire
    kinds: dict[str, Kind]


FIRE = load("fire", Fire)
