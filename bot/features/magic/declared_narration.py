"""The wording of an army's own spell whose effect the players declare."""

from collections.abc import Iterator

from bot.ui.narration import tell
from rules.magic.kinds.declared import SpellLeftToCaster


@tell.register
def _tell_spell_left_to_caster(event: SpellLeftToCaster) -> Iterator[str]:
    yield (
        f"{event.spell} takes effect. Declare what it does with `/unit hit`, `/unit test` or "
        "`/unit set`."
    )
