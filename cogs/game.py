from discord.ext.commands import GroupCog

from bot.declare import Request, command
from bot.queries.status import Status


class Game(GroupCog, name="game", description="This channel's game"):
    @command("status")
    def status(self) -> Request:
        """Show whose turn it is, what you have missed, and what you can still do."""
        return Status()
