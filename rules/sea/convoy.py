"""Convoys: merchantmen, and the table edge that they must leave by to be safe."""

from rules.board.geometry import corners
from rules.board.shapes import HEIGHT, WIDTH, pose_of
from rules.core.orders import Play
from rules.core.pieces import Platform, Pose, Ship
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.data.sea import Direction
from rules.sea.damage import put_out_of_play

EDGE_TOLERANCE = 0.05  # inches: a ship that is carried off the table stops on its edge


def merchantmen(state: State) -> list[Ship]:
    return [ship for ship in state.ships.values() if ship.is_merchantman]


def destination_edge(state: State, ship: Platform) -> Direction | None:
    """Return the edge that a merchantman must leave by, or None for any other ship."""
    return state.convoy.edge if state.convoy and ship.is_merchantman else None


def inches_to_edge(ship: Ship, pose: Pose, edge: Direction) -> float:
    """Return the inches from this edge to the nearest part of a ship at this pose."""
    xs, ys = zip(*corners(pose, *ship.extent), strict=True)
    gaps = {"north": HEIGHT - max(ys), "east": WIDTH - max(xs), "south": min(ys), "west": min(xs)}
    return float(gaps[edge])


def reaches_safety(state: State, ship: Ship, end: Pose) -> bool:
    """Return whether a ship that leaves the table at `end` is a merchantman reaching safety."""
    edge = destination_edge(state, ship)
    return edge is not None and inches_to_edge(ship, end, edge) <= EDGE_TOLERANCE


def leave_table(play: Play, ship: Ship) -> None:
    """Take a ship that has crossed an edge out of play, as either safe or fled."""
    safe = reaches_safety(play.state, ship, pose_of(play.current(ship)))
    put_out_of_play(play, ship, "safe" if safe else "fled")


def check_not_merchantman(ship: Platform) -> None:
    if ship.is_merchantman:
        raise Refusal(
            f"{ship.label} is a merchantman, and sails as the scenario gives it. Choose a warship."
        )
