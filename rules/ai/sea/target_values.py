"""What things are worth to the admiral, in victory points."""

import math
from collections.abc import Iterable
from fractions import Fraction

from rules.ai.land.attack_values import likely_wounds, worth_of
from rules.board.geometry import bearing_to, turn_between
from rules.combat.melee import to_hit_in_melee
from rules.combat.war_machines import Laying, Lie
from rules.combat.wounds import to_wound
from rules.core.dice import chance
from rules.core.pieces import Battery, Facing, Gun, Platform, Pose, Ship
from rules.core.state import State
from rules.core.units import Unit
from rules.data.warship import WARSHIP
from rules.sea.boarding import squads_of
from rules.sea.gunnery.aiming import Shot, Target, lay_gun
from rules.sea.gunnery.odds import expected_wounds, odds_of
from rules.sea.gunnery.range_and_arc import OUTWARD, half_arc, has_gage
from rules.sea.prices import gun_points, ship_points
from rules.sea.ships import aboard, is_ready
from rules.table.ending import leader, lesser_harm, prize_for
from rules.table.legal_orders import Choices, DeckShot

# Shares of a ship's points, beyond what it scores there and then.
WEAR = 1.1  # for all of its hull's wounds
WEAR_ALOFT = 0.25  # for all of its masts'
MAY_FLEE = 0.15
MAY_DRIFT_OFF = 0.05
BURNING = 0.15
ROUNDS_AHEAD = 2
# The odds, as strength against strength, at which to board, and to give it up.
BOARD_AT, BOARD_IN_NEED_AT, CUT_LOOSE_AT = 1.4, 0.9, 0.25
PATIENT_ROUNDS = 2
FAIR_RANGE = 12
SILENCED = 0.5  # of a gun's points, for killing all of its crew


def per_wound(state: State, target: Target) -> float:
    """What one wound on a ship is worth, or one hit on terrain."""
    if not isinstance(target, Platform):
        return prize_for(state, target) / 2
    return (
        ship_points(state, target)
        * WEAR
        / target.hull.wounds
        * (2 - target.wounds / target.hull.wounds)
    )


def shot_value(state: State, shot: Shot) -> float:
    odds, target = odds_of(state, shot), shot.target
    if not isinstance(target, Platform):
        return float(odds.alight) * prize_for(state, target)
    half = WARSHIP.damaged_share
    scored = half if lesser_harm(target) else 0
    if shot.aim == "mast" and isinstance(target, Ship):
        now = odds.dismast * (half - scored)
        later = odds.dismast * MAY_DRIFT_OFF + WEAR_ALOFT * odds.wounds / sum(target.masts)
    else:
        crippling = max(odds.cripple - odds.sink, Fraction(0))
        now = odds.sink * (1 - scored) + crippling * (half - scored)
        later = crippling * MAY_FLEE + WEAR * odds.wounds / target.hull.wounds
    share = now + (later + odds.alight * BURNING) * _time_to_tell(state)
    return float(share) * ship_points(state, target)


def _time_to_tell(state: State) -> float:
    """The share of its worth that harm keeps if it does not score at once, as the end nears."""
    rounds_left = state.rounds - state.round if state.rounds else ROUNDS_AHEAD
    return min(1, (rounds_left + 0.3) / ROUNDS_AHEAD)


def boarding_pays(state: State, ship: Ship, target: Ship) -> bool:
    """A side that is not ahead, once the first rounds are over, will take an even fight."""
    in_need = state.round > PATIENT_ROUNDS and leader(state) != ship.side
    least = BOARD_IN_NEED_AT if in_need else BOARD_AT
    return boarding_odds(state, ship, target) >= least


def boarding_odds(state: State, ship: Ship, target: Ship) -> float:
    """Of the fight aboard the target, with whatever this ship has sent or would send."""
    present = aboard(state, target)
    party = [] if ship.boarding else squads_of(state, ship)
    ours = party + [unit for unit in present if unit.side == ship.side]
    theirs = [unit for unit in present if unit.side != ship.side]
    if not (party or ship.boarding) or not ours:
        return 0
    return (
        _might(state, ours, theirs[0]) / max(_might(state, theirs, ours[0]), 0.01) if theirs else 10
    )


