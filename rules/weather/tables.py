"""Looks up seasons, conditions and D66 results in the weather tables."""

import itertools
from collections import Counter

from rules.core.state import State
from rules.data.weather import WEATHER, Condition, Season
from rules.parsing.names import find_key

D66 = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]


def condition_for_roll(table: str, d66: int) -> str:
    """Return the name of the condition that a D66 roll gives on this table."""
    return next(name for name, highest in WEATHER.tables[table].items() if d66 <= highest)


def find_season(typed: str) -> str:
    """Return the name of the season or region that a player typed."""
    spellings = {name: season.spellings for name, season in WEATHER.seasons.items()}
    return find_key(typed, spellings, "season or region")


def find_condition(typed: str) -> str:
    """Return the name of the weather condition that a player typed."""
    spellings = {name: condition.spellings for name, condition in WEATHER.conditions.items()}
    return find_key(typed, spellings, "weather")


def condition_chances(season: Season) -> Counter[str]:
    """Count how many of a season's equally likely rolls give each condition."""
    counts: Counter[str] = Counter()
    for table, d66, face in itertools.product(season.tables, D66, range(6)):
        condition = condition_for_roll(table, d66)
        replaced = season.unless_clear and condition != WEATHER.climate.clear
        counts[season.unless_clear[face] if replaced else condition] += 1
    return counts


def weather_name(state: State) -> str:
    """Return the name of the current weather, which is clear until some is rolled or set."""
    return state.weather.condition if state.weather else WEATHER.climate.clear


def current_weather(state: State) -> Condition:
    """Return the effects of the current weather."""
    return WEATHER.conditions[weather_name(state)]
