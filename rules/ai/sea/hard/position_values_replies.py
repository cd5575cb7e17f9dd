"""What the enemy's best replies would cost a ship, at each of many poses."""

from functools import partial

import numpy as np

from rules.ai.sea.hard.appraisal import Appraisal
from rules.ai.sea.hard.candidate_moves import (
    Runs,
    outward,
    ports,
    runs_of,
    shores,
    wheels_onto,
    wind_bonuses,
)
from rules.ai.sea.hard.candidate_moves_arrays import Numbers, Poses, clockwise, is_within
from rules.ai.sea.hard.position_values import has_gages
from rules.ai.sea.hard.shot_values import Gunnery
from rules.board.shapes import distance, land
from rules.core.pieces import Facing, Platform, Ship, enemy_of
from rules.data.warship import WARSHIP
from rules.sea.gunnery.range_and_arc import half_arc
from rules.sea.movement_speed import allowance
from rules.sea.ships_grapples import is_grappled

MOST_ENEMIES = 6
# Of an enemy's moves, these many that end nearest are tried, and one in so many of the rest.
NEAREST, EVERY = 14, 7
PER_DEGREE_OFF = 0.15  # inches
AS_IT_LIES = 0.1  # the chance that an enemy fires from where it is, and finds nothing better
ELSEWHERE = 0.85  # of what an enemy could do to another ship anyway, and so is not at stake
BREADTH = 8  # degrees that a hull fills to each side of its centre, at a usual range
MARGINS = np.array([[0], [1], [2], [3.5]])  # inches that a finer course may gain, each as likely


def danger(view: Appraisal, ship: Ship, poses: Poses) -> Numbers:
    state, total = view.state, np.zeros(len(poses.centres))
    enemies = sorted(state.in_play(enemy_of(ship.side)), key=partial(distance, ship))
    others = [
        each for each in state.in_play(ship.side) if each.id != ship.id and not is_grappled(each)
    ]
    for enemy in enemies[:MOST_ENEMIES] if view.enemy_turns else ():
        if not (is_grappled(enemy) or (isinstance(enemy, Ship) and enemy.morale != "steady")):
            reply = _Reply(view, enemy)
            nearest = sorted(others, key=partial(distance, enemy))[:2]
            anyway = max((reply.against(each, Poses.of(each))[0] for each in nearest), default=0)
            here = reply.against(ship, poses)
            total += here - ELSEWHERE * np.minimum(here, anyway)
    return total


class _Reply:
    """One enemy's next turn."""

    def __init__(self, view: Appraisal, enemy: Platform) -> None:
        self.view, self.enemy, self.runs = view, enemy, None
        if isinstance(enemy, Ship) and enemy.can_steer:
            speed = allowance(enemy, firing=True)
            self.runs = runs_of(view.state, enemy, speed, shores(land(view.state)))

    def against(self, ship: Platform, poses: Poses) -> Numbers:
        harm, enemy = np.zeros(len(poses.centres)), self.enemy
        for facing, gunnery in self.view.gunnery(enemy, ship).items():
            fire = partial(self._fire, facing, gunnery, poses)
            shot = fire(Poses.of(enemy), np.array([0 if isinstance(enemy, Ship) else 180]))
            if self.runs:
                best = np.maximum(shot, fire(*_brought_to_bear(self.runs, facing, poses)))
                shot = AS_IT_LIES * shot + (1 - AS_IT_LIES) * best
            harm = np.maximum(harm, shot)
        if isinstance(ship, Ship) and isinstance(enemy, Ship):
            harm += self._boarding(enemy, ship, poses)
        return harm

    def _fire(
        self, facing: Facing, gunnery: Gunnery, poses: Poses, ends: Poses, spare: Numbers
    ) -> Numbers:
        state, (length, width) = self.view.state, poses.extent
        # By the enemy's end, and then by this ship's pose.
        lines = poses.centres - ports(ends, facing)[:, None]
        apart = np.abs(lines) + 1e-9
        lines /= apart
        aspects = lines * poses.headings.conj()
        ranges = apart - (np.abs(aspects.real) * length + np.abs(aspects.imag) * width) / 2
        arcs = (half_arc(state) + BREADTH + spare)[:, None]
        ranges[~is_within(arcs, outward(ends, facing)[:, None], lines)] = np.inf
        upwind = np.where(has_gages(state, lines), ranges, np.inf).min(axis=0) - MARGINS
        nearest = ranges.min(axis=0) - MARGINS
        harm = np.maximum(gunnery.usual.beyond(nearest), gunnery.with_gage.beyond(upwind))
        return np.asarray(harm.mean(axis=0))

    def _boarding(self, enemy: Ship, ship: Ship, poses: Poses) -> Numbers:
        short = poses.gaps(enemy)
        if self.runs:
            start = Poses.of(enemy)
            lines = poses.keels - start.bows[0]
            wheeling = np.radians(np.abs(clockwise(start.headings[0], lines))) * enemy.extent.width
            speeds = allowance(enemy) + wind_bonuses(self.view.state, enemy, lines)
            ways = np.abs(lines) + wheeling - speeds - ship.extent.width / 2
            short = np.minimum(short, ways.min(axis=1))
        caught = (short - MARGINS <= WARSHIP.grapple_reach).mean(axis=0)
        prize = max(0, self.view.boarding(enemy, ship).value) if caught.any() else 0
        return np.asarray(caught * prize)


def _brought_to_bear(runs: Runs, facing: Facing, poses: Poses) -> tuple[Poses, Numbers]:
    """Some runs, wheeled onto the midst of these poses, and the degrees that each has to spare."""
    most, midst = runs.spare_degrees, complex(poses.centres.mean())
    wheels = np.clip(wheels_onto(runs.ends, facing, midst), -most, most)
    ends = runs.ends.wheeled(wheels)
    off = np.abs(clockwise(outward(ends, facing), midst - ends.centres))
    nearest = np.argsort(np.abs(midst - ends.centres) + off * PER_DEGREE_OFF, kind="stable")
    some = np.append(nearest[:NEAREST], nearest[NEAREST::EVERY])
    return ends.only(some), (most - np.abs(wheels))[some]
