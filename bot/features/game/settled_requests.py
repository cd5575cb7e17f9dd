"""Rewords the message of a request or a question that no longer waits for an answer."""

from collections.abc import Iterable, Sequence

from bot.features.game.narration.requests import motion_lines, motion_text
from bot.features.game.results import review_buttons
from bot.features.game.story import story_lines
from bot.stored_records import Entry, Game
from bot.ui.markup import bold
from bot.ui.queries.general import Retell
from bot.ui.reply import Reply
from rules.core.decisions import DEADLINE
from rules.core.players import Motion
from rules.land.charges import UnitCharged
from rules.land.reactions import DecisionEnded
from rules.record import replace
from rules.table.consent import ConsentAsked, ConsentRefused
from rules.table.undo import RequestLapsed


def without_requests(entries: Iterable[Entry]) -> list[Entry]:
    """Return these entries without the events that say that a request waits."""
    return [
        replace(entry, events=events)
        for entry in entries
        if (events := [event for event in entry.events if not isinstance(event, ConsentAsked)])
    ]


def settled_request_reply(game: Game, shown: Sequence[Entry], settled_by: Entry) -> Reply:
    """Return a request's message with what became of it, and with no Allow button.

    `shown` are the message's own entries, and `settled_by` is the one that ended the wait.
    """
    motion = next(event.motion for event in shown[-1].events if isinstance(event, ConsentAsked))
    others = [(game, entry) for entry in without_requests(shown) if entry.is_public]
    lines = [
        *(story_lines(others, brief=True) if others else ()),
        f"{motion.by.name} asked to {motion_text(motion)}. {bold(_outcome(motion, settled_by))}",
        # The undo's own message lists what it took back.
        *(() if motion.what == "undo" else motion_lines(motion)),
    ]
    return Reply(lines, list(review_buttons(game, shown, summarised=False)))


def settled_question_reply(game: Game, shown: Sequence[Entry], settled_by: Entry) -> Reply:
    """Return the message that asked about a charge or a spell, with who answered in its place.

    `game` is as it stood when the question was asked.
    """
    public = [entry.seen_by(None) for entry in shown if entry.is_public]
    lines = [
        *story_lines([(game, entry) for entry in public], brief=True),
        _answerer(game, settled_by),
    ]
    buttons = review_buttons(game, public, summarised=any(entry.dice for entry in public))
    return Reply(lines, list(buttons), again=Retell(game.number, shown[0].version, game.version))


def _answerer(game: Game, settled_by: Entry) -> str:
    if settled_by.player == DEADLINE:
        return bold("Time ran out, so the standing orders decided.")
    decision, seat = game.state.decision, game.state.seat_of(settled_by.player)
    is_answer = any(isinstance(event, UnitCharged | DecisionEnded) for event in settled_by.events)
    if is_answer and decision and seat and seat.side == decision.side:
        return bold(f"{settled_by.player.name} answered.")
    return bold("It no longer waits for an answer.")


def _outcome(motion: Motion, settled_by: Entry) -> str:
    for event in settled_by.events:
        if isinstance(event, ConsentRefused) and event.motion == motion:
            return "It was withdrawn." if event.by == motion.by.name else f"{event.by} refused it."
        if isinstance(event, RequestLapsed) and event.motion == motion:
            return "It has lapsed."
        if isinstance(event, ConsentAsked):
            if settled_by.player.id == motion.by.id:
                return "A newer request has replaced it."
            return f"{settled_by.player.name} allowed it, and the other side was then asked."
    return "It was allowed."
