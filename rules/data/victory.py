"""Loads victory.toml: the victory points of a land battle."""

from typing import Literal

from rules.data import load
from rules.record import Record

WinSize = Literal["minor", "solid", "massacre"]


class Victory(Record):
    half: float
    general: int
    standard: int
    quarter: int
    quarter_strength: int
    monster_share: float
    leads: dict[WinSize, float]


VICTORY = load("victory", Victory)
