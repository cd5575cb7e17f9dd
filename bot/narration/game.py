"""Opening a game, and its switches."""

from collections.abc import Iterator

from bot.markup import bold, small
from bot.narration.telling import tell
from rules.game.opening import GameOpened
from rules.game.switches import OptionSet
from rules.rulebook import about_switch
from rules.words import count


@tell.register
def _opened(event: GameOpened) -> Iterator[str]:
    yield bold(event.title)
    terms = [f"{event.points} points a fleet"] if event.points else []
    terms += [count(event.rounds, "round")] if event.rounds else []
    yield event.objective + (f" {', '.join(terms)}." if terms else "")


@tell.register
def _option(event: OptionSet) -> Iterator[str]:
    yield f"{event.by} changed {bold(event.name)} from {event.old} to {bold(event.new)}."
    yield small(about_switch(event.name))
