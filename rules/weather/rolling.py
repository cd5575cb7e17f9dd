"""Rolls or sets a game's weather, and changes it at the start of a turn."""

from rules.core.dice import Roller, Test
from rules.core.orders import Event, Order, Play
from rules.core.permissions import may_do_anything, players_may_set_switches
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State, Weather
from rules.core.words import capitalise, with_details
from rules.data.weather import WEATHER, Condition, Season, WeatherCharts
from rules.record import Record, replace
from rules.weather.tables import (
    charts_of,
    condition_chances,
    condition_for_roll,
    current_weather,
    find_condition,
    find_season,
)


class Forecast(Record):
    """The dice and the result of a roll on one weather table."""

    table: str
    d66: int
    desert_die: int | None
    condition: str
    region: str = "desert"  # the season or region that called for `desert_die`


class WeatherRolled(Event):
    """The game's weather was rolled for a season or a region."""

    secrecy = "public"
    rules = ("weather-roll",)

    season: str
    season_dice: tuple[int, ...]  # any before the last were too cold for Lizardmen
    forecast: Forecast
    covered: bool = False  # ships' guns fire in rain
    own: Condition | None = None  # the effects, if the game defines this condition

    @property
    def condition(self) -> str:
        return self.forecast.condition


class WeatherSet(Event):
    """A player chose the weather by hand."""

    secrecy = "public"
    rules = ("corrections",)

    by: str
    old: str | None
    condition: str
    covered: bool = False
    own: Condition | None = None  # the effects, if the game defines this condition


class FlyersGrounded(Event):
    """The weather forced units that were flying high to land."""

    rules = ("flying-high",)

    units: tuple[str, ...]


class GunsSilenced(Event):
    """The weather stops ships' gunpowder weapons from firing."""

    secrecy = "lists"
    rules = ("weather-at-sea",)

    may_cover: bool = True  # the players may still turn on covered-gun-decks
    may_set: bool = True  # the players may change the weather by hand
    by_rain: bool = True


class RollWeather(Order):
    """Roll the game's weather for a season or a region. It is rolled only once."""

    is_quick = True
    shown_in = "checklist"
    sets_up = True

    season: str
    lizardmen: bool = False
    cold_anyway: bool = False  # allow cold weather although Lizardmen are in the game

    def describe(self, state: State) -> str:
        action = f"roll the weather for {find_season(charts_of(state), self.season)}"
        return with_details(action, self.lizardmen and "with Lizardmen")

    def carry_out(self, play: Play) -> None:
        charts = charts_of(play.state)
        name = find_season(charts, self.season)
        season = charts.seasons[name]
        if play.state.weather:
            raise self._already_rolled(play.state, play.state.weather)
        # A late roll would be a free gamble for whoever is losing.
        if play.state.round > 1 and not may_do_anything(play):
            raise Refusal(
                "In a seated game the weather is rolled by the end of round 1, so this one is "
                "clear.",
                remedy=Remedy.AGREE_WEATHER,
            )
        lizardmen_listed = any("lizardman" in unit.rules for unit in play.state.units.values())
        lizardmen = (self.lizardmen or lizardmen_listed) and not self.cold_anyway
        too_cold = WEATHER.climate.too_cold_for_lizardmen if lizardmen else None
        if set(season.tables) == {too_cold}:
            raise Refusal(
                f"Lizardmen will not fight in {too_cold} weather, and the {name} has no other. "
                f"Roll on the Normal table, or keep the {name} and let them shiver.",
                {
                    "Normal table": RollWeather("temperate"),
                    f"{capitalise(name)} anyway": RollWeather(name, cold_anyway=True),
                },
            )
        table, season_dice = _roll_table(season, too_cold, play.dice.to("weather"))
        forecast = _roll_forecast(charts, table, name, play.dice.to("weather"))
        own = play.state.own_weather.conditions.get(forecast.condition)
        play.tell(WeatherRolled(name, season_dice, forecast, play.state.has_covered_guns, own))
        apply_weather(play, Weather(forecast.condition, table, name))

    def _already_rolled(self, state: State, weather: Weather) -> Refusal:
        """Return the refusal of a second roll. At an open table it offers a new battle."""
        message = f"This game's weather is already {weather.condition}, and it is rolled only once."
        if state.is_open:
            return Refusal(message, {"New battle": self}, Remedy.NEW_BATTLE)
        if is_weather_fixed_by_league(state):
            return Refusal(f"{message} All of this league's games start with the same weather.")
        return Refusal(message, remedy=Remedy.SEE_WEATHER)


class SetWeather(Order):
    """Set the weather by hand, whatever was rolled."""

    is_quick = True
    is_correction = True
    sets_up = True

    condition: str

    def describe(self, state: State) -> str:
        return "change the weather"

    def carry_out(self, play: Play) -> None:
        state, old = play.state, play.state.weather
        condition = find_condition(charts_of(state), self.condition)
        old_condition = old.condition if old else None
        own = state.own_weather.conditions.get(condition)
        play.tell(
            WeatherSet(play.player.name, old_condition, condition, state.has_covered_guns, own)
        )
        apply_weather(
            play, Weather(condition, old.table, old.season) if old else Weather(condition)
        )


