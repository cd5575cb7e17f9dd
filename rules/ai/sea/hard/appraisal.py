"""One side's view of the battle: what each shot and each boarding is worth to whoever makes it."""

import math
from collections import defaultdict
from functools import cache, cached_property, partial
from itertools import product

from rules.ai.sea.hard.boarding_values import PER_BOARDER, Boarding, best_boarding
from rules.ai.sea.hard.damage_values import Horizon, Stake
from rules.ai.sea.hard.shot_values import Gunnery, gunnery_of
from rules.board.shapes import distance
from rules.combat.war_machines import Aim, Laying, Lie
from rules.core.dice import chance
from rules.core.pieces import SIDES, Facing, Gun, Platform, Ship, enemy_of
from rules.core.state import State
from rules.fire.spreading import needs_to_catch
from rules.sea.gunnery.aiming import Shot, Target, lay_gun
from rules.sea.gunnery.odds import Salvo, expected_wounds, salvo_of
from rules.sea.prices import ship_points
from rules.sea.ships import berthed, is_flaming, is_served
from rules.table.ending import prize_for, prizes, score

FAIR_RANGE = 9  # inches, at which a ship's menace is judged
SPREAD = 1.4  # a fire ashore often takes its neighbour too
RAIDS = 0.25  # of a prize a turn, for each flaming gun
LONGEST_VIEW = 12  # player turns, in a game with no last round
WORTH_BOARDING = 5  # points
NEAREST_PAIRS = 4  # of ships, that are looked at to see whether battle is joined
LAST_TURNS = 1  # of its own, with which time is running out


class Appraisal:
    """It keeps each stake, table of gunnery and boarding, so it is good for one state only."""

    def __init__(self, state: State) -> None:
        self.state, self.side = state, state.active
        last = state.rounds * len(SIDES) if state.rounds else state.turn + LONGEST_VIEW
        self.turns_left = min(LONGEST_VIEW, last - state.turn)
        self.own_turns, self.enemy_turns = self.turns_left // 2, (self.turns_left + 1) // 2
        self.stake = cache(self._stake)
        self.gunnery = cache(self._gunnery)
        self.boarding = cache(self._boarding)

    @cached_property
    def lead(self) -> float:
        points = score(prizes(self.state))
        return points[self.side] - points[enemy_of(self.side)]

    @cached_property
    def is_joined(self) -> bool:
        """Whether one of this side's ships lies within an enemy's range."""
        ours, theirs = (self.state.afloat(side) for side in (self.side, enemy_of(self.side)))
        pairs = sorted(product(theirs, ours), key=lambda pair: distance(*pair))[:NEAREST_PAIRS]
        return any(
            distance(*pair) <= gunnery.with_gage.edges[-1]
            for pair in pairs
            for gunnery in self.gunnery(*pair).values()
        )

    @property
    def least_boarding(self) -> float:
        """What one must be worth. A side that is losing as time runs out will gamble."""
        return min(WORTH_BOARDING, self.lead) if self.own_turns <= LAST_TURNS else WORTH_BOARDING

    def guns(self, ship: Platform) -> list[Gun]:
        """Those that it can fire in its side's turn, be that this one or the next."""
        soon = 0 if ship.side == self.side else 1
        return [g for g in ship.guns if is_served(self.state, ship, g) and g.reloads <= soon]

    def shot(self, shot: Shot) -> float:
        return self._volley(shot.target, shot.aim, tuple(map(salvo_of, shot.guns.values())))

    def _volley(self, target: Target, aim: Aim, salvos: tuple[Salvo, ...]) -> float:
        if isinstance(target, Platform):
            return self.stake(target).value(aim, salvos)
        hits = 1 - math.prod(1 - float(salvo.fires) for salvo in salvos)
        catches = float(chance(needs_to_catch(self.state, target.category)))
        return hits * catches * prize_for(self.state, target) * (SPREAD if self.turns_left else 1)

    def _gunnery(self, ship: Platform, target: Target) -> dict[Facing, Gunnery]:
        return gunnery_of(self.state, ship, self.guns(ship), target, partial(self._volley, target))

    def _stake(self, piece: Platform) -> Stake:
        state, ours = self.state, piece.side == self.side
        served = [gun for gun in piece.guns if is_served(state, piece, gun)]
        guns = 0.0
        if enemies := state.in_play(enemy_of(piece.side)):
            foe = max(enemies, key=lambda each: each.hull.points)
            by_facing: dict[Facing, float] = defaultdict(float)
            lie = Lie(FAIR_RANGE, FAIR_RANGE + foe.extent.width, *foe.extent)
            for gun in served:
                if isinstance(laying := lay_gun(state, piece, gun, foe, "hull", lie), Laying):
                    by_facing[gun.facing] += expected_wounds(laying)
            guns = max(by_facing.values(), default=0) * ship_points(state, foe) / foe.hull.wounds
        if piece.side != state.defender:
            unburnt = (prize_for(state, s) for s in state.sections.values() if s.fire == "unburnt")
            guns += RAIDS * max(unburnt, default=0) * sum(is_flaming(state, g) for g in served)
        hands = (unit.models for unit in berthed(state, piece) if not unit.is_gun_crew)
        horizon = (
            Horizon(self.own_turns, max(0, self.enemy_turns - 1))
            if ours
            else Horizon(self.enemy_turns, self.own_turns)
        )
        return Stake(state, piece, guns, PER_BOARDER * sum(hands), horizon)

    def _boarding(self, ship: Ship, target: Ship) -> Boarding:
        return best_boarding(self.state, ship, target, self.stake, self.turns_left)
