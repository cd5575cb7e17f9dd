"""Tests for panic, terror and stupidity at the start of a turn."""

from rules.core.orders import Play


def roll_start_of_turn_tests(play: Play) -> None:
    """Roll the active side's tests for panic, terror and stupidity, in that order."""
