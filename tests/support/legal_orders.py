"""Turns the choices that the panel and the computer work from into orders that can be tried."""

from collections.abc import Iterator
from itertools import chain

from rules.board.courses import write_short_course
from rules.core.orders import Order
from rules.core.permissions import Actor
from rules.magic.planning import MagicChoices
from rules.sea.boarding import Board, CutLoose
from rules.sea.fleeing_and_drifting import safe_run
from rules.sea.movement import Sail, suggested_warps
from rules.table.legal_orders import (
    ShipChoices,
    answers_to_decision,
    broadside_order,
    is_awaited,
    must_decide,
    sample_courses,
    turn_step,
)
from rules.table.magic_orders import order_for_step
from rules.table.turns import EndTurn


def legal_orders(actor: Actor) -> Iterator[Order]:
    """Yield the orders that this player may give now, with a sample of the possible moves."""
    step = turn_step(actor)
    yield from answers_to_decision(actor.state) if must_decide(actor) else ()
    yield from (order for _, order in step.rolls)
    for ship_choices in step.fleet:
        yield from ship_orders(ship_choices)
    for unit_choices in step.army:
        yield from unit_choices.orders()
    yield from magic_orders(step.magic)
    yield from (order for *_, order in step.fights)
    if is_awaited(actor) and not actor.state.decision:
        yield EndTurn()


def ship_orders(choices: ShipChoices) -> Iterator[Order]:
    """Yield all of a ship's legal orders, with a sample of its possible courses."""
    if ship := choices.mover:
        if choices.state.mapped:
            for course in chain(
                sample_courses(choices.state, ship), suggested_warps(choices.state, ship)
            ):
                yield Sail(ship.id, write_short_course(course))
        if run := safe_run(choices.state, ship):
            yield run
    yield from map(broadside_order, choices.shots)
    yield from (shot.order for shot in choices.deck_shots)
    yield from (Board(choices.piece.id, target.id) for target in choices.boardable)
    if choices.boarded:
        yield CutLoose(choices.piece.id)
    yield from choices.landfalls


def magic_orders(magic: MagicChoices) -> Iterator[Order]:
    """Yield every legal cast, and every legal dispel of a spell in play."""
    for spell in magic.spells:
        yield from spell.orders()
    yield from map(order_for_step, magic.dispels)
