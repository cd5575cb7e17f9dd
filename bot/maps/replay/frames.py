"""What each frame shows, on the way from one state to the next."""

import itertools
import math
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from msgspec import Struct, field

from bot.maps.sea.ships import charted_ships
from bot.ui.narration import picture_title
from rules.board.geometry import bearing_to, offset, turn_between
from rules.board.shapes import placed_terrain, pose_of
from rules.board.unit_positions import placed_units
from rules.core.pieces import Platform, Point, Pose, Section, Side, Trace
from rules.core.state import State
from rules.core.units import Unit
from rules.record import replace

Piece = Platform | Unit
SAME_PLACE = 1.5  # inches; a unit's centre shifts as it loses models
STILL = 0.2  # inches or degrees
# In milliseconds.
FRAME, PAUSE, FIRST, LAST = 90, 450, 900, 3000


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


class Moment(Struct, frozen=True):
    state: State  # for the ground, the weather and the fires
    pieces: Mapping[int, Piece]
    title: str
    side: Side | None
    milliseconds: int = FRAME
    share: float = 1  # how far the wakes, shots or new fires have got
    wakes: Sequence[tuple[Side, Sequence[Point]]] = ()
    shots: Sequence[Trace] = ()
    catching: Sequence[Section] = ()
    losses: Mapping[int, tuple[Point, int]] = field(default_factory=dict)  # by piece, with where
    at_rest: bool = False  # every piece is where the state has it


def still(state: State, milliseconds: int) -> Moment:
    side = state.result.winner if state.result else state.active
    return Moment(state, pieces_of(state), picture_title(state), side, milliseconds, at_rest=True)


def moments(before: State, after: State, frames: int) -> Iterator[Moment]:
    """A turn's moves all at once, in so many `frames`, then its shots, and then its fires.

    A piece that shot before it moved does so first, and one that was shot at runs afterwards.
    """
    kept = sum(trace.turn >= after.turn - 1 for trace in before.traces)
    traces = after.traces[kept:]
    leap = after.turn > before.turn + 1  # in a thinned game, where only the last turn is shown
    shots = [
        each
        for each in traces
        if each.kind not in ("track", "flight") and not (leap and each.turn < after.turn)
    ]
    moves = journeys(before, after, traces)
    firsts = [move for move in moves if not move.sequel]
    opening = [each for each in shots if any(_sets_out_from(move, each, 0) for move in firsts)]
    closing = [each for each in shots if each not in opening]
    sequels = {move.piece.id: move for move in moves if move.sequel}
    early = [
        move
        for move in firsts
        if move.piece.id in sequels or not any(_sets_out_from(move, each, -1) for each in closing)
    ]
    late = [move for move in moves if move not in early]
    caption = still(before if after.result else after, FRAME)
    now = Moment(before, pieces_of(before), caption.title, caption.side)

    yield from _shooting(now, opening, frames)
    yield from _moving(now, early, frames)
    now = _moved(now, early, 1)
    yield from _shooting(now, closing, frames)
    yield from _moving(now, late, frames // 2 + 2)
    losses = _losses(_moved(now, late, 1).pieces, after)
    lit = {each.id for each in before.sections.values() if each.fire == "burning"}
    catching = [s for s in placed_terrain(after) if s.fire == "burning" and s.id not in lit]
    now = replace(now, pieces=pieces_of(after), losses=losses)
    for share in _shares(frames // 2 + 2) if catching else ():
        yield replace(now, catching=catching, share=share)
    eventful = moves or shots or losses or catching
    yield replace(now, state=after, milliseconds=PAUSE if eventful else PAUSE // 2, at_rest=True)


def _shares(frames: int) -> list[float]:
    return [frame / frames for frame in range(1, frames + 1)]


def _sets_out_from(move: Journey, shot: Trace, end: int) -> bool:
    """Whether one end of a shot is where this piece was before it moved."""
    then, now = (math.dist(shot.points[end], move.path[each]) for each in (0, -1))
    return shot.kind in ("hit", "miss") and then < min(SAME_PLACE, now)


def _shooting(now: Moment, shots: Sequence[Trace], frames: int) -> Iterator[Moment]:
    for share in _shares(frames // 2 + 2) if shots else ():
        yield replace(now, shots=shots, share=share)


def _moving(now: Moment, moves: Sequence[Journey], frames: int) -> Iterator[Moment]:
    for share in _shares(frames) if moves else ():
        eased = (share + (1 - math.cos(share * math.pi)) / 2) / 2
        wakes = [(move.piece.side, move.so_far(eased)) for move in moves]
        yield replace(_moved(now, moves, eased), wakes=wakes, share=eased)


def _moved(now: Moment, moves: Sequence[Journey], share: float) -> Moment:
    moved = {move.piece.id: placed_at(move.piece, move.pose(share)) for move in moves}
    return replace(now, pieces={**now.pieces, **moved})


def _losses(pieces: Mapping[int, Piece], after: State) -> dict[int, tuple[Point, int]]:
    """Wounds off a ship, and models off a unit."""
    losses = {}
    for key, piece in pieces.items():
        if isinstance(piece, Unit):
            unit = after.units.get(key)
            lost = piece.models - unit.models if unit and not unit.fled else 0
        else:
            lost = piece.wounds - after.platforms.get(key, piece).wounds
        if lost > 0:
            losses[key] = pose_of(piece).centre, lost
    return losses
