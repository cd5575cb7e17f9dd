"""The easy level at sea: sail at the nearest enemy, and fire at the first hull in range."""

import math
from collections.abc import Iterator
from functools import partial

from rules.ai.sea.convoy import steer_merchantman
from rules.ai.sea.target_values import Armament
from rules.board.courses import Course, write_short_course
from rules.board.shapes import distance, pose_of
from rules.core.orders import Order
from rules.core.pieces import Ship, enemy_of
from rules.core.refusal import raise_if_refused
from rules.sea.boarding import Board
from rules.sea.movement import Sail, plot_course
from rules.table.legal_orders import ShipChoices, broadside_order, sample_courses


def easy_orders(choices: ShipChoices) -> Iterator[Order]:
    """Yield a ship's orders: move, then fire, then board whatever the odds."""
    state, ship = choices.state, choices.mover
    if ship and ship.is_merchantman:
        yield steer_merchantman(state, ship)
    elif ship and (enemies := state.in_play(enemy_of(ship.side))):
        enemy = min(enemies, key=partial(distance, ship))
        guns = Armament.ready(state, ship)

        def rank(course: Course) -> tuple[bool, float]:
            end = raise_if_refused(plot_course(state, ship, course)).end
            bears = guns.estimate(end, enemy, pose_of(enemy))[0] > 0
            return bears, -math.dist(end.centre, pose_of(enemy).centre)

        yield Sail(
            ship.id, write_short_course(max(sample_courses(state, ship), key=rank, default=()))
        )
    yield from (broadside_order(shot) for shot in choices.shots if shot.aim == "hull")
    if isinstance(choices.piece, Ship):
        yield from (Board(choices.piece.id, target.id) for target in choices.boardable)
