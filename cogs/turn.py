from discord.ext.commands import GroupCog

from bot.declare import Request, command
from rules.turn import EndTurn


class Turn(GroupCog, name="turn", description="End your turn, or say when to be reminded of it"):
    @command("next")
    def next(self) -> Request:
        """End this turn and start the next, rolling all that happens by itself."""
        return EndTurn()
