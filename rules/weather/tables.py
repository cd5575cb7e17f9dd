"""Looks up seasons, conditions and D66 results in a game's weather tables."""

import itertools
from collections import Counter
from collections.abc import Mapping

from rules.core.state import State
from rules.data.weather import BUILT_IN, WEATHER, Condition, Season, WeatherCharts
from rules.parsing.names import exact_matches, find_key

D6 = range(1, 7)
D66 = [10 * tens + units for tens in D6 for units in D6]


def charts_of(state: State) -> WeatherCharts:
    """Return the weather that a game can have: its own, and the built-in that it leaves."""
    return BUILT_IN | state.own_weather


def condition_for_roll(charts: WeatherCharts, table: str, d66: int) -> str:
    """Return the name of the condition that a D66 roll gives on this table."""
    rows = charts.tables[table]
    return rows[min(highest for highest in rows if d66 <= highest)]


def find_season(charts: WeatherCharts, typed: str) -> str:
    """Return the name of the season or region that a player typed."""
    return _find(typed, charts.seasons, "season or region")


def find_condition(charts: WeatherCharts, typed: str) -> str:
    """Return the name of the weather condition that a player typed."""
    return _find(typed, charts.conditions, "weather")


def _find(typed: str, among: Mapping[str, Season | Condition], what: str) -> str:
    """Return the key that was typed. A game's own Mist wins over that spelling of Fog."""
    named = [typed] if typed in among else exact_matches(typed, list(among), lambda key: (key,))
    if len(named) == 1:
        return named[0]
    return find_key(typed, {name: each.spellings for name, each in among.items()}, what)


def condition_chances(charts: WeatherCharts, season: Season) -> Counter[str]:
    """Count how many of a season's equally likely rolls give each condition."""
    counts: Counter[str] = Counter()
    for table, d66, face in itertools.product(season.tables, D66, range(6)):
        condition = condition_for_roll(charts, table, d66)
        replaced = season.unless_clear and condition != WEATHER.climate.clear
        counts[season.unless_clear[face] if replaced else condition] += 1
    return counts


def weather_name(state: State) -> str:
    """Return the name of the current weather, which is clear until some is rolled or set."""
    return state.weather.condition if state.weather else WEATHER.climate.clear


def own_effects(state: State) -> Condition | None:
    """Return the effects of the current weather if the game defines it, and otherwise None."""
    return state.weather.own if state.weather else None


def current_weather(state: State) -> Condition:
    """Return the effects of the current weather."""
    return own_effects(state) or WEATHER.conditions[weather_name(state)]
