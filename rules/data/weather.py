"""Loads weather.toml: the seasonal chart, the D66 tables and each condition's effects."""

from typing import Literal

import msgspec

from rules.data import load
from rules.record import Record

# The D6 score needed to shoot, or None if no roll is needed.
Needs = int | Literal["never"] | None


class Season(Record):
    """A season or a region, and the weather tables that it can lead to."""

    tables: tuple[str, ...]
    unless_clear: tuple[str, ...] = ()  # by D6, the condition that replaces any result but Clear
    spellings: tuple[str, ...] = ()


class Condition(Record):
    """The effects of one kind of weather."""

    sight: float | None = None  # the furthest that anyone can see, in inches
    no_flying: bool = False
    short_range: bool = False
    missiles: Needs = None
    gunpowder: Needs = None
    charge: str | None = None  # the key in `Charts.charges` of the test to take before charging
    cold: bool = False
    lightning: bool = False
    rain: bool = False
    # The condition that it turns into, by D6.
    becomes: dict[int, str] = msgspec.field(default_factory=dict)
    spellings: tuple[str, ...] = ()
    hides_from_lobs: bool = False  # `sight` also limits machines that lob their shots
    ours: bool = False  # this condition is not in the author's tables


class Climate(Record):
    clear: str
    too_cold_for_lizardmen: str
    changes_on: int
    regions: tuple[str, ...]


class Lightning(Record):
    double: int
    strength: int


class Cold(Record):
    """The effect of cold weather on Leadership, and the traits that are exempt."""

    leadership: int
    spares: tuple[str, ...]


class ChargeTest(Record):
    """The traits that are exempt from a test to charge, and any that it is limited to."""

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
