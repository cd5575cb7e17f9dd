"""What a ship could do from each of many poses: now, and in its turn after the enemy's."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from rules.ai.sea.hard.appraisal import Appraisal
from rules.ai.sea.hard.candidate_moves import (
    Flags,
    Numbers,
    Points,
    Poses,
    Runs,
    clockwise,
    heading_of,
    is_crossed,
    is_within,
    merged,
    outward,
    ports,
    runs_of,
    shores,
    wheels_onto,
    wind_bonuses,
)
from rules.ai.sea.hard.shot_values import Gunnery
from rules.board.shapes import distance, land, pose_of
from rules.core.pieces import Facing, Platform, Section, Ship, enemy_of
from rules.core.state import State
from rules.data.warship import BEARINGS, WARSHIP
from rules.sea.gunnery.aiming import Target
from rules.sea.gunnery.range_and_arc import half_arc, screens_between
from rules.sea.movement import allowance
from rules.sea.ships import is_grappled

BEARS = 3  # degrees inside the arc's edge, for the guns at either end of a row
ERRORS = np.array([[-1.5], [0], [1]])  # inches by which a range may be out, each as likely
CLOSES = 0.8  # of its speed: the rest goes on wheeling
SOFT = 4  # inches over which being in reach next turn fades
NEXT_TURN = 0.25  # what an attack then counts for, beside one now
# Of a target's worth, for each turn's sailing to it. Delay costs the enemy as much as it costs
# this side, unless the enemy is ahead. Against a prize ashore, each turn lost is a shot lost.
PULL, PULL_BEHIND, PULL_ASHORE = 0.12, 0.3, 0.9
MOST_ENEMIES = 6
# Of an enemy's moves, these many that end nearest are tried, and one in so many of the rest.
NEAREST, EVERY = 14, 7
PER_DEGREE_OFF = 0.15  # inches
AS_IT_LIES = 0.1  # the chance that an enemy fires from where it is, and finds nothing better
ELSEWHERE = 0.85  # of what an enemy could do to another ship anyway, and so is not at stake
BREADTH = 8  # degrees that a hull fills to each side of its centre, at a usual range
MARGINS = np.array([[0], [1], [2], [3.5]])  # inches that a finer course may gain, each as likely


def has_gages(state: State, lines: Points) -> Flags:
    """Whether each direction from a ship to its target is to leeward."""
    if not state.wind:
        return np.zeros(lines.shape, bool)
    return is_within(WARSHIP.wind_arc, heading_of(BEARINGS[state.wind]), lines)


def shots_from(view: Appraisal, ship: Ship, poses: Poses, marks: Sequence[Target]) -> Numbers:
    """Each facing's best volley, added up."""
    state, best = view.state, dict[Facing, Numbers]()
    for mark in marks:
        keel, radius = Poses.of(mark).keels[0], mark.extent.width / 2
        screens = merged(each.shape for each in screens_between(state, ship, mark))
        gages = has_gages(state, np.sign(complex(*pose_of(mark).centre) - poses.centres))
        for facing, gunnery in view.gunnery(ship, mark).items():
            out, muzzles = outward(poses, facing), ports(poses, facing)
            lines = keel - muzzles[:, None]
            apart = np.abs(lines)
            widened = half_arc(state) - BEARS + np.degrees(np.arctan2(radius, apart))
            apart[np.abs(clockwise(out[:, None], lines)) > widened] = np.inf
            values = gunnery.at(apart.min(axis=1) - radius + ERRORS, gages).mean(axis=0)
            lobs = all(state.machines[g.machine].method == "lob" for g in view.guns(ship))
            if not lobs and len(firing := np.flatnonzero(values)):
                seen = keel[apart[firing].argmin(axis=1)]
                values[firing[is_crossed(screens, muzzles[firing], seen)]] = 0
            best[facing] = np.maximum(best.get(facing, 0), values)
    return sum(best.values(), np.zeros(len(poses.centres)))


def _way_to(poses: Poses, mark: Target) -> Numbers:
    """Inches from the bow, with the cost of wheeling onto it."""
    lines = complex(*pose_of(mark).centre) - poses.bows
    wheeling = np.radians(np.abs(clockwise(poses.headings, lines))) * poses.extent.width
    return np.abs(lines) + wheeling - sum(mark.extent) / 4


def next_turn(view: Appraisal, ship: Ship, poses: Poses, marks: Sequence[Target]) -> Numbers:
    """The best attack that would be within reach, less a little for the way still to go."""
    speed, options = max(1, allowance(ship, firing=True)), []
    for mark in marks:
        gaps = _way_to(poses, mark)
        pull = PULL_ASHORE if isinstance(mark, Section) else PULL_BEHIND if view.lead < 0 else PULL
        attacks = [(g.best, g.reach + CLOSES * speed) for g in view.gunnery(ship, mark).values()]
        if isinstance(mark, Ship):
            attacks.append(
                (view.boarding(ship, mark).value, CLOSES * speed + WARSHIP.grapple_reach)
            )
        for value, reach in attacks:
            if value > 0 and gaps.min() < reach + speed * view.own_turns:
                near = (1 + np.tanh((reach - gaps) / SOFT)) / 2
                turns_there = view.own_turns - np.maximum(0, gaps - reach / 2) / speed
                options.append(value * (NEXT_TURN * near + pull * turns_there))
    return np.max(options, axis=0) if options else np.zeros(len(poses.centres))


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
