"""Rolls for terrain to catch fire, for fires to burn out, and for fires to spread."""

from collections.abc import Iterable
from typing import Literal

from rules.core.dice import Test
from rules.core.orders import Event, Play
from rules.core.pieces import Section
from rules.core.state import State
from rules.data.fire import FIRE, Category, Fuel
from rules.data.weather import WEATHER
from rules.fire.units_in_fire import warn_of_fire
from rules.weather.tables import current_weather, weather_name

Cause = Literal["fire", "shot", "spell", "exploding gun"]


def current_category(state: State, category: Fuel) -> Category:
    """Return how readily terrain of this category burns now, since rain or dew can make it wet."""
    assert category != "fireproof"
    weather = current_weather(state)
    raining = weather.wets_terrain or (state.options.rain_wets_terrain == "on" and weather.rain)
    return "wet" if raining or state.options.wet_morning == "on" else category


def needs_to_catch(state: State, category: Fuel) -> int:
    """Return the D6 score for terrain of this category to catch fire."""
    usual = FIRE.catches[current_category(state, category)]
    return _modified_score(state, usual, current_weather(state).catch_modifier)


def needs_to_burn_on(state: State) -> int:
    """Return the D6 score for a fire to keep burning."""
    return _modified_score(state, FIRE.burns_on, current_weather(state).burn_modifier)


def _modified_score(state: State, usual: int, modifier: int) -> int:
    return max(WEATHER.fire.lowest_score, usual + int(state.options.fire_downgrade) - modifier)


def weather_on_catching(state: State) -> str | None:
    """Return the name of the weather if its own effects change the rolls to catch fire."""
    weather = current_weather(state)
    return weather_name(state) if weather.catch_modifier or weather.wets_terrain else None


def weather_on_burning(state: State) -> str | None:
    """Return the name of the weather if it changes the rolls to keep burning."""
    return weather_name(state) if current_weather(state).burn_modifier else None


class IgnitionTested(Event):
    """A section of terrain rolled to catch fire."""

    rules = ("catching-fire",)

    section: str
    category: Category
    test: Test
    origin: str | None = None  # the piece that the fire came from
    cause: Cause = "fire"
    weather: str | None = None  # the condition, if it changed the score

    @property
    def topics(self) -> tuple[str, ...]:
        return ("spreading", *self.rules) if self.origin else self.rules


class BurnTested(Event):
    """A fire rolled to keep burning."""

    rules = ("burning-out",)

    piece: str
    test: Test
    aboard: bool = False  # the piece is a ship
    weather: str | None = None  # the condition, if it changed the score


class NoNeighbours(Event):
    """A hint that these fires cannot spread until a player says what is near them."""

    rules = ("terrain",)

    sections: tuple[str, ...]


def fires(state: State) -> list[Section]:
    """Return the sections that are burning."""
    return [section for section in state.sections.values() if section.fire == "burning"]


def stays_burnt_out(state: State, section: Section) -> bool:
    """Return whether the section has burnt out, in a game where it cannot be lit again."""
    return section.fire == "burnt" and state.options.burnt_out_stays_out == "on"


def can_catch(state: State, section: Section) -> bool:
    """Return whether the section may roll to catch fire now. It gets one roll a turn."""
    is_unlit_fuel = section.can_burn and section.fire != "burning"
    return is_unlit_fuel and not section.this_turn.tested and not stays_burnt_out(state, section)


def roll_to_catch_fire(
    play: Play, section: Section, origin: str | None = None, cause: Cause = "fire"
) -> Test:
    """Roll for a section to catch fire, and record that it has had this turn's roll."""
    test = play.dice.to("ignite", section.label).test(needs_to_catch(play.state, section.category))
    play.change(section, fire="burning" if test.passed else section.fire)
    play.mark_this_turn(section, tested=True)
    category = current_category(play.state, section.category)
    weather = weather_on_catching(play.state)
    play.tell(IgnitionTested(section.label, category, test, origin, cause, weather), section)
    return test


def light_terrain(
    play: Play, sections: Iterable[Section], origin: str | None, cause: Cause = "fire"
) -> None:
    """Roll for each of these sections that can catch fire, and warn the units by any that does."""
    for section in sections:
        if not can_catch(play.state, play.current(section)):
            continue
        if roll_to_catch_fire(play, section, origin, cause).passed:
            warn_of_fire(play, section)


def roll_to_burn_out(play: Play) -> None:
    """Roll for each fire to keep burning or go out. This comes before any fire spreads."""
    for fire in fires(play.state):
        test = play.dice.to("burn", fire.label).test(needs_to_burn_on(play.state))
        if not test.passed:
            play.change(fire, fire="burnt")
        play.tell(BurnTested(fire.label, test, weather=weather_on_burning(play.state)), fire)


def threatened_sections(state: State) -> dict[int, list[Section]]:
    """Return the fires beside each unlit section, by the section's id and oldest first."""
    fires_beside: dict[int, list[Section]] = {}
    for fire in fires(state):
        for section_id in fire.near:
            if state.sections[section_id].fire != "burning":
                fires_beside.setdefault(section_id, []).append(fire)
    return dict(sorted(fires_beside.items()))


def spread_fires(play: Play) -> None:
    """Roll for each section beside a fire. One that catches does not spread until next turn."""
    for threatened, sources in threatened_sections(play.state).items():
        section = play.state.sections[threatened]
        if can_catch(play.state, section):
            roll_to_catch_fire(play, section, sources[0].label)
    hint_at_isolated_fires(play, fires(play.state))


def hint_at_isolated_fires(play: Play, burning: Iterable[Section]) -> None:
    """Tell the players, once a game, that a fire with no neighbours cannot spread."""
    if (alone := isolated_fires(burning)) and play.is_first_hint("neighbours"):
        play.tell(NoNeighbours(tuple(fire.label for fire in alone)), *alone)


def isolated_fires(burning: Iterable[Section]) -> list[Section]:
    """Return the fires that are off the map and have no neighbours on record."""
    return [fire for fire in burning if not fire.near and not fire.pose]
