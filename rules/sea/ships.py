"""Helpers for ships and batteries: finding them by name, their crews, guns and grapples."""

from rules.combat.wounds import lose_squad
from rules.core.orders import Piece, Play
from rules.core.pieces import FACINGS, Facing, Gun, Platform, Ship
from rules.core.refusal import Refusal, Remedy, raise_if_refused
from rules.core.state import State
from rules.core.units import Unit
from rules.data.sea import WARSHIP
from rules.parsing.names import Ref, find, find_by_ref
from rules.record import replace


def ship_names(ship: Platform) -> tuple[str, ...]:
    """Return every name that a player may type for this ship."""
    return ship.label, ship.name, ship.tag


def find_ship(state: State, ref: Ref) -> Platform:
    """Return the ship or battery with this name or id, even if it is out of play."""
    return find_by_ref(ref, state.platforms, ship_names, "ship", Remedy.ADD_SHIP)


def find_in_play(state: State, ref: Ref) -> Platform:
    """Return the ship or battery with this name or id, refusing one that is out of play."""
    ship = find_ship(state, ref)
    raise_if_refused(why_out_of_play(ship))
    return ship


def find_afloat(state: State, ref: Ref, why_not_battery: str = "never moves") -> Ship:
    """Return the ship in play with this name or id, refusing a battery for the reason given."""
    ship = find_in_play(state, ref)
    if not isinstance(ship, Ship):
        raise Refusal(f"{ship.label} is a shore battery, and {why_not_battery}.")
    return ship


def why_out_of_play(ship: Platform) -> Refusal | None:
    gone = f"{ship.label} is out of the game ({ship.fate}). Choose one still in it."
    return Refusal(gone) if ship.fate else None


def hull_names(kind: str) -> tuple[str, ...]:
    """Return every name that a player may type for this type of ship."""
    return kind, *WARSHIP.hulls[kind].spellings


def find_hull(typed: str) -> str:
    """Return the type of ship that a player typed, such as "frigate"."""
    return find(typed, WARSHIP.hulls, hull_names, "type of ship")


def units_aboard(state: State, ship: Platform) -> list[Unit]:
    """Return every living unit on this ship, enemy boarders included."""
    return [unit for unit in state.units.values() if unit.aboard == ship.id and unit.models]


def own_units_aboard(state: State, ship: Platform) -> list[Unit]:
    """Return the ship's own squads and gun crews that are alive and aboard it."""
    return [unit for unit in units_aboard(state, ship) if unit.home == ship.id]


def units_belonging_to(state: State, ship: Platform) -> list[Unit]:
    """Return every unit that belongs to this ship, even if it is slain or away boarding."""
    return [unit for unit in state.units.values() if unit.home == ship.id]


def fighters_first(units: list[Unit]) -> list[Unit]:
    """Return the units with fighting squads before gun crews."""
    return sorted(units, key=lambda unit: unit.is_gun_crew)


def room_aboard(state: State, ship: Platform) -> int:
    """Return the Unit Strength that the ship still has room for.

    A squad that is away boarding takes up room on its own ship, and none on the enemy's.
    """
    return ship.hull.capacity - sum(
        unit.models * unit.size for unit in units_belonging_to(state, ship)
    )


def ship_leadership(state: State, ship: Platform) -> int:
    """Return the Leadership that a ship tests on: the best of its captain's and its units'."""
    own = (unit.profile.leadership for unit in units_aboard(state, ship) if unit.side == ship.side)
    return max((ship.leadership, *own))


def is_crewed(state: State, ship: Platform, gun: Gun) -> bool:
    """Return whether the gun is intact and has a living crew aboard."""
    crew = state.units[gun.crew]
    return not gun.destroyed and crew.models > 0 and crew.aboard == ship.id


def is_ready(state: State, ship: Platform, gun: Gun) -> bool:
    """Return whether the gun is loaded, intact and crewed."""
    return not gun.reloads and is_crewed(state, ship, gun)


def ready_facings(state: State, ship: Platform) -> list[Facing]:
    """Return the facings that have at least one gun ready to fire."""
    loaded = {gun.facing for gun in ship.guns if is_ready(state, ship, gun)}
    return [facing for facing in FACINGS if facing in loaded]


def is_flaming(state: State, gun: Gun) -> bool:
    return gun.flaming or state.machines[gun.machine].flaming


def replace_gun(play: Play, ship: Platform, index: int, gun: Gun) -> None:
    """Replace the ship's gun at this index."""
    guns = play.current(ship).guns
    play.change(ship, guns=(*guns[:index], gun, *guns[index + 1 :]))


def reload_guns(play: Play) -> None:
    """Bring each of the active side's guns one turn nearer to being loaded."""
    for ship in play.state.in_play(play.state.active):
        guns = tuple(replace(gun, reloads=max(0, gun.reloads - 1)) for gun in ship.guns)
        play.change(ship, guns=guns)


def is_grappled(piece: Piece) -> bool:
    return isinstance(piece, Ship) and bool(piece.grapples)


def boarders_from(state: State, ship: Ship) -> list[Unit]:
    """Return this ship's units that are aboard an enemy, alive or slain."""
    return [unit for unit in units_belonging_to(state, ship) if unit.aboard != ship.id]


def grapple(play: Play, ship: Ship, target: Ship) -> None:
    """Grapple two ships together, with `ship` as the boarder."""
    play.change(ship, boarding=target.id)
    play.spend(ship, has_boarded=True)
    for one, other in ((ship, target), (target, ship)):
        play.change(one, grapples=tuple(sorted({*play.current(one).grapples, other.id})))


def end_boarding(play: Play, ship: Ship, lost: bool = False) -> None:
    """End this ship's boarding. Its squads come home, unless they are `lost`."""
    ship = play.current(ship)
    target = play.state.ships[ship.boarding or 0]
    for unit in boarders_from(play.state, ship):
        play.change(unit, aboard=ship.id)
        if lost:
            lose_squad(play, unit)
    play.change(ship, boarding=None)
    if target.boarding != ship.id:  # ships that boarded each other stay grappled
        for one, other in ((ship, target), (target, ship)):
            kept = tuple(ship_id for ship_id in play.current(one).grapples if ship_id != other.id)
            play.change(one, grapples=kept)


def end_all_boardings(play: Play, ship: Ship) -> None:
    """End every boarding by or of this ship.

    Boarders on a sunk ship are lost, and so are those whose own ship has left play.
    """
    ship = play.current(ship)
    for other in (play.state.ships[ship_id] for ship_id in ship.grapples):
        if other.boarding == ship.id:
            end_boarding(play, other, lost=ship.fate == "sunk")
    if ship.boarding:
        end_boarding(play, ship, lost=bool(ship.fate))
