"""The admiral's next order. It is asked again after each, so it sees how the last one fell."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.ai.land.general import next_land_order
from rules.ai.sea.advice import best_shot, worth_boarding
from rules.ai.sea.convoy import make_for_safety
from rules.ai.sea.easy import rash_orders
from rules.ai.sea.fleet_choice import refit, wants_refit
from rules.ai.sea.hard.appraisal import Appraisal
from rules.ai.sea.hard.search import orders_for
from rules.ai.sea.normal import steer
from rules.ai.sea.target_values import CUT_LOOSE_AT, best_deck_shot, boarding_odds
from rules.armies.presets import PresetArmy
from rules.board.geometry import measured, offset
from rules.board.positions import write_heading, write_position
from rules.board.shapes import obstacles, pose_of, solid
from rules.core.orders import Order
from rules.core.permissions import Viewpoint
from rules.core.pieces import Pose, Ship
from rules.core.players import Player, Seat
from rules.core.state import State
from rules.data.warship import BEARINGS
from rules.land.army import army_of
from rules.sea.boarding import Board, CutLoose
from rules.sea.fleets.deployment import Deploy, zone
from rules.sea.fleets.limits import fleet_fault, fleet_of
from rules.table.legal_orders import Choices, choices_of, order_for
from rules.table.seats import Ready
from rules.table.turns import EndTurn

SLANT = 20  # degrees
SEA_ROOM = 2  # inches, to wheel in


def has_orders(state: State, player: Player) -> bool:
    seat = state.seat_of(player)
    if seat is None or state.result:
        return False
    if state.turn:
        return seat.player in state.awaited()
    return not seat.ready or wants_refit(state, seat)


def next_order(state: State, player: Player) -> Order:
    """Choose the next order of a player who `has_orders`, at the game's level."""
    seat = state.seat_of(player)
    assert seat
    if not state.turn:
        return _set_up(state, seat)
    if state.has_land_map:
        return next_land_order(state, seat.side) or EndTurn()
    captain = _captain(state)
    orders = (
        order
        for choices in choices_of(Viewpoint(state, player))
        for order in (_voyage if choices.piece.is_merchantman else captain)(choices)
    )
    return next(orders, EndTurn())


def _captain(state: State) -> Callable[[Choices], Iterator[Order]]:
    """What gives a warship its orders. The levels differ only on the bot's map."""
    if not state.mapped or state.level == "normal":
        return _orders_for
    return rash_orders if state.level == "easy" else partial(orders_for, Appraisal(state))


def _voyage(choices: Choices) -> Iterator[Order]:
    if choices.mover:
        yield make_for_safety(choices.state, choices.mover)


def _set_up(state: State, seat: Seat) -> Order:
    if state.has_land_map and not army_of(state, seat.side, seat.player.id):
        return PresetArmy()
    if fleet_fault(state, seat) or wants_refit(state, seat):
        return refit(state, seat.side)
    fleet = fleet_of(state, seat.side, seat.player.id)
    ships = (each for each in fleet if isinstance(each, Ship) and not each.fate)
    return next((order for ship in ships for order in _deployment(state, ship)), Ready())


def _deployment(state: State, ship: Ship) -> Iterator[Deploy]:
    """Angle a ship whose guns are all on one side, so that one move brings them to bear."""
    facings, berth = {gun.facing for gun in ship.guns}, pose_of(ship)
    ahead = BEARINGS["east" if ship.side == "Red" else "west"]
    if facings not in ({"port"}, {"starboard"}) or berth.heading != ahead:
        return
    x, y = (measured(each) for each in offset(berth, -1))
    pose = Pose(x, y, (ahead + (SLANT if facings == {"port"} else -SLANT)) % 360)
    shape = solid(ship, pose)
    crowded = any(shape.dwithin(each.shape, SEA_ROOM) for each in obstacles(state, ship))
    if zone(state, ship.side).covers(shape) and not crowded:
        yield Deploy(ship.id, write_position(pose), write_heading(pose.heading))


def _orders_for(choices: Choices) -> Iterator[Order]:
    """Yield a ship's orders, most pressing first. Only the first is ever worked out."""
    state, ship = choices.state, choices.piece
    if isinstance(ship, Ship) and choices.boarded and _is_beaten(state, ship, choices.boarded):
        yield CutLoose(ship.id)
    if choices.mover:
        yield steer(state, choices.mover)
    if shot := best_shot(choices):
        yield order_for(shot)
    if volley := best_deck_shot(choices):
        yield volley.order
    if target := worth_boarding(choices):
        yield Board(ship.id, target.id)


def _is_beaten(state: State, ship: Ship, boarded: Ship) -> bool:
    return not ship.spent.has_boarded and boarding_odds(state, ship, boarded) < CUT_LOOSE_AT
