"""Finding the ship or battery that an order means."""

from rules.core.pieces import Platform, Ship
from rules.core.refusal import Refusal, Remedy, insist
from rules.core.state import State
from rules.data.warship import WARSHIP
from rules.parsing.names import Ref, find_by_ref, find_key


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
