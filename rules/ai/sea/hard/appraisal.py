"""Values each shot and boarding in one state of the battle, for whichever side would make it."""

import math
from collections import defaultdict
from functools import cache, cached_property, partial
from itertools import product

from rules.ai.sea.hard.boarding_values import PER_BOARDER, Boarding, best_boarding
from rules.ai.sea.hard.convoy_values import escorts_score, turns_to_safety
from rules.ai.sea.hard.damage_values import DamageTable, TurnsLeft
from rules.ai.sea.hard.shot_values import FacingValues, facing_values
from rules.board.geometry import offset
from rules.board.shapes import distance, pose_of
from rules.combat.war_machines import Aim, ShotParameters, TargetGeometry
from rules.core.dice import d6_chance
from rules.core.pieces import SIDES, Facing, Gun, Platform, Ship, enemy_of
from rules.core.state import State
from rules.fire.spreading import needs_to_catch
from rules.sea.convoy import merchantmen
from rules.sea.gunnery.aiming import Shot, Target, aim_ship_gun
from rules.sea.gunnery.odds import GunOdds, expected_wounds, gun_odds_of
from rules.sea.movement import may_move
from rules.sea.prices import ship_points
from rules.sea.ships import is_crewed, is_flaming, units_belonging_to
from rules.sea.victory import score_ship
from rules.table.ending import list_prizes, points_for_burning, total_points

TYPICAL_RANGE = 9  # inches at which a ship's firepower is judged
FIRE_SPREAD_BONUS = 1.4  # a fire ashore often burns a neighbouring building too
RAID_SHARE = 0.25  # the share of a building's points that a flaming gun wins each turn
MOST_TURNS_AHEAD = 12  # player turns that are considered
LEAST_BOARDING_VALUE = 5  # points
NEAREST_PAIRS = 4  # pairs of ships that are checked to see whether battle is joined
AT_ANCHOR = 3  # a ship that moved fewer inches than this is taken to have stayed put
TRACK_ROUNDING = 0.1  # inches by which a ship's stored track may end away from its bow
LAST_TURNS = 1  # with this many of its own turns left, a losing side gambles


