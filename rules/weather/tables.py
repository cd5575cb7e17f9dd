"""Looking things up in the seasonal chart and the D66 tables."""

import itertools
from collections import Counter

from rules.core.state import State
from rules.data.weather import WEATHER, Condition, Season
from rules.parsing.names import find_key

D66 = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]


def look_up(table: str, d66: int) -> str:
    return next(name for name, highest in WEATHER.tables[table].items() if d66 <= highest)


def find_season(typed: str) -> str:
    return find_key(typed, {k: v.spellings for k, v in WEATHER.seasons.items()}, "season or region")


def find_condition(typed: str) -> str:
    return find_key(typed, {k: v.spellings for k, v in WEATHER.conditions.items()}, "weather")


def chances(season: Season) -> Counter[str]:
    """Each condition's share of equally likely rolls."""
    found: Counter[str] = Counter()
    for table, d66, face in itertools.product(season.tables, D66, range(6)):
        condition = look_up(table, d66)
        replaced = season.unless_clear and condition != WEATHER.climate.clear
        found[season.unless_clear[face] if replaced else condition] += 1
    return found


def weather_name(state: State) -> str:
    """The name of today's weather, which is clear until some is rolled."""
    return state.weather.condition if state.weather else WEATHER.climate.clear


def today(state: State) -> Condition:
    return WEATHER.conditions[weather_name(state)]
