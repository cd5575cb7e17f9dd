"""Works out the path that each piece took between two states, from the traces that it left."""

import itertools
import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from bot.maps.sea.ships import ships_on_map
from rules.board.geometry import bearing_to, offset, turn_between
from rules.board.shapes import pose_of
from rules.board.unit_positions import placed_units
from rules.core.pieces import Platform, Point, Pose, Side, Trace
from rules.core.state import State
from rules.core.units import Unit
from rules.record import replace

Piece = Platform | Unit
SAME_PLACE = 1.5  # inches; this allows for a unit's centre shifting as it loses models
SMALLEST_MOVE = 0.2  # inches or degrees


def pieces_of(state: State) -> dict[int, Piece]:
    """Return the ships and units on the map by id, in the order in which they are drawn."""
    units = sorted(placed_units(state), key=lambda unit: unit.position == "flying-high")
    both: list[Piece] = [*ships_on_map(state), *units]
    return {piece.id: piece for piece in both}


def moved_to(piece: Piece, pose: Pose) -> Piece:
    """Return a copy of a piece with its centre at this pose."""
    if isinstance(piece, Unit):
        return replace(piece, front=Pose(*offset(pose, piece.extent.length / 2), pose.heading))
    return replace(piece, pose=pose)


def between(start: Point, end: Point, progress: float) -> Point:
    """Return the point that is `progress`, from 0 to 1, of the way from start to end."""
    return start[0] + (end[0] - start[0]) * progress, start[1] + (end[1] - start[1]) * progress


@dataclass(frozen=True)
class Move:
    """One piece's movement along a path. Progress along it runs from 0 to 1."""

    piece: Piece  # as it was before the move
    path: Sequence[Point]  # followed by its centre
    heading: float  # at the end of the move
    follow_up: bool = False  # a flight or a pursuit, which comes after the turn's other moves

    def path_so_far(self, progress: float) -> list[Point]:
        legs = itertools.starmap(math.dist, itertools.pairwise(self.path))
        distances = [0, *itertools.accumulate(legs)]
        travelled = progress * distances[-1]
        if not (leg := bisect_left(distances, travelled)):
            return [self.path[0]]
        part = (travelled - distances[leg - 1]) / (distances[leg] - distances[leg - 1])
        return [*self.path[:leg], between(self.path[leg - 1], self.path[leg], part)]

    def pose(self, progress: float) -> Pose:
        """Return the piece's pose. A unit turns in the first half, and a ship all the way."""
        start = pose_of(self.piece).heading
        turned = min(1, 2 * progress) if isinstance(self.piece, Unit) else progress
        return Pose(
            *self.path_so_far(progress)[-1], start + turn_between(start, self.heading) * turned
        )


def moves_between(before: State, after: State, traces: Sequence[Trace]) -> list[Move]:
    """Return a move for each piece that moved, or two if it charged and then fled or pursued."""
    pieces, moves = pieces_of(before), []
    tracks = _join_tracks(_match_traces_to_pieces(pieces, traces), after.active)
    for piece in pieces.values():
        first, second = (tracks.get((piece.id, follow_up), []) for follow_up in (False, True))
        start, track = pose_of(piece), second or first
        end = _final_pose(piece, after) or (Pose(*track[-1], start.heading) if track else start)
        if first and second:
            halt = Pose(*second[0], bearing_to(*first[-2:]))
            moves.append(Move(piece, _bend_to_fit(first, start.centre, halt.centre), halt.heading))
            piece, start = moved_to(piece, halt), halt
        path = _bend_to_fit(track, start.centre, end.centre)
        furthest = max(math.dist(start.centre, point) for point in path)
        if max(furthest, abs(turn_between(start.heading, end.heading))) > SMALLEST_MOVE:
            moves.append(Move(piece, path, end.heading, follow_up=bool(second)))
    return moves


def _final_pose(piece: Piece, after: State) -> Pose | None:
    """Return a piece's pose in the later state, as if it had lost no ranks."""
    if not isinstance(piece, Unit):
        ship = after.platforms.get(piece.id)
        return ship.pose if ship else None
    unit = after.units.get(piece.id)
    if not (unit and unit.front):
        return None
    return Pose(*offset(unit.front, -piece.extent.length / 2), unit.front.heading)


def _match_traces_to_pieces(
    pieces: dict[int, Piece], traces: Sequence[Trace]
) -> list[tuple[Piece, Trace]]:
    """Pair each track with the piece that stood at its start, since a trace names no piece."""
    matches, track_ends = [], dict[int, Point]()

    def distance_from(piece: Piece, point: Point) -> float:
        if last := track_ends.get(piece.id):  # a unit's track may follow its front or its centre
            return max(SAME_PLACE / 2, math.dist(last, point) - piece.extent.length / 2)
        poses = (piece.pose, piece.front if isinstance(piece, Unit) else None)
        return min(math.dist(pose.centre, point) for pose in poses if pose)

    for trace in traces:
        if trace.kind not in ("track", "flight") or len(trace.points) < 2:
            continue
        own = (piece for piece in pieces.values() if piece.side == trace.side)
        nearest = min(
            ((distance_from(piece, trace.points[0]), piece.id) for piece in own), default=None
        )
        if nearest and nearest[0] <= SAME_PLACE:
            matches.append((pieces[nearest[1]], trace))
            track_ends[nearest[1]] = trace.points[-1]
    return matches


def _join_tracks(
    matches: Sequence[tuple[Piece, Trace]], active: Side
) -> dict[tuple[int, bool], list[Point]]:
    """Join each piece's traces into tracks, keyed by its id and whether they are follow-ups."""
    tracks: dict[tuple[int, bool], list[Point]] = {}
    moved = set[int]()
    for index, (piece, trace) in enumerate(matches):
        # A unit that flees from a charge moves with its charger, whose track comes next.
        next_piece = matches[index + 1][0] if index + 1 < len(matches) else None
        chased = next_piece and next_piece.side == active and next_piece.id not in moved
        out_of_turn = piece.side != active and not (chased and trace.kind == "flight")
        follow_up = isinstance(piece, Unit) and (piece.id in moved or out_of_turn)
        track = tracks.setdefault((piece.id, follow_up), [])
        track += trace.points[1:] if track else trace.points
        moved.add(piece.id)
    return tracks


def _bend_to_fit(track: Sequence[Point], start: Point, end: Point) -> list[Point]:
    """Return a track bent to meet both ends exactly, or a straight line if there is no track."""
    if len(track) < 2:
        return [start, end]
    first = start[0] - track[0][0], start[1] - track[0][1]
    last = end[0] - track[-1][0], end[1] - track[-1][1]
    shifts = (between(first, last, place / (len(track) - 1)) for place in range(len(track)))
    return [(x + dx, y + dy) for (x, y), (dx, dy) in zip(track, shifts, strict=True)]
