"""Shows the current weather, and the tables that it is rolled on."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby

from bot.features.context import Context, answer
from bot.features.weather.conditions import effects_in_brief
from bot.features.weather.narration import effect_bullets
from bot.ui.markup import bold, small
from bot.ui.narration import why_button
from bot.ui.queries.general import ShowWeather, WeatherChart
from bot.ui.reply import Button, Reply
from rules.core.state import State
from rules.core.words import capitalise
from rules.data.random_terrain import THEMES
from rules.data.weather import Season, WeatherCharts
from rules.sea.fleets.presets import PRESETS
from rules.weather.rolling import RollWeather
from rules.weather.tables import D66, charts_of, condition_chances, condition_for_roll, find_season


@answer.register
async def _show_weather(query: ShowWeather, context: Context) -> Reply:
    if not (weather := context.state.weather):
        line = "No weather has been rolled, so the day is clear. Pick a season to roll it."
        usual = _usual_season(context.state)
        seasons = [
            Button(capitalise(name), RollWeather(name), primary=name == usual)
            for name in charts_of(context.state).seasons
        ]
        return Reply([line, small("With Lizardmen, use `/weather roll`.")], seasons, private=True)
    lines = [
        bold(f"Weather: {weather.condition}"),
        *effect_bullets(weather.condition, weather.own, context.state.has_covered_guns),
    ]
    return Reply(lines, [why_button(weather.condition)])


def _usual_season(state: State) -> str:
    """Return the season to propose: the game's first own one, or else one that suits its ground."""
    theme = THEMES.get(state.theme or "")
    return next(iter(state.own_weather.seasons), theme.seasons[0] if theme else PRESETS.season)


@answer.register
async def _show_weather_chart(query: WeatherChart, context: Context) -> Reply:
    charts = charts_of(context.state)
    if query.season:
        name = find_season(charts, query.season)
        return Reply(list(_season_lines(charts, name)), [why_button("weather-roll")], private=True)
    seasons = [f"{capitalise(name)}: {seasonal_die(s)}" for name, s in charts.seasons.items()]
    tables = [line for table in charts.tables for line in _table_lines(charts, table)]
    buttons = [Button(capitalise(name), WeatherChart(name)) for name in charts.seasons]
    lines = [*_own_condition_lines(context.state), bold("Seasons (D6)"), *seasons, *tables]
    return Reply(lines, [*buttons, why_button("weather-roll")], private=True)


def _own_condition_lines(state: State) -> Iterator[str]:
    if state.own_weather.conditions:
        yield bold("This table's own conditions")
    for name, own in state.own_weather.conditions.items():
        yield f"{name}: {effects_in_brief(name, own, state.has_covered_guns)}."


def _group_rolls(results: dict[int, str]) -> list[tuple[str, str, int]]:
    """Group consecutive rolls with the same result, as (rolls in words, result, how many)."""
    runs = [(result, list(rolls)) for result, rolls in groupby(results, results.__getitem__)]
    return [
        (f"{rolls[0]}–{rolls[-1]}" if rolls[1:] else str(rolls[0]), result, len(rolls))
        for result, rolls in runs
    ]


def _d6_results_text(results: tuple[str, ...]) -> str:
    return ", ".join(
        f"{rolls} {result}" for rolls, result, _ in _group_rolls(dict(enumerate(results, 1)))
    )


def seasonal_die(season: Season) -> str:
    """Write which table each face of a season's D6 leads to."""
    tables = _d6_results_text(season.tables) if season.tables[1:] else season.tables[0]
    if season.unless_clear:
        return f"{tables}; if not Clear, {_d6_results_text(season.unless_clear)}"
    return tables


def table_rows(charts: WeatherCharts, table: str) -> list[tuple[str, str, int]]:
    """Return a weather table's rows, as (D66 rolls in words, condition, how many rolls)."""
    return _group_rolls({roll: condition_for_roll(charts, table, roll) for roll in D66})


def _table_lines(charts: WeatherCharts, table: str) -> Iterator[str]:
    yield bold(f"{table} (D66)")
    for rolls, condition, ways in table_rows(charts, table):
        yield f"{rolls} {condition}, {Fraction(ways, len(D66))}"


def _season_lines(charts: WeatherCharts, name: str) -> Iterator[str]:
    season = charts.seasons[name]
    yield bold(f"Weather chances: {name}")
    yield small(seasonal_die(season))
    ways = condition_chances(charts, season)
    for condition, amount in ways.most_common():
        chance = Fraction(amount, ways.total())
        yield f"{condition}: {chance} ({float(chance):.1%})"
