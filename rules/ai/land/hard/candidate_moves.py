"""A few hundred moves that a unit might make, and which of them look legal."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from rules.ai.land.boxes import Boxes, Flags, Floats
from rules.ai.land.hard.ground import Ground
from rules.board.courses import Leg
from rules.core.pieces import Extent, Pose
from rules.core.state import State
from rules.core.units import Unit
from rules.data.land import FIELD
from rules.land.formation_changes import HALF_TURN
from rules.land.move_rates import allowance_of, as_walker, movement_of, turns_freely, why_no_flight
from rules.land.steps import Step, Steps

OPENING_WHEELS = (0, 10, -10, 22, -22, 40, -40, 60, -60, 90, -90)
CLOSING_WHEELS = (0, 20, -20, 45, -45)
REFORMS = (45, -45, 70, -70, 90, -90, 135, -135)
BEARINGS = range(-160, 181, 20)  # for a unit that may go in any direction
CLOSING_PIVOTS = (0, 60, -60, 120, -120, HALF_TURN)
SHARES = (0.25, 0.5, 0.75, 1)  # of the furthest that it can go
SPARE = 0.02  # inches that a move leaves unused, to allow for rounding
KEPT_SHAPES = 256


class Candidates(NamedTuple):
    """Moves that a unit might make. The first is to stay where it is."""

    steps: list[Steps]
    ends: Boxes
    marches: Flags
    moves: Flags  # it counts as having moved


class _Pattern(NamedTuple):
    """Moves for a unit that stands at the origin and faces north."""

    steps: list[Steps]
    run_starts: Boxes
    run_ends: Boxes
    ends: Boxes
    costs: Floats


def candidate_moves(state: State, unit: Unit, ground: Ground) -> Candidates:
    """Return the moves that a rough look finds room and Movement for."""
    walker = as_walker(unit) if unit.flies and why_no_flight(state, unit, unit) else unit
    pace, allowance = movement_of(walker), allowance_of(state, unit)
    files = 0 if turns_freely(unit) else unit.files
    pattern = _pattern(unit.extent, pace, allowance, files, unit.faces_all_ways)
    here = Boxes.of([unit])
    turn = here.facing / 1j
    run_starts, run_ends, ends = (
        boxes._replace(centre=here.centre + boxes.centre * turn, facing=boxes.facing * turn)
        for boxes in (pattern.run_starts, pattern.run_ends, pattern.ends)
    )
    extra = ground.hindrance(run_starts, run_ends, pace)
    fits = ground.has_room(ends) & ((extra == 0) | (pattern.costs + extra <= pace))
    fits[0] = True
    costs = pattern.costs[fits]
    steps = [pattern.steps[at] for at in np.flatnonzero(fits)]
    moves = costs > 0 if unit.has_machine else np.arange(len(steps)) > 0
    is_reform = np.array([any(step.width for step in each) for each in steps])
    return Candidates(steps, ends.only(fits), (costs > pace) | is_reform, moves)


@lru_cache(maxsize=KEPT_SHAPES)
def _pattern(extent: Extent, pace: int, allowance: int, files: int, sees_all: bool) -> _Pattern:
    """Return the moves of a unit of this shape and speed. With no `files`, it pivots freely."""
    moves = (
        _regiment_moves(extent, pace, allowance, files)
        if files
        else _free_moves(pace, allowance, sees_all)
    )
    steps = list(dict.fromkeys(tuple(one for one in each if one != Step()) for each in moves))
    *places, costs = zip(*(_follow(each, extent, pace, not files) for each in steps), strict=True)
    run_starts, run_ends, ends = (Boxes.at((pose, extent) for pose in poses) for poses in places)
    return _Pattern(steps, run_starts, run_ends, ends, np.array(costs))


def _run(inches: float) -> Step:
    return Step(max(0, math.floor(inches * 10) / 10))


def _regiment_moves(extent: Extent, pace: int, allowance: int, files: int) -> Iterator[Steps]:
    yield ()
    budgets = sorted({pace, *(allowance * share for share in SHARES)})
    for opening, closing, budget in product(OPENING_WHEELS, CLOSING_WHEELS, budgets):
        wheeling = math.radians(abs(opening) + abs(closing)) * extent.width
        left = budget - wheeling - SPARE * bool(wheeling)
        if left >= 1 or (left >= 0 and not closing):
            yield Step(wheel=opening), _run(left), Step(wheel=closing)
    about, turning = Step(turn=HALF_TURN), pace * FIELD.turn_cost
    yield (about,)
    yield about, _run(pace - turning)
    yield about, _run(pace - 2 * turning), about
    yield from ((Step(width=files), Step(wheel=angle)) for angle in REFORMS)


def _free_moves(pace: int, allowance: int, sees_all: bool) -> Iterator[Steps]:
    yield ()
    yield from ((Step(wheel=bearing),) for bearing in (() if sees_all else BEARINGS))
    runs = sorted({pace, *(allowance * share for share in SHARES)})
    for bearing, run, closing in product(BEARINGS, runs, (0,) if sees_all else CLOSING_PIVOTS):
        # Skirmishers keep their heading, since a new one could swing a corner too far.
        yield Step(wheel=bearing), _run(run), Step(wheel=-bearing if sees_all else closing)


def _follow(
    steps: Steps, extent: Extent, pace: int, pivots: bool
) -> tuple[Pose, Pose, Pose, float]:
    """Return where a move's straight run starts and ends, where the move ends, and its cost."""
    pose, cost = Pose(0, 0, 0), 0.0
    run = (pose, pose)
    is_reform = any(step.width for step in steps)
    for step in steps:
        spins = step.turn or (step.wheel if pivots or is_reform else 0)
        leg = Leg(spin=spins) if spins else Leg(step.ahead, step.wheel)
        after = leg.after(pose, extent)
        run = (pose, after) if step.ahead else run
        pose, cost = after, cost + leg.cost(extent) + bool(step.turn) * pace * FIELD.turn_cost
    return *run, pose, pace if is_reform else cost
