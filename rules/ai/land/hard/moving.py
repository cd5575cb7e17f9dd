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
from rules.record import replace

MOST_TRIED = 30  # moves that are put to the rules of movement
MOST_CHECKED = 5  # legal ones for which the enemy's charges are measured
RESTLESSNESS = 0.3  # points that a move must gain over staying still


class Move(NamedTuple):
    steps: Steps  # none, if the unit had better stay where it is
    worth: float
    end: Unit


def best_move(appraisal: Appraisal, unit: Unit) -> Move:
    """Return the best legal move that was found for a unit which is free to move."""
    state = appraisal.state
    ground = Ground(state, unit)
    moves = candidate_moves(state, unit, ground)
    rough = Places(appraisal, ground, moves.ends)
    values, exposed = rough.values(moves.moves, moves.marches), rough.within_reach()

    def checked(at: int, end: Unit) -> float:
        """Return a move's worth once the real rules have said who could charge the unit."""
        if not exposed[at]:
            return float(values[at])
        one = np.array([at])
        place = Places(appraisal, ground, moves.ends.only(one))
        place.measure_threats(
            replace(state, units=state.units | {end.id: replace(end, joined=None)})
        )
        return float(place.values(moves.moves[one], moves.marches[one])[0])

    best, legal = Move((), checked(0, unit), unit), 0
    for at in np.argsort(-values.round(3), kind="stable")[:MOST_TRIED]:
        if values[at] < best.worth + RESTLESSNESS or legal == MOST_CHECKED:
            break
        route = plot_route(state, unit, moves.steps[at])
        if isinstance(route, Route) and not walls_crossed(state, unit, route.end):
            legal += 1
            if (worth := checked(at, route.end)) >= best.worth + RESTLESSNESS:
                best = Move(route.steps, worth, route.end)
    return best
