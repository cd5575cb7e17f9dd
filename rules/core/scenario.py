"""Scenarios: the objective, land, terrain and deployment zones that a game starts with."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from rules.core.options import Options
from rules.core.pieces import Point, Side
from rules.data import FOLDER, load
from rules.data.fire import Category
from rules.data.sea import Direction
from rules.data.weather import NO_OWN_WEATHER, WeatherCharts
from rules.record import Record

Outline = Annotated[tuple[Point, ...], Meta(min_length=3, max_length=100)]


class Feature(Record):
    """A piece of terrain, in the words that a player would add it with."""

    kind: str
    name: str
    at: str
    length: float | None = None
    category: Category | None = None
    worth: Annotated[int, Meta(ge=0)] = 0  # the attacker's score for each section set alight


class Convoy(Record):
    """The merchantmen that one side must escort off the table."""

    side: Side
    edge: Direction  # the edge that they must leave by
    ships: Annotated[tuple[str, ...], Meta(min_length=1, max_length=6)]  # their names


class Scenario(Record):
    """The contents of a scenario file. A game keeps a copy, so editing the file cannot alter it."""

    title: Annotated[str, Meta(min_length=1, max_length=60)]
    objective: Annotated[str, Meta(max_length=500)]
    sea: bool = False
    rounds: int | None = None
    land: tuple[Outline, ...] = ()  # each island or coast, as its corners
    defender: Side | None = None
    batteries: tuple[Point, ...] = ()  # the places for the defender's batteries, best first
    # Each side's deployment zone, as its west, south, east and north edges.
    zones: dict[Side, tuple[float, float, float, float]] = msgspec.field(default_factory=dict)
    terrain: tuple[Feature, ...] = ()
    options: Options = msgspec.field(default_factory=Options)
    spellings: tuple[str, ...] = ()
    weather: str | None = None  # fixed weather, in place of a roll
    convoy: Convoy | None = None
    own_weather: WeatherCharts = NO_OWN_WEATHER  # the file's `conditions`, `tables` and `seasons`

    @property
    def kind(self) -> Literal["land", "sea"]:
        return "sea" if self.sea else "land"


SCENARIOS = {
    path.stem: load(f"scenarios/{path.stem}", Scenario)
    for path in sorted(FOLDER.glob("scenarios/*.toml"))
}
