"""Declares the `/army` commands."""

from discord.ext.commands import GroupCog

from bot.ui.commands import File, Request, command
from bot.ui.queries.club import ListSaved, LoadForce, SaveForce
from bot.ui.queries.general import ExportArmy, ImportArmy, PasteArmy, ShowArmies
from cogs import options
from rules.armies.presets import PresetArmy
from rules.core.pieces import Side
from rules.table.prayer import Pray


class Armies(GroupCog, name="army", description="A player's units, all at once"):
    @command("show")
    def show(self, side: Side | None = None) -> Request:
        """Show each army's units and points.

        Args:
            side: Only this side's
        """
        return ShowArmies(side)

    @command("preset")
    def preset(self, side: Side | None = None, army: options.PresetArmy | None = None) -> Request:
        """Take a ready-made army, with something that burns things.

        Args:
            side: By default your own, or the side that has none
            army: By default one that the enemy has not taken
        """
        return PresetArmy(side, army)

    @command("pray")
    def pray(self, choice: bool, side: Side | None = None) -> Request:
        """Choose whether Bretonnians pray, which blesses them and gives up the first turn.

        Args:
            choice: They pray unless you give false
            side: By default your own, or the side that has knights
        """
        return Pray(choice, side)

    @command("export")
    def export(self, side: Side | None = None) -> Request:
        """Write an army as a list that can be imported into another game.

        Args:
            side: By default your own, or the first on the table
        """
        return ExportArmy(side)

    @command("save")
    def save(self, name: options.SavedArmy, side: Side | None = None) -> Request:
        """Keep your army under a name, to use in any channel.

        Args:
            name: What to call it; it replaces one of that name
            side: By default your own, or the first on the table
        """
        return SaveForce("army", name, side)

    @command("load")
    def load(self, name: options.SavedArmy | None = None, side: Side | None = None) -> Request:
        """Use a saved army. With no name, list them, to load or forget.

        Args:
            name: What you called it
            side: By default your own, or the side that has none
        """
        return LoadForce("army", name, side) if name else ListSaved("army", side)

    @command("import")
    def import_(
        self, text: str | None = None, file: File | None = None, side: Side | None = None
    ) -> Request:
        """List a whole army, from a list builder or a unit a line. With no options, paste it in.

        Args:
            text: Like: 20 Spearmen (spear, armour 5+, 120 points); Archers x10, bow
            file: From BattleScribe, New Recruit or Old World Builder, or text; up to 2 MB
            side: By default your own, or the side that has none
        """
        options.check_one_list(text, file)
        return ImportArmy(text or "", side, file) if text or file is not None else PasteArmy(side)
