"""The wording of the spells that give units effects for a time."""

from collections.abc import Iterator

from bot.ui.markup import small
from bot.ui.narration import roll_text, tell
from rules.core.words import join_words
from rules.magic.enchantments import SpellResisted
from rules.magic.kinds.lasting import Enchanted


@tell.register
def _tell_enchanted(event: Enchanted) -> Iterator[str]:
    yield f"{event.spell} is on {join_words(event.units) or 'nobody'}."
    if event.text:
        yield small(event.text)
    if event.is_unmeasured:
        yield small("The bot cannot measure who else is in range, so that is left to the players.")


@tell.register
def _tell_spell_resisted(event: SpellResisted) -> Iterator[str]:
    result = "ends" if event.test.passed else "lasts through this turn"
    yield f"{event.spell} on {event.unit} {result} {roll_text(event.test)}."
