from discord.ext.commands import GroupCog

from bot.protocol.declare import Request, command
from bot.protocol.queries import ListUnits
from cogs import bounds, options
from rules.game.units.fighting import UnitFight
from rules.game.units.roster import AddUnit, RemoveUnit, SetUnit
from rules.game.units.shooting import UnitShoot
from rules.model.core import Cover
from rules.model.pieces import Position, Reaction, Side
from rules.troops.unit_spec import UnitSpec


class Units(GroupCog, name="unit", description="Regiments, characters and ships' squads"):
    @command("add")
    def add(
        self,
        name: bounds.Name,
        models: bounds.Models | None = None,
        profile: str | None = None,
        traits: options.Traits | None = None,
        side: Side | None = None,
        armour: bounds.Save | None = None,
        magic_armour: bounds.Save | None = None,
        ward: bounds.Save | None = None,
        weapon: options.Weapon | None = None,
        mount_toughness: bounds.CharacteristicOrZero | None = None,
        position: Position | None = None,
        inside: options.Section | None = None,
        beside: options.Sections | None = None,
        unit_strength: bounds.Characteristic | None = None,
        points: bounds.UnitPrice | None = None,
        with_: options.Unit | None = None,
        aboard: options.Ship | None = None,
        width: bounds.ModelsOrZero | None = None,
        base: options.Base | None = None,
        melee: options.HandWeapon | None = None,
        reaction: Reaction | None = None,
        pursue: bool | None = None,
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
            weapon: Its missile weapon, or the war machine that its models serve
            mount_toughness: The mount's or the chariot's, since the lowest counts in the heat
            position: Lightning seeks high ground and high flyers
            inside: The terrain that it stands in
            beside: The terrain within an inch of it
            unit_strength: Of each model, if not 1; it counts against a ship's capacity
            points: The whole unit's price
            with_: The unit that this character is with
            aboard: The ship that it serves on, as a squad
            width: Models in its front rank. With one, the bot counts its ranks, flight and pursuit
            base: In millimetres, like 25 or 25x50, if not the usual for its kind
            melee: Its weapon in a fight
            reaction: What it does when charged; by default it shoots if it can, or holds
            pursue: Whether it pursues a broken enemy, as it does by default
        """
        spec = UnitSpec(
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
            size=unit_strength,
            points=points,
            width=width,
            base=base,
            melee=melee,
            reaction=reaction,
            pursue=pursue,
        )
        return AddUnit(name, spec, aboard)

    @command("set")
    def set(
        self,
        unit: options.Unit,
        position: Position | None = None,
        models: bounds.ModelsOrZero | None = None,
        inside: options.Section | None = None,
        beside: options.Sections | None = None,
        with_: options.Unit | None = None,
        fleeing: bool | None = None,
        name: bounds.Name | None = None,
        profile: str | None = None,
        traits: options.Traits | None = None,
        side: Side | None = None,
        armour: bounds.Save | None = None,
        magic_armour: bounds.Save | None = None,
        ward: bounds.Save | None = None,
        weapon: options.Weapon | None = None,
        mount_toughness: bounds.CharacteristicOrZero | None = None,
        unit_strength: bounds.Characteristic | None = None,
        points: bounds.UnitPrice | None = None,
        aboard: options.Ship | None = None,
        wounds: bounds.Characteristic | None = None,
        width: bounds.ModelsOrZero | None = None,
        base: options.Base | None = None,
        melee: options.HandWeapon | None = None,
        reaction: Reaction | None = None,
        pursue: bool | None = None,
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
            weapon: Its missile weapon or war machine, or none
            mount_toughness: The mount's or the chariot's, or 0
            unit_strength: Of each model
            points: The whole unit's price
            aboard: The ship that it serves on, or none
            wounds: How many its wounded model has left
            width: Models in its front rank, or 0 for no ranks
            base: In millimetres, like 25 or 25x50
            melee: Its weapon in a fight
            reaction: What it does when charged
            pursue: Whether it pursues a broken enemy
        """
        spec = UnitSpec(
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
            size=unit_strength,
            points=points,
            wounds=wounds,
            width=width,
            base=base,
            melee=melee,
            reaction=reaction,
            pursue=pursue,
        )
        return SetUnit(unit, spec, name, aboard)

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

    @command("shoot")
    def shoot(
        self,
        unit: options.Unit,
        target: options.Unit,
        range: bounds.Inches | None = None,
        weapon: options.Weapon | None = None,
        moved: bool = False,
        cover: Cover | None = None,
        models: bounds.Models | None = None,
    ) -> Request:
        """Shoot with small arms, from the weather's roll to the casualties.

        Args:
            unit: The unit that shoots
            target: An enemy unit, or a ship for the first squad aboard it
            range: In inches, where there is no map to measure it; short range if left out
            weapon: If not the one on record
            moved: Whether it moved this turn
            cover: The target's cover
            models: How many shoot, if not all
        """
        return UnitShoot(unit, target, range, weapon, moved, cover, models)

    @command("fight")
    def fight(
        self,
        unit: options.Unit,
        target: options.Unit,
        charging: bool = False,
        models: bounds.Models | None = None,
        target_models: bounds.Models | None = None,
        bonus: bounds.Bonus = 0,
    ) -> Request:
        """Fight a round of close combat, through to the loser's break test.

        Args:
            unit: Your unit
            target: The enemy unit
            charging: Whether yours charged: it strikes first, if the weather lets it arrive
            models: How many of yours fight, if not all
            target_models: How many of theirs fight, if not all
            bonus: Your ranks, standards and the like, less theirs
        """
        return UnitFight(unit, target, charging, models, target_models, bonus)
