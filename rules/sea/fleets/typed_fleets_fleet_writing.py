"""Writing a fleet as a list that reads back unchanged."""

from collections.abc import Iterator, Sequence

from rules.core.pieces import Battery, Platform, Ship
from rules.core.state import State
from rules.core.words import number
from rules.data.core import Machine
from rules.data.warship import WARSHIP
from rules.sea.fleets.adding_batteries import USUAL_NAME
from rules.sea.fleets.typed_fleets_naming import listed_name
from rules.sea.fleets.typed_fleets_squad_lists import write_hands
from rules.sea.typed_guns import gun_name, write_guns

ORDINALS = ("first", "second")


def write_fleet(state: State, ships: Sequence[Platform]) -> Iterator[str]:
    carried = {gun.machine for ship in ships for gun in ship.guns}
    for name, machine in state.own_machines.items():
        if name in carried:
            yield f'gun "{name}": {write_machine(machine)}'
    for ship in ships:
        if isinstance(ship, Ship) and not ship.is_merchantman:
            parts = (write_guns(ship.guns), *_fittings(state, ship))
            yield f'{ship.rating} "{listed_name(state, ship)}": {", ".join(parts)}'
        elif isinstance(ship, Battery) and ship.pair == ship.id:
            yield from _pair(state, [b for b in state.batteries.values() if b.pair == ship.id])


def _fittings(state: State, piece: Platform) -> Iterator[str]:
    if piece.leadership != WARSHIP.captain:
        yield f"Ld {piece.leadership}"
    if isinstance(piece, Ship) and not (piece.sails or piece.ironclad):
        yield "no sails"
    yield from write_hands(state, piece)


def _pair(state: State, pair: Sequence[Battery]) -> Iterator[str]:
    """One line, and another for each battery that is no longer as it was bought."""
    stem = pair[0].name.removesuffix(" 1")
    named = stem != USUAL_NAME and [each.name for each in pair] == [f"{stem} 1", f"{stem} 2"]
    name = f' "{stem}"' if named else ""
    yield f"battery{name}: {gun_name(pair[0].guns[0])}"
    older = [each.id for each in state.batteries.values() if each.owner == pair[0].owner]
    for ordinal, battery in zip(ORDINALS, pair, strict=True):
        renamed = not named and battery.name != f"{USUAL_NAME} {older.index(battery.id) + 1}"
        if (fittings := ", ".join(_fittings(state, battery))) or renamed:
            yield f'{ordinal} battery "{battery.name}": {fittings}'.removesuffix(": ")


def write_machine(machine: Machine) -> str:
    least = f"{number(machine.min_range)}-" if machine.min_range else ""
    return (
        f"{machine.method}, range {least}{number(machine.range)}, S{machine.strength}, "
        f"{machine.wounds} wound{'' if machine.wounds == '1' else 's'}, {machine.points} points"
        f"{', gunpowder' if machine.gunpowder else ''}{', flaming' if machine.flaming else ''}"
    )
