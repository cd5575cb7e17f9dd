"""Lashing ships together, and parting them."""

from rules.combat.wounds import lose_squad
from rules.core.orders import Piece, Play
from rules.core.pieces import Ship
from rules.core.state import State
from rules.core.units import Unit
from rules.sea.ships import berthed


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
