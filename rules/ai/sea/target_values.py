"""Estimates of what gunfire, small arms and boarding are worth at sea, in victory points."""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from rules.ai.land.attack_values import likely_wounds
from rules.board.geometry import bearing_to, turn_between
from rules.combat.attack_numbers import FIGHTING, Attack, attack_numbers
from rules.combat.war_machines import ShotParameters, TargetGeometry
from rules.combat.wounds import wounds_to_destroy
from rules.core.options import Options
from rules.core.pieces import Battery, Extent, Facing, Gun, Platform, Pose, Ship
from rules.core.state import State
from rules.core.units import Unit
from rules.data.sea import WARSHIP
from rules.land.wound_values import points_per_wound
from rules.sea.boarding import default_boarders
from rules.sea.gunnery.aiming import Shot, Target, aim_ship_gun
from rules.sea.gunnery.odds import expected_wounds, odds_of
from rules.sea.gunnery.range_and_arc import FACING_BEARINGS, half_arc, has_weather_gage
from rules.sea.prices import gun_points, ship_points
from rules.sea.ships import is_ready, units_aboard
from rules.sea.victory import scoring_damage
from rules.table.ending import leading_side, points_for_burning
from rules.table.legal_orders import DeckShot, ShipChoices
from rules.units.effects import own_effects

# The later value of damage, as shares of the ship's points, on top of what it scores at once.
HULL_DAMAGE = 1.1  # for taking all of the hull's wounds
MAST_DAMAGE = 0.25  # for taking all of the masts' wounds
MAY_FLEE = 0.15  # for crippling it, since it may then flee
MAY_DRIFT_OFF = 0.05  # for dismasting it, since it may then drift off the table
BURNING = 0.15  # for setting it alight
ROUNDS_AHEAD = 2  # rounds that must be left for that later value to count in full
# Ratios of strength at which to board, to board when not winning, and to give a boarding up.
BOARD_AT, BOARD_IN_NEED_AT, CUT_LOOSE_AT = 1.4, 0.9, 0.25
PATIENT_ROUNDS = 2  # rounds before a side that is not winning takes more risks
TYPICAL_RANGE = 12  # inches at which guns are compared
SILENCED_GUN_SHARE = 0.5  # the share of a gun's points that killing all its crew is worth


def wound_value(state: State, target: Target) -> float:
    """Return the value of one wound on a ship or battery, or of one hit on terrain."""
    if not isinstance(target, Platform):
        return points_for_burning(state, target) / 2
    return (
        ship_points(state, target)
        * HULL_DAMAGE
        / target.hull.wounds
        * (2 - target.wounds / target.hull.wounds)
    )


def shot_value(state: State, shot: Shot) -> float:
    """Return a broadside's expected victory points, now and later in the game."""
    odds, target = odds_of(state, shot), shot.target
    if not isinstance(target, Platform):
        return float(odds.alight) * points_for_burning(state, target)
    half = WARSHIP.damaged_share
    scored = half if scoring_damage(target) else 0
    if shot.aim == "mast" and isinstance(target, Ship):
        now = odds.dismast * (half - scored)
        later = odds.dismast * MAY_DRIFT_OFF + MAST_DAMAGE * odds.wounds / sum(target.masts)
    else:
        crippling = max(odds.cripple - odds.sink, Fraction(0))
        now = odds.sink * (1 - scored) + crippling * (half - scored)
        later = crippling * MAY_FLEE + HULL_DAMAGE * odds.wounds / target.hull.wounds
    share = now + (later + odds.alight * BURNING) * _future_discount(state)
    return float(share) * ship_points(state, target)


def _future_discount(state: State) -> float:
    """Return the weight of damage that does not score at once. It falls as the game's end nears."""
    rounds_left = state.rounds - state.round if state.rounds else ROUNDS_AHEAD
    return min(1, (rounds_left + 0.3) / ROUNDS_AHEAD)


def boarding_pays(state: State, ship: Ship, target: Ship) -> bool:
    """Return whether the odds justify boarding. Later on, a side not ahead takes an even fight."""
    in_need = state.round > PATIENT_ROUNDS and leading_side(state) != ship.side
    least = BOARD_IN_NEED_AT if in_need else BOARD_AT
    return boarding_odds(state, ship, target) >= least


def boarding_odds(state: State, ship: Ship, target: Ship) -> float:
    """Return the boarders' strength over the defenders', counting those sent or ready to send."""
    present = units_aboard(state, target)
    party = [] if ship.boarding else default_boarders(state, ship)
    ours = party + [unit for unit in present if unit.side == ship.side]
    theirs = [unit for unit in present if unit.side != ship.side]
    if not (party or ship.boarding) or not ours:
        return 0
    if not theirs:
        return 10
    return _fighting_strength(state, ours, theirs[0]) / max(
        _fighting_strength(state, theirs, ours[0]), 0.01
    )


def _fighting_strength(state: State, units: list[Unit], foe: Unit) -> float:
    """Return the wounds that these units deal in a round, times the wounds that they can take."""
    blows = ((unit.models, *model_attacks(unit, foe, state.options)) for unit in units)
    dealt = sum(models * attacks * wounds for models, attacks, wounds in blows)
    return dealt * sum(map(wounds_to_destroy, units))


