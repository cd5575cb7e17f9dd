"""Foresees which merchantmen will get through, and what that will score."""

from rules.board.shapes import pose_of
from rules.core.pieces import Ship
from rules.core.state import State
from rules.data.sea import WARSHIP
from rules.sea.convoy import destination_edge, inches_to_edge
from rules.sea.movement import allowance

MADE_GOOD = 0.9  # the share of a merchantman's speed that brings it nearer to its edge


def turns_to_safety(state: State, ship: Ship) -> float:
    """Estimate the moves that a merchantman needs to reach its edge. It may be infinity."""
    edge = destination_edge(state, ship)
    assert edge
    if ship.aground or ship.dismasted:
        return float("inf")
    return inches_to_edge(ship, pose_of(ship), edge) / (MADE_GOOD * allowance(ship))


def escorts_score(ship: Ship, arrives: bool) -> float:
    """Return what a merchantman that stays afloat adds to its escort's lead at the game's end."""
    return ship.hull.points * (1 if arrives else -WARSHIP.damaged_share)
