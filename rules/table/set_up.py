"""What a game's set-up still needs, and from whom."""

from typing import Literal

from rules.core.pieces import SIDES
from rules.core.players import Player, Seat
from rules.core.state import State
from rules.land.army import lacks_army
from rules.sea.fleets.limits import fleet_fault

Need = Literal["terrain", "seat", "weather", "fleet", "army", "ready"]


def is_setting_up(state: State) -> bool:
    """An open table that nobody opened or joined has no set-up to go through."""
    return bool((state.scenario or state.seats) and not (state.turn or state.result))


def without_fleets(state: State) -> list[Seat]:
    return [seat for seat in state.seats if fleet_fault(state, seat)]


def is_complete(state: State) -> bool:
    """Whether both sides are seated and have their forces, so that only Ready is left."""
    unarmed = any(lacks_army(state, seat) for seat in state.seats)
    return all(map(state.players, SIDES)) and not (without_fleets(state) or unarmed)


def next_need(state: State, player: Player) -> Need | None:
    """The weather comes before a fleet, which may be picked to suit it.

    Ready waits for every fleet or army, since a new one would take it back.
    """
    seat = state.seat_of(player)
    if state.has_field and not state.sections and (state.is_open or (seat and not seat.ready)):
        return "terrain"
    if not seat:
        return None if all(map(state.players, SIDES)) else "seat"
    if not (state.weather or seat.ready):
        return "weather"
    if fleet_fault(state, seat):
        return "fleet"
    if lacks_army(state, seat):
        return "army"
    bought = state.is_sea_game or state.platforms or state.points
    return "ready" if not seat.ready and (is_complete(state) or not bought) else None
