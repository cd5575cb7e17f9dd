"""Declares the `/battery` commands."""

from discord.ext.commands import GroupCog

from bot.ui.commands import Request, command
from bot.ui.queries.general import ListShots
from cogs import bounds, options
from rules.sea.fleets.adding import AddBatteries
from rules.sea.gunnery.broadside import FireBroadside


class Batteries(GroupCog, name="battery", description="A harbour's shore batteries"):
    @command("add")
    def add(self, weapon: options.Machine, name: bounds.Name | None = None) -> Request:
        """Buy a pair of shore batteries, as the harbour's defender.

        Args:
            weapon: The war machine that both have
            name: What to call them; each gets a number too
        """
        return AddBatteries(weapon, name)

    @command("fire")
    def fire(
        self,
        battery: options.Battery,
        target: options.Target | None = None,
        aim: options.Part = "hull",
        range: bounds.Inches | None = None,
    ) -> Request:
        """Fire a battery, in any direction. With no target, list its shots.

        Args:
            battery: The battery
            target: What it fires at
            aim: At the hull, or at a mast or funnel
            range: In inches, where there is no map to measure it
        """
        if target:
            return FireBroadside(battery, target, None, options.aim_at(aim), range)
        return ListShots(battery, range=range)
