"""Turns and corrections."""

from collections.abc import Iterator

from bot.markup import bold
from bot.narration.telling import tell
from rules import State
from rules.play import Corrected, Removed
from rules.turn import TurnBegan


def turn_title(state: State) -> str:
    return f"Round {state.round}, {state.active}'s turn" if state.turn else "Set-up"


@tell.register
def _turn_began(event: TurnBegan) -> Iterator[str]:
    yield bold(f"Round {event.round}, {event.side}'s turn")


@tell.register
def _corrected(event: Corrected) -> Iterator[str]:
    changes = "; ".join(f"{each.what} from {each.old} to {each.new}" for each in event.changes)
    yield f"{event.by} changed {bold(event.subject)}: {changes}."


@tell.register
def _removed(event: Removed) -> Iterator[str]:
    yield f"{event.by} took {bold(event.subject)} off the table."
