from discord.ext.commands import GroupCog

from bot.declare import Request, command
from bot.queries.weather import ShowWeather
from cogs import options
from rules.weather.rolling import RollWeather, SetWeather


class Weather(GroupCog, name="weather", description="The battle's weather, and what it allows"):
    @command("roll")
    def roll(self, season: options.Season, lizardmen: bool = False) -> Request:
        """Roll the weather for this game.

        Args:
            season: A season, or a region: desert, jungle or arctic
            lizardmen: Whether either army has Lizardmen, who will not fight in the cold
        """
        return RollWeather(season, lizardmen)

    @command("show")
    def show(self) -> Request:
        """Show the standing weather and its effects."""
        return ShowWeather()

    @command("set")
    def set(self, condition: options.Condition) -> Request:
        """Choose or correct the weather, in public.

        Args:
            condition: The weather from now on
        """
        return SetWeather(condition)
