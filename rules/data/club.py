"""The club rules: a set of switches, and the numbers that those switches bring in."""

from rules.data import load
from rules.record import Record


class Club(Record):
    switches: dict[str, str]
    gun_points: dict[str, int]
    mountings: dict[str, int]
    ironclad_mounting: int
    model_points: int
    dearer: float
    double_pips: tuple[str, ...]
    leadership_points: int
    range: float
    gage_range: float
    chase_guns: int
    fighters: int
    harbour_worth: int


CLUB = load("club", Club)
