"""What wounds do to a ship."""

from rules.core.dice import Check
from rules.core.orders import Event, Play
from rules.core.pieces import Fate, Platform, Ship, Side, Spar
from rules.record import Record
from rules.sea.ships import cast_off, leadership


class Standing(Record):
    """How a ship stands after something has happened to it."""

    wounds: int
    full: int
    masts: tuple[int, ...]
    states: tuple[str, ...]
    spar: Spar = "mast"

    @classmethod
    def of(cls, ship: Platform) -> "Standing":
        masts = ship.masts if isinstance(ship, Ship) else ()
        return cls(ship.wounds, ship.hull.wounds, masts, ship.states, ship.spar)


class MastsLost(Event):
    ship: str
    left: int
    spar: Spar = "mast"

    @property
    def topics(self) -> tuple[str, ...]:
        return (f"{self.spar}s",)


class BreakTested(Event):
    rules = ("damage", "fleeing")

    ship: str
    test: Check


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


def wound_hull(play: Play, ship: Platform, damage: int) -> Platform:
    return play.change(ship, wounds=max(0, play.fresh(ship).wounds - damage))


def take_stock(play: Play, before: Platform) -> None:
    """Sink a ship or test its nerve, as due, once a volley or an accident is over."""
    ship = play.fresh(before)
    if not ship.wounds:
        lose(play, ship, ship.wrecked)
    elif isinstance(before, Ship):
        _take_stock_afloat(play, before)


def _take_stock_afloat(play: Play, before: Ship) -> None:
    ship = play.fresh(before)
    if ship.masts_standing < before.masts_standing:
        play.tell(MastsLost(ship.label, ship.masts_standing, ship.spar), ship)
    if ship.crippled and not before.crippled and ship.morale == "steady":
        test = play.dice.to("break", ship.name).leadership_test(leadership(play.state, ship))
        play.tally_test(ship.side, test)
        play.tell(BreakTested(ship.label, test), ship)
        if not test.passed:
            play.change(ship, morale="broken")


def lose(play: Play, ship: Platform, fate: Fate) -> None:
    play.change(ship, fate=fate)
    if isinstance(ship, Ship):
        play.change(ship, burning=False)
        play.mark(ship, carried=None)
        cast_off(play, ship)
    play.tell(ShipLost(ship.label, ship.side, fate), ship)
