"""What a game is fought over. A game keeps its own copy, so editing the file cannot change it."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from rules.core.options import Options
from rules.core.pieces import Point, Side
from rules.data import FOLDER, load
from rules.data.fire import Category
from rules.data.warship import Direction
from rules.record import Record

Outline = Annotated[tuple[Point, ...], Meta(min_length=3, max_length=100)]


class Feature(Record):
    """A piece of terrain, in the words that a player would add it with."""

    kind: str
    name: str
    at: str
    length: float | None = None
    category: Category | None = None
    worth: Annotated[int, Meta(ge=0)] = 0  # to the attacker, for each section set alight


class Convoy(Record):
    side: Side
    edge: Direction  # that it must leave by
    ships: Annotated[tuple[str, ...], Meta(min_length=1, max_length=6)]  # their names


class Scenario(Record):
    title: Annotated[str, Meta(min_length=1, max_length=60)]
    objective: Annotated[str, Meta(max_length=500)]
    sea: bool = False
    rounds: int | None = None
    land: tuple[Outline, ...] = ()  # each island or coast, as its corners
    defender: Side | None = None
    batteries: tuple[Point, ...] = ()  # where the defender's are placed, best first
    # West, south, east and north.
    zones: dict[Side, tuple[float, float, float, float]] = msgspec.field(default_factory=dict)
    terrain: tuple[Feature, ...] = ()
    options: Options = msgspec.field(default_factory=Options)
    spellings: tuple[str, ...] = ()
    weather: str | None = None  # in place of a roll
    convoy: Convoy | None = None

    @property
    def kind(self) -> Literal["land", "sea"]:
        return "sea" if self.sea else "land"


SCENARIOS = {
    path.stem: load(f"scenarios/{path.stem}", Scenario)
    for path in sorted(FOLDER.glob("scenarios/*.toml"))
}
