"""Loads miscasts.toml: what each result on the miscast table does."""

from typing import Literal

from rules.data import load
from rules.record import Record


class MiscastRow(Record):
    """One row of the table."""

    up_to: int  # the highest total of 2D6 that gives it
    strength: int = 0  # of its hit, if it has one
    armour: bool = True
    strikes: Literal["wizard", "all touching", "if thrown into something"] = "wizard"
    thrown: str = "0"  # inches
    dazes: bool = False  # he cannot cast until he recovers
    free_spell: bool = False  # the enemy casts one of no higher value
    silent_phases: int = 0  # of his own, starting with this one
    levels_lost: int = 0
    forgets: bool = False  # the spell that he miscast
    ends_phase: bool = False


class Miscasts(Record):
    """The whole of miscasts.toml, which explains each number."""

    enemies_touching: int
    recovers_on: int
    rows: tuple[MiscastRow, ...]

    def row_for(self, total: int) -> MiscastRow:
        return next(row for row in self.rows if total <= row.up_to)


MISCASTS = load("miscasts", Miscasts)
