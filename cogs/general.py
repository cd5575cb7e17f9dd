"""Declares the commands that belong to no group: `/map`, `/roll` and `/help`."""

from discord.ext.commands import Cog

from bot.ui.commands import Request, command
from bot.ui.queries.general import Help, ShowMap
from cogs import bounds, options
from rules.table.free_rolls import Roll


class General(Cog):
    """The commands that belong to no group."""

    @command("map")
    def map(self, ship: options.Ship | None = None, unit: options.Unit | None = None) -> Request:
        """Show the table, as a picture and in words.

        Args:
            ship: Add this ship's arcs and ranges
            unit: Add this unit's arc and ranges, on a battlefield
        """
        return ShowMap(ship, unit)

    @command("roll")
    def roll(self, dice: options.Dice, label: bounds.Label | None = None) -> Request:
        """Roll dice in public, on the game's record.

        Args:
            dice: Like 2d6, d3+1, 10d6 4+ reroll 1s, 10d6 3+ 4+ save 5+, 2d6 ld 8 or artillery
            label: What the roll is for
        """
        return Roll(dice, label)

    @command("help")
    def help(self, topic: options.Topic | None = None) -> Request:
        """How to start, or what a command or a rule does.

        Args:
            topic: A command or a rule
        """
        return Help(topic)
