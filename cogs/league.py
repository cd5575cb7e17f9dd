"""Declares the `/league` commands."""

from discord.ext.commands import GroupCog

from bot.ui.commands import Request, command
from bot.ui.queries.club import (
    AwardGame,
    EndLeague,
    JoinLeague,
    LeaveLeague,
    NewLeague,
    ShowLeague,
    StartLeague,
)
from cogs import bounds, options


class League(GroupCog, name="league", description="A round robin that keeps its own table"):
    @command("new")
    def new(
        self,
        name: bounds.Name,
        scenario: options.Scenario | None = None,
        points: bounds.GamePoints | None = None,
        rules: options.Rules | None = None,
        sealed_lists: bool | None = None,
        clock: bounds.ClockDays | None = None,
    ) -> Request:
        """Open a league in this channel, with you as its organiser.

        Args:
            name: What it is called
            scenario: What every game is fought over; by default the open sea
            points: The most that each fleet or army may cost
            rules: What every game is played by; by default as written
            sealed_lists: In every game, hide each fleet or army until both are locked
            clock: Days for each turn, after which the bot plays it; by default no limit
        """
        return NewLeague(name, scenario, points, rules, sealed_lists=sealed_lists, clock=clock)

    @command("join")
    def join(self) -> Request:
        """Enter this channel's league, before it starts."""
        return JoinLeague()

    @command("leave")
    def leave(self) -> Request:
        """Drop out. Your results stand, and you forfeit the games that are left."""
        return LeaveLeague()

    @command("start")
    def start(self) -> Request:
        """For the organiser: pair the players, and open the first round's threads."""
        return StartLeague()

    @command("table")
    def table(self) -> Request:
        """Show the standings and this round's games."""
        return ShowLeague()

    @command("award")
    def award(self, player: options.Player | None = None, draw: bool = False) -> Request:
        """For the organiser: decide a stalled game of this round, in public.

        Args:
            player: Who wins it, by name or mention; leave out to pick from a menu
            draw: Make that player's game a draw instead
        """
        return AwardGame(player, draw)

    @command("end")
    def end(self) -> Request:
        """For the organiser: end the league early, or erase one that is over."""
        return EndLeague()
