"""Telling a listed fleet's ships from other players' ships of the same name."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rules.core.limits import LIMITS
from rules.core.orders import Play
from rules.core.pieces import Platform, enemy_of
from rules.core.state import State
from rules.parsing.names import fold
from rules.sea.ships_finding import ship_names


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


def tell_apart(
    play: Play, fleet: Sequence[Platform], others: Sequence[Platform]
) -> tuple[str, ...]:
    """Rename each of a fleet's ships whose name is taken, and return the names that they get.

    An enemy's Hammer makes it Blue Hammer, and an ally's makes it Hammer 2.
    """
    side_of = {fold(name): ship.side for ship in others for name in ship_names(ship)}
    taken = {*side_of, *(fold(name) for ship in fleet for name in ship_names(ship))}
    renamed = []
    for ship in fleet:
        if side := side_of.get(fold(ship.name)):
            name = _free(ship.name if side == ship.side else f"{ship.side} {ship.name}", taken)
            taken.add(fold(name))
            renamed.append(play.change(ship, name=name).name)
    return tuple(renamed)


def _free(wanted: str, taken: set[str]) -> str:
    name, number = wanted[: LIMITS.name_length].rstrip(), 1
    while fold(name) in taken:
        number += 1
        name = f"{wanted[: LIMITS.name_length - len(f' {number}')].rstrip()} {number}"
    return name


def listed_name(state: State, ship: Platform) -> str:
    """Return a ship's name without the side that was added to tell it from an enemy's."""
    bare = ship.name.removeprefix(f"{ship.side} ")
    enemies = (each for each in state.platforms.values() if each.side == enemy_of(ship.side))
    return bare if any(fold(each.name) == fold(bare) for each in enemies) else ship.name
