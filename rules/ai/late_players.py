"""Chooses the orders for players whose time has run out, by the normal plan and their own view."""

from collections.abc import Iterator

from rules.ai.computer import next_order
from rules.ai.land.unit_orders import (
    phase_orders,
    phases_to_play,
    suggested_order,
    units_in_acting_order,
)
from rules.armies.presets import PresetArmy
from rules.core.orders import Order
from rules.core.players import Player, Seat
from rules.core.state import State
from rules.data.random_terrain import THEMES
from rules.land.army import army_of, lacks_army, units_of
from rules.record import replace
from rules.sea.fleets.limits import fleet_fault
from rules.sea.fleets.presets import PRESETS, PresetFleet
from rules.table.legal_orders import rolls_due
from rules.table.random_terrain import RandomTerrain
from rules.table.reinforcements import may_reinforce
from rules.table.seats import Ready
from rules.table.secrets import view_for
from rules.table.turn_clock import late_players
from rules.table.turns import EndTurn
from rules.weather.rolling import RollWeather


def planned_orders(state: State) -> Iterator[tuple[Player, Order]]:
    """Yield the orders that might be given next for the late players, best first.

    Ending the turn is not among them. In set-up, every force comes before any Ready, which a new
    force would take back.
    """
    late = late_players(state)
    for seat in (seat for seat in state.seats if seat.player in late):
        view = replace(view_for(state, seat.player), level="normal")
        orders = _turn_orders(view, seat) if state.turn else _set_up_orders(view, seat)
        yield from ((seat.player, order) for order in orders)
    if not state.turn:
        yield from ((player, Ready()) for player in late)


def _set_up_orders(state: State, seat: Seat) -> Iterator[Order]:
    if state.has_land_map and not state.sections:
        yield RandomTerrain()
    if not state.weather:
        yield RollWeather(THEMES[state.theme].seasons[0] if state.theme else PRESETS.season)
    has_points_to_spend = may_reinforce(state, seat)
    if fleet_fault(state, seat) or (has_points_to_spend and state.kind == "sea"):
        yield PresetFleet(replacing=True)
    needs_army = state.has_land_map or (state.lists_are_sealed and state.kind != "sea")
    has_none = lacks_army(state, seat) or (needs_army and not units_of(state, seat.side))
    if has_none or (has_points_to_spend and state.kind == "land"):
        yield PresetArmy()


def _turn_orders(state: State, seat: Seat) -> Iterator[Order]:
    """Yield a late player's orders. On the players' own map, only the rolls that are due."""
    # A side's troops obey any of its players, so they are left to an ally who is still playing.
    is_last_to_play = state.players_to_move() == [seat.player]
    if state.has_land_map:
        if is_last_to_play and not state.waiting_cast:
            yield from _land_orders(state, seat)
    elif state.mapped:
        if (order := next_order(state, seat.player)) != EndTurn():
            yield order
    elif is_last_to_play:
        yield from (order for unit, order in rolls_due(state) if unit.side == seat.side)


def _land_orders(state: State, seat: Seat) -> Iterator[Order]:
    """Yield orders for the units of the side's late players, and none for an ally's own."""
    allies = [other for other in state.seats if other.side == seat.side and not other.late]
    theirs = [unit for ally in allies for unit in army_of(state, seat.side, ally.player.id)]
    left_alone = {unit.id for unit in theirs}
    for phase in phases_to_play(state):
        if phase in ("magic", "fights"):  # a side has one pool of dice, and fights them all
            yield from phase_orders(state, seat.side, phase)
            continue
        for choices in units_in_acting_order(state, seat.side, phase):
            if choices.unit.id not in left_alone and (order := suggested_order(choices, phase)):
                yield order
