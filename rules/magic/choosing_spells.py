"""Gives a wizard his lore and spells, by rolling for them or by naming them."""

from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_owner
from rules.core.refusal import Refusal, Remedy
from rules.data.magic import MAGIC, SPELLS, spells_of_lore
from rules.magic.wizards import level_of
from rules.parsing.names import Ref, find
from rules.record import replace
from rules.units.finding import find_living


class SpellsChosen(Event):
    """A wizard has his spells for the battle."""

    secrecy = "lists"
    rules = ("choosing-spells",)

    wizard: str
    lore: str
    spells: tuple[str, ...]


class ChooseSpells(Order):
    """Roll a wizard's spells from a lore, or name them."""

    sets_up = True

    wizard: Ref
    lore: str
    spells: str | None = None

    def carry_out(self, play: Play) -> None:
        wizard = find_living(play.state, self.wizard)
        check_owner(play, wizard)
        if not (level := level_of(wizard)):
            raise Refusal(f"{wizard.name} is no wizard.", remedy=Remedy.CORRECT_UNIT)
        lore = find(self.lore, MAGIC.lores, lambda name: (name, f"lore of {name}"), "lore")
        names, known = spells_of_lore(lore), list[str]()
        for typed in self.spells.split(",") if self.spells else ():
            known.append(find(typed, names, lambda key: (key, *SPELLS[key].spellings), "spell"))
        while not self.spells and len(known) < level:
            name = names[play.dice.to("spells", wizard.name).one() - 1]
            known += [name] * (name not in known)
        play.change(wizard, wizardry=replace(wizard.wizardry, lore=lore, spells=tuple(known)))
        play.tell(SpellsChosen(wizard.name, lore, tuple(known)), wizard)
