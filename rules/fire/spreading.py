"""Catching fire, burning out and spreading."""

from collections.abc import Iterable
from typing import Literal

from rules.core.dice import Test
from rules.core.orders import Event, Play
from rules.core.pieces import Section
from rules.core.state import State
from rules.data.fire import FIRE, Category, Fuel
from rules.fire.units_in_fire import warn_of_fire
from rules.weather.tables import today

Cause = Literal["fire", "shot", "exploding gun"]


def category_today(state: State, category: Fuel) -> Category:
    assert category != "fireproof"
    raining = state.options.rain_wets_terrain == "on" and today(state).rain
    return "wet" if raining or state.options.wet_morning == "on" else category


def needs_to_catch(state: State, category: Fuel) -> int:
    return FIRE.catches[category_today(state, category)] + int(state.options.fire_downgrade)


def needs_to_burn_on(state: State) -> int:
    return FIRE.burns_on + int(state.options.fire_downgrade)


class IgnitionTested(Event):
    rules = ("catching-fire",)

    section: str
    category: Category
    test: Test
    origin: str | None = None  # the piece that it came from
    cause: Cause = "fire"

    @property
    def topics(self) -> tuple[str, ...]:
        return ("spreading", *self.rules) if self.origin else self.rules


class BurnTested(Event):
    rules = ("burning-out",)

    piece: str
    test: Test
    aboard: bool = False  # the piece is a ship


class NoNeighbours(Event):
    rules = ("terrain",)

    sections: tuple[str, ...]


def fires(state: State) -> list[Section]:
    return [section for section in state.sections.values() if section.fire == "burning"]


def is_spent(state: State, section: Section) -> bool:
    return section.fire == "burnt" and state.options.burnt_out_stays_out == "on"


def can_catch(state: State, section: Section) -> bool:
    ready = section.burns and section.fire != "burning"
    return ready and not section.this_turn.tested and not is_spent(state, section)


def try_to_catch(
    play: Play, section: Section, origin: str | None = None, cause: Cause = "fire"
) -> Test:
    test = play.dice.to("ignite", section.label).test(needs_to_catch(play.state, section.category))
    play.change(section, fire="burning" if test.passed else section.fire)
    play.mark(section, tested=True)
    category = category_today(play.state, section.category)
    play.tell(IgnitionTested(section.label, category, test, origin, cause), section)
    return test


def light_terrain(
    play: Play, sections: Iterable[Section], origin: str | None, cause: Cause = "fire"
) -> None:
    """Test all that a flame has reached, unless it has had its test or is alight."""
    for section in sections:
        if (
            can_catch(play.state, play.fresh(section))
            and try_to_catch(play, section, origin, cause).passed
        ):
            warn_of_fire(play, section)


def burn_out(play: Play) -> None:
    """Each fire burns on or goes out, before any spreads."""
    for fire in fires(play.state):
        test = play.dice.to("burn", fire.label).test(needs_to_burn_on(play.state))
        if not test.passed:
            play.change(fire, fire="burnt")
        play.tell(BurnTested(fire.label, test), fire)


def threats(state: State) -> dict[int, list[Section]]:
    """Each section that is beside a fire and not alight, oldest first, with those fires."""
    beside: dict[int, list[Section]] = {}
    for fire in fires(state):
        for neighbour in fire.near:
            beside.setdefault(neighbour, []).append(fire)
    return {each: beside[each] for each in sorted(beside) if state.sections[each].fire != "burning"}


def spread(play: Play) -> None:
    """Test all that is beside a fire. What catches now passes nothing on this turn."""
    for threatened, sources in threats(play.state).items():
        section = play.state.sections[threatened]
        if can_catch(play.state, section):
            try_to_catch(play, section, sources[0].label)
    note_loners(play, fires(play.state))


def note_loners(play: Play, burning: Iterable[Section]) -> None:
    if (alone := loners(burning)) and play.claim_hint("neighbours"):
        play.tell(NoNeighbours(tuple(fire.label for fire in alone)), *alone)


def loners(burning: Iterable[Section]) -> list[Section]:
    """Fires that cannot spread, perhaps only because nobody has said what is near them."""
    return [fire for fire in burning if not fire.near and not fire.pose]
