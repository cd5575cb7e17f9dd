"""Requests, their answers, and undoing."""

from collections.abc import Iterator

from bot.ui.markup import bold, small
from bot.ui.narration import tell
from rules.core.players import Change, Motion, Request
from rules.core.state import State
from rules.core.words import capital, series
from rules.table.consent import ConsentAsked, ConsentRefused
from rules.table.declarations import CorrectionAllowed
from rules.table.turns import RequestsUnanswered
from rules.table.undo import RequestLapsed, Undone


def wish(motion: Motion) -> str:
    return {
        "undo": f"go back to #{motion.to}",
        "end": "end the game as it stands",
        "referee": "be this game's referee",
        "join": f"join {motion.side}",
        "correct": motion.action,
    }[motion.what]


@tell.register
def _asked(event: ConsentAsked) -> Iterator[str]:
    yield bold(f"{event.motion.by.name} asks to {wish(event.motion)}")
    yield from motion_lines(event.motion)
    groups = (series((judge.name for judge in group), "or") for group in event.judges)
    yield small(f"It waits for {', and for '.join(groups)} to allow it.")


def motion_lines(motion: Motion) -> Iterator[str]:
    """What allowing it would mean."""
    yield from motion.terms
    if motion.changes:
        yield f"{capital('; '.join(map(_change, motion.changes)))}."


def _change(change: Change) -> str:
    old = f"from {change.old} to " if change.old else ""
    return f"{change.what} {old}{change.new}".strip()


@tell.register
def _allowed(event: CorrectionAllowed) -> Iterator[str]:
    yield small(f"{event.by} allowed it.")


@tell.register
def _unanswered(event: RequestsUnanswered) -> Iterator[str]:
    for action in event.actions:
        yield f"Your request to {action} has no answer yet, and lapses when your turn ends."


@tell.register
def _lapsed(event: RequestLapsed) -> Iterator[str]:
    motion = event.motion
    yield f"That overtakes {motion.by.name}'s request to {wish(motion)}, so it has lapsed."


@tell.register
def _refused(event: ConsentRefused) -> Iterator[str]:
    motion = event.motion
    if event.by == motion.by.name:
        yield f"{event.by} no longer asks to {wish(motion)}."
    else:
        yield f"{event.by} does not allow {motion.by.name} to {wish(motion)}."


@tell.register
def _undone(event: Undone) -> Iterator[str]:
    allowed = f", as {event.allowed_by} allowed" if event.allowed_by else ""
    back = f"#{event.to}" if event.to else "an empty table"
    yield f"{bold(f'{event.by} went back to {back}')}{allowed}."
    yield "That undid:"
    yield from event.lost


def request_line(state: State, request: Request) -> str:
    groups = (series((judge.name for judge in state.judges(side)), "or") for side in request.sides)
    motion = request.motion
    return f"{motion.by.name} asks to {wish(motion)}: {bold(f'{series(groups)} must answer')}."
