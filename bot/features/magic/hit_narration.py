"""The wording of a spell's hits."""

from collections.abc import Iterator

from bot.features.combat.shooting import harm_lines
from bot.ui.narration import tell
from rules.magic.kinds.hits import SpellHit


@tell.register
def _tell_hit(event: SpellHit) -> Iterator[str]:
    yield from harm_lines(event.harms)
