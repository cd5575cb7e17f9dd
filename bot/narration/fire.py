"""Fire events."""

from collections.abc import Iterator

from bot.markup import bold
from bot.narration.telling import rolled, tell
from rules.fire.burning import BurnTested, IgnitionTested
from rules.fire.materials import FIRE
from rules.fire.sections import TerrainAdded
from rules.words import inches


@tell.register
def _added(event: TerrainAdded) -> Iterator[str]:
    parts = f", {inches(event.length)} in {event.sections} sections" if event.sections > 1 else ""
    yield f"Added {event.piece} ({event.kind}, {event.category}{parts})."
    if event.length > FIRE.longest_advised:
        yield (
            f"The rules' author advises against pieces over {inches(FIRE.longest_advised)}: "
            f"{event.piece} is too big to burn through in two turns."
        )


@tell.register
def _ignition(event: IgnitionTested) -> Iterator[str]:
    source = f" from {event.source}" if event.source else ""
    if event.test.passed:
        yield f"{bold(f'{event.section} catches fire')}{source} {rolled(event.test)}."
    else:
        yield f"{event.section} does not catch{source} {rolled(event.test)}."


@tell.register
def _burn(event: BurnTested) -> Iterator[str]:
    yield f"{event.section} {'burns on' if event.test.passed else 'goes out'} {rolled(event.test)}."
