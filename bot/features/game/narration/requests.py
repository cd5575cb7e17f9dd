"""The wording of requests for consent, their answers, and undoing."""

from collections.abc import Iterator, Sequence

from bot.features.game.narration.corrections import proposed_changes_text
from bot.ui.markup import bold, small
from bot.ui.narration import tell
from rules.core.players import Motion, Player, Request
from rules.core.state import State
from rules.core.words import join_words
from rules.table.consent import ConsentAsked, ConsentRefused
from rules.table.declarations import CorrectionAllowed
from rules.table.turns import RequestsUnanswered
from rules.table.undo import RequestLapsed, Undone


def motion_text(motion: Motion) -> str:
    """Write what a player asks to do, to follow the words "asks to"."""
    return {
        "undo": f"go back to #{motion.to}",
        "end": "end the game as it stands",
        "referee": "be this game's referee",
        "join": f"join {motion.side}",
        "correct": motion.action,
    }[motion.what]


@tell.register
def _tell_consent_asked(event: ConsentAsked) -> Iterator[str]:
    yield bold(f"{event.motion.by.name} asks to {motion_text(event.motion)}")
    yield from motion_lines(event.motion)
    yield small(f"It waits for {_judges_text(event.judges)} to allow it.")


def _judges_text(groups: Sequence[Sequence[Player]]) -> str:
    """Name who must answer, where one player from each group is enough."""
    names = [join_words((judge.name for judge in group), "or") for group in groups]
    if len(groups) < 2:
        return "".join(names)
    if all(len(group) == 1 for group in groups):
        return f"both {join_words(names)}"
    return f"one from each side ({', and '.join(names)})"


def motion_lines(motion: Motion) -> Iterator[str]:
    """Yield what allowing a request would change."""
    yield from motion.terms
    if motion.changes:
        yield proposed_changes_text(motion.changes)


@tell.register
def _tell_correction_allowed(event: CorrectionAllowed) -> Iterator[str]:
    yield small(f"{event.by} allowed it.")


@tell.register
def _tell_requests_unanswered(event: RequestsUnanswered) -> Iterator[str]:
    for action in event.actions:
        yield f"Your request to {action} has no answer yet, and lapses when your turn ends."


@tell.register
def _tell_request_lapsed(event: RequestLapsed) -> Iterator[str]:
    motion = event.motion
    yield f"That overtakes {motion.by.name}'s request to {motion_text(motion)}, so it has lapsed."


@tell.register
def _tell_consent_refused(event: ConsentRefused) -> Iterator[str]:
    motion = event.motion
    if event.by == motion.by.name:
        yield f"{event.by} no longer asks to {motion_text(motion)}."
    else:
        yield f"{event.by} does not allow {motion.by.name} to {motion_text(motion)}."


@tell.register
def _tell_undone(event: Undone) -> Iterator[str]:
    allowed = f", as {event.allowed_by} allowed" if event.allowed_by else ""
    back = f"#{event.to}" if event.to else "an empty table"
    yield f"{bold(f'{event.by} went back to {back}')}{allowed}."
    yield "That undid:"
    yield from event.lost


def request_line(state: State, request: Request) -> str:
    """Write who asks for what, and who must answer."""
    groups = [state.consenting_players(side) for side in request.sides]
    motion = request.motion
    waiting = bold(f"{_judges_text(groups)} must answer")
    return f"{motion.by.name} asks to {motion_text(motion)}: {waiting}."
