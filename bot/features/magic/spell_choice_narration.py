"""The wording of choosing a wizard's spells."""

from collections.abc import Iterator

from bot.ui.markup import small
from bot.ui.narration import faces_text, tell
from rules.core.words import join_words
from rules.magic.choosing_spells import SpellsChosen, SpellSwapped


@tell.register
def _tell_spell_choice(event: SpellsChosen) -> Iterator[str]:
    roll = f" ({faces_text(event.faces)})" if event.faces else ""
    yield f"{event.wizard} knows {join_words(event.spells)}, from the lore of {event.lore}{roll}."
    if event.is_kept:
        yield small("Spells are rolled once, so this side's earlier roll stands.")


@tell.register
def _tell_spell_swapped(event: SpellSwapped) -> Iterator[str]:
    yield f"{event.wizard} swaps {event.old} for {event.new}."
