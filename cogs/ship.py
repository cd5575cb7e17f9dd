"""Declares the `/ship` commands."""

from discord.ext.commands import GroupCog

from bot.ui.commands import Request, command
from bot.ui.queries.general import ListShots, ShowOdds, ShowShip
from bot.ui.queries.panel import PreviewMove
from cogs import bounds, options
from rules.core.pieces import Facing, Side
from rules.sea.boarding import Board, CutLoose
from rules.sea.fleeing_and_drifting import RunForEdge
from rules.sea.fleets.adding import AddShip
from rules.sea.fleets.corrections import RemoveShip, SetShip
from rules.sea.fleets.deployment import Deploy
from rules.sea.gunnery.broadside import FireBroadside


class Ships(GroupCog, name="ship", description="Sail and fight a ship"):
    @command("add")
    def add(
        self,
        type: options.Hull,
        name: bounds.Name,
        guns: str | None = None,
        side: Side | None = None,
        leadership: bounds.Characteristic | None = None,
        traits: options.ShipTraits | None = None,
    ) -> Request:
        """Add a ship.

        Args:
            type: Sloop, frigate, man'o'war, battleship or dreadnought
            name: The ship's name
            guns: Like: 2 great cannon port, 1 bolt thrower bow. By default, as many cannon as fit
            side: By default your own, or the side with fewer ships
            leadership: The captain's Leadership, if not the usual
            traits: no-sails, to ignore the wind; or ironclad: tougher, slower and dearer
        """
        return AddShip(type, name, guns, side, leadership, traits)

    @command("show")
    def show(self, ship: options.Ship) -> Request:
        """Show a ship's wounds, guns, crew and position.

        Args:
            ship: Its name or tag
        """
        return ShowShip(ship)

    @command("fire-broadside")
    def fire_broadside(
        self,
        ship: options.Ship | None = None,
        target: options.Target | None = None,
        facing: Facing | None = None,
        aim: options.Part = "hull",
        range: bounds.Inches | None = None,
        guns: bounds.Guns | None = None,
    ) -> Request:
        """Fire a broadside. With no ship or target, list the shots to pick from.

        Args:
            ship: The ship that fires
            target: An enemy, or terrain for a flaming gun
            facing: Which guns; by default the first that can fire
            aim: At the hull, or at a mast or funnel
            range: In inches, where there is no map to measure it
            guns: Fire only this many
        """
        if ship and target:
            return FireBroadside(ship, target, facing, options.aim_at(aim), range, guns)
        return ListShots(ship, target, facing, range, guns)

    @command("odds")
    def odds(
        self,
        ship: options.Ship | None = None,
        target: options.Target | None = None,
        facing: Facing | None = None,
        aim: options.Part = "hull",
        range: bounds.Inches | None = None,
        guns: bounds.Guns | None = None,
    ) -> Request:
        """Give a broadside's exact chances, at hull and mast or funnel. Nothing is rolled.

        Args:
            ship: The ship that would fire
            target: What it would fire at
            facing: Which guns; by default the first that can fire
            aim: The aim that must be possible; both are shown
            range: In inches, where there is no map to measure it
            guns: Only this many
        """
        if ship and target:
            return ShowOdds(FireBroadside(ship, target, facing, options.aim_at(aim), range, guns))
        return ListShots(ship, target, facing, range, guns)

    @command("move")
    def move(
        self, ship: options.Ship, orders: str | None = None, engage: options.Target | None = None
    ) -> Request:
        """Preview a move in private, then confirm it. With no map, say how far it may go.

        Args:
            ship: The ship
            orders: Inches ahead and degrees of wheel, like: 6, port 45, 4. If stuck: astern 2
            engage: Plot a move that brings guns to bear on this enemy, or on terrain to burn
        """
        return PreviewMove(ship, orders, engage)

    @command("deploy")
    def deploy(
        self, ship: options.Ship, at: str, heading: options.Heading | None = None
    ) -> Request:
        """Place a ship on the map, during set-up.

        Args:
            ship: The ship
            at: Its centre, in inches east and north of the south-west corner, like 10,24
            heading: A compass point, or degrees clockwise from north
        """
        return Deploy(ship, at, heading)

    @command("run")
    def run(self, ship: options.Ship, distance: bounds.Reach | None = None) -> Request:
        """Run for the nearest edge at speed plus 2D6, without firing.

        Args:
            ship: The ship
            distance: Stop after this many inches, if the dice allow more
        """
        return RunForEdge(ship, distance)

    @command("set")
    def set(
        self,
        ship: options.Ship,
        wounds: bounds.HullWounds | None = None,
        masts: bounds.Masts | None = None,
        burning: bool | None = None,
        state: options.ShipState | None = None,
        mast_wounds: bounds.MastWounds | None = None,
        name: bounds.Name | None = None,
        leadership: bounds.Characteristic | None = None,
        guns: str | None = None,
        at: str | None = None,
        heading: options.Heading | None = None,
    ) -> Request:
        """Correct a ship, in public. Nothing is rolled.

        Args:
            ship: The ship
            wounds: Wounds left
            masts: Masts or funnels left standing
            burning: Whether it is on fire
            state: Afloat, drifting, aground, fleeing, fled, captured or sunk
            mast_wounds: Wounds left on its most damaged mast or funnel
            name: Its new name
            leadership: The captain's Leadership
            guns: All its guns, before play starts
            at: Its centre on the map, like 30,20
            heading: A compass point, or degrees clockwise from north
        """
        others = (mast_wounds, name, leadership, guns, at, heading)
        return SetShip(ship, wounds, masts, burning, state, *others)

    @command("remove")
    def remove(self, ship: options.Ship) -> Request:
        """Take a ship off the table, as if it had never been added.

        Args:
            ship: The ship
        """
        return RemoveShip(ship)

    @command("board")
    def board(
        self, ship: options.Ship, target: options.Ship, squads: options.Units | None = None
    ) -> Request:
        """Grapple a ship within an inch, and send squads across. The fight then runs by itself.

        Args:
            ship: The ship that boards
            target: The enemy
            squads: Which, with commas between, or all; by default all but the gun crews
        """
        return Board(ship, target, squads)

    @command("cut-loose")
    def cut_loose(self, ship: options.Ship, target: options.Ship | None = None) -> Request:
        """Give up a boarding, and bring the squads home.

        Args:
            ship: The ship that boarded
            target: The ship that it boarded
        """
        return CutLoose(ship, target)
