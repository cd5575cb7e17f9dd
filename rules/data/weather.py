"""The seasonal chart, the D66 tables and each condition's effects."""

from typing import Literal

import msgspec

from rules.data import load
from rules.record import Record

# The D6 score needed to shoot: None when no roll is due.
Needs = int | Literal["never"] | None


class Season(Record):
    tables: tuple[str, ...]
    unless_clear: tuple[str, ...] = ()
    spellings: tuple[str, ...] = ()


class Condition(Record):
    sight: float | None = None
    no_flying: bool = False
    short_range: bool = False
    missiles: Needs = None
    gunpowder: Needs = None
    charge: str | None = None
    cold: bool = False
    lightning: bool = False
    rain: bool = False
    becomes: dict[int, str] = msgspec.field(default_factory=dict)
    spellings: tuple[str, ...] = ()
    hides_from_lobs: bool = False
    ours: bool = False  # and not the author's


class Climate(Record):
    clear: str
    too_cold_for_lizardmen: str
    changes_on: int
    regions: tuple[str, ...]


class Lightning(Record):
    double: int
    strength: int


class Cold(Record):
    leadership: int
    spares: tuple[str, ...]


class ChargeTest(Record):
    spares: tuple[str, ...]
    only: tuple[str, ...] = ()


class Charts(Record):
    seasons: dict[str, Season]
    climate: Climate
    tables: dict[str, dict[str, int]]
    lightning: Lightning
    cold: Cold
    charges: dict[str, ChargeTest]
    conditions: dict[str, Condition]


WEATHER = load("weather", Charts)
