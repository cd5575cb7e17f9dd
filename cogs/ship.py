from discord.ext.commands import GroupCog

from bot.declare import Request, command
from bot.queries.ships import ShowShip
from bot.queries.shots import ListShots
from cogs import options
from rules.naval.broadside import FireBroadside
from rules.naval.gunnery import Aim
from rules.naval.shipyard import AddShip
from rules.pieces import Facing, Side


class Ships(GroupCog, name="ship", description="Sail and fight a ship"):
    @command("add")
    def add(
        self,
        type: options.Hull,
        name: str,
        guns: str | None = None,
        side: Side | None = None,
        leadership: int | None = None,
        traits: options.ShipTraits | None = None,
    ) -> Request:
        """Add a ship.

        Args:
            type: Sloop, frigate, man'o'war, battleship or dreadnought
            name: The ship's name
            guns: Like: 2 great cannon port, 1 bolt thrower bow. By default, as many cannon as fit
            side: By default your own, or the side with fewer ships
            leadership: The captain's Leadership, if not the usual
            traits: no-sails, for a ship that ignores the wind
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
        target: options.Ship | None = None,
        facing: Facing | None = None,
        aim: Aim = "hull",
        range: float | None = None,
        guns: int | None = None,
    ) -> Request:
        """Fire a broadside. With no ship or target, list the shots to pick from.

        Args:
            ship: The ship that fires
            target: What it fires at
            facing: Which guns; by default the first that can fire
            aim: At the hull, or at a mast
            range: In inches, where there is no map to measure it
            guns: Fire only this many
        """
        if ship and target:
            return FireBroadside(ship, target, facing, aim, range, guns)
        return ListShots()
