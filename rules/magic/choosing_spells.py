"""Gives a wizard his lore and spells, by rolling for them or by naming them."""

from rules.core.magic import SpellRoll, Wizardry
from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor, check_owner
from rules.core.pieces import SIDES
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import join_words
from rules.data.magic import MAGIC, SPELLS, spells_of_lore
from rules.land.army import army_of
from rules.magic.spell_rolls import forget_outdated_spells, kept_roll, record_roll, wizards_of
from rules.magic.wizards import find_wizard, level_of, spells_due
from rules.parsing.names import Ref, find
from rules.record import replace
from rules.units.typed_lores import find_lore, find_spells


class SpellsChosen(Event):
    """A wizard has his spells for the battle."""

    secrecy = "lists"
    rules = ("choosing-spells",)

    wizard: str
    lore: str
    spells: tuple[str, ...]
    faces: tuple[int, ...] = ()  # with any repeats, which were rolled again
    is_kept: bool = False  # his side had rolled before, and that roll stands


class SpellSwapped(Event):
    """A wizard has given up a spell that he rolled, for the first of his lore."""

    secrecy = "lists"
    rules = ("choosing-spells",)

    wizard: str
    old: str
    new: str


class ChooseSpells(Order):
    """Roll a wizard's spells from a lore, or name them."""

    sets_up = True
    waits_in_set_up = True

    wizard: Ref
    lore: str
    spells: str | None = None

    def declares(self, actor: Actor) -> bool:
        wizard = find_wizard(actor.state, self.wizard)
        return bool(self.spells) or _is_second_roll(actor.state, wizard, find_lore(self.lore))

    def describe(self, state: State) -> str:
        wizard, lore = find_wizard(state, self.wizard), find_lore(self.lore)
        if self.spells:
            return f"give {wizard.name} {join_words(find_spells(self.spells, lore))}, with no roll"
        return f"roll again for the spells of {wizard.name}, in the lore of {lore}"

    def carry_out(self, play: Play) -> None:
        wizard, lore = _find_own_wizard(play, self.wizard), find_lore(self.lore)
        if not (self.spells or spells_due(wizard)):
            raise Refusal(f"{wizard.name} has a spell of his army's own for each of his levels.")
        if not self.spells:
            is_second = _is_second_roll(play.state, wizard, lore)
            _roll(play, wizard, lore, None if is_second else kept_roll(play.state, wizard))
            return
        _name(play, wizard, lore, find_spells(self.spells, lore))


class RollSpells(Order):
    """Roll for each of the player's wizards who has no spells yet."""

    sets_up = True
    is_declaration = False

    lores: tuple[tuple[int, str], ...] = ()  # wizards' ids, each with the lore picked for him

    def carry_out(self, play: Play) -> None:
        _check_lists_are_open(play.state)
        lores = {wizard: find_lore(lore) for wizard, lore in self.lores}
        if not (wizards := without_spells(own_wizards(play))):
            raise Refusal("No wizard of yours is without spells.", remedy=Remedy.SEE_STATUS)
        for wizard in wizards:
            _give_spells(play, wizard, lores.get(wizard.id))


class SwapSpell(Order):
    """Swap one of a wizard's rolled spells for the first of his lore."""

    wizard: Ref
    spell: str

    def describe(self, state: State) -> str:
        wizard = find_wizard(state, self.wizard)
        return f"swap {self.spell} for the first spell in the lore of {wizard.name}"

    def carry_out(self, play: Play) -> None:
        wizard = _find_own_wizard(play, self.wizard)
        known = wizard.wizardry.spells
        if not (first := spell_to_swap_for(wizard)):
            raise Refusal(f"{wizard.name} has no spell to swap for the first of his lore.")
        old = find(self.spell, known, lambda key: (key, *SPELLS[key].spellings), "spell of his")
        spells = tuple(first if name == old else name for name in known)
        play.change(wizard, wizardry=replace(wizard.wizardry, spells=spells))
        play.tell(SpellSwapped(wizard.name, old, first), wizard)


def spell_to_swap_for(wizard: Unit) -> str | None:
    """Return the first spell of a wizard's lore, if he rolled for his spells and lacks it."""
    known = wizard.wizardry
    if not (known.lore and known.spells) or known.spells == known.named:
        return None
    first = spells_of_lore(known.lore)[0]
    return None if first in known.spells else first


