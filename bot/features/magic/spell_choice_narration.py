"""The wording of choosing a wizard's spells."""

from collections.abc import Iterator

from bot.ui.narration import tell
from rules.core.words import join_words
from rules.magic.choosing_spells import SpellsChosen


@tell.register
def _tell_spell_choice(event: SpellsChosen) -> Iterator[str]:
    yield f"{event.wizard} has the lore of {event.lore}, and knows {join_words(event.spells)}."
