from discord.ext.commands import GroupCog

from bot.declare import Request, command
from bot.queries.opening import OpenGame
from bot.queries.status import Status
from bot.queries.switches import ListOptions
from cogs import options
from rules.game.switches import SetOption


class Game(GroupCog, name="game", description="This channel's game"):
    @command("status")
    def status(self) -> Request:
        """Show whose turn it is, what you have missed, and what you can still do."""
        return Status()

    @command("new")
    def new(
        self,
        scenario: options.Scenario,
        points: int | None = None,
        map: bool | None = None,
        rounds: int | None = None,
    ) -> Request:
        """Start a new game in this channel.

        Args:
            scenario: What it is fought over
            points: The most that each fleet may cost
            map: Whether the bot keeps the positions; at sea it does by default
            rounds: How long the game lasts
        """
        return OpenGame(scenario, points, map, rounds)

    @command("option")
    def option(
        self, name: options.Switch | None = None, value: options.SwitchValue | None = None
    ) -> Request:
        """List this game's switches, or set one.

        Args:
            name: The switch
            value: What to set it to
        """
        return SetOption(name, value) if name and value else ListOptions(name)
