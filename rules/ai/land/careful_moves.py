"""Cuts short a suggested move that would take a unit up to several enemies without support."""

from collections.abc import Iterator

from rules.ai.land.pathfinding import Steering, route_to
from rules.board.geometry import bearing_to
from rules.board.shapes import distance, pose_of
from rules.board.unit_positions import nearest_enemy, placed_units
from rules.core.state import State
from rules.core.units import Unit
from rules.land.move_rates import movement_of
from rules.land.routes import Route
from rules.land.steps import Step
from rules.land.wound_values import points_left

SHORTER_MOVES = (0.65, 0.3)  # shares of a move that are tried instead of it
AT_HAND = 13  # inches within which a unit could soon join a fight
OUTMATCHED = 1.4  # times its own side's points at hand, if the enemy has that many


def with_support(state: State, unit: Unit, route: Route) -> Route:
    """Return as much of the route as does not leave the unit outmatched, which may be none."""
    for option in _ever_shorter(state, unit, route):
        if not _is_outmatched(state, option.end):
            break
    return option


def _ever_shorter(state: State, unit: Unit, route: Route) -> Iterator[Route]:
    """Yield the route, shorter moves on its line, and then one that only faces the enemy."""
    yield route
    *opening, last = route.steps or (Step(),)
    for share in SHORTER_MOVES:
        if shorter := Steering(state, unit, route).shortened((*opening, Step(last.ahead * share))):
            yield shorter
    if enemy := nearest_enemy(state, unit):
        here = pose_of(unit).centre
        yield route_to(state, unit, here, bearing_to(here, pose_of(enemy).centre))


def _is_outmatched(state: State, unit: Unit) -> bool:
    """Return whether several enemies near a unit are worth far more than it and its friends."""
    ours, theirs = points_left(unit), []
    for other in placed_units(state):
        if other.id == unit.id or other.fleeing or other.contacts or other.has_machine:
            continue
        apart = distance(unit, other)
        if other.side != unit.side and apart <= AT_HAND:
            theirs.append(points_left(other))
        elif other.side == unit.side and not other.weapon:
            follows = 0 if other.this_turn.pace else movement_of(other)
            ours += points_left(other) * (apart - follows <= AT_HAND / 2)
    return len(theirs) > 1 and sum(theirs) > OUTMATCHED * ours
