"""Loads collisions.toml: the hits on a chariot that is forced through terrain."""

from rules.data import load
from rules.record import Record


class Collisions(Record):
    hits: str  # dice, like "D6"
    strength: int


COLLISIONS = load("collisions", Collisions)
