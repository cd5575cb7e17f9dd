from discord.ext.commands import GroupCog

from bot.declare import Request, command
from bot.queries.units import ListUnits
from cogs import options
from rules.pieces import Position, Side
from rules.troops.particulars import Particulars
from rules.troops.roster import AddUnit, RemoveUnit, SetUnit


class Units(GroupCog, name="unit", description="Regiments, characters and ships' squads"):
    @command("add")
    def add(
        self,
        name: str,
        models: int | None = None,
        profile: str | None = None,
        traits: options.Traits | None = None,
        side: Side | None = None,
        armour: int | None = None,
        magic_armour: int | None = None,
        ward: int | None = None,
        weapon: options.Missile | None = None,
        mount_toughness: int | None = None,
        position: Position | None = None,
        inside: options.Section | None = None,
        beside: options.Sections | None = None,
        with_: options.Unit | None = None,
    ) -> Request:
        """List a unit, so that the bot knows its numbers and rolls for it.

        Args:
            name: What to call it
            models: How many; by default one
            profile: M WS BS S T W I A Ld as printed, like 4 3 3 3 3 1 3 1 7; a mount's may follow
            traits: Like: heavy-armour, undead
            side: By default your own, or Red
            armour: Its armour save, like 4 for 4+
            magic_armour: The save from magic armour alone, which works against fire
            ward: Its ward save
            weapon: Its missile weapon
            mount_toughness: The mount's or the chariot's, since the lowest counts in the heat
            position: Lightning seeks high ground and high flyers
            inside: The terrain that it stands in
            beside: The terrain within an inch of it
            with_: The unit that this character is with
        """
        particulars = Particulars(
            models=models,
            profile=profile,
            traits=traits,
            side=side,
            armour=armour,
            magic_armour=magic_armour,
            ward=ward,
            weapon=weapon,
            mount_toughness=mount_toughness,
            position=position,
            inside=inside,
            beside=beside,
            joined=with_,
        )
        return AddUnit(name, particulars)

    @command("set")
    def set(
        self,
        unit: options.Unit,
        position: Position | None = None,
        models: int | None = None,
        inside: options.Section | None = None,
        beside: options.Sections | None = None,
        with_: options.Unit | None = None,
        fleeing: bool | None = None,
        name: str | None = None,
        profile: str | None = None,
        traits: options.Traits | None = None,
        side: Side | None = None,
        armour: int | None = None,
        magic_armour: int | None = None,
        ward: int | None = None,
        weapon: options.Missile | None = None,
        mount_toughness: int | None = None,
    ) -> Request:
        """Say where a unit now stands, or correct it, in public.

        Args:
            unit: The unit
            position: Lightning seeks high ground and high flyers
            models: How many are left
            inside: The terrain that it stands in, or none
            beside: The terrain within an inch of it, or none
            with_: The unit that this character is with, or none
            fleeing: Whether it is fleeing
            name: Its new name
            profile: M WS BS S T W I A Ld as printed
            traits: All its traits, or none
            side: Whose it is
            armour: Its armour save, or 0
            magic_armour: The save from magic armour alone, or 0
            ward: Its ward save, or 0
            weapon: Its missile weapon, or none
            mount_toughness: The mount's or the chariot's, or 0
        """
        particulars = Particulars(
            position=position,
            models=models,
            inside=inside,
            beside=beside,
            joined=with_,
            fleeing=fleeing,
            profile=profile,
            traits=traits,
            side=side,
            armour=armour,
            magic_armour=magic_armour,
            ward=ward,
            weapon=weapon,
            mount_toughness=mount_toughness,
        )
        return SetUnit(unit, particulars, name)

    @command("remove")
    def remove(self, unit: options.Unit) -> Request:
        """Take a unit off the list.

        Args:
            unit: The unit
        """
        return RemoveUnit(unit)

    @command("list")
    def list(self) -> Request:
        """List the units."""
        return ListUnits()
