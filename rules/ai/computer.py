"""Chooses the computer's next order, in set-up or in battle, at the game's level.

The bot asks for one order at a time, so each choice takes account of the last one's result.
"""

from collections.abc import Callable, Iterator
from functools import partial

from rules.ai.land.easy import easy_set_up, next_easy_order
from rules.ai.land.hard.orders import next_hard_order
from rules.ai.land.hard.set_up import hard_set_up
from rules.ai.land.unit_orders import next_land_order
from rules.ai.sea.deployment import angled_deployment
from rules.ai.sea.easy import easy_orders
from rules.ai.sea.fleet_choice import choose_fleet, wants_refit
from rules.ai.sea.hard.appraisal import Appraisal
from rules.ai.sea.hard.search import hard_orders
from rules.ai.sea.normal import normal_orders
from rules.armies.presets import PresetArmy
from rules.core.orders import Order
from rules.core.permissions import Viewpoint
from rules.core.pieces import Ship
from rules.core.players import Player, Seat
from rules.core.state import State
from rules.land.army import army_of
from rules.sea.fleets.limits import fleet_fault, fleet_of
from rules.table.legal_orders import ShipChoices, fleet_choices
from rules.table.seats import Ready
from rules.table.secrets import view_for
from rules.table.turns import EndTurn

GENERALS = {"easy": next_easy_order, "normal": next_land_order, "hard": next_hard_order}


def has_orders(state: State, player: Player) -> bool:
    """Return whether the game is waiting for this player to set up or to play."""
    seat = state.seat_of(player)
    if seat is None or state.result:
        return False
    if state.turn:
        is_its_turn = seat.player in state.players_to_move()
        if state.waiting_cast:
            return False
        if is_its_turn and state.decision:
            # It declares all its charges and then waits, but `hard` sees each answered first.
            if not state.has_land_map or state.level == "hard":
                return False
            return bool(GENERALS[state.level](view_for(state, player), seat.side))
        return is_its_turn
    return not seat.ready or wants_refit(view_for(state, player), seat)


def next_order(state: State, player: Player) -> Order:
    """Choose the next order of a player who `has_orders`, at the game's level."""
    state = view_for(state, player)
    seat = state.seat_of(player)
    assert seat
    if not state.turn:
        return _next_set_up_order(state, seat)
    if state.has_land_map:
        return GENERALS[state.level](state, seat.side) or EndTurn()
    ship_orders, fleet = _sea_strategy(state), fleet_choices(Viewpoint(state, player))
    return next((order for choices in fleet for order in ship_orders(choices)), EndTurn())


def _sea_strategy(state: State) -> Callable[[ShipChoices], Iterator[Order]]:
    """Return the function that yields a ship's orders. Levels differ only on the bot's map."""
    if not state.mapped or state.level == "normal":
        return normal_orders
    return easy_orders if state.level == "easy" else partial(hard_orders, Appraisal(state))


def _next_set_up_order(state: State, seat: Seat) -> Order:
    """Return the next step of set-up: choose a force, angle each ship, then declare ready."""
    if state.has_land_map and not army_of(state, seat.side, seat.player.id):
        return PresetArmy()
    if state.has_land_map and state.level != "normal":
        return next((hard_set_up if state.level == "hard" else easy_set_up)(state, seat), Ready())
    if fleet_fault(state, seat) or wants_refit(state, seat):
        return choose_fleet(state, seat.side)
    fleet = fleet_of(state, seat.side, seat.player.id)
    ships = (piece for piece in fleet if isinstance(piece, Ship) and not piece.fate)
    return next((order for ship in ships for order in angled_deployment(state, ship)), Ready())
