"""Declares the `/fleet` commands."""

from discord.ext.commands import GroupCog

from bot.base.text_files import decode
from bot.ui.commands import File, Request, command
from bot.ui.markup import sanitise
from bot.ui.queries.club import ListSaved, LoadForce, SaveForce
from bot.ui.queries.general import ExportFleet, PasteFleet, ShowFleets
from cogs import bounds, options
from rules import Refusal
from rules.core.limits import LIMITS
from rules.core.pieces import Side
from rules.core.refusal import Remedy
from rules.data.core import Damage, Machine, Method
from rules.sea.fleets.adding import DefineGun
from rules.sea.fleets.importing import ImportFleet
from rules.sea.fleets.presets import PresetFleet


class Fleets(GroupCog, name="fleet", description="A player's ships, all at once"):
    @command("show")
    def show(self, side: Side | None = None) -> Request:
        """Show each fleet's wounds, state and points.

        Args:
            side: Only this side's
        """
        return ShowFleets(side)

    @command("preset")
    def preset(self, side: Side | None = None, fleet: options.PresetFleet | None = None) -> Request:
        """Take a ready-made fleet for this game's points.

        Args:
            side: By default your own, or the side with fewer ships
            fleet: Which kind; by default a mixed one
        """
        return PresetFleet(side, fleet=fleet)

    @command("export")
    def export(self, side: Side | None = None) -> Request:
        """Write a fleet as a list that can be imported into another game.

        Args:
            side: By default your own, or the first on the table
        """
        return ExportFleet(side)

    @command("save")
    def save(self, name: options.SavedFleet, side: Side | None = None) -> Request:
        """Keep your fleet under a name, to use in any channel.

        Args:
            name: What to call it; it replaces one of that name
            side: By default your own, or the first on the table
        """
        return SaveForce("fleet", name, side)

    @command("load")
    def load(self, name: options.SavedFleet | None = None, side: Side | None = None) -> Request:
        """Use a saved fleet. With no name, list them, to load or forget.

        Args:
            name: What you called it
            side: By default your own, or the side with fewer ships
        """
        return LoadForce("fleet", name, side) if name else ListSaved("fleet", side)

    @command("import")
    def import_(
        self, text: str | None = None, file: File | None = None, side: Side | None = None
    ) -> Request:
        """Add a fleet from a list, a ship a line. With no options, paste it in.

        Args:
            text: Like: frigate Hammer: 2 cannon port; sloop Wren: 1 bolt thrower bow
            file: The list as a text file
            side: By default your own, or the side with fewer ships
        """
        options.check_one_list(text, file)
        if file is not None:
            return ImportFleet(_read_fleet_file(file), side)
        return ImportFleet(text, side) if text else PasteFleet(side)

    @command("define-gun")
    def define_gun(
        self,
        name: bounds.Name,
        method: Method,
        range: bounds.Reach,
        strength: bounds.Characteristic,
        wounds: Damage,
        points: bounds.Price,
        gunpowder: bool = False,
        flaming: bool = False,
        min_range: bounds.Inches = 0.0,
    ) -> Request:
        """Define a war machine of this table's own, or replace a usual one's figures.

        Args:
            name: What to call it in a list of guns
            method: How it hits: like a cannon, stone thrower, bolt thrower, organ or flame cannon
            range: In inches
            strength: Its Strength
            wounds: What each wounding hit does
            points: Its price
            gunpowder: Whether rain stops it
            flaming: Whether it sets ships alight
            min_range: Its shortest range, in inches
        """
        figures = (strength, wounds, points, min_range, gunpowder, flaming)
        return DefineGun(name, Machine(method, range, *figures))


def _read_fleet_file(file: bytes) -> str:
    """Return the text of an attached fleet list, or refuse it.

    A file that is too large or is not text may be an army's roster, so the refusal offers `/army
    import`.
    """
    if len(file) > LIMITS.import_bytes:
        too_large = f"That file is over {LIMITS.import_bytes:,} bytes. Send just the list."
        raise Refusal(too_large, remedy=Remedy.IMPORT_ARMY)
    try:
        return sanitise(decode(file))
    except Refusal as refusal:
        raise Refusal(str(refusal), remedy=Remedy.IMPORT_ARMY) from refusal
