"""One order's events as lines."""

from collections.abc import Sequence

from bot.narration.fire import summarise_fires
from bot.narration.telling import tell
from rules import Event


def lines_of(events: Sequence[Event]) -> list[str]:
    lines = [line for event in events for line in tell(event)]
    return [*lines[:1], *summarise_fires(events), *lines[1:]]
