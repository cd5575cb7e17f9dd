"""Declares the `/rule` commands."""

from discord.ext.commands import GroupCog

from bot.ui.commands import Request, command
from bot.ui.queries.land import ListRules
from cogs import options
from rules.core.pieces import Side
from rules.units.own_rules import DefineRule, RemoveRule


class Rules(GroupCog, name="rule", description="The armies' special rules, and your own"):
    @command("list")
    def list_(self, side: Side | None = None) -> Request:
        """Show which of the armies' rules I apply, and which are left to you.

        Args:
            side: Only this side's
        """
        return ListRules(side)

    @command("define")
    def define(self, name: options.DefinableRule, effects: str) -> Request:
        """Say what a rule does in this game, for every unit that has it.

        Args:
            name: As the army's list has it
            effects: Like: +1 S when charging, ward 5+. Or: no effect. /help effects has more
        """
        return DefineRule(name, effects)

    @command("remove")
    def remove(self, name: options.OwnRule) -> Request:
        """Take away a rule's definition, so that it is left to the players again.

        Args:
            name: One of this game's own rules
        """
        return RemoveRule(name)
