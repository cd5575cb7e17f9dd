"""A ship's guns and crew."""

from rules.core.orders import Play
from rules.core.pieces import FACINGS, Facing, Gun, Platform
from rules.core.state import State
from rules.core.units import Unit
from rules.record import replace


def aboard(state: State, ship: Platform) -> list[Unit]:
    """Everyone alive on its decks, boarders included."""
    return [unit for unit in state.units.values() if unit.aboard == ship.id and unit.models]


def own_hands(state: State, ship: Platform) -> list[Unit]:
    """Its own squads and gun crews who are alive and aboard."""
    return [unit for unit in aboard(state, ship) if unit.home == ship.id]


def berthed(state: State, ship: Platform) -> list[Unit]:
    """All who sailed with it, even if they are slain or away boarding."""
    return [unit for unit in state.units.values() if unit.home == ship.id]


def room_aboard(state: State, ship: Platform) -> int:
    """In Unit Strength. Squads that are away boarding keep their berths, and take none there."""
    return ship.hull.capacity - sum(unit.models * unit.size for unit in berthed(state, ship))


def leadership(state: State, ship: Platform) -> int:
    own = (unit.profile.leadership for unit in aboard(state, ship) if unit.side == ship.side)
    return max((ship.leadership, *own))


def is_served(state: State, ship: Platform, gun: Gun) -> bool:
    crew = state.units[gun.crew]
    return not gun.destroyed and crew.models > 0 and crew.aboard == ship.id


def is_ready(state: State, ship: Platform, gun: Gun) -> bool:
    return not gun.reloads and is_served(state, ship, gun)


def is_flaming(state: State, gun: Gun) -> bool:
    return gun.flaming or state.machines[gun.machine].flaming


def put_gun(play: Play, ship: Platform, index: int, gun: Gun) -> None:
    guns = play.fresh(ship).guns
    play.change(ship, guns=(*guns[:index], gun, *guns[index + 1 :]))


def reload(play: Play) -> None:
    for ship in play.state.in_play(play.state.active):
        guns = tuple(replace(gun, reloads=max(0, gun.reloads - 1)) for gun in ship.guns)
        play.change(ship, guns=guns)


def fighters_first(units: list[Unit]) -> list[Unit]:
    return sorted(units, key=lambda unit: unit.gun_crew)


def ready_facings(state: State, ship: Platform) -> list[Facing]:
    loaded = {gun.facing for gun in ship.guns if is_ready(state, ship, gun)}
    return [facing for facing in FACINGS if facing in loaded]
