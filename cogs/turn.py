"""Declares the `/turn` commands."""

from typing import Literal

from discord.ext.commands import GroupCog

from bot.ui.commands import Request, command
from bot.ui.queries.general import USUAL_DAYS_AWAY, Away, Remind
from bot.ui.queries.land import StandingOrders
from cogs import bounds, options
from rules.table.turns import EndTurn


class Turn(
    GroupCog, name="turn", description="End your turn, or set standing orders and reminders"
):
    @command("next")
    def next(self, force: bool = False) -> Request:
        """End this turn and start the next, rolling all that happens by itself.

        Args:
            force: For a channel manager who is also playing: do not wait for the others
        """
        return EndTurn(force)

    @command("orders")
    def orders(
        self,
        charges: Literal["auto", "ask"] | None = None,
        spells: Literal["auto", "ask"] | None = None,
        stop: options.Spell | None = None,
        scrolls: Literal["use", "save"] | None = None,
    ) -> Request:
        """Show and change your standing orders, in private.

        Args:
            charges: Whether your standing orders react to a charge at once, or you are asked
            spells: Whether your standing order dispels at once, or you are asked about each spell
            stop: An enemy spell to stop whenever that is possible
            scrolls: Whether to read them when it is worth it, or only against a spell that you name
        """
        return StandingOrders(charges, spells=spells, stop=stop, scrolls=scrolls)

    @command("remind")
    def remind(self, hours: bounds.Hours | None = None) -> Request:
        """Show or change how soon you are reminded of your turn in this channel.

        Args:
            hours: How long to wait each time, or 0 for never
        """
        return Remind(hours)

    @command("away")
    def away(self, days: bounds.Days = USUAL_DAYS_AWAY, everywhere: bool = False) -> Request:
        """Tell the table that you are away, and pause your reminders and your clock.

        Args:
            days: For how long: a week by default, or 0 if you are back
            everywhere: For all your games, and not only this channel's
        """
        return Away(days, everywhere)
