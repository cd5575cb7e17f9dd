"""Writes a fleet as a list that `typed_fleets` reads back."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from rules.core.pieces import Battery, Platform, Ship
from rules.core.state import State
from rules.core.units import Profile, Unit
from rules.data.core import CORE, Machine
from rules.data.sea import WARSHIP
from rules.record import replace
from rules.sea.fleets.adding import (
    DEFAULT_BATTERY_NAME,
    battery_names,
)
from rules.sea.fleets.name_clashes import listed_name
from rules.sea.fleets.typed_fleets import ORDINALS, write_machine
from rules.sea.ships import units_belonging_to
from rules.sea.typed_guns import gun_name, write_guns
from rules.units.typed_details import write_details
from rules.units.typed_lists import (
    usual_unit,
    write_unit,
)

USUAL_CREW_NAME = re.compile(r"[RB]\d+ crew \d+(?: \d+)?")


def write_fleet(state: State, ships: Sequence[Platform]) -> Iterator[str]:
    """Yield the lines of a list: the players' own machines that are carried, then the ships."""
    for name, machine in own_machines_carried(state, ships).items():
        yield f'gun "{name}": {write_machine(machine)}'
    pairs_written: list[int] = []
    for ship in ships:
        if isinstance(ship, Ship) and not ship.is_merchantman:
            parts = (write_guns(ship.guns), *_write_fittings(state, ship))
            yield f'{ship.rating} "{listed_name(state, ship)}": {", ".join(parts)}'
        elif isinstance(ship, Battery) and ship.pair not in pairs_written:
            yield from _write_battery_pair(state, ship.pair, len(pairs_written))
            pairs_written.append(ship.pair)


def own_machines_carried(state: State, ships: Sequence[Platform]) -> dict[str, Machine]:
    """Return the machines that players defined and that these ships carry, by name."""
    carried = {gun.machine for ship in ships for gun in ship.guns}
    return {name: machine for name, machine in state.own_machines.items() if name in carried}


def lone_batteries(ships: Sequence[Platform]) -> list[Battery]:
    """Return the batteries that lost their twins in a campaign. A list buys each twin again."""
    batteries = [ship for ship in ships if isinstance(ship, Battery)]
    sizes = Counter(battery.pair for battery in batteries)
    return [battery for battery in batteries if sizes[battery.pair] == 1]


def _write_fittings(state: State, piece: Platform) -> Iterator[str]:
    if piece.leadership != WARSHIP.captain:
        yield f"Ld {piece.leadership}"
    if isinstance(piece, Ship) and not (piece.sails or piece.ironclad):
        yield "no sails"
    yield from _write_crews(state, piece)


def _write_crews(state: State, ship: Platform) -> Iterator[str]:
    """Yield each gun crew that differs from the usual one, and then each squad."""
    for gun_number, gun in enumerate(ship.guns, 1):
        crew = state.units[gun.crew]
        # In play, a crew that is short of men has lost them.
        models = crew.models if state.turn else CORE.gunnery.crew
        usual = Unit(0, "", ship.side, models, Profile.of(CORE.gunnery.crew_profile))
        name = "" if USUAL_CREW_NAME.fullmatch(crew.name) else f' "{crew.name}"'
        if details := name + write_details(state, crew, usual):
            yield f"gun {gun_number} crew{details}"
    for unit in units_belonging_to(state, ship):
        if unit.models and not unit.is_gun_crew:
            price = unit.models * WARSHIP.model_points
            usual = replace(usual_unit(unit), points=price)
            yield f"squad {write_unit(state, unit, usual)}"


def _write_battery_pair(state: State, pair: int, pairs_before: int) -> Iterator[str]:
    """Yield a line for a pair, and another for each battery of it that has been changed."""
    by_place = {
        0 if battery.id == pair else 1: battery
        for battery in state.batteries.values()
        if battery.pair == pair
    }
    first = next(iter(by_place.values()))
    stem = first.name.rpartition(" ")[0]
    is_named = stem != DEFAULT_BATTERY_NAME and all(
        battery.name == battery_names(stem)[place] for place, battery in by_place.items()
    )
    name = f' "{stem}"' if is_named else ""
    yield f"battery{name}: {gun_name(first.guns[0])}"
    given = battery_names(stem) if is_named else battery_names(DEFAULT_BATTERY_NAME, pairs_before)
    for place, battery in by_place.items():
        fittings = ", ".join(_write_fittings(state, battery))
        if fittings or battery.name != given[place]:
            yield f'{ORDINALS[place]} battery "{battery.name}": {fittings}'.removesuffix(": ")