def _might(state: State, units: list[Unit], foe: Unit) -> float:
    """Wounds dealt a round, times wounds that can be taken."""
    dealt = sum(
        unit.models
        * unit.profile.attacks
        * chance(to_hit_in_melee(unit.profile.weapon_skill, foe.profile.weapon_skill))
        * chance(to_wound(unit.profile.strength, foe.profile.toughness, state.options))
        for unit in units
    )
    return float(dealt) * sum(unit.models * unit.profile.wounds for unit in units)


class Armament:
    """A ship's guns, for quick estimates of what they would do from a place."""

    def __init__(self, state: State, ship: Platform, guns: Iterable[Gun]) -> None:
        self.state, self.ship = state, ship
        self.facings: dict[Facing, list[Gun]] = {}
        for gun in guns:
            self.facings.setdefault(gun.facing, []).append(gun)
        self._known: dict[tuple[Facing, int, int, int, bool], float] = {}

    @classmethod
    def ready(cls, state: State, ship: Platform) -> "Armament":
        return cls(state, ship, (gun for gun in ship.guns if is_ready(state, ship, gun)))

    def at_best(self, target: Target) -> float:
        """Wounds that the best facing would do, once brought to bear at a fair range."""
        depth = round(target.extent[1])
        return max((self._wounds(f, target, FAIR_RANGE, depth) for f in self.facings), default=0)

    def estimate(self, pose: Pose, target: Target, at: Pose) -> tuple[float, float]:
        """Wounds that the best facing would do, and the fewest degrees by which any is off."""
        bearing, apart = bearing_to(pose.centre, at.centre), math.dist(pose.centre, at.centre)
        across, depth = _aspect(target, at, bearing)
        near = max(0, apart - depth / 2 - _aspect(self.ship, pose, bearing)[1] / 2)
        spread = half_arc(self.state) + math.degrees(math.atan2(across / 2, apart)) / 2
        wounds, least, gage = 0.0, 180.0, has_gage(self.state, pose, at)
        for facing in self.facings:
            off = abs(turn_between(pose.heading + OUTWARD[facing], bearing)) - spread
            if isinstance(self.ship, Battery):  # it fires all round
                off = 0
            least = min(least, max(0, off))
            if off <= 0:
                wounds = max(
                    wounds, self._wounds(facing, target, math.ceil(near), round(depth), gage)
                )
        return wounds, least

    def _wounds(
        self, facing: Facing, target: Target, near: int, depth: int, gage: bool = False
    ) -> float:
        key = (facing, target.id, near, depth, gage)
        if key not in self._known:
            lie = Lie(near, near + depth, *target.extent)
            row = self.facings[facing]
            layings = (
                lay_gun(self.state, self.ship, gun, target, "hull", lie, gage) for gun in row
            )
            self._known[key] = sum(expected_wounds(x) for x in layings if isinstance(x, Laying))
        return self._known[key]


def _aspect(piece: Target, pose: Pose, bearing: float) -> tuple[float, float]:
    """How wide a piece looks along this bearing, and how deep it is through its centre."""
    length, width = piece.extent
    angle = math.radians(bearing - pose.heading)
    sin, cos = abs(math.sin(angle)) + 1e-9, abs(math.cos(angle)) + 1e-9
    return length * sin + width * cos, min(length / cos, width / sin)


def best_deck_shot(choices: Choices, target: int | None = None) -> DeckShot | None:
    """Shooting costs nothing, so any shot is taken. Any at this `target` ship is better."""
    return next(iter(best_deck_shots(choices, target)), None)


def best_deck_shots(choices: Choices, target: int | None = None) -> list[DeckShot]:
    """Each squad's best shot, the best of them first."""

    def merit(shot: DeckShot) -> tuple[bool, float]:
        return shot.target.aboard == target, deck_shot_value(choices.state, shot)

    best: dict[int, DeckShot] = {}
    for shot in sorted(choices.deck_shots, key=merit, reverse=True):
        best.setdefault(shot.unit.id, shot)
    return list(best.values())


def deck_shot_value(state: State, shot: DeckShot) -> float:
    """In points. A gun's crew are worth more the fewer are left to serve it."""
    crew = shot.target
    ship = state.platforms[crew.aboard or 0]
    served = (gun for gun in ship.guns if gun.crew == crew.id)
    guns = sum(gun_points(state, ship, gun) for gun in served)
    each = worth_of(crew) + SILENCED * guns / (crew.models * crew.profile.wounds)
    return likely_wounds(state, shot.aiming, shot.weapon) * each
