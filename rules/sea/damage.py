"""Damage to ships and batteries: wounds, fallen masts, break tests and sinking."""

from rules.core.dice import TotalTest
from rules.core.orders import Event, Play
from rules.core.pieces import Fate, Platform, Ship, Side, Spar
from rules.record import Record
from rules.sea.ships import end_all_boardings, ship_leadership


class ShipCondition(Record):
    """A snapshot of a ship's wounds, masts and states, for an event to report."""

    wounds: int
    full: int  # the wounds of the undamaged hull
    masts: tuple[int, ...]
    states: tuple[str, ...]
    spar: Spar = "mast"

    @classmethod
    def of(cls, ship: Platform) -> "ShipCondition":
        masts = ship.masts if isinstance(ship, Ship) else ()
        return cls(ship.wounds, ship.hull.wounds, masts, ship.states, ship.spar)


class MastsLost(Event):
    """One or more of a ship's masts or funnels fell."""

    ship: str
    left: int
    spar: Spar = "mast"

    @property
    def topics(self) -> tuple[str, ...]:
        return (f"{self.spar}s",)


class BreakTested(Event):
    """A ship took a break test on becoming crippled."""

    rules = ("damage", "fleeing")

    ship: str
    test: TotalTest


class ShipLost(Event):
    """A ship or battery left play. A merchantman that reached safety is reported this way too."""

    rules = ("damage",)

    ship: str
    side: Side
    fate: Fate


def wounds_after_hit(wounds: tuple[int, ...], damage: int) -> tuple[int, ...]:
    """Return the wounds left on each part (the masts, or the one hull) after a hit.

    The most damaged part still standing takes all the damage, and any excess is lost.
    """
    standing = [left for left in wounds if left]
    if not standing:
        return wounds
    index = wounds.index(min(standing))
    return (*wounds[:index], max(0, wounds[index] - damage), *wounds[index + 1 :])


def wound_hull(play: Play, ship: Platform, damage: int) -> Platform:
    """Take wounds off the hull, and return the ship. Sinking it is left to the caller."""
    return play.change(ship, wounds=max(0, play.current(ship).wounds - damage))


def resolve_damage(play: Play, before: Platform) -> None:
    """Sink a ship, report fallen masts or roll its break test, once all its damage is dealt.

    `before` is the ship as it was before the volley, fire or grounding.
    """
    ship = play.current(before)
    if not ship.wounds:
        put_out_of_play(play, ship, ship.wrecked)
    elif isinstance(before, Ship):
        _resolve_masts_and_morale(play, before)


def _resolve_masts_and_morale(play: Play, before: Ship) -> None:
    ship = play.current(before)
    if ship.masts_standing < before.masts_standing:
        play.tell(MastsLost(ship.label, ship.masts_standing, ship.spar), ship)
    if ship.crippled and not before.crippled and ship.morale == "steady":
        test = play.dice.to("break", ship.name).leadership_test(ship_leadership(play.state, ship))
        play.tally_test(ship.side, test)
        play.tell(BreakTested(ship.label, test), ship)
        if not test.passed:
            play.change(ship, morale="broken")


def put_out_of_play(play: Play, ship: Platform, fate: Fate) -> None:
    """Take a ship or battery out of play with this fate, ending its fire and its boardings."""
    play.change(ship, fate=fate)
    if isinstance(ship, Ship):
        play.change(ship, burning=False)
        play.mark_this_turn(ship, carried=None)
        end_all_boardings(play, ship)
    play.tell(ShipLost(ship.label, ship.side, fate), ship)
