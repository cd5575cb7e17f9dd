"""The club rules: a set of switches, and the numbers that those switches bring in."""

from rules.base.record import Record
from rules.data import load


class Club(Record):
    switches: dict[str, str]


CLUB = load("club", Club)