def _roll_table(season: Season, too_cold: str | None, dice: Roller) -> tuple[str, tuple[int, ...]]:
    """Roll on the seasonal chart until the table is not `too_cold`. Return it and the dice."""
    if len(season.tables) == 1:
        return season.tables[0], ()
    faces = [dice.one()]
    while season.tables[faces[-1] - 1] == too_cold:
        faces.append(dice.one())
    return season.tables[faces[-1] - 1], tuple(faces)


def _roll_forecast(charts: WeatherCharts, table: str, region: str, dice: Roller) -> Forecast:
    """Roll D66 on a table. In a desert, a further D6 replaces any result but Clear."""
    d66, season = dice.d66(), charts.seasons[region]
    condition = condition_for_roll(charts, table, d66)
    if not season.unless_clear or condition == WEATHER.climate.clear:
        return Forecast(table, d66, None, condition)
    face = dice.one()
    return Forecast(table, d66, face, season.unless_clear[face - 1], region)


def apply_weather(play: Play, weather: Weather) -> None:
    """Make this the game's weather, land any flyers that it grounds, and warn of wet guns."""
    own = play.state.own_weather.conditions.get(weather.condition)
    play.state = replace(play.state, weather=replace(weather, own=own))
    flying_high = [unit for unit in play.state.units.values() if unit.position == "flying-high"]
    if flying_high and current_weather(play.state).no_flying:
        for unit in flying_high:
            play.change(unit, position="ground")
        play.tell(FlyersGrounded(tuple(unit.name for unit in flying_high)), *flying_high)
    # While lists are sealed, the warning must not depend on whether its player has a fleet.
    if play.state.kind == "sea" if play.state.lists_are_sealed else play.state.in_play():
        warn_of_wet_guns(play)


def warn_of_wet_guns(play: Play) -> None:
    """Record a warning if the weather stops ships' gunpowder weapons from firing."""
    state, weather = play.state, current_weather(play.state)
    if weather.gunpowder == "never" and not state.has_covered_guns:
        may_set = not is_weather_fixed_by_league(state)
        play.tell(GunsSilenced(players_may_set_switches(state), may_set, weather.rain))


def is_weather_fixed_by_league(state: State) -> bool:
    """Return whether this is a league game in set-up whose scenario gives the weather."""
    return bool(state.league and not state.turn and state.scenario and state.scenario.weather)


class FlurriesRolled(Event):
    """A D6 was rolled to see whether flurries turn into heavier weather."""

    rules = ("changing-weather",)

    condition: str
    rolled: int
    becomes: str | None


class ChangeTested(Event):
    """A D6 was rolled to see whether the weather changes. If it did, `forecast` is set."""

    rules = ("changing-weather",)

    test: Test
    forecast: Forecast | None


class WeatherStands(Event):
    """A reminder of the current weather at the start of a turn."""

    condition: str
    covered: bool = False  # ships' guns fire in rain
    own: Condition | None = None  # the effects, if the game defines this condition


def change_weather(play: Play) -> None:
    """Make the start-of-turn rolls that can change the weather, and announce the result."""
    _roll_flurries(play)
    _roll_for_change(play)
    if weather := play.state.weather:
        play.tell(WeatherStands(weather.condition, play.state.has_covered_guns, weather.own))


def _roll_flurries(play: Play) -> None:
    weather, becomes = play.state.weather, current_weather(play.state).becomes
    if weather and becomes:
        face = play.dice.to("weather").one()
        play.tell(FlurriesRolled(weather.condition, face, becomes.get(face)))
        if face in becomes:
            apply_weather(play, replace(weather, condition=becomes[face], settled=True))


def _roll_for_change(play: Play) -> None:
    """With the changing-weather switch on, test for new weather in each round after the first."""
    state, weather = play.state, play.state.weather
    new_round = state.round > 1 and state.active == state.first
    if not (weather and new_round and state.options.changing_weather == "on") or weather.settled:
        return
    test = play.dice.to("weather").test(WEATHER.climate.changes_on)
    charts, dice = charts_of(state), play.dice.to("weather")
    if weather.season and weather.table:
        region, table = weather.season, weather.table
    else:
        region, table = _source_of(charts, weather.condition)
    forecast = _roll_forecast(charts, table, region, dice) if test.passed else None
    play.tell(ChangeTested(test, forecast))
    if forecast:
        apply_weather(play, Weather(forecast.condition, forecast.table, region))


def _source_of(charts: WeatherCharts, condition: str) -> tuple[str, str]:
    """Return a region and its table that can give a condition, for weather that was set by hand.

    The mildest built-in region is tried first, and the game's own seasons last.
    """
    sources = [
        (region, table)
        for region in (*WEATHER.climate.regions, *charts.seasons)
        for table in dict.fromkeys(charts.seasons[region].tables)
    ]
    for region, table in sources:
        if condition in condition_chances(charts, replace(charts.seasons[region], tables=(table,))):
            return region, table
    return sources[0]
