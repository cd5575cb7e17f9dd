"""A ship's guns and crew."""

from rules.combat.wounds import lose_squad
from rules.core.orders import Piece, Play
from rules.core.pieces import FACINGS, Facing, Gun, Platform, Ship
from rules.core.refusal import Refusal, Remedy, insist
from rules.core.state import State
from rules.core.units import Unit
from rules.data.warship import WARSHIP
from rules.parsing.names import Ref, find_by_ref, find_key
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
    return sorted(units, key=lambda unit: unit.is_gun_crew)


def ready_facings(state: State, ship: Platform) -> list[Facing]:
    loaded = {gun.facing for gun in ship.guns if is_ready(state, ship, gun)}
    return [facing for facing in FACINGS if facing in loaded]


def ship_names(ship: Platform) -> tuple[str, ...]:
    return ship.label, ship.name, ship.tag


def find_ship(state: State, ref: Ref) -> Platform:
    return find_by_ref(ref, state.platforms, ship_names, "ship", Remedy.ADD_SHIP)


def find_in_play(state: State, ref: Ref) -> Platform:
    ship = find_ship(state, ref)
    insist(why_out_of_play(ship))
    return ship


def why_out_of_play(ship: Platform) -> Refusal | None:
    gone = f"{ship.label} is out of the game ({ship.fate}). Choose one still in it."
    return Refusal(gone) if ship.fate else None


def find_hull(typed: str) -> str:
    return find_key(typed, {k: v.spellings for k, v in WARSHIP.hulls.items()}, "type of ship")


def find_afloat(state: State, ref: Ref, lacks: str = "never moves") -> Ship:
    """Find a ship in play, for an order that no battery can take."""
    ship = find_in_play(state, ref)
    if not isinstance(ship, Ship):
        raise Refusal(f"{ship.label} is a shore battery, and {lacks}.")
    return ship


def is_grappled(piece: Piece) -> bool:
    return isinstance(piece, Ship) and bool(piece.grapples)


def boarders_from(state: State, ship: Ship) -> list[Unit]:
    return [unit for unit in berthed(state, ship) if unit.aboard != ship.id]


def lash(play: Play, ship: Ship, target: Ship) -> None:
    play.change(ship, boarding=target.id)
    play.spend(ship, has_boarded=True)
    for one, other in ((ship, target), (target, ship)):
        play.change(one, grapples=tuple(sorted({*play.fresh(one).grapples, other.id})))


def withdraw(play: Play, ship: Ship, lost: bool = False) -> None:
    """End this ship's boarding. Its squads come home, unless they are `lost`."""
    ship = play.fresh(ship)
    target = play.state.ships[ship.boarding or 0]
    for unit in boarders_from(play.state, ship):
        play.change(unit, aboard=ship.id)
        if lost:
            lose_squad(play, unit)
    play.change(ship, boarding=None)
    if target.boarding != ship.id:
        for one, other in ((ship, target), (target, ship)):
            play.change(one, grapples=tuple(x for x in play.fresh(one).grapples if x != other.id))


def cast_off(play: Play, ship: Ship) -> None:
    """Part a ship from all others. Whoever is on a sunk ship, or left without one, is lost."""
    ship = play.fresh(ship)
    for other in (play.state.ships[each] for each in ship.grapples):
        if other.boarding == ship.id:
            withdraw(play, other, lost=ship.fate == "sunk")
    if ship.boarding:
        withdraw(play, ship, lost=bool(ship.fate))
