"""Declares the `/weather` commands."""

from discord.ext.commands import GroupCog

from bot.ui.commands import Request, command
from bot.ui.queries.general import ShowWeather, ShowWind, WeatherChart
from cogs import bounds, options
from rules.combat.charge_weather import MayCharge
from rules.combat.lightning import RollLightning
from rules.combat.rallying import Rally
from rules.combat.shooting_weather import MayShoot
from rules.data.sea import Direction
from rules.sea.wind import SetWind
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

    @command("chart")
    def chart(self, season: options.Season | None = None) -> Request:
        """Show the weather tables, with exact chances.

        Args:
            season: Each condition's chance in this season or region
        """
        return WeatherChart(season)

    @command("shoot")
    def shoot(
        self,
        weapon: options.Weapon | None = None,
        range: bounds.Inches | None = None,
        unit: options.Unit | None = None,
    ) -> Request:
        """Ask whether a weapon may shoot today, and roll if it must.

        Args:
            weapon: A missile weapon or a war machine; by default the unit's own
            range: To the target, in inches
            unit: A listed unit, which then rolls only once this turn
        """
        return MayShoot(weapon, range, unit)

    @command("charge")
    def charge(
        self,
        toughness: bounds.Characteristic | None = None,
        move: bounds.Characteristic | None = None,
        distance: bounds.Inches | None = None,
        traits: options.Traits | None = None,
        unit: options.Unit | None = None,
        mount_toughness: bounds.Characteristic | None = None,
    ) -> Request:
        """Ask whether troops may charge today, and test if they must.

        Args:
            toughness: Their Toughness
            move: Their Movement
            distance: To the enemy, in inches; a long charge if left out
            traits: Like: heavy-armour, undead
            unit: A listed unit, instead of the numbers
            mount_toughness: The mount's or the chariot's, since the lowest counts
        """
        return MayCharge(toughness, move, distance, traits, unit, mount_toughness)

    @command("rally")
    def rally(
        self,
        leadership: bounds.Characteristic | None = None,
        traits: options.Traits | None = None,
        unit: options.Unit | None = None,
    ) -> Request:
        """Try to rally, with today's penalty.

        Args:
            leadership: Their Leadership
            traits: Like: undead
            unit: A listed unit, instead of the numbers
        """
        return Rally(leadership, traits, unit)

    @command("lightning")
    def lightning(
        self,
        count: bounds.Units,
        toughness: bounds.Characteristic | None = None,
        models: bounds.Models | None = None,
        leadership: bounds.Characteristic | None = None,
        ward: bounds.Save | None = None,
    ) -> Request:
        """Roll lightning for units that are not listed.

        Args:
            count: How many units are on high ground or flying high
            toughness: Their Toughness
            models: In each unit, so that panic can be tested too
            leadership: For that panic test
            ward: Their ward save, like 5 for 5+
        """
        return RollLightning(count, toughness, models, leadership, ward)

    @command("wind")
    def wind(self, wind: Direction | None = None, current: Direction | None = None) -> Request:
        """Show the wind and current, or set them in public.

        Args:
            wind: The direction that it blows toward
            current: The direction that it flows toward
        """
        return SetWind(wind, current) if wind or current else ShowWind()
