"""Loads turn_clock.toml: the numbers of the turn clock."""

from rules.data import load
from rules.record import Record


class TurnClockRules(Record):
    """The contents of turn_clock.toml, whose comments explain each field."""

    misses_to_concede: int
    away_days: int
    reminder_hours: int


TURN_CLOCK = load("turn_clock", TurnClockRules)
