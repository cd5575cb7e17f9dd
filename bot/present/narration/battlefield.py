"""A battlefield as it is laid, and an army as it is drawn up."""

from collections import Counter
from collections.abc import Iterator

from bot.present.narration.telling import MOST_NAMES, tell
from bot.protocol.markup import bold, small
from rules.base.words import capital, count, series
from rules.game.battlefield import BattlefieldLaid, IslandsLaid
from rules.game.deployment import ArmyDeployed


@tell.register
def _laid(event: BattlefieldLaid) -> Iterator[str]:
    instead = f", in place of the {event.replaced} before" if event.replaced else ""
    pieces = f"{count(len(event.kinds), 'piece')} of terrain{instead}"
    yield f"{bold(f'{capital(event.theme)}:')} {pieces}."
    yield small(", ".join(f"{kind} ×{amount}" for kind, amount in Counter(event.kinds).items()))
    if event.moved:
        yield f"Moved clear of it: {series(event.moved, most=MOST_NAMES)}."
    if event.to_copy:
        yield "Copy the picture onto your own map. `/map` gives each piece's place."


@tell.register
def _islands(event: IslandsLaid) -> Iterator[str]:
    reefs = f" and {count(event.reefs, 'reef')}" if event.reefs else ""
    yield f"{bold('New waters:')} {count(event.islands, 'island')}{reefs}, alike from either side."


@tell.register
def _drawn_up(event: ArmyDeployed) -> Iterator[str]:
    yield f"{bold(f'Deployed for {event.side}:')} {series(event.units, most=MOST_NAMES)}."
