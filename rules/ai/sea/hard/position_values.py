"""Scores many poses of one ship at once: its shots now, its attack next turn, and its danger."""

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
    clear_runs,
    clockwise,
    gun_positions,
    heading_of,
    is_crossed,
    is_within,
    outward,
    prepared_union,
    shores,
    wheels_onto,
    wind_bonuses,
)
from rules.ai.sea.hard.sailing_distances import sailing_distances
from rules.ai.sea.hard.shot_values import FacingValues
from rules.board.shapes import distance, land_shapes, pose_of
from rules.core.pieces import Battery, Facing, Platform, Section, Ship, enemy_of
from rules.core.state import State
from rules.data.sea import BEARINGS, WARSHIP
from rules.sea.gunnery.aiming import Target
from rules.sea.gunnery.range_and_arc import half_arc, sight_obstacles
from rules.sea.movement import allowance
from rules.sea.ships import is_grappled

ARC_MARGIN = 3  # degrees taken off the arc, so that the guns at both ends of a row bear
RANGE_ERRORS = np.array([[-1.5], [0], [1]])  # inches of error in a range, all as likely
CLOSING_SHARE = 0.8  # the share of a ship's speed that closes the range; wheels use the rest
REACH_FADE = 4  # inches over which "in reach next turn" fades from true to false
# The weight of an attack next turn, where one now weighs 1. It is surer on a ship at anchor.
NEXT_TURN_WEIGHT, NEXT_TURN_AT_ANCHOR = 0.25, 0.6
# The share of a target's value lost for each turn spent sailing to it. It is low in general, since
# delay costs the enemy as much, and higher when the enemy is ahead. It is highest for a target
# ashore, where each turn lost is a shot lost.
PULL, PULL_BEHIND, PULL_ASHORE = 0.12, 0.3, 0.9
MOST_ENEMIES = 6
# Of an enemy's possible moves, the 14 that end nearest are tried, and every 7th of the rest.
NEAREST, EVERY = 14, 7
PER_DEGREE_OFF = 0.15  # when ranking those moves, a degree off the arc counts as this many inches
# The chances that an enemy stays where it is: in general, and if it lies at anchor.
STAYS, STAYS_AT_ANCHOR = 0.1, 0.9
# An enemy could attack another ship instead, so this share of that harm cannot be avoided.
UNAVOIDABLE_SHARE = 0.85
# A battery never comes out, so a side that needs to score gives its fire only this weight.
BATTERY_WEIGHT = 0.15
HULL_DEGREES = 8  # degrees that a hull fills to each side of its centre, at a usual range
# Inches that an enemy may gain by a finer course than those tried, all equally likely.
COURSE_GAINS = np.array([[0], [1], [2], [3.5]])


def has_gages(state: State, lines: Points) -> Flags:
    """Return whether each direction from a ship to its target gives it the weather gage."""
    if not state.wind:
        return np.zeros(lines.shape, bool)
    return is_within(WARSHIP.wind_arc, heading_of(BEARINGS[state.wind]), lines)


def shot_values_from(
    appraisal: Appraisal, ship: Ship, poses: Poses, targets: Sequence[Target]
) -> Numbers:
    """Return the value of firing from each pose: the sum of each facing's best volley."""
    state, best = appraisal.state, dict[Facing, Numbers]()
    for target in targets:
        keel, radius = Poses.of(target).keels[0], target.extent.width / 2
        screens = prepared_union(screen.shape for screen in sight_obstacles(state, ship, target))
        gages = has_gages(state, np.sign(complex(*pose_of(target).centre) - poses.centres))
        for facing, gunnery in appraisal.gunnery(ship, target).items():
            out, muzzles = outward(poses, facing), gun_positions(poses, facing)
            lines = keel - muzzles[:, None]
            apart = np.abs(lines)
            widened = half_arc(state) - ARC_MARGIN + np.degrees(np.arctan2(radius, apart))
            apart[np.abs(clockwise(out[:, None], lines)) > widened] = np.inf
            values = gunnery.at(apart.min(axis=1) - radius + RANGE_ERRORS, gages).mean(axis=0)
            lobs = all(
                state.machines[gun.machine].method == "lob" for gun in appraisal.ready_guns(ship)
            )
            if not lobs and len(firing := np.flatnonzero(values)):
                seen = keel[apart[firing].argmin(axis=1)]
                values[firing[is_crossed(screens, muzzles[firing], seen)]] = 0
            best[facing] = np.maximum(best.get(facing, 0), values)
    return sum(best.values(), np.zeros(len(poses.centres)))


def next_turn_values(
    appraisal: Appraisal, ship: Ship, poses: Poses, targets: Sequence[Target]
) -> Numbers:
    """Return the value of the best later attack from each pose, less the cost of getting there."""
    speed, options = max(1, allowance(ship, firing=True)), []
    for target in targets:
        gaps = sailing_distances(appraisal.state, poses, target)
        pull_afloat = PULL_BEHIND if appraisal.lead < 0 else PULL
        pull = PULL_ASHORE if isinstance(target, Section) else pull_afloat
        attacks = [
            (gunnery.best, gunnery.reach + CLOSING_SHARE * speed)
            for gunnery in appraisal.gunnery(ship, target).values()
        ]
        if isinstance(target, Ship):
            boarding_reach = CLOSING_SHARE * speed + WARSHIP.grapple_reach
            attacks.append((appraisal.boarding(ship, target).value, boarding_reach))
        weight = NEXT_TURN_AT_ANCHOR if appraisal.lies_at_anchor(target) else NEXT_TURN_WEIGHT
        for value, reach in attacks:
            if value > 0 and gaps.min() < reach + speed * appraisal.own_turns:
                near = (1 + np.tanh((reach - gaps) / REACH_FADE)) / 2
                turns_there = appraisal.own_turns - np.maximum(0, gaps - reach / 2) / speed
                options.append(value * (weight * near + pull * turns_there))
    return np.max(options, axis=0) if options else np.zeros(len(poses.centres))


