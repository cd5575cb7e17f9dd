"""What each frame shows, on the way from one state to the next."""

import math
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct, field

from bot.features.game.narration.game_turns import picture_title
from bot.maps.replay.frames_journeys import (
    SAME_PLACE,
    Journey,
    Piece,
    journeys,
    pieces_of,
    placed_at,
)
from rules.board.shapes import placed_terrain, pose_of
from rules.core.pieces import Point, Section, Side, Trace
from rules.core.state import State
from rules.core.units import Unit
from rules.record import replace

# In milliseconds.
FRAME, PAUSE, FIRST, LAST = 90, 450, 900, 3000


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
