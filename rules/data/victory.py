"""Loads victory.toml: the victory points of a land battle."""

from rules.data import load
from rules.record import Record


class Victory(Record):
    half: float
    draw_margin: float


VICTORY = load("victory", Victory)
