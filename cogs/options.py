"""Text options, each with its completion."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from bot.declare import Names
from bot.narration.conditions import in_brief
from bot.queries.help import command_topics
from rules import State
from rules.fire.materials import FIRE
from rules.warship import WARSHIP
from rules.weather.charts import WEATHER

Offers = Iterator[tuple[str, str]]


def fixed(values: Iterable[str], listed: bool = False) -> Names:
    offers = [(value, "") for value in values]
    return Names(lambda _: offers, listed)


def _seasons(state: State) -> Offers:
    return ((name, ", ".join(season.spellings)) for name, season in WEATHER.seasons.items())


def _conditions(state: State) -> Offers:
    return ((name, in_brief(name)) for name in WEATHER.conditions)


def _sections(state: State) -> Offers:
    return ((s.label, f"{s.kind}, {s.category}, {s.fire}") for s in state.sections.values())


def _fires(state: State) -> Offers:
    return ((s.label, "") for s in state.sections.values() if s.fire == "burning")


def _kinds(state: State) -> Offers:
    return ((name, kind.category) for name, kind in FIRE.kinds.items())


def _burnable(state: State) -> Offers:
    yield from _sections(state)
    present = {section.kind for section in state.sections.values()}
    yield from ((name, f"new, {about}") for name, about in _kinds(state) if name not in present)


def _hulls(state: State) -> Offers:
    for name, hull in WARSHIP.hulls.items():
        yield (
            name,
            f"T{hull.toughness}, {hull.wounds} wounds, {hull.guns} guns, {hull.points} points",
        )


def _ships(state: State) -> Offers:
    for ship in sorted(state.ships.values(), key=lambda ship: bool(ship.fate)):
        yield ship.label, " ".join((ship.kind, f"{ship.wounds}/{ship.hull.wounds}", *ship.states))


def _machines(state: State) -> Offers:
    for name, gun in state.machines.items():
        yield name, f"S{gun.strength}, {gun.wounds} wounds, {gun.points} points"


Season = Annotated[str, Names(_seasons)]
Condition = Annotated[str, Names(_conditions)]
Burnable = Annotated[str, Names(_burnable)]
Burning = Annotated[str, Names(_fires)]
Hull = Annotated[str, Names(_hulls)]
Ship = Annotated[str, Names(_ships)]
ShipTraits = Annotated[str, fixed(["no-sails"])]
Topic = Annotated[str, Names(lambda _: ((topic, "") for topic in command_topics()))]