class Appraisal:
    """The active side's valuation of the battle. Its caches hold for one state only."""

    def __init__(self, state: State) -> None:
        self.state, self.side = state, state.active
        last = state.rounds * len(SIDES) if state.rounds else state.turn + MOST_TURNS_AHEAD
        self.turns_left = min(MOST_TURNS_AHEAD, last - state.turn)
        self.own_turns, self.enemy_turns = self.turns_left // 2, (self.turns_left + 1) // 2
        self.damage_table = cache(self._damage_table)
        self.gunnery = cache(self._gunnery)
        self.boarding = cache(self._boarding)

    @cached_property
    def lead(self) -> float:
        """The active side's lead in victory points, once each merchantman has done what it can."""
        points = total_points(list_prizes(self.state))
        for ship in merchantmen(self.state):
            if not ship.fate:
                if scored := score_ship(self.state, ship):
                    points[scored.side] -= scored.points
                points[ship.side] += escorts_score(ship, self.spare_turns(ship) >= 0)
        return points[self.side] - points[enemy_of(self.side)]

    @cached_property
    def can_wait(self) -> bool:
        """True if the side is ahead, without counting on merchantmen that have yet to arrive."""
        points = total_points(list_prizes(self.state))
        return self.lead > 0 and points[self.side] > points[enemy_of(self.side)]

    def spare_turns(self, merchantman: Ship) -> float:
        """Return how many turns a merchantman could waste and still get through."""
        ours = merchantman.side == self.side
        moves = self.own_turns + may_move(merchantman) if ours else self.enemy_turns
        return moves - turns_to_safety(self.state, merchantman)

    def lies_at_anchor(self, target: Target) -> bool:
        """Return whether an enemy ship is expected to stay put, because it did in its last turn.

        A side that is ahead takes no such chance, since it can afford to wait.
        """
        if not isinstance(target, Ship) or self.state.turn == 1 or self.can_wait:
            return False
        tracks = (trace.points for trace in self.state.traces if trace.kind == "track")
        bow = offset(pose_of(target), target.hull.length / 2)
        starts = (track[0] for track in tracks if math.dist(track[-1], bow) < TRACK_ROUNDING)
        return all(math.dist(start, pose_of(target).centre) < AT_ANCHOR for start in starts)

    @cached_property
    def battle_is_joined(self) -> bool:
        """True if one of this side's ships is within an enemy's range."""
        ours, theirs = (self.state.afloat(side) for side in (self.side, enemy_of(self.side)))
        pairs = sorted(product(theirs, ours), key=lambda pair: distance(*pair))[:NEAREST_PAIRS]
        return any(
            distance(*pair) <= gunnery.with_gage.edges[-1]
            for pair in pairs
            for gunnery in self.gunnery(*pair).values()
        )

    @property
    def least_boarding(self) -> float:
        """The value that a boarding must exceed. A side losing near the end accepts less."""
        if self.own_turns <= LAST_TURNS:
            return min(LEAST_BOARDING_VALUE, self.lead)
        return LEAST_BOARDING_VALUE

    def ready_guns(self, ship: Platform) -> list[Gun]:
        """Return the guns that the ship can fire in its side's turn, whether this or the next."""
        soon = 0 if ship.side == self.side else 1
        return [
            gun for gun in ship.guns if is_crewed(self.state, ship, gun) and gun.reloads <= soon
        ]

    def shot_value(self, shot: Shot) -> float:
        """Return a broadside's value in victory points."""
        return self._volley_value(
            shot.target, shot.aim, tuple(map(gun_odds_of, shot.guns.values()))
        )

    def _volley_value(self, target: Target, aim: Aim, guns: tuple[GunOdds, ...]) -> float:
        if isinstance(target, Platform):
            return self.damage_table(target).value(aim, guns)
        hits = 1 - math.prod(1 - float(gun.hit_chance) for gun in guns)
        catches = float(d6_chance(needs_to_catch(self.state, target.category)))
        spread = FIRE_SPREAD_BONUS if self.turns_left else 1
        return hits * catches * points_for_burning(self.state, target) * spread

    def _gunnery(self, ship: Platform, target: Target) -> dict[Facing, FacingValues]:
        return facing_values(
            self.state, ship, self.ready_guns(ship), target, partial(self._volley_value, target)
        )

    def _damage_table(self, piece: Platform) -> DamageTable:
        """Build a piece's damage table, from the points that its guns and boarders win a turn."""
        state, ours = self.state, piece.side == self.side
        served = [gun for gun in piece.guns if is_crewed(state, piece, gun)]
        gun_threat = 0.0
        if enemies := state.in_play(enemy_of(piece.side)):
            foe = max(enemies, key=lambda enemy: enemy.hull.points)
            by_facing: dict[Facing, float] = defaultdict(float)
            geometry = TargetGeometry(TYPICAL_RANGE, TYPICAL_RANGE + foe.extent.width, *foe.extent)
            for gun in served:
                if isinstance(
                    aimed := aim_ship_gun(state, piece, gun, foe, "hull", geometry), ShotParameters
                ):
                    by_facing[gun.facing] += expected_wounds(aimed)
            gun_threat = (
                max(by_facing.values(), default=0) * ship_points(state, foe) / foe.hull.wounds
            )
        if piece.side != state.defender:
            unburnt = (
                points_for_burning(state, section)
                for section in state.sections.values()
                if section.fire == "unburnt"
            )
            gun_threat += (
                RAID_SHARE * max(unburnt, default=0) * sum(is_flaming(state, gun) for gun in served)
            )
        marines = (unit.models for unit in units_belonging_to(state, piece) if not unit.is_gun_crew)
        turns_left = (
            TurnsLeft(self.own_turns, max(0, self.enemy_turns - 1))
            if ours
            else TurnsLeft(self.enemy_turns, self.own_turns)
        )
        arrives = False
        if isinstance(piece, Ship) and piece.is_merchantman and self.spare_turns(piece) >= 0:
            arrives, voyage = True, math.floor(turns_to_safety(state, piece))
            turns_left = TurnsLeft(*(min(turns, voyage) for turns in turns_left))
        boarders = PER_BOARDER * sum(marines)
        return DamageTable(state, piece, gun_threat, boarders, turns_left, arrives)

    def _boarding(self, ship: Ship, target: Ship) -> Boarding:
        return best_boarding(self.state, ship, target, self.damage_table, self.turns_left)
