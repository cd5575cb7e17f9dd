"""Chooses a unit's move: it scores many roughly, and puts the best few to the real rules."""

from typing import NamedTuple

import numpy as np

from rules.ai.land.hard.appraisal import Appraisal
from rules.ai.land.hard.candidate_moves import candidate_moves
from rules.ai.land.hard.ground import Ground
from rules.ai.land.hard.position_values import Places
from rules.core.units import Unit
from rules.land.routes import Route, plot_route
from rules.land.steps import Steps
from rules.magic.kinds.wall import walls_crossed

MOST_TRIED = 25
RESTLESSNESS = 0.3  # points that a move must gain over staying still


class Move(NamedTuple):
    steps: Steps  # none, if the unit had better stay where it is
    worth: float


def best_move(appraisal: Appraisal, unit: Unit) -> Move:
    """Return the best legal move that was found for a unit which is free to move."""
    state = appraisal.state
    ground = Ground(state, unit)
    moves = candidate_moves(state, unit, ground)
    values = Places(appraisal, ground, moves.ends).values(moves.moves, moves.marches)
    for at in np.argsort(-values.round(3), kind="stable")[:MOST_TRIED]:
        if values[at] < values[0] + RESTLESSNESS:
            break
        route = plot_route(state, unit, moves.steps[at])
        if isinstance(route, Route) and not walls_crossed(state, unit, route.end):
            return Move(route.steps, float(values[at]))
    return Move((), float(values[0]))
