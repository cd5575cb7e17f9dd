"""Renames imported ships whose names are already in use."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rules.core.limits import LIMITS
from rules.core.orders import Play
from rules.core.pieces import Platform, enemy_of
from rules.core.state import State
from rules.parsing.names import fold_name
from rules.sea.ships import ship_names
from rules.units.typed_lists import (
    free_name,
    with_side,
    without_side,
)


@contextmanager
def names_set_aside(play: Play, ships: Sequence[Platform]) -> Iterator[None]:
    """Call these ships by their tags for a while, so that new ships may take their names."""
    for ship in ships:
        play.change(ship, name=ship.tag)
    try:
        yield
    finally:
        for ship in ships:
            play.change(ship, name=ship.name)


def rename_clashing_ships(
    play: Play, fleet: Sequence[Platform], others: Sequence[Platform]
) -> tuple[str, ...]:
    """Rename each of a fleet's ships whose name is taken, and return the names that they get.

    An enemy's Hammer makes it Blue Hammer, and an ally's makes it Hammer 2.
    """
    side_of = {fold_name(name): ship.side for ship in others for name in ship_names(ship)}
    taken = {*side_of, *(fold_name(name) for ship in fleet for name in ship_names(ship))}
    renamed = []
    for ship in fleet:
        if side := side_of.get(fold_name(ship.name)):
            wanted = ship.name if side == ship.side else with_side(ship.name, ship.side)
            name = free_name(_cut(wanted, LIMITS.name_length), wanted, taken, _cut)
            taken.add(fold_name(name))
            renamed.append(play.change(ship, name=name).name)
    return tuple(renamed)


def _cut(name: str, longest: int) -> str:
    return name[:longest].rstrip()


def listed_name(state: State, ship: Platform) -> str:
    """Return a ship's name without the side that was added to tell it from an enemy's."""
    enemies = (other for other in state.platforms.values() if other.side == enemy_of(ship.side))
    enemy_names = {fold_name(enemy.name) for enemy in enemies}
    return without_side(ship.name, ship.side, lambda name: fold_name(name) in enemy_names)
