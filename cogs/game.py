"""Declares the `/game` commands."""

from typing import Literal

from discord.ext.commands import GroupCog

from bot.ui.commands import File, Opponent, Request, command
from bot.ui.queries.club import ListSaved, MakeChallenge, SaveRules
from bot.ui.queries.general import (
    Delete,
    End,
    Export,
    ListOptions,
    Log,
    MyGames,
    NextBattle,
    OfferToReferee,
    OpenFromFile,
    OpenGame,
    Replay,
    Report,
    Status,
    TakeSeat,
    Undo,
)
from cogs import bounds, options
from rules.core.pieces import Side
from rules.core.players import Level
from rules.core.refusal import Refusal
from rules.table.seats import Leave, Ready
from rules.table.switches import SetOption


class Game(GroupCog, name="game", description="This channel's game"):
    @command("status")
    def status(self) -> Request:
        """Show whose turn it is, what you have missed, and what you can still do."""
        return Status()

    @command("mine")
    def mine(self) -> Request:
        """List your games on this server, those that wait for you first."""
        return MyGames()

    @command("new")
    def new(
        self,
        scenario: options.Scenario | None = None,
        points: bounds.GamePoints | None = None,
        map: bool | None = None,
        rounds: bounds.Rounds | None = None,
        opponent: Literal["computer"] | None = None,
        rules: options.Rules | None = None,
        level: Level | None = None,
        side: Side | None = None,
        file: File | None = None,
        sealed_lists: bool | None = None,
        clock: bounds.ClockDays | None = None,
    ) -> Request:
        """Start a new game in this channel.

        Args:
            scenario: What it is fought over
            points: The most that each fleet or army may cost
            map: Whether the bot keeps the positions; at sea it does by default
            rounds: How long the game lasts; against the computer on land, by default 6
            opponent: Have the computer play the other side
            rules: As written, which is the default; at sea our club rules; or a saved set
            level: How well the computer plays; by default normal
            side: Yours against the computer; by default Red, who raids the harbour
            file: A scenario of your own, in TOML
            sealed_lists: Hide each fleet or army until both are locked
            clock: Days for each turn, after which the bot plays it; by default no limit
        """
        if scenario and file is not None:
            raise Refusal("Give a `scenario` or a `file`, not both.")
        game = OpenGame(
            scenario,
            points,
            map,
            rounds,
            "computer" if level else opponent,
            rules=rules or "written",
            level=level or "normal",
            side=side,
            sealed_lists=sealed_lists,
            clock=clock,
        )
        return game if file is None else OpenFromFile(file, game)

    @command("next")
    def next_battle(
        self,
        scenario: options.Scenario | None = None,
        points: bounds.GamePoints | None = None,
        game: bounds.GameNumber | None = None,
    ) -> Request:
        """Open a campaign's next battle, with the survivors of the one that has ended.

        Args:
            scenario: What it is fought over, at sea or on land; by default the same again
            points: The most that each fleet or army may cost, in the first battle at sea or on land
            game: Go on from an earlier game in this channel, by its number
        """
        return NextBattle(scenario, points, game)

    @command("challenge")
    def challenge(
        self,
        player: Opponent | None = None,
        scenario: options.Scenario | None = None,
        points: bounds.GamePoints | None = None,
        rules: options.Rules | None = None,
        sealed_lists: bool | None = None,
        clock: bounds.ClockDays | None = None,
    ) -> Request:
        """Offer a game. Accepting opens a thread with both of you seated.

        Args:
            player: Whom you challenge; by default anyone
            scenario: What it is fought over; by default the open sea
            points: The most that each fleet or army may cost
            rules: As for a new game; by default as written
            sealed_lists: Hide each fleet or army until both are locked
            clock: Days for each turn, after which the bot plays it; by default no limit
        """
        return MakeChallenge(player, scenario, points, rules, sealed_lists, clock)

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

    @command("save-rules")
    def save_rules(self, name: options.SavedRules | None = None) -> Request:
        """Keep this game's switches, guns, rules and weather for the server, or list those kept.

        Args:
            name: What to call them; it replaces a set of that name
        """
        return SaveRules(name) if name else ListSaved("rules")

    @command("join")
    def join(self, side: Side | None = None) -> Request:
        """Take a seat. From then on, only the players give orders.

        Args:
            side: By default the one with fewer players
        """
        return TakeSeat(side)

    @command("leave")
    def leave(self, player: options.Player | None = None) -> Request:
        """Give up your seat. Your ships pass to an ally, or to whoever joins next.

        Args:
            player: For the referee or a channel manager: someone else to unseat, by name or mention
        """
        return Leave(player)

    @command("ready")
    def ready(self) -> Request:
        """Say that you have set up, or lock your sealed list. When all are ready, play starts."""
        return Ready()

    @command("referee")
    def referee(self) -> Request:
        """Become this game's referee, who can correct anything and unstick it."""
        return OfferToReferee()

    @command("undo")
    def undo(self, to: bounds.UndoPoint | None = None) -> Request:
        """Take back the last order. If it rolled dice, the other side must allow that.

        Args:
            to: Go back to just after this numbered entry of the log
        """
        return Undo(to)

    @command("log")
    def log(
        self, entry: bounds.Entry | None = None, game: bounds.GameNumber | None = None
    ) -> Request:
        """Page through the numbered history.

        Args:
            entry: Show this one in full
            game: An earlier game in this channel, by its number
        """
        return Log(entry, game)

    @command("report")
    def report(self, game: bounds.GameNumber | None = None) -> Request:
        """Write the battle up for a forum, with each side's luck and each round's map.

        Args:
            game: An earlier game in this channel, by its number
        """
        return Report(game)

    @command("replay")
    def replay(self, game: bounds.GameNumber | None = None) -> Request:
        """Show a battle on the bot's map as a short animation.

        Args:
            game: An earlier game in this channel, by its number
        """
        return Replay(game)

    @command("export")
    def export(self, game: bounds.GameNumber | None = None) -> Request:
        """Get every order and die as a file that anyone can check.

        Args:
            game: An earlier game in this channel, by its number
        """
        return Export(game)

    @command("end")
    def end(self) -> Request:
        """End the game, after a confirmation. Its log and report are kept."""
        return End()

    @command("delete")
    def delete(self) -> Request:
        """Erase all this channel's games for good, after a confirmation."""
        return Delete()
