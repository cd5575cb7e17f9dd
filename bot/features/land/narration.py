"""A battlefield as it is laid, and an army as it is drawn up."""

from collections import Counter
from collections.abc import Iterator

from bot.ui.markup import bold, small
from bot.ui.narration import MOST_NAMES, tell
from rules.core.words import capital, count, series
from rules.land.deployment_deployment import ArmyDeployed
from rules.table.random_terrain import BattlefieldLaid, IslandsLaid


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
