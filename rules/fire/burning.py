"""Catching fire, burning out and spreading."""

from rules.dice import Test
from rules.fire.materials import category_today, needs_to_burn_on, needs_to_catch
from rules.pieces import Category, Section
from rules.play import Event, Play
from rules.state import State


class IgnitionTested(Event):
    rules = ("catching-fire",)

    section: str
    category: Category
    test: Test
    source: str | None = None


class BurnTested(Event):
    rules = ("burning-out",)

    section: str
    test: Test


def fires(state: State) -> list[Section]:
    return [section for section in state.sections.values() if section.fire == "burning"]


def is_spent(state: State, section: Section) -> bool:
    return section.fire == "burnt" and state.options.burnt_out_stays_out == "on"


def can_catch(state: State, section: Section) -> bool:
    return section.fire != "burning" and not section.tested and not is_spent(state, section)


def try_to_catch(play: Play, section: Section, source: str | None = None) -> bool:
    test = play.dice.test(needs_to_catch(play.state, section.category))
    play.change(section, tested=True, fire="burning" if test.passed else section.fire)
    category = category_today(play.state, section.category)
    play.tell(IgnitionTested(section.label, category, test, source))
    return test.passed


def burn_out(play: Play) -> None:
    """Each fire burns on or goes out, before any spreads."""
    for fire in fires(play.state):
        test = play.dice.test(needs_to_burn_on(play.state))
        if not test.passed:
            play.change(fire, fire="burnt")
        play.tell(BurnTested(fire.label, test))
