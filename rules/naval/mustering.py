"""Adding a whole fleet at once: from a list, or from the presets."""

import itertools
import re
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from rules.data import load
from rules.limits import LIMITS, check_room
from rules.lists import blaming, items_of
from rules.names import fold
from rules.naval.batteries import AddBatteries
from rules.naval.corrections import scrap
from rules.naval.fleet_lists import EXAMPLE, is_heading, parse_line
from rules.naval.fleets import fleet_for, fleet_of, fleet_points, points_limit
from rules.naval.machines import DefineGun
from rules.naval.shipyard import ShipAdded, put_to_sea
from rules.pieces import SIDES, Ship, Side
from rules.play import Event, Order, Play
from rules.record import Record
from rules.refusal import Refusal
from rules.state import State
from rules.troops.roster import AddUnit
from rules.warship import WARSHIP
from rules.weather.shooting import leave_to_shoot


class Presets(Record):
    fleet: tuple[str, ...]
    garrison: tuple[str, ...]
    smallest: tuple[str, ...]
    dearest: float
    ready_made: int
    names: dict[Side, tuple[str, ...]]


PRESETS = load("presets", Presets)


class FleetMustered(Event):
    rules = ("fleets", "ships")

    side: Side
    points: float
    limit: int | None
    ships: tuple[ShipAdded, ...]
    skipped: tuple[str, ...] = ()


class BattleLaid(Event):
    pass


class ImportFleet(Order):
    sets_up = True

    text: str
    side: Side | None = None

    def carry_out(self, play: Play) -> None:
        side, owner = fleet_for(play, self.side)
        known, items, skipped = set(play.state.ships), items_of(self.text), []
        check_room("lines in a fleet list", len(items), LIMITS.ships + LIMITS.machines)
        for number, item in items:
            if is_heading(item, before_ships=len(play.state.ships) == len(known)):
                skipped.append(item)
            else:
                with blaming(number, item):
                    _add_line(play, item, side, owner)
        if all(any(re.search(rf"\b{each}\b", line, re.I) for line in skipped) for each in SIDES):
            raise Refusal("That list has both sides' fleets. Import them one at a time.")
        if len(play.state.ships) == len(known):
            raise Refusal(f"That list has no ship in it. Write a ship a line, like {EXAMPLE}.")
        _announce(play, side, owner, known, tuple(skipped))
        put_to_sea(play, not known)


class PresetFleet(Order):
    sets_up = True

    side: Side | None = None
    replacing: bool = False

    def carry_out(self, play: Play) -> None:
        first, (side, owner) = not play.state.ships, fleet_for(play, self.side)
        fleet = fleet_of(play.state, side, owner)
        if fleet and play.state.turn:
            raise Refusal(f"{side} has a fleet, and play has started. `/ship add` adds one ship.")
        if fleet and not self.replacing:
            raise Refusal(
                f"{side} already has a fleet, which a preset would replace.",
                {"Replace it": replace(self, side=side, replacing=True)},
            )
        for ship in fleet:
            scrap(play, ship)
        muster(play, side, owner, points_limit(play.state) or WARSHIP.max_points)
        put_to_sea(play, first)


class ReadyMadeBattle(Order):
    def carry_out(self, play: Play) -> None:
        if play.state.ships:
            raise Refusal("There are ships on the table now. Try `/ship fire-broadside` again.")
        if play.state.seats:
            raise Refusal("At a seated table, each player takes a fleet with `/fleet preset`.")
        for side in SIDES:
            muster(play, side, None, points_limit(play.state) or PRESETS.ready_made)
        put_to_sea(play, first=True)
        play.tell(BattleLaid())


def muster(play: Play, side: Side, owner: str | None, budget: int) -> None:
    known = set(play.state.ships)
    usual = PRESETS.garrison if side == play.state.defender else PRESETS.fleet
    for designs in (usual * 2, PRESETS.smallest):
        state = play.state
        for design in designs:
            state = _buy(play, state, design, side, owner, budget)
        if fleet_points(state, side, owner) >= WARSHIP.min_points:
            play.state = state
            _announce(play, side, owner, known)
            return
    raise Refusal("No preset fleet fits on this table. Remove some ships, or use `/ship add`.")


def _enlist(play: Play, squad: AddUnit, ship: Ship) -> None:
    """Most lists call every ship's squads the same, so a name that is taken gets a number."""
    taken = {fold(unit.name) for unit in play.state.units.values()}
    replace(squad, name=_first_free([squad.name.strip()], taken)).build(play, ship)


def _buy(
    play: Play, state: State, design: str, side: Side, owner: str | None, budget: int
) -> State:
    """The game with this design added, if it is legal, affordable and of use in this weather."""
    trial = Play(state, play.dice, play.player, play.manager)
    most = min(budget, fleet_points(state, side, owner) + PRESETS.dearest * budget)
    with suppress(Refusal):
        _add_line(trial, design.format(_ship_name(state, side)), side, owner)
        if fleet_points(trial.state, side, owner) <= most and _can_fire(trial.state):
            return trial.state
    return state


def _can_fire(state: State) -> bool:
    """Whether the newest ship's guns work in today's weather."""
    *_, ship = state.ships.values()
    machines = (state.machines[gun.machine] for gun in ship.guns)
    return not any(leave_to_shoot(state, m, None, not ship.is_battery).barred for m in machines)


def _add_line(play: Play, line: str, side: Side, owner: str | None) -> None:
    order, squads = parse_line(line)
    if isinstance(order, DefineGun):
        order.define(play)
    elif isinstance(order, AddBatteries):
        order.build(play, side, owner)
    else:
        ship = order.build(play, side, owner)
        for squad in squads:
            _enlist(play, squad, ship)


def _ship_name(state: State, side: Side) -> str:
    # A pair of batteries has the name and a number.
    taken = {fold(s.name.rpartition(" ")[0] if s.pair else s.name) for s in state.ships.values()}
    return _first_free(PRESETS.names[side], taken)


def _first_free(names: Sequence[str], taken: set[str]) -> str:
    suffixes = itertools.chain([""], (f" {number}" for number in itertools.count(2)))
    numbered = (name + suffix for suffix in suffixes for name in names)
    return next(name for name in numbered if fold(name) not in taken)


def _announce(
    play: Play, side: Side, owner: str | None, known: set[int], skipped: tuple[str, ...] = ()
) -> None:
    state = play.state
    ships = tuple(
        ShipAdded.of(state, ship) for ship in state.ships.values() if ship.id not in known
    )
    points = fleet_points(state, side, owner)
    play.tell(FleetMustered(side, points, points_limit(state), ships, skipped))