def own_wizards(actor: Actor) -> list[Unit]:
    """Return the wizards in a seated player's army, or at an open table every wizard."""
    state, seat = actor.state, actor.state.seat_of(actor.player)
    if not seat:
        return [one for side in SIDES if state.is_open for one in wizards_of(state, side)]
    army = army_of(state, seat.side, seat.player.id)
    return [wizard for wizard in wizards_of(state, seat.side) if wizard in army]


def without_spells(wizards: list[Unit]) -> list[Unit]:
    """Return those of these wizards who have yet to be given spells."""
    return [wizard for wizard in wizards if not wizard.wizardry.is_chosen]


def usual_lore(wizard: Unit) -> str:
    """Return the lore that a wizard rolls in unless his player picks another."""
    return wizard.wizardry.lore or MAGIC.lores[0]


def roll_own_missing_spells(play: Play) -> None:
    """Give spells to each of the player's wizards who has none."""
    for wizard in without_spells(own_wizards(play)):
        _give_spells(play, wizard)


def roll_all_missing_spells(play: Play) -> None:
    """As the battle starts, give spells to each wizard who has none."""
    forget_outdated_spells(play)
    for side in SIDES:
        for wizard in without_spells(wizards_of(play.state, side)):
            _give_spells(play, wizard)


def _give_spells(play: Play, wizard: Unit, lore: str | None = None) -> None:
    """Give a wizard spells in a way that needs nobody's consent."""
    named = wizard.wizardry.named
    if kept := kept_roll(play.state, wizard):
        _roll(play, wizard, kept.lore, kept)
    elif named and lore in (None, wizard.wizardry.lore) and not play.state.has_rivals:
        _name(play, wizard, usual_lore(wizard), named)
    else:
        _roll(play, wizard, lore or usual_lore(wizard), None)


def _is_second_roll(state: State, wizard: Unit, lore: str) -> bool:
    """Return whether rolling in this lore would replace spells that a side has had already."""
    kept = kept_roll(state, wizard)
    return wizard.wizardry.is_chosen or bool(kept and kept.lore != lore)


def _check_lists_are_open(state: State) -> None:
    if state.lists_are_sealed and not state.is_open:
        raise Refusal(
            "Spells are rolled in the open, so wait until the lists are shown. A list may name a "
            "wizard's lore, like `lore of fire`."
        )


def _find_own_wizard(play: Play, typed: Ref) -> Unit:
    _check_lists_are_open(play.state)
    wizard = find_wizard(play.state, typed)
    check_owner(play, wizard)
    if not level_of(wizard):
        raise Refusal(
            f"{wizard.name} is no wizard. Give him a trait like `wizard 1`.",
            remedy=Remedy.CORRECT_UNIT,
        )
    return wizard


def _roll(play: Play, wizard: Unit, lore: str, kept: SpellRoll | None) -> None:
    """Roll a D6 for each of a wizard's levels that an earlier roll does not cover."""
    names, level = spells_of_lore(lore), spells_due(wizard)
    rolled, faces = list(kept.spells if kept else ()), list[int]()
    while len(rolled) < level:
        faces.append(play.dice.to("spells", wizard.name).one())
        if names[faces[-1] - 1] not in rolled:
            rolled.append(names[faces[-1] - 1])
    named = wizard.wizardry.named if lore == wizard.wizardry.lore else ()
    known = _learn(play, wizard, lore, tuple(rolled), named)
    play.tell(SpellsChosen(wizard.name, lore, known.spells, tuple(faces), bool(kept)), wizard)


def _name(play: Play, wizard: Unit, lore: str, named: tuple[str, ...]) -> None:
    _learn(play, wizard, lore, named, named)
    play.tell(SpellsChosen(wizard.name, lore, named), wizard)


def _learn(
    play: Play, wizard: Unit, lore: str, spells: tuple[str, ...], named: tuple[str, ...]
) -> Wizardry:
    level = spells_due(wizard)
    known = replace(
        wizard.wizardry,
        lore=lore,
        spells=spells if spells == named else spells[:level],
        named=named,
        places_filled=level,
        roll=record_roll(play, wizard, lore, spells),
    )
    return play.change(wizard, wizardry=known).wizardry
