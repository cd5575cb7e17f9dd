from discord.ext.commands import GroupCog

from bot.declare import Request, command
from bot.queries.fire import FireStatus
from cogs import options
from rules.fire.igniting import Extinguish, Ignite
from rules.pieces import Category


class Fire(GroupCog, name="fire", description="Burning terrain"):
    @command("ignite")
    def ignite(
        self, target: options.Burnable, category: Category | None = None, force: bool = False
    ) -> Request:
        """Test whether something catches fire.

        Args:
            target: Terrain on the table, or a kind to add, such as hedge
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

    @command("status")
    def status(self) -> Request:
        """Show what burns, what it threatens, and the chances."""
        return FireStatus()
