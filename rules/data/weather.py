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
    wets_terrain: bool = False  # everything burns as wet, whatever the game's switches
    catch_modifier: int = 0  # added to each roll to catch fire
    burn_modifier: int = 0  # added to each roll to keep burning
    looks_like: str | None = None  # the built-in condition that the map draws for it

    def __hash__(self) -> int:
        """Hash without `becomes`, which is a dict, so that odds can be cached by weather."""
        return hash((self.sight, self.missiles, self.gunpowder))


class WeatherCharts(Record):
    """Conditions, and the tables and seasons that lead to them: the built-in ones or a game's."""

    conditions: dict[str, Condition] = msgspec.field(default_factory=dict)
    # Each table's rows, as the highest D66 that gives each condition.
    tables: dict[str, dict[int, str]] = msgspec.field(default_factory=dict)
    seasons: dict[str, Season] = msgspec.field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.conditions or self.tables or self.seasons)

    def __or__(self, added: "WeatherCharts") -> "WeatherCharts":
        """Return both together. What is added comes first, and replaces any of the same name."""
        return WeatherCharts(
            added.conditions | self.conditions | added.conditions,
            added.tables | self.tables | added.tables,
            added.seasons | self.seasons | added.seasons,
        )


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


class FireModifiers(Record):
    """The bounds on what a game's own weather does to the fire's dice."""

    most_modifier: int
    lowest_score: int


class ChargeTest(Record):
    """The traits that are exempt from a test to charge, and any that it is limited to."""

    spares: tuple[str, ...]
    only: tuple[str, ...] = ()


class Charts(Record):
    """The contents of weather.toml."""

    seasons: dict[str, Season]
    climate: Climate
    tables: dict[str, dict[str, int]]
    lightning: Lightning
    cold: Cold
    fire: FireModifiers
    charges: dict[str, ChargeTest]
    conditions: dict[str, Condition]


WEATHER = load("weather", Charts)
NO_OWN_WEATHER = WeatherCharts()
BUILT_IN = WeatherCharts(
    WEATHER.conditions,
    {
        table: {highest: name for name, highest in rows.items()}
        for table, rows in WEATHER.tables.items()
    },
    WEATHER.seasons,
)
