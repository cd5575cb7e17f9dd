"""The private page on which a player picks each wizard's lore, and rolls for all of them."""

from collections.abc import Iterable, Iterator

from bot.features.context import Context, answer_from_state
from bot.ui.fitting import CHOICES_PER_MENU
from bot.ui.markup import bold, small
from bot.ui.queries.land import PickLores
from bot.ui.reply import Button, Reply
from rules.core.pieces import SIDES
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import capitalise, join_words
from rules.data.magic import MAGIC, SPELLS, spells_of_lore
from rules.magic.choosing_spells import (
    ChooseSpells,
    RollSpells,
    SwapSpell,
    own_wizards,
    spell_to_swap_for,
    usual_lore,
    without_spells,
)
from rules.magic.spell_rolls import unheld_rolls
from rules.magic.wizards import level_of

MOST_LORE_MENUS = 3
LONGEST_ABOUT = 100  # characters, which is Discord's limit for a choice in a menu


@answer_from_state
def _show_lores(query: PickLores, context: Context) -> Reply:
    state, wizards = context.state, own_wizards(context)
    if not wizards:
        raise Refusal("You have no wizard, so there is nothing to roll.", remedy=Remedy.SEE_STATUS)
    waiting = without_spells(wizards)
    kept = _kept_lores(state, waiting)
    picked = dict(query.lores) | kept
    lores = {wizard.id: picked.get(wizard.id) or usual_lore(wizard) for wizard in waiting}
    lines = [bold("Spells"), *(_wizard_line(state, one, lores, kept) for one in wizards)]
    free = [wizard for wizard in waiting if wizard.id not in kept]
    if waiting:
        lines.append(small("Each rolls a D6 a level, and may swap one spell for his lore's first."))
    if free[MOST_LORE_MENUS:]:
        lines.append(small("`/magic spells` picks the lore of a wizard who has no menu here."))
    buttons = [
        *(choice for wizard in free[:MOST_LORE_MENUS] for choice in _lore_menu(wizard, lores)),
        *swap_buttons(wizards),
        *_listed_spell_buttons(state, waiting[:MOST_LORE_MENUS]),
    ]
    if waiting:
        label = f"Roll in {join_words(dict.fromkeys(map(capitalise, lores.values())), most=3)}"
        buttons.append(Button(label, RollSpells(tuple(lores.items())), "game", primary=True))
    return Reply(lines, buttons, private=True, again=query)


def _kept_lores(state: State, waiting: list[Unit]) -> dict[int, str]:
    """Return the lore of each of these wizards who must take a roll that was made before."""
    return {
        wizard.id: roll.lore
        for side in SIDES
        for wizard, roll in zip(
            (one for one in waiting if one.side == side), unheld_rolls(state, side), strict=False
        )
    }


def _wizard_line(state: State, wizard: Unit, lores: dict[int, str], kept: dict[int, str]) -> str:
    known, lore = wizard.wizardry, lores.get(wizard.id, wizard.wizardry.lore)
    line = f"• {wizard.name}, level {level_of(wizard)}, lore of {lore}"
    if wizard.id in kept:
        return f"{line}. Your earlier roll stands, and `/magic spells` asks for another"
    if known.is_chosen:
        return f"{line}: {join_words(known.spells)}"
    if known.named and lore == known.lore:
        needs = ", which needs Allow" if state.has_rivals else ""
        return f"{line}. Your list names {join_words(known.named)}{needs}"
    return line


def _lore_menu(wizard: Unit, lores: dict[int, str]) -> Iterator[Button]:
    for lore in MAGIC.lores:
        yield Button(
            capitalise(lore),
            PickLores(tuple((lores | {wizard.id: lore}).items())),
            "game",
            menu=f"{wizard.name}: lore of {lores[wizard.id]}",
            about=join_words(spells_of_lore(lore), most=3),
        )


def _listed_spell_buttons(state: State, waiting: list[Unit]) -> Iterator[Button]:
    for wizard in waiting if state.has_rivals else ():
        if named := wizard.wizardry.named:
            order = ChooseSpells(wizard.id, usual_lore(wizard), ", ".join(named))
            yield Button(f"Ask for the list's: {wizard.name}", order, "game")


def swap_buttons(wizards: Iterable[Unit]) -> list[Button]:
    """Return a menu of the spells that these wizards may swap for their lores' first."""
    return [
        Button(
            f"{name} for {first}",
            SwapSpell(wizard.id, name),
            "game",
            menu="Swap a spell for its lore's first…",
            about=f"{wizard.name}. It is cast on {SPELLS[name].casting}+"[:LONGEST_ABOUT],
        )
        for wizard in wizards
        if (first := spell_to_swap_for(wizard))
        for name in wizard.wizardry.spells
    ][:CHOICES_PER_MENU]
