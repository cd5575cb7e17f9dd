"""What a picture is to show."""

from dataclasses import dataclass

from rules import State
from rules.model.pieces import Platform, Point


@dataclass(frozen=True)
class Scene:
    state: State
    focus: Platform | None = None  # whose arcs and ranges are shown
    # For a move's preview, where it starts and the way that it goes:
    start: Platform | None = None
    path: tuple[Point, ...] = ()
