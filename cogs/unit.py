"""Declares the `/unit` commands."""

from discord.ext.commands import GroupCog

from bot.ui.commands import Request, command
from bot.ui.queries.general import ListUnits, ShowUnit
from bot.ui.queries.land import PreviewUnitMove, ShowOrders
from cogs import bounds, options
from rules.combat.leadership import TestLeadership
from rules.core.pieces import Side
from rules.core.units import ChallengeOrder, Face, Position, Reaction, StrikeOrder
from rules.data.core import Cover
from rules.land.charges import UnitCharge
from rules.land.close_combat import UnitFight
from rules.land.declared_hits import UnitHit
from rules.land.deployment import DeployUnit
from rules.land.listing_units import AddUnit, RemoveUnit, SetUnit
from rules.land.pursuit_moves import PursueInto
from rules.land.rule_attacks import UseRule
from rules.land.shooting import UnitShoot
from rules.land.standing_orders import OutOfRange, SetOrders
from rules.units.custom_weapons import DefineWeapon
from rules.units.unit_spec import UnitSpec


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
        at: str | None = None,
        heading: options.Heading | None = None,
    ) -> Request:
        """List a unit, so that the bot knows its numbers and rolls for it.

        Args:
            name: What to call it
            models: How many; by default one
            profile: M WS BS S T W I A Ld as printed, like 4 3 3 3 3 1 3 1 7; a mount's may follow
            traits: Like: heavy-armour, fear, full command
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
            at: Its centre on the bot's map, in inches east and north, like 30,8
            heading: The way that it faces; by default toward the enemy's edge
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
        return AddUnit(name, spec, aboard, at, heading)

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
        wounds: bounds.CharacteristicOrZero | None = None,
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
            wounds: How many its wounded model has left, or its war machine (0 if destroyed)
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

    @command("handlers")
    def handlers(self, unit: options.Unit, handlers: str) -> Request:
        """Give a pack its handlers, or correct how many are left.

        Args:
            unit: The pack, which needs the trait mixed units
            handlers: How many are left, or all of it, like 3: 6 3 3 3 3 1 4 1 5 / armour 6+ / whip
        """
        return SetUnit(unit, UnitSpec(handlers=handlers))

    @command("orders")
    def orders(
        self,
        unit: options.Unit,
        challenge: ChallengeOrder | None = None,
        strike: StrikeOrder | None = None,
        out_of_range: OutOfRange | None = None,
    ) -> Request:
        """Show or change a unit's standing orders about challenges and characters.

        Args:
            unit: The unit or character; with nothing more, its orders are shown
            challenge: What this character or champion does about challenges; by default accept
            strike: Whether it picks out characters, or the monsters under riders; by default troops
            out_of_range: On your own map, whom it is too far away from
        """
        if not (challenge or strike or out_of_range):
            return ShowOrders(unit)
        return SetOrders(unit, challenge, strike, out_of_range)

    @command("deploy")
    def deploy(
        self, unit: options.Unit, at: str, heading: options.Heading | None = None
    ) -> Request:
        """Put a unit on the bot's map, or correct its place.

        Args:
            unit: The unit
            at: Its centre, in inches east and north of the south-west corner, like 30,8
            heading: The way that it faces, if not as before
        """
        return DeployUnit(unit, at, heading)

    @command("move")
    def move(
        self,
        unit: options.Unit,
        orders: str | None = None,
        to: options.UnitOrTerrain | None = None,
        heading: options.Heading | None = None,
        special: bounds.Name | None = None,
    ) -> Request:
        """Preview a move on the bot's map in private, then confirm it.

        Args:
            unit: The unit; with nothing more, the bot suggests a move
            orders: Inches ahead, wheels and turns, like: 2, left 30, 4
            to: Plot a move toward this unit, terrain or point, like 30,20
            heading: The way that it should end up facing
            special: The rule that lets it go further than it could, shown to all
        """
        return PreviewUnitMove(unit, orders, to, heading, special)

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

    @command("show")
    def show(self, unit: options.Unit) -> Request:
        """Show a unit's models, profile, arms, traits and notes.

        Args:
            unit: The unit
        """
        return ShowUnit(unit)

    @command("shoot")
    def shoot(
        self,
        unit: options.Unit,
        target: options.UnitOrTerrain,
        range: bounds.Inches | None = None,
        weapon: options.Weapon | None = None,
        moved: bool = False,
        cover: Cover | None = None,
        models: bounds.Models | None = None,
    ) -> Request:
        """Shoot with small arms or a war machine, from the weather's roll to the casualties.

        Args:
            unit: The unit that shoots
            target: An enemy unit, a ship for the first squad aboard it, or terrain to set alight
            range: In inches, where there is no map to measure it; short range if left out
            weapon: If not the one on record
            moved: Whether it moved this turn
            cover: The target's cover
            models: How many shoot, if not its front rank or all
        """
        return UnitShoot(unit, target, range, weapon, moved, cover, models)

    @command("fight")
    def fight(
        self,
        unit: options.Units,
        target: options.Units,
        charging: bool = False,
        models: bounds.Models | None = None,
        target_models: bounds.Models | None = None,
        bonus: bounds.Bonus = 0,
        distance: bounds.Inches | None = None,
        face: Face | None = None,
        challenge: options.Unit | None = None,
    ) -> Request:
        """Fight a round of close combat, through to break tests, flight and pursuit.

        Args:
            unit: Your unit, or several with commas
            target: The enemy unit, or several with commas
            charging: Whether yours charges now: it strikes first, if it arrives
            models: How many of yours fight, if not its front rank or all
            target_models: How many of theirs fight, likewise
            bonus: Whatever the bot does not count for you, less theirs
            distance: Of the charge, in inches; a long one if left out
            face: Which of the enemy's faces yours is against; by default its front
            challenge: Your character who issues a challenge, or the unit whose champion does
        """
        return UnitFight(
            unit, target, charging, models, target_models, bonus, distance, face, challenge
        )

    @command("charge")
    def charge(
        self,
        unit: options.Unit,
        target: options.Unit,
        special: bounds.Name | None = None,
        distance: bounds.Inches | None = None,
        face: Face | None = None,
    ) -> Request:
        """Charge, as far as contact: the weather's test, then the enemy's standing order.

        Args:
            unit: Your unit
            target: The enemy unit
            special: The rule that lets it charge too far, shown to all
            distance: In inches; a long charge if left out
            face: Which of the enemy's faces it comes against; by default its front
        """
        return UnitCharge(unit, target, special, distance, face)

    @command("pursue")
    def pursue(self, unit: options.Unit, target: options.Unit, face: Face | None = None) -> Request:
        """On your own map, record that a pursuit or an overrun has met a fresh enemy.

        Args:
            unit: Your unit
            target: The enemy that it has run into
            face: Which of the enemy's faces it comes against; by default its front
        """
        return PursueInto(unit, target, face)

    @command("use")
    def use(
        self,
        unit: options.Unit,
        rule: options.AttackRule,
        target: options.UnitOrTerrain | None = None,
        range: bounds.Inches | None = None,
    ) -> Request:
        """Make an attack that one of the unit's rules gives it, such as a breath.

        Args:
            unit: Your unit
            rule: The rule, or part of its name, like breath
            target: An enemy, or terrain to set alight; by default the only enemy in reach
            range: In inches, on your own map
        """
        return UseRule(unit, rule, target, range)

    @command("hit")
    def hit(
        self,
        target: options.UnitOrTerrain,
        hits: options.Amount,
        strength: bounds.Characteristic,
        flaming: bool = False,
        no_armour: bool = False,
        wounds: options.Amount = "1",
        label: bounds.Name | None = None,
        magical: bool = False,
    ) -> Request:
        """Resolve a spell or any other hits, through to casualties, panic and fire.

        Args:
            target: An enemy, a friend, or terrain
            hits: How many: a number, or dice like 2D6
            strength: Of each hit
            flaming: Whether they may start a fire, and burn the flammable twice over
            no_armour: Whether they allow no armour save
            wounds: From each that is not saved: a number, or dice like D3
            label: What it is, like Fireball
            magical: Whether they are magical, as a spell's are, and so can hurt the ethereal
        """
        return UnitHit(target, hits, strength, flaming, no_armour, wounds, label, magical)

    @command("test")
    def test(
        self, unit: options.Unit, modifier: bounds.Modifier = 0, label: bounds.Name | None = None
    ) -> Request:
        """Take a Leadership test, with the unit's characters and traits.

        Args:
            unit: The unit
            modifier: To its Leadership, like -1
            label: What it is for, like Fear
        """
        return TestLeadership(unit, modifier, label)

    @command("weapon")
    def weapon(
        self,
        name: bounds.Name,
        like: options.Weapon,
        range: bounds.Reach | None = None,
        strength: bounds.Characteristic | None = None,
        flaming: bool | None = None,
    ) -> Request:
        """Give this game a missile weapon or war machine of its own.

        Args:
            name: What to call it
            like: The known weapon that it works like, in weather too
            range: In inches, if that differs
            strength: If that differs
            flaming: Whether it may start a fire
        """
        return DefineWeapon(name, like, range, strength, flaming)
