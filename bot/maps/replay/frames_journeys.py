"""The way that each piece went between two states."""

import itertools
import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from bot.maps.sea.ships import charted_ships
from rules.board.geometry import bearing_to, offset, turn_between
from rules.board.shapes import pose_of
from rules.board.unit_positions import placed_units
from rules.core.pieces import Platform, Point, Pose, Side, Trace
from rules.core.state import State
from rules.core.units import Unit
from rules.record import replace

Piece = Platform | Unit

SAME_PLACE = 1.5  # inches; a unit's centre shifts as it loses models
STILL = 0.2  # inches or degrees


def pieces_of(state: State) -> dict[int, Piece]:
    """What is on the map, from the lowest to the highest."""
    units = sorted(placed_units(state), key=lambda unit: unit.position == "flying-high")
    both: list[Piece] = [*charted_ships(state), *units]
    return {piece.id: piece for piece in both}


def placed_at(piece: Piece, pose: Pose) -> Piece:
    if isinstance(piece, Unit):
        return replace(piece, front=Pose(*offset(pose, piece.extent.length / 2), pose.heading))
    return replace(piece, pose=pose)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


@dataclass(frozen=True)
class Journey:
    piece: Piece  # as it set out
    path: Sequence[Point]  # of its centre
    heading: float  # at the end
    sequel: bool = False  # a flight or a pursuit, which comes after the turn's other moves

    def so_far(self, share: float) -> list[Point]:
        legs = itertools.starmap(math.dist, itertools.pairwise(self.path))
        marks = [0, *itertools.accumulate(legs)]
        gone = share * marks[-1]
        if not (leg := bisect_left(marks, gone)):
            return [self.path[0]]
        part = (gone - marks[leg - 1]) / (marks[leg] - marks[leg - 1])
        return [*self.path[:leg], between(self.path[leg - 1], self.path[leg], part)]

    def pose(self, share: float) -> Pose:
        """Troops face their way early on, and a ship comes round all along her track."""
        start = pose_of(self.piece).heading
        turned = min(1, 2 * share) if isinstance(self.piece, Unit) else share
        return Pose(*self.so_far(share)[-1], start + turn_between(start, self.heading) * turned)


def journeys(before: State, after: State, traces: Sequence[Trace]) -> list[Journey]:
    """One for each piece that moved, or two for a unit that charged and then ran or pursued."""
    pieces, found = pieces_of(before), []
    tracks = _tracks(_owned(pieces, traces), after.active)
    for piece in pieces.values():
        first, second = (tracks.get((piece.id, sequel), []) for sequel in (False, True))
        start, track = pose_of(piece), second or first
        end = _end(piece, after) or (Pose(*track[-1], start.heading) if track else start)
        if first and second:
            halt = Pose(*second[0], bearing_to(*first[-2:]))
            found.append(Journey(piece, _fitted(first, start.centre, halt.centre), halt.heading))
            piece, start = placed_at(piece, halt), halt
        path = _fitted(track, start.centre, end.centre)
        stray = max(math.dist(start.centre, point) for point in path)
        if max(stray, abs(turn_between(start.heading, end.heading))) > STILL:
            found.append(Journey(piece, path, end.heading, sequel=bool(second)))
    return found


def _end(piece: Piece, after: State) -> Pose | None:
    """Where it would be with none of its losses."""
    if not isinstance(piece, Unit):
        ship = after.platforms.get(piece.id)
        return ship.pose if ship else None
    unit = after.units.get(piece.id)
    if not (unit and unit.front):
        return None
    return Pose(*offset(unit.front, -piece.extent.length / 2), unit.front.heading)


def _owned(pieces: dict[int, Piece], traces: Sequence[Trace]) -> list[tuple[Piece, Trace]]:
    """A trace does not say whose it is, so it goes to the piece that stood where it begins."""
    owned, reached = [], dict[int, Point]()

    def gap(piece: Piece, point: Point) -> float:
        if last := reached.get(piece.id):  # a unit's may be of its front or of its centre
            return max(SAME_PLACE / 2, math.dist(last, point) - piece.extent.length / 2)
        poses = (piece.pose, piece.front if isinstance(piece, Unit) else None)
        return min(math.dist(pose.centre, point) for pose in poses if pose)

    for trace in (each for each in traces if each.kind in ("track", "flight") and each.points[1:]):
        own = (piece for piece in pieces.values() if piece.side == trace.side)
        nearest = min(((gap(piece, trace.points[0]), piece.id) for piece in own), default=None)
        if nearest and nearest[0] <= SAME_PLACE:
            owned.append((pieces[nearest[1]], trace))
            reached[nearest[1]] = trace.points[-1]
    return owned


def _tracks(
    owned: Sequence[tuple[Piece, Trace]], active: Side
) -> dict[tuple[int, bool], list[Point]]:
    """By piece, and by whether they are sequels."""
    tracks: dict[tuple[int, bool], list[Point]] = {}
    moved = set[int]()
    for place, (piece, trace) in enumerate(owned):
        # One that flees from a charge sets out with its charger, whose track comes next.
        chased = any(p.side == active and p.id not in moved for p, _ in owned[place + 1 :][:1])
        out_of_turn = piece.side != active and not (chased and trace.kind == "flight")
        sequel = isinstance(piece, Unit) and (piece.id in moved or out_of_turn)
        track = tracks.setdefault((piece.id, sequel), [])
        track += trace.points[bool(track) :]
        moved.add(piece.id)
    return tracks


def _fitted(track: Sequence[Point], start: Point, end: Point) -> list[Point]:
    """A track, bent to meet both ends exactly. With none, it is a straight line."""
    if len(track) < 2:
        return [start, end]
    first = start[0] - track[0][0], start[1] - track[0][1]
    last = end[0] - track[-1][0], end[1] - track[-1][1]
    shifts = (between(first, last, place / (len(track) - 1)) for place in range(len(track)))
    return [(x + dx, y + dy) for (x, y), (dx, dy) in zip(track, shifts, strict=True)]
