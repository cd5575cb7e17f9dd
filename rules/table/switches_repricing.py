"""What a change of switches does to the fleets that were bought before it."""

from rules.core.orders import Event, Play
from rules.core.pieces import Side
from rules.core.players import COMPUTER, Player, Seat
from rules.core.state import State
from rules.record import replace
from rules.sea.fleets.corrections import scrap
from rules.sea.fleets.limits import (
    fleet_fault,
    fleet_of,
    fleet_points,
    points_left,
    points_limit,
    why_overarmed,
)


class FleetRepriced(Event):
    rules = ("fleets",)

    side: Side
    player: Player | None  # whose it is
    old: float
    new: float
    fault: str | None = None  # why it is no longer legal
    spare: float = 0  # what a fleet that has become cheaper could still spend


def review_fleets(play: Play, before: State) -> None:
    """Tell of each fleet whose price or legality has changed. The computer buys its own again."""
    owners = {player.id: player for player in before.players()}
    for side, owner in dict.fromkeys((p.side, p.owner) for p in before.platforms.values()):
        old, new = (fleet_points(state, side, owner) for state in (before, play.state))
        player = owners.get(owner or "")
        was, fault = (_fault(state, side, player) for state in (before, play.state))
        if (old, was) == (new, fault):
            continue
        seat = before.seat_of(player) if player and not before.turn else None
        if seat and (fault or player == COMPUTER):
            play.put_seat(replace(seat, ready=False))
        if seat and player == COMPUTER:
            for ship in fleet_of(before, side, owner):
                scrap(play, ship)
        else:
            spare = points_left(play.state, side, owner) if new < old and not before.turn else 0
            play.tell(FleetRepriced(side, player, old, new, fault, max(0, spare or 0)))


def _fault(state: State, side: Side, player: Player | None) -> str | None:
    """A fleet that nobody owns is held to the game's limits, and to no least size."""
    if player:
        return fleet_fault(state, Seat(player, side))
    for ship in fleet_of(state, side, None):
        if fault := why_overarmed(state, ship):
            return fault
    left = points_left(state, side, None)
    return f"This game allows {points_limit(state)}." if left is not None and left < 0 else None