@lru_cache(maxsize=4096)
def model_attacks(unit: Unit, foe: Unit, options: Options) -> tuple[int, float]:
    """Return one model's Attacks against this foe, and the wounds that each causes on average.

    Only the two squads' own rules are counted, so that the answer can be kept.
    """
    attack = Attack(own_strength=True, attacker=unit, situation=FIGHTING)
    attacks = own_effects(unit, FIGHTING._replace(enemy=foe)).characteristic(unit, "attacks")
    return attacks, attack_numbers(State(options=options), attack, foe).mean_wounds


class Armament:
    """Quickly estimates what a ship's guns would do from a given position."""

    def __init__(self, state: State, ship: Platform, guns: Iterable[Gun]) -> None:
        self.state, self.ship = state, ship
        self.facings: dict[Facing, list[Gun]] = {}
        for gun in guns:
            self.facings.setdefault(gun.facing, []).append(gun)
        self._extent, self._half_arc = ship.extent, half_arc(state)
        self._cache: dict[tuple[Facing, int, int, int, bool], float] = {}

    @classmethod
    def ready(cls, state: State, ship: Platform) -> "Armament":
        """Return an estimator for the guns that can fire now."""
        return cls(state, ship, (gun for gun in ship.guns if is_ready(state, ship, gun)))

    def at_best(self, target: Target) -> float:
        """Estimate the best facing's wounds, once it is brought to bear at a typical range."""
        depth = round(target.extent[1])
        return max((self._wounds(f, target, TYPICAL_RANGE, depth) for f in self.facings), default=0)

    def estimate(self, pose: Pose, target: Target, target_pose: Pose) -> tuple[float, float]:
        """Return the best facing's wounds, and the degrees by which the nearest arc misses."""
        here, there = pose.centre, target_pose.centre
        bearing, apart = bearing_to(here, there), math.dist(here, there)
        across, depth = _apparent_size(target.extent, target_pose, bearing)
        spread = self._half_arc + math.degrees(math.atan2(across / 2, apart)) / 2
        wounds, least = 0.0, 180.0
        for facing in self.facings:
            off = abs(turn_between(pose.heading + FACING_BEARINGS[facing], bearing)) - spread
            if isinstance(self.ship, Battery):  # it fires all round
                off = 0
            least = min(least, max(0, off))
            if off <= 0:
                own_depth = _apparent_size(self._extent, pose, bearing)[1]
                near = max(0, apart - depth / 2 - own_depth / 2)
                gage = has_weather_gage(self.state, pose, target_pose)
                wounds = max(
                    wounds, self._wounds(facing, target, math.ceil(near), round(depth), gage)
                )
        return wounds, least

    def _wounds(
        self, facing: Facing, target: Target, near: int, depth: int, gage: bool = False
    ) -> float:
        key = (facing, target.id, near, depth, gage)
        if key not in self._cache:
            geometry = TargetGeometry(near, near + depth, *target.extent)
            row = self.facings[facing]
            attempts = (
                aim_ship_gun(self.state, self.ship, gun, target, "hull", geometry, gage)
                for gun in row
            )
            self._cache[key] = sum(
                expected_wounds(aimed) for aimed in attempts if isinstance(aimed, ShotParameters)
            )
        return self._cache[key]


def _apparent_size(extent: Extent, pose: Pose, bearing: float) -> tuple[float, float]:
    """Return how wide a piece looks along this bearing, and how deep it is through its centre."""
    length, width = extent
    angle = math.radians(bearing - pose.heading)
    sin, cos = abs(math.sin(angle)) + 1e-9, abs(math.cos(angle)) + 1e-9
    return length * sin + width * cos, min(length / cos, width / sin)


def best_deck_shot(choices: ShipChoices, target: int | None = None) -> DeckShot | None:
    """Return the best small-arms shot, however poor, since shooting costs nothing."""
    return next(iter(best_deck_shots(choices, target)), None)


def best_deck_shots(choices: ShipChoices, target: int | None = None) -> list[DeckShot]:
    """Return each squad's best shot, best first. Any at the `target` ship outranks the others."""

    def rank(shot: DeckShot) -> tuple[bool, float]:
        return shot.target.aboard == target, deck_shot_value(choices.state, shot)

    best: dict[int, DeckShot] = {}
    for shot in sorted(choices.deck_shots, key=rank, reverse=True):
        best.setdefault(shot.unit.id, shot)
    return list(best.values())


def deck_shot_value(state: State, shot: DeckShot) -> float:
    """Return a small-arms shot's value in points. A gun's crew are worth more as they dwindle."""
    crew = shot.target
    ship = state.platforms[crew.aboard or 0]
    served = (gun for gun in ship.guns if gun.crew == crew.id)
    guns = sum(gun_points(state, ship, gun) for gun in served)
    per_wound = points_per_wound(crew) + SILENCED_GUN_SHARE * guns / (
        crew.models * crew.wounds_each
    )
    return likely_wounds(state, shot.aiming, shot.weapon) * per_wound
