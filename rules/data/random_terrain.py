"""Loads random_terrain.toml: random terrain, and the spacing of an automatic deployment."""

from rules.data import load
from rules.record import Record


class Pair(Record):
    """A piece of terrain that each side gets one of, with a name for each."""

    kind: str
    length: float
    names: tuple[str, str]


class Theme(Record):
    """The terrain that one style of random battlefield is made from."""

    spellings: tuple[str, ...]
    seasons: tuple[str, ...]
    hill: Pair
    runs: tuple[tuple[Pair, ...], ...]  # groups of pieces that are laid end to end
    others: tuple[Pair, ...]


class Sea(Record):
    """The numbers for laying random islands and reefs."""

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
    """The distances for deploying an army in a battle line."""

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


BATTLEFIELDS = load("random_terrain", Battlefields)
THEMES = BATTLEFIELDS.themes
