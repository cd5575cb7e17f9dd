"""The numbers of a land battle on the map."""

from rules.data import load
from rules.data.core import Cover
from rules.record import Record


class Ground(Record):
    slow: tuple[str, ...]
    obstacles: tuple[str, ...]
    impassable: tuple[str, ...]
    high: tuple[str, ...]
    screens: tuple[str, ...]
    thickets: tuple[str, ...]
    cover: dict[str, Cover]


class Field(Record):
    deployment: float
    keep_clear: float
    march_moves: int
    march_blocked: float
    front_arc: float
    turn_cost: float
    obstacle_cost: float
    slow_cost: float
    thicket_sight: float
    panic_reach: float
    ground: Ground


FIELD = load("field", Field)
