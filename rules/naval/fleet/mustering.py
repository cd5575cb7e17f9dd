"""Adding a whole fleet at once, from a list."""

import re

from rules.base.limits import LIMITS, check_room
from rules.base.lists import items_of, naming_line
from rules.base.names import first_free, fold
from rules.base.refusal import Refusal
from rules.model.pieces import SIDES, Ship, Side
from rules.model.play import Event, Order, Play
from rules.naval.fleet.batteries import AddBatteries
from rules.naval.fleet.crews import add_squad
from rules.naval.fleet.fleet_lists import EXAMPLE, is_heading, parse_line
from rules.naval.fleet.fleets import fleet_for, fleet_points, points_limit
from rules.naval.fleet.machines import DefineGun
from rules.naval.fleet.shipyard import ShipAdded, put_to_sea
from rules.naval.fleet.squad_lists import Squad


class FleetMustered(Event):
    rules = ("fleets", "ships")

    side: Side
    points: float
    limit: int | None
    ships: tuple[ShipAdded, ...]
    skipped: tuple[str, ...] = ()


class ImportFleet(Order):
    sets_up = True

    text: str
    side: Side | None = None

    def carry_out(self, play: Play) -> None:
        side, owner = fleet_for(play, self.side)
        known, items, skipped = set(play.state.platforms), items_of(self.text), []
        check_room("lines in a fleet list", len(items), LIMITS.ships + LIMITS.machines)
        for number, item in items:
            if is_heading(item, before_ships=len(play.state.platforms) == len(known)):
                skipped.append(item)
            else:
                with naming_line(number, item):
                    add_line(play, item, side, owner)
        if all(any(re.search(rf"\b{each}\b", line, re.I) for line in skipped) for each in SIDES):
            raise Refusal("That list has both sides' fleets. Import them one at a time.")
        if len(play.state.platforms) == len(known):
            raise Refusal(f"That list has no ship in it. Write a ship a line, like {EXAMPLE}.")
        announce(play, side, owner, known, tuple(skipped))
        put_to_sea(play, not known)


def _enlist(play: Play, squad: Squad, ship: Ship) -> None:
    """Add a listed squad. Most lists repeat their squads' names, so a taken one is numbered."""
    taken = {fold(unit.name) for unit in play.state.units.values()}
    add_squad(play, ship, first_free([squad.name.strip()], taken), squad.spec)


def add_line(play: Play, line: str, side: Side, owner: str | None) -> None:
    order, squads = parse_line(line)
    if isinstance(order, DefineGun):
        order.define(play)
    elif isinstance(order, AddBatteries):
        order.build(play, side, owner)
    else:
        ship = order.build(play, side, owner)
        for squad in squads:
            _enlist(play, squad, ship)


def announce(
    play: Play, side: Side, owner: str | None, known: set[int], skipped: tuple[str, ...] = ()
) -> None:
    state = play.state
    new = [ship for ship in state.platforms.values() if ship.id not in known]
    ships = tuple(ShipAdded.of(state, ship) for ship in new)
    points = fleet_points(state, side, owner)
    play.tell(FleetMustered(side, points, points_limit(state), ships, skipped), *new)
