"""What a random battlefield is made of, and the numbers of a battle line."""

from rules.data import load
from rules.record import Record


class Pair(Record):
    """A piece of terrain that each side gets one of."""

    kind: str
    length: float
    names: tuple[str, str]


class Theme(Record):
    spellings: tuple[str, ...]
    seasons: tuple[str, ...]
    hill: Pair
    runs: tuple[tuple[Pair, ...], ...]
    others: tuple[Pair, ...]


class Sea(Record):
    pairs: int
    radius: tuple[float, float]
    open_water: float
    channel: float
    reefs: tuple[tuple[str, str], ...]
    reef_length: tuple[float, float]
    reef_water: float
    fairway: float
    hazards: tuple[str, ...]
    screens: tuple[str, ...]


class Line(Record):
    gaps: tuple[float, ...]
    screen: float
    wing: float
    view: float
    sidestep: float
    pace: float
    turn: float


class Battlefields(Record):
    lane: float
    hill_room: float
    clear_width: float
    stray: float
    skew: float
    others: int
    points: int
    rounds: int
    sea: Sea
    line: Line
    themes: dict[str, Theme]


BATTLEFIELDS = load("battlefields", Battlefields)
THEMES = BATTLEFIELDS.themes
