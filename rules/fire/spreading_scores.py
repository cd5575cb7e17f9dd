"""The scores needed to catch fire and to burn on, with today's weather and switches."""

from rules.core.state import State
from rules.data.fire import FIRE, Category, Fuel
from rules.data.weather import today


def category_today(state: State, category: Fuel) -> Category:
    assert category != "fireproof"
    raining = state.options.rain_wets_terrain == "on" and today(state).rain
    return "wet" if raining or state.options.wet_morning == "on" else category


def needs_to_catch(state: State, category: Fuel) -> int:
    return FIRE.catches[category_today(state, category)] + int(state.options.fire_downgrade)


def needs_to_burn_on(state: State) -> int:
    return FIRE.burns_on + int(state.options.fire_downgrade)
