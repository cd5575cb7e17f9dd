"""Finding the ship or battery that an order means."""

from rules.base.names import find, find_key
from rules.base.refusal import Refusal
from rules.model.pieces import Ship
from rules.model.state import State
from rules.model.warship import WARSHIP


def ship_names(ship: Ship) -> tuple[str, ...]:
    return ship.label, ship.name, ship.tag


def find_ship(state: State, typed: str) -> Ship:
    return find(typed, state.ships.values(), ship_names, "ship", "Add one with `/ship add`.")


def find_in_play(state: State, typed: str) -> Ship:
    ship = find_ship(state, typed)
    check_in_play(ship)
    return ship


def check_in_play(ship: Ship) -> None:
    if ship.fate:
        raise Refusal(f"{ship.label} is out of the game ({ship.fate}). Choose one still in it.")


def find_hull(typed: str) -> str:
    return find_key(typed, {k: v.spellings for k, v in WARSHIP.hulls.items()}, "type of ship")
