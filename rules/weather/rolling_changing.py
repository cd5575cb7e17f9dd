"""How the weather changes at the start of a turn."""

from rules.core.dice import Test
from rules.core.orders import Event, Play
from rules.core.state import Weather
from rules.data.weather import WEATHER, today
from rules.record import replace
from rules.weather.rolling import Forecast, bring, roll_forecast
from rules.weather.tables import chances


class FlurriesRolled(Event):
    rules = ("changing-weather",)

    condition: str
    rolled: int
    becomes: str | None


class ChangeTested(Event):
    rules = ("changing-weather",)

    test: Test
    forecast: Forecast | None


class WeatherStands(Event):
    condition: str
    covered: bool = False  # ships' guns fire in rain


def change_weather(play: Play) -> None:
    _roll_flurries(play)
    _roll_again(play)
    if play.state.weather:
        play.tell(WeatherStands(play.state.weather.condition, play.state.has_covered_guns))


def _roll_flurries(play: Play) -> None:
    weather, becomes = play.state.weather, today(play.state).becomes
    if weather and becomes:
        face = play.dice.roll()
        play.tell(FlurriesRolled(weather.condition, face, becomes.get(face)))
        if face in becomes:
            bring(play, replace(weather, condition=becomes[face], settled=True))


def _roll_again(play: Play) -> None:
    state, weather = play.state, play.state.weather
    new_round = state.round > 1 and state.active == state.first
    if not (weather and new_round and state.options.changing_weather == "on") or weather.settled:
        return
    test = play.dice.test(WEATHER.climate.changes_on)
    region = weather.season or _region_of(weather.condition)
    season = WEATHER.seasons[region]
    table = weather.table or season.tables[0]
    forecast = roll_forecast(table, season, play.dice) if test.passed else None
    play.tell(ChangeTested(test, forecast))
    if forecast:
        bring(play, Weather(forecast.condition, forecast.table, region))


def _region_of(condition: str) -> str:
    """Weather that was chosen, not rolled, belongs to the mildest region that can give it."""
    regions = WEATHER.climate.regions
    giving = (region for region in regions if condition in chances(WEATHER.seasons[region]))
    return next(giving, regions[0])
