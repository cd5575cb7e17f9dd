"""Declares the `/fire` commands."""

from discord.ext.commands import GroupCog

from bot.ui.commands import Request, command
from bot.ui.queries.general import FireStatus
from cogs import bounds, options
from rules.combat.fire_hits import FireHits
from rules.data.fire import Category
from rules.fire.igniting import Extinguish, Ignite


class Fire(GroupCog, name="fire", description="Burning terrain"):
    @command("ignite")
    def ignite(
        self, target: options.Burnable, category: Category | None = None, force: bool = False
    ) -> Request:
        """Test whether something catches fire.

        Args:
            target: Terrain on the table, or a kind to add, such as hedge; or several, with commas
            category: How readily it burns, if not as its kind usually does
            force: Light it with no test, as a public correction
        """
        return Ignite(target, category, force)

    @command("extinguish")
    def extinguish(self, target: options.Burning) -> Request:
        """Put a fire out, as a public correction.

        Args:
            target: What is burning
        """
        return Extinguish(target)

    @command("hits")
    def hits(
        self,
        inside: bounds.ModelsOrZero | None = None,
        near: bounds.ModelsOrZero | None = None,
        toughness: bounds.Characteristic | None = None,
        traits: options.Traits | None = None,
        unit: options.Unit | None = None,
        magic_armour: bounds.Save | None = None,
        ward: bounds.Save | None = None,
        wounds: bounds.Characteristic | None = None,
    ) -> Request:
        """Roll a fire's hits on the models in and beside it.

        Args:
            inside: How many models are in the fire
            near: How many more are within an inch of it
            toughness: Their Toughness
            traits: Like: flammable, or fire-immune
            unit: A listed unit, which takes the casualties
            magic_armour: The save from magic armour alone, like 4 for 4+
            ward: Their ward save, like 5 for 5+
            wounds: Each model's Wounds
        """
        return FireHits(inside, near, toughness, traits, unit, magic_armour, ward, wounds)

    @command("status")
    def status(self) -> Request:
        """Show what burns, what it threatens, and the chances."""
        return FireStatus()
