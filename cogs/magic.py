"""Declares the `/magic` commands."""

from discord.ext.commands import GroupCog

from bot.ui.commands import Request, command
from bot.ui.queries.land import ShowMagic
from cogs import bounds, options
from rules.magic.casting import CastSpell
from rules.magic.choosing_spells import ChooseSpells
from rules.table.dispel_orders import Dispel


class Magic(GroupCog, name="magic", description="Wizards, their spells and dispelling"):
    @command("show")
    def show(self) -> Request:
        """Show each wizard's spells, the spells in play, and the power and dispel dice."""
        return ShowMagic()

    @command("spells")
    def spells(
        self, wizard: options.Unit, lore: options.Lore, spells: options.Spells | None = None
    ) -> Request:
        """Roll a wizard's spells, or name them.

        Args:
            wizard: Who
            lore: Which of the eight
            spells: Name them, with commas between, in place of rolling
        """
        return ChooseSpells(wizard, lore, spells)

    @command("cast")
    def cast(
        self,
        wizard: options.Unit,
        spell: options.Spell,
        target: options.UnitOrTerrain | None = None,
        dice: bounds.MagicDice | None = None,
        range: bounds.Inches | None = None,
        at: str | None = None,
    ) -> Request:
        """Cast a spell. The enemy's standing order decides whether to dispel it.

        Args:
            wizard: Who casts
            spell: One that he knows
            target: A unit, or terrain for a flaming spell
            dice: How many power dice; by default a sensible number
            range: On your own map, in inches; by default it is in range
            at: On my map, where a unit goes or a comet falls: a point like 30,20, or an enemy
        """
        return CastSpell(wizard, spell, target, dice, range, at)

    @command("dispel")
    def dispel(
        self,
        dice: bounds.MagicDice | None = None,
        scroll: bool = False,
        spell: options.Spell | None = None,
    ) -> Request:
        """Answer a spell that waits for you, or attack a spell in play with spare dice.

        Args:
            dice: How many, counting any from magic resistance; 0 lets it through
            scroll: Read a dispel scroll
            spell: Which spell in play
        """
        return Dispel(dice, scroll, spell)
