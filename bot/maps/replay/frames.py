"""Decides what each frame of a replay shows, on the way from one state to the next."""

import math
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct, field

from bot.maps.replay.moves import SAME_PLACE, Move, Piece, moved_to, moves_between, pieces_of
from bot.ui.narration import picture_title
from rules.board.shapes import placed_terrain, pose_of
from rules.core.pieces import Point, Section, Side, Trace
from rules.core.state import State
from rules.core.units import Unit
from rules.record import replace

FRAME_MS, PAUSE_MS, FIRST_FRAME_MS, LAST_FRAME_MS = 90, 450, 900, 3000


class Moment(Struct, frozen=True):
    """Everything that one frame shows."""

    state: State  # for the ground, the weather and the fires
    pieces: Mapping[int, Piece]
    title: str
    side: Side | None
    milliseconds: int = FRAME_MS
    progress: float = 1  # how far the moves, shots or new fires have got, from 0 to 1
    trails: Sequence[tuple[Side, Sequence[Point]]] = ()
    shots: Sequence[Trace] = ()
    new_fires: Sequence[Section] = ()
    # By piece id: where to show the loss, and the wounds or models lost.
    losses: Mapping[int, tuple[Point, int]] = field(default_factory=dict)
    at_rest: bool = False  # every piece is where the state has it


def still_moment(state: State, milliseconds: int) -> Moment:
    """Return a moment that shows a state with nothing in motion."""
    side = state.result.winner if state.result else state.active
    return Moment(state, pieces_of(state), picture_title(state), side, milliseconds, at_rest=True)


def moments_between(before: State, after: State, frames: int) -> Iterator[Moment]:
    """Yield a turn's moves all at once, over `frames` moments, then its shots, then its fires.

    A piece that fired before it moved is shown firing first. One that was shot at and then ran is
    shown running afterwards.
    """
    old_traces = sum(trace.turn >= after.turn - 1 for trace in before.traces)
    traces = after.traces[old_traces:]
    shots = [trace for trace in traces if trace.kind not in ("track", "flight")]
    if after.turn > before.turn + 1:  # a long game skips turns, and shows only the last one's shots
        shots = [shot for shot in shots if shot.turn >= after.turn]
    moves = moves_between(before, after, traces)
    main_moves = [move for move in moves if not move.follow_up]
    early_shots = [shot for shot in shots if any(_fired_before(move, shot) for move in main_moves)]
    late_shots = [shot for shot in shots if shot not in early_shots]
    with_follow_up = {move.piece.id for move in moves if move.follow_up}
    early_moves = [
        move
        for move in main_moves
        if move.piece.id in with_follow_up
        or not any(_was_shot_at_before(move, shot) for shot in late_shots)
    ]
    late_moves = [move for move in moves if move not in early_moves]
    caption = still_moment(before if after.result else after, FRAME_MS)
    now = Moment(before, pieces_of(before), caption.title, caption.side)

    yield from _shooting_moments(now, early_shots, frames)
    yield from _moving_moments(now, early_moves, frames)
    now = _with_moves_applied(now, early_moves, 1)
    yield from _shooting_moments(now, late_shots, frames)
    yield from _moving_moments(now, late_moves, frames // 2 + 2)
    losses = _losses(_with_moves_applied(now, late_moves, 1).pieces, after)
    old_fires = {section.id for section in before.sections.values() if section.fire == "burning"}
    new_fires = [
        section
        for section in placed_terrain(after)
        if section.fire == "burning" and section.id not in old_fires
    ]
    now = replace(now, pieces=pieces_of(after), losses=losses)
    for progress in _progress_steps(frames // 2 + 2) if new_fires else ():
        yield replace(now, new_fires=new_fires, progress=progress)
    eventful = moves or shots or losses or new_fires
    yield replace(
        now, state=after, milliseconds=PAUSE_MS if eventful else PAUSE_MS // 2, at_rest=True
    )


def _progress_steps(frames: int) -> list[float]:
    return [frame / frames for frame in range(1, frames + 1)]


def _fired_before(move: Move, shot: Trace) -> bool:
    """Return whether a piece fired this shot before it made this move."""
    return shot.kind in ("hit", "miss", "spell") and _starts_at(move, shot.points[0])


def _was_shot_at_before(move: Move, shot: Trace) -> bool:
    """Return whether a piece was the target of this shot before it made this move."""
    return shot.kind in ("hit", "miss", "spell") and _starts_at(move, shot.points[-1])


def _starts_at(move: Move, point: Point) -> bool:
    return math.dist(point, move.path[0]) < min(SAME_PLACE, math.dist(point, move.path[-1]))


def _shooting_moments(now: Moment, shots: Sequence[Trace], frames: int) -> Iterator[Moment]:
    for progress in _progress_steps(frames // 2 + 2) if shots else ():
        yield replace(now, shots=shots, progress=progress)


def _moving_moments(now: Moment, moves: Sequence[Move], frames: int) -> Iterator[Moment]:
    for progress in _progress_steps(frames) if moves else ():
        eased = (progress + (1 - math.cos(progress * math.pi)) / 2) / 2
        trails = [(move.piece.side, move.path_so_far(eased)) for move in moves]
        yield replace(_with_moves_applied(now, moves, eased), trails=trails, progress=eased)


def _with_moves_applied(now: Moment, moves: Sequence[Move], progress: float) -> Moment:
    moved = {move.piece.id: moved_to(move.piece, move.pose(progress)) for move in moves}
    return replace(now, pieces={**now.pieces, **moved})


def _losses(pieces: Mapping[int, Piece], after: State) -> dict[int, tuple[Point, int]]:
    """Return where each piece stands and the wounds or models that it lost, by its id."""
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
