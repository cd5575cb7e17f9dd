"""One order's events as lines."""

from collections.abc import Sequence

from bot.present.narration.fighting import boarding_lines, boarding_outcome, split_assault
from bot.present.narration.fire import summarise_fires
from bot.present.narration.telling import tell
from bot.protocol.markup import BOLD, SMALL
from rules import Event
from rules.game.ending import GameEnded
from rules.game.turn import TurnBegan
from rules.naval.boarding import BoardingFought

LONGEST_GIST = 4  # lines


def headline_first(events: Sequence[Event]) -> list[Event]:
    """A new turn is the headline, whatever led to it, unless the game ends in it."""
    over = any(isinstance(event, GameEnded) for event in events)
    return sorted(events, key=lambda event: over or not isinstance(event, TurnBegan))


def lines_of(events: Sequence[Event], fights_in_brief: bool = False) -> list[str]:
    assault, told = split_assault(headline_first(events))
    lines: list[str] = []
    for event in told:
        if not isinstance(event, BoardingFought):
            lines += tell(event)
        elif fights_in_brief:
            lines.append(boarding_outcome(event, assault))
        else:
            lines += boarding_lines(event, assault)
    return [*lines[:1], *summarise_fires(events), *lines[1:]]


def attributed(name: str, events: Sequence[Event]) -> str:
    text = gist(events)
    return text if text.startswith(f"{name} ") else f"{name}: {text}"


def gist(events: Sequence[Event]) -> str:
    """The first line and the other outcomes, which are the lines with something in bold."""
    first, *others = lines_of(events)
    outcomes = [first, *(line for line in others if BOLD in line and not line.startswith("•"))]
    shown = (line.replace(BOLD, "").replace(SMALL, "").rstrip(".:") for line in outcomes)
    more = " …" if len(outcomes) > LONGEST_GIST else "."
    return ". ".join(list(shown)[:LONGEST_GIST]) + more
