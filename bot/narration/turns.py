"""Turns and corrections."""

from collections.abc import Iterator

from bot.markup import bold
from bot.narration.telling import offer, tell
from bot.reply import Button
from rules.play import Corrected, Removed
from rules.turn import EndTurn, TurnBegan

END_TURN = Button("End turn", EndTurn(), "turn", primary=True)


@tell.register
def _turn_began(event: TurnBegan) -> Iterator[str]:
    yield bold(f"Round {event.round}, {event.side}'s turn")


@offer.register
def _offer_end_turn(event: TurnBegan) -> Iterator[Button]:
    yield END_TURN


@tell.register
def _corrected(event: Corrected) -> Iterator[str]:
    changes = "; ".join(f"{each.what} from {each.old} to {each.new}" for each in event.changes)
    yield f"{event.by} changed {bold(event.subject)}: {changes}."


@tell.register
def _removed(event: Removed) -> Iterator[str]:
    yield f"{event.by} took {bold(event.subject)} off the table."
