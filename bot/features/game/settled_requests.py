"""Rewords the message of a request that no longer waits for an answer."""

from collections.abc import Iterable, Sequence

from bot.features.game.narration.requests import motion_lines, motion_text
from bot.features.game.results import review_buttons
from bot.features.game.story import story_lines
from bot.stored_records import Entry, Game
from bot.ui.markup import bold
from bot.ui.reply import Reply
from rules.core.players import Motion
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
