"""The way that each piece went between two states."""

import itertools
import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from rules import State
from rules.base.record import replace
from rules.board.geometry import bearing_to, offset, turn_between
from rules.board.table import pose_of
from rules.field.ground import placed_units
from rules.model.pieces import Platform, Point, Pose, Trace
from rules.model.units import Unit

Piece = Platform | Unit

SAME_PLACE = 1.5  # inches; a unit's centre shifts as it loses models
STILL = 0.2  # inches or degrees


def pieces_of(state: State) -> dict[int, Piece]:
    """What is on the map, from the lowest to the highest."""
    ships = [ship for ship in state.platforms.values() if ship.pose and not ship.has_left]
    ships.sort(key=lambda ship: not ship.fate)
    units = sorted(placed_units(state), key=lambda unit: unit.position == "flying-high")
    both: list[Piece] = [*ships, *units]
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

    def so_far(self, share: float) -> list[Point]:
        legs = itertools.starmap(math.dist, itertools.pairwise(self.path))
        marks = [0, *itertools.accumulate(legs)]
        gone = share * marks[-1]
        if not (leg := bisect_left(marks, gone)):
            return [self.path[0]]
        part = (gone - marks[leg - 1]) / (marks[leg] - marks[leg - 1])
        return [*self.path[:leg], between(self.path[leg - 1], self.path[leg], part)]

    def pose(self, share: float) -> Pose:
        """A ship swings with the bends of its track. Any other turning is done early on."""
        start, gone = pose_of(self.piece).heading, self.so_far(share)
        swung, whole = (0.0, 0.0) if isinstance(self.piece, Unit) else map(_bend, (gone, self.path))
        rest = turn_between(start + whole, self.heading)
        return Pose(*gone[-1], start + swung + rest * min(1, 2 * share))


def _bend(path: Sequence[Point]) -> float:
    legs = (leg for leg in itertools.pairwise(path) if math.dist(*leg) > STILL)
    bearings = itertools.starmap(bearing_to, legs)
    return sum(itertools.starmap(turn_between, itertools.pairwise(bearings)))


def journeys(before: State, after: State, traces: Sequence[Trace]) -> list[Journey]:
    pieces, found = pieces_of(before), []
    tracks = _tracks(pieces, traces)
    for piece in pieces.values():
        start, track = pose_of(piece), tracks.get(piece.id, [])
        end = _end(piece, after) or (Pose(*track[-1], start.heading) if track else start)
        path = _fitted(track, start.centre, end.centre)
        stray = max(math.dist(start.centre, point) for point in path)
        if max(stray, abs(turn_between(start.heading, end.heading))) > STILL:
            found.append(Journey(piece, path, end.heading))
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


def _tracks(pieces: dict[int, Piece], traces: Sequence[Trace]) -> dict[int, list[Point]]:
    """A trace does not say whose it is, so it goes to the piece that stood where it begins."""
    tracks: dict[int, list[Point]] = {}

    def gap(piece: Piece, point: Point) -> float:
        if track := tracks.get(piece.id):  # a unit's may be of its front or of its centre
            return max(SAME_PLACE / 2, math.dist(track[-1], point) - piece.extent.length / 2)
        poses = (piece.pose, piece.front if isinstance(piece, Unit) else None)
        return min(math.dist(pose.centre, point) for pose in poses if pose)

    for trace in (each for each in traces if each.kind in ("track", "flight")):
        own = (piece for piece in pieces.values() if piece.side == trace.side)
        nearest = min(((gap(piece, trace.points[0]), piece.id) for piece in own), default=None)
        if nearest and nearest[0] <= SAME_PLACE:
            track = tracks.setdefault(nearest[1], [])
            track += trace.points[bool(track) :]
    return tracks


def _fitted(track: Sequence[Point], start: Point, end: Point) -> list[Point]:
    """A track, bent to meet both ends exactly. With none, it is a straight line."""
    if len(track) < 2:
        return [start, end]
    first = start[0] - track[0][0], start[1] - track[0][1]
    last = end[0] - track[-1][0], end[1] - track[-1][1]
    shifts = (between(first, last, place / (len(track) - 1)) for place in range(len(track)))
    return [(x + dx, y + dy) for (x, y), (dx, dy) in zip(track, shifts, strict=True)]
