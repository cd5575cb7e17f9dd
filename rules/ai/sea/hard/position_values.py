"""What a ship could do from each of many poses: now, and in its turn after the enemy's."""

from collections.abc import Sequence

import numpy as np

from rules.ai.sea.hard.appraisal import Appraisal
from rules.ai.sea.hard.candidate_moves import outward, ports
from rules.ai.sea.hard.candidate_moves_arrays import (
    Flags,
    Numbers,
    Points,
    Poses,
    clockwise,
    heading_of,
    is_crossed,
    is_within,
    merged,
)
from rules.board.shapes import pose_of
from rules.core.pieces import Facing, Section, Ship
from rules.core.state import State
from rules.data.warship import BEARINGS, WARSHIP
from rules.sea.gunnery.aiming_marks import Target
from rules.sea.gunnery.range_and_arc import half_arc, screens_between
from rules.sea.movement_speed import allowance

BEARS = 3  # degrees inside the arc's edge, for the guns at either end of a row
ERRORS = np.array([[-1.5], [0], [1]])  # inches by which a range may be out, each as likely
CLOSES = 0.8  # of its speed: the rest goes on wheeling
SOFT = 4  # inches over which being in reach next turn fades
NEXT_TURN = 0.25  # what an attack then counts for, beside one now
# Of a target's worth, for each turn's sailing to it. Delay costs the enemy as much as it costs
# this side, unless the enemy is ahead. Against a prize ashore, each turn lost is a shot lost.
PULL, PULL_BEHIND, PULL_ASHORE = 0.12, 0.3, 0.9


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
