"""The easy general: each unit goes for the nearest enemy, and attacks the first thing it can."""

from collections.abc import Iterator

from rules.ai.land.pathfinding import route_to
from rules.ai.land.unit_orders import (
    LEAST_MOVE,
    fight_orders,
    phases_to_play,
    units_in_acting_order,
)
from rules.board.unit_positions import nearest_enemy
from rules.combat.missile_fire import Aiming
from rules.core.characters import host_of
from rules.core.orders import Order
from rules.core.pieces import Side
from rules.core.players import Phase, Seat
from rules.core.state import State
from rules.core.units import Unit
from rules.data.land import FIELD
from rules.land.army import army_of
from rules.land.battle_line import BattleLine
from rules.land.charges import UnitCharge
from rules.land.drawing_up import DrawUpArmy, Station
from rules.land.movement import MoveUnit
from rules.land.shooting import UnitShoot
from rules.land.steps import write_steps
from rules.land.unit_choices import UnitChoices
from rules.magic.planning import MagicChoices
from rules.record import replace
from rules.units.joining import why_must_stay

WIDEST = 20  # models abreast: it puts as many as it can in the front rank
CLOSE_RANGE = 9  # inches: shooters go on until they have a target this near


def easy_set_up(state: State, seat: Seat) -> Iterator[Order]:
    """Yield the order that forms a long thin line, with characters on their own, unless it has."""
    army = [unit for unit in army_of(state, seat.side, seat.player.id) if unit.models]
    formed = [
        replace(unit, width=_thin_width(unit), joined=None)
        for unit in army
        if _stands_alone(state, unit)
    ]
    is_done = all(
        unit.files == state.units[unit.id].files and not state.units[unit.id].joined
        for unit in formed
    )
    if is_done or state.lists_are_sealed:
        return
    others = {key: unit for key, unit in state.units.items() if unit not in army}
    line = BattleLine(replace(state, units=others), seat.side, formed, FIELD.keep_clear)
    if poses := line.poses():
        yield DrawUpArmy(tuple(Station(unit.id, poses[unit.id], unit.files) for unit in formed))


def _stands_alone(state: State, unit: Unit) -> bool:
    """Return whether a unit gets a place of its own. A rider stays on his chariot or monster."""
    host = host_of(state, unit)
    return host is unit or (host.models > 1 and not why_must_stay(state, unit))


def _thin_width(unit: Unit) -> int:
    keeps_shape = unit.pivots_freely or unit.lance_width or unit.handlers
    return unit.files if keeps_shape else max(unit.files, min(unit.models, WIDEST))


def next_easy_order(state: State, side: Side) -> Order | None:
    """Return a side's next order, from the earliest open phase that has one, if any."""
    orders = (order for phase in phases_to_play(state) for order in _orders(state, side, phase))
    return next(orders, None)


def _orders(state: State, side: Side, phase: Phase) -> Iterator[Order]:
    if phase == "fights":
        yield from fight_orders(state)
    elif phase == "magic":
        for spell in MagicChoices(state, side).spells:
            yield from (option.order(spell.dice[0]) for option in spell.options)
    else:
        for choices in units_in_acting_order(state, side, phase):
            yield from _unit_orders(choices, phase)


def _unit_orders(choices: UnitChoices, phase: Phase) -> Iterator[Order]:
    state, unit = choices.state, choices.unit
    if phase == "charges":
        yield from (UnitCharge(unit.id, approach.target.id) for approach in choices.charges)
    elif phase == "shots":
        yield from (aim.order for aim in choices.breaths)
        yield from (UnitShoot(unit.id, aiming.target.id) for aiming in _close_shots(choices))
    elif choices.awaits_move and choices.mover and not _close_shots(choices):
        enemy = nearest_enemy(state, unit)
        rushes = unit.models == 1 or unit.is_mounted or unit.flies  # the rest walk, in line
        route = route_to(state, choices.mover, enemy, march=rushes) if enemy else None
        if route and route.cost >= LEAST_MOVE:
            yield MoveUnit(unit.id, write_steps(route.steps))


def _close_shots(choices: UnitChoices) -> list[Aiming]:
    at_troops = (aiming for aiming in choices.shots if isinstance(aiming.target, Unit))
    return [aiming for aiming in at_troops if aiming.range <= CLOSE_RANGE]
