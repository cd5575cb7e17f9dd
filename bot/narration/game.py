"""Opening a game, and its switches."""

from collections.abc import Iterator

from bot.markup import bold, small
from bot.narration.telling import tell
from rules.game.opening import GameOpened
from rules.game.switches import OptionSet
from rules.rulebook import about_switch


@tell.register
def _opened(event: GameOpened) -> Iterator[str]:
    yield bold(event.title)
    yield event.objective


@tell.register
def _option(event: OptionSet) -> Iterator[str]:
    yield f"{event.by} changed {bold(event.name)} from {event.old} to {bold(event.new)}."
    yield small(about_switch(event.name))
