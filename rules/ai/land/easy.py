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
from rules.core.orders import Order
from rules.core.pieces import Side
from rules.core.players import Phase
from rules.core.state import State
from rules.land.charges import UnitCharge
from rules.land.movement import MoveUnit
from rules.land.shooting import UnitShoot
from rules.land.steps import write_steps
from rules.land.unit_choices import UnitChoices
from rules.magic.planning import MagicChoices

CLOSE_RANGE = 12  # inches: shooters go on until they have a target this near


def next_easy_order(state: State, side: Side) -> Order | None:
    """Return a side's next order, from the earliest open phase that has one, if any."""
    orders = (order for phase in phases_to_play(state) for order in _orders(state, side, phase))
    return next(orders, None)


def _orders(state: State, side: Side, phase: Phase) -> Iterator[Order]:
    if phase == "fights":
        yield from fight_orders(state)
    elif phase == "magic":
        for spell in MagicChoices(state, side).spells:
            yield from (option.order(spell.dice[-1]) for option in spell.options)
    else:
        for choices in units_in_acting_order(state, side, phase):
            yield from _unit_orders(choices, phase)


def _unit_orders(choices: UnitChoices, phase: Phase) -> Iterator[Order]:
    state, unit = choices.state, choices.unit
    if phase == "charges":
        yield from (UnitCharge(unit.id, approach.target.id) for approach in choices.charges)
    elif phase == "shots":
        yield from (aim.order for aim in choices.breaths)
        yield from (UnitShoot(unit.id, aiming.target.id) for aiming in choices.shots)
    elif choices.awaits_move and choices.mover and not _has_close_shot(choices):
        enemy = nearest_enemy(state, unit)
        route = route_to(state, choices.mover, enemy) if enemy else None
        if route and route.cost >= LEAST_MOVE:
            yield MoveUnit(unit.id, write_steps(route.steps))


def _has_close_shot(choices: UnitChoices) -> bool:
    return any(aiming.range <= CLOSE_RANGE for aiming in choices.shots)
