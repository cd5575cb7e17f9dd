from discord.ext.commands import Cog

from bot.declare import Request, command
from bot.queries.help import Help
from cogs import options


class General(Cog):
    """The commands that belong to no group."""

    @command("help")
    def help(self, topic: options.Topic | None = None) -> Request:
        """How to start, or what a command or a rule does.

        Args:
            topic: A command or a rule
        """
        return Help(topic)
