"""One order's events as one reply."""

from collections.abc import Iterable

from bot.narration.telling import offer, tell
from bot.reply import Reply
from bot.store.records import Entry, Game
from rules import Event


def lines_of(events: Iterable[Event]) -> list[str]:
    return [line for event in events for line in tell(event)]


def narrate(game: Game, entry: Entry) -> Reply:
    buttons = [button for event in entry.events for button in offer(event)]
    buttons.sort(key=lambda button: button.primary)
    return Reply(lines_of(entry.events), buttons, dice=[face for _, face in entry.dice])