def danger(appraisal: Appraisal, ship: Ship, poses: Poses) -> Numbers:
    """Return the points that the enemy's next turn is likely to cost the ship at each pose."""
    state, total = appraisal.state, np.zeros(len(poses.centres))
    enemies = sorted(state.in_play(enemy_of(ship.side)), key=partial(distance, ship))
    others = [
        friend
        for friend in state.in_play(ship.side)
        if friend.id != ship.id and not is_grappled(friend)
    ]
    for enemy in enemies[:MOST_ENEMIES] if appraisal.enemy_turns else ():
        if not (is_grappled(enemy) or (isinstance(enemy, Ship) and enemy.morale != "steady")):
            reply = _EnemyReply(appraisal, enemy)
            nearest = sorted(others, key=partial(distance, enemy))[:2]
            elsewhere = max(
                (reply.against(friend, Poses.of(friend))[0] for friend in nearest), default=0
            )
            here = reply.against(ship, poses)
            weight = BATTERY_WEIGHT if isinstance(enemy, Battery) and appraisal.lead <= 0 else 1
            total += weight * (here - UNAVOIDABLE_SHARE * np.minimum(here, elsewhere))
    return total


class _EnemyReply:
    """Estimates what one enemy could do in its next turn."""

    def __init__(self, appraisal: Appraisal, enemy: Platform) -> None:
        self.appraisal, self.enemy, self.runs = appraisal, enemy, None
        self.stays = STAYS_AT_ANCHOR if appraisal.lies_at_anchor(enemy) else STAYS
        if isinstance(enemy, Ship) and enemy.can_steer:
            speed = allowance(enemy, firing=True)
            self.runs = clear_runs(
                appraisal.state, enemy, speed, shores(land_shapes(appraisal.state))
            )

    def against(self, ship: Platform, poses: Poses) -> Numbers:
        """Return the value of the enemy's best fire and boarding against the ship at each pose."""
        harm, enemy = np.zeros(len(poses.centres)), self.enemy
        for facing, gunnery in self.appraisal.gunnery(enemy, ship).items():
            fire = partial(self._fire, facing, gunnery, poses)
            shot = fire(Poses.of(enemy), np.array([0 if isinstance(enemy, Ship) else 180]))
            if self.runs:
                best = np.maximum(shot, fire(*_brought_to_bear(self.runs, facing, poses)))
                shot = self.stays * shot + (1 - self.stays) * best
            harm = np.maximum(harm, shot)
        if isinstance(ship, Ship) and isinstance(enemy, Ship):
            harm += self._boarding(enemy, ship, poses)
        return harm

    def _fire(
        self, facing: Facing, gunnery: FacingValues, poses: Poses, ends: Poses, spare: Numbers
    ) -> Numbers:
        """Return one facing's best fire at each pose, from any of the enemy's `ends`."""
        state, (length, width) = self.appraisal.state, poses.extent
        # These arrays have a row for each of the enemy's ends, and a column for each pose.
        lines = poses.centres - gun_positions(ends, facing)[:, None]
        apart = np.abs(lines) + 1e-9
        lines /= apart
        aspects = lines * poses.headings.conj()
        ranges = apart - (np.abs(aspects.real) * length + np.abs(aspects.imag) * width) / 2
        arcs = (half_arc(state) + HULL_DEGREES + spare)[:, None]
        ranges[~is_within(arcs, outward(ends, facing)[:, None], lines)] = np.inf
        upwind = np.where(has_gages(state, lines), ranges, np.inf).min(axis=0) - COURSE_GAINS
        nearest = ranges.min(axis=0) - COURSE_GAINS
        harm = np.maximum(gunnery.usual.beyond(nearest), gunnery.with_gage.beyond(upwind))
        return np.asarray(harm.mean(axis=0))

    def _boarding(self, enemy: Ship, ship: Ship, poses: Poses) -> Numbers:
        """Return the chance that the enemy reaches each pose, times the value of its boarding."""
        short = poses.gaps(enemy)
        alongside = short <= WARSHIP.grapple_reach
        if self.runs:
            start = Poses.of(enemy)
            lines = poses.keels - start.bows[0]
            wheeling = np.radians(np.abs(clockwise(start.headings[0], lines))) * enemy.extent.width
            speeds = allowance(enemy) + wind_bonuses(self.appraisal.state, enemy, lines)
            ways = np.abs(lines) + wheeling - speeds - ship.extent.width / 2
            short = np.minimum(short, ways.min(axis=1))
        reached = (short - COURSE_GAINS <= WARSHIP.grapple_reach).mean(axis=0)
        caught = self.stays * alongside + (1 - self.stays) * reached
        prize = max(0, self.appraisal.boarding(enemy, ship).value) if caught.any() else 0
        return np.asarray(caught * prize)


def _brought_to_bear(runs: Runs, facing: Facing, poses: Poses) -> tuple[Poses, Numbers]:
    """Wheel a sample of runs toward these poses. Return their ends and their spare degrees."""
    most, middle = runs.spare_degrees, complex(poses.centres.mean())
    wheels = np.clip(wheels_onto(runs.ends, facing, middle), -most, most)
    ends = runs.ends.wheeled(wheels)
    off = np.abs(clockwise(outward(ends, facing), middle - ends.centres))
    nearest = np.argsort(np.abs(middle - ends.centres) + off * PER_DEGREE_OFF, kind="stable")
    sample = np.append(nearest[:NEAREST], nearest[NEAREST::EVERY])
    return ends.only(sample), (most - np.abs(wheels))[sample]
