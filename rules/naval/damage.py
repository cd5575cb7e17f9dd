"""What wounds do to a ship."""

from rules.pieces import Fate, Ship, Side
from rules.play import Event, Play


class ShipLost(Event):
    rules = ("damage",)

    ship: str
    side: Side
    fate: Fate


def after_hit(wounds: tuple[int, ...], damage: int) -> tuple[int, ...]:
    """The most damaged part still standing takes it all: spare wounds are lost."""
    standing = [left for left in wounds if left]
    if not standing:
        return wounds
    index = wounds.index(min(standing))
    return (*wounds[:index], max(0, wounds[index] - damage), *wounds[index + 1 :])


def wound_hull(play: Play, ship: Ship, damage: int) -> Ship:
    return play.change(ship, wounds=max(0, play.fresh(ship).wounds - damage))


def take_stock(play: Play, before: Ship) -> None:
    """Once a volley or an accident is over, see what it has done to the ship."""
    ship = play.fresh(before)
    if not ship.wounds:
        lose(play, ship, "destroyed" if ship.is_battery else "sunk")


def lose(play: Play, ship: Ship, fate: Fate) -> None:
    play.change(ship, fate=fate, burning=False, carried=None)
    play.tell(ShipLost(ship.label, ship.side, fate))
