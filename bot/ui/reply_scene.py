"""What a picture is to show."""

from collections.abc import Awaitable, Callable

from msgspec import Struct

from rules.core.pieces import Platform, Point
from rules.core.state import State
from rules.core.units import Unit


class Scene(Struct, frozen=True):
    state: State
    focus: Platform | Unit | None = None  # whose arcs and ranges are shown
    # For a move's preview, where it starts and the way that it goes:
    start: Platform | Unit | None = None
    path: tuple[Point, ...] = ()  # of a ship's centre, or of the middle of a unit's front


class Film(Struct, frozen=True):
    """A battle to animate. Its states are fetched one at a time, as it is drawn."""

    state: State  # as it ends
    cuts: tuple[int, ...]  # the entries whose states it passes through
    state_at: Callable[[int], Awaitable[State | None]]  # none, once the game is erased


Picture = Scene | Film
