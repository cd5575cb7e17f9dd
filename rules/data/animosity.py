"""Loads animosity.toml: the test that orcs and goblins take each turn, and its results."""

from typing import Literal

from rules.data import load
from rules.record import Record

AnimosityResult = Literal["get 'em", "squabble", "we'll show 'em"]


class Animosity(Record):
    fewest_models: int
    passes_on: int
    results: tuple[AnimosityResult, ...]


ANIMOSITY = load("animosity", Animosity)
