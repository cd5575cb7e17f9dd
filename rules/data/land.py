"""Loads land.toml: the numbers for a land battle on the bot's map."""

from typing import Literal

from rules.data import load
from rules.data.core import Cover
from rules.record import Record


class Ground(Record):
    """The kinds of terrain that have each effect on movement, sight and cover."""

    slow: tuple[str, ...]
    obstacles: tuple[str, ...]
    impassable: tuple[str, ...]
    high: tuple[str, ...]
    screens: tuple[str, ...]  # these block sight
    low_screens: tuple[str, ...]  # these block sight, except to and from troops right behind them
    thickets: tuple[str, ...]  # these block sight through more than `thicket_sight` inches
    cover: dict[str, Cover]


class Field(Record):
    deployment: float
    touching: float
    keep_clear: float
    march_moves: int
    march_blocked: float
    flight_clearance: float
    front_arc: float
    turn_cost: float
    rank_cost: float
    obstacle_cost: float
    slow_cost: float
    thicket_sight: float
    right_behind: float
    panic_reach: float
    close_panic_reach: float
    panic_wounds: int
    panic_strength: int
    stupid_share: float
    riderless_monsters: tuple[Literal["leaves", "attacks", "stays"], ...]
    ground: Ground


FIELD = load("land", Field)
