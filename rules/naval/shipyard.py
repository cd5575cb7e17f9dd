"""Adding ships to the table."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from rules.core import CORE
from rules.limits import LIMITS, check_number, check_room
from rules.names import fold, new_name
from rules.naval.armament import in_order, parse_guns, write_guns
from rules.naval.ships import find_hull, ship_names, ship_points
from rules.naval.wind import roll_wind
from rules.pieces import SIDES, Gun, Profile, Ship, Side, Unit
from rules.play import Event, Order, Play
from rules.refusal import Refusal
from rules.state import State
from rules.warship import WARSHIP
from rules.weather.rolling import warn_of_silence
from rules.words import count

USUAL_GUN = "cannon"


class ShipAdded(Event):
    rules = ("ships", "fleets")

    ship: str
    kind: str
    side: Side
    guns: str
    points: float


class AddShip(Order):
    kind: str
    name: str
    guns: str | None = None
    side: Side | None = None
    leadership: int | None = None
    traits: str | None = None

    def carry_out(self, play: Play) -> None:
        first = not play.state.ships
        ship = self.build(play)
        points = ship_points(play.state, ship)
        play.tell(ShipAdded(ship.label, ship.kind, ship.side, write_guns(ship.guns), points))
        put_to_sea(play, first)

    def build(self, play: Play) -> Ship:
        """All of adding a ship that can be refused. It draws no dice."""
        kind = find_hull(self.kind)
        hull = WARSHIP.hulls[kind]
        check_number("Leadership", self.leadership, 1, CORE.highest_characteristic)
        side = self.side or _side_with_fewer(play.state)
        guns = parse_guns(self.guns or f"{hull.guns} {USUAL_GUN}", play.state.machines)
        if len(guns) > hull.guns:
            raise Refusal(
                f"A {kind} carries at most {count(hull.guns, 'gun')}, and that is {len(guns)}. "
                "Take some off, or choose a bigger hull."
            )
        ship = launch(play, kind, self.name, side, guns)
        leadership = self.leadership or WARSHIP.captain
        return play.change(ship, leadership=leadership, sails=_has_sails(self.traits))


def put_to_sea(play: Play, first: bool) -> None:
    roll_wind(play)
    if first:
        warn_of_silence(play)


def launch(play: Play, kind: str, name: str, side: Side, guns: Sequence[Gun]) -> Ship:
    """Put a sound ship on the table, with a crew for each gun."""
    ships = play.state.ships.values()
    check_room("ships", len(ships) + 1, LIMITS.ships)
    name = new_name(name, (each for ship in ships for each in ship_names(ship)))
    if re.fullmatch(r"[rb] ?\d+", fold(name)):
        raise Refusal(
            f"{name} looks like a tag, and tags are given by the bot. Choose another name."
        )
    tag = f"{side[0]}{max((int(s.tag[1:]) for s in ships if s.side == side), default=0) + 1}"
    ship = Ship(play.new_id(), tag, name, kind, side, (), 0, (), WARSHIP.captain)
    served = tuple(
        replace(gun, crew=_muster_crew(play, ship, number).id)
        for number, gun in enumerate(in_order(guns), 1)
    )
    masts = (WARSHIP.mast_wounds,) * ship.hull.masts
    return play.add(replace(ship, guns=served, wounds=ship.hull.wounds, masts=masts))


def _muster_crew(play: Play, ship: Ship, number: int) -> Unit:
    profile = Profile.of(CORE.gunnery.crew_profile)
    crew = Unit(play.new_id(), f"{ship.tag} crew {number}", ship.side, CORE.gunnery.crew, profile)
    return play.add(replace(crew, home=ship.id, aboard=ship.id, gun_crew=True))


def _side_with_fewer(state: State) -> Side:
    return min(SIDES, key=lambda side: sum(ship.side == side for ship in state.ships.values()))


def _has_sails(traits: str | None) -> bool:
    if not traits:
        return True
    if re.fullmatch(r"no[-_ ]?sails?", fold(traits)):
        return False
    raise Refusal("The only trait that a ship can have is `no-sails`.")
