"""One side's view of the battle: what each shot and each boarding is worth to whoever makes it."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property, partial
from itertools import product
from typing import NamedTuple

import numpy as np

from rules.ai.hard.arrays import Flags, Numbers
from rules.ai.hard.brawls import try_boarding
from rules.ai.hard.stakes import MENACE, Horizon, Stake
from rules.base.record import replace
from rules.board.geometry import SKIN
from rules.board.table import distance
from rules.fire.scores import needs_to_catch
from rules.game.ending import prize_for, prizes, score
from rules.model.dice import chance
from rules.model.pieces import SIDES, Facing, Gun, Platform, Ship, enemy_of
from rules.model.state import State
from rules.model.units import Unit
from rules.model.warship import WARSHIP
from rules.naval.boarding import squads_of
from rules.naval.gunnery.aiming import Shot, lay_gun
from rules.naval.gunnery.marks import Target
from rules.naval.gunnery.odds import Salvo, expected_wounds, salvo_of
from rules.naval.gunnery.ranges import as_mounted
from rules.naval.movement.speed import allowance, may_move
from rules.naval.ships.complement import (
    aboard,
    berthed,
    fighters_first,
    is_flaming,
    is_served,
    own_hands,
)
from rules.naval.ships.prices import ship_points
from rules.troops.war_machines import AIMS, Aim, Laying, Lie
from rules.weather.shooting import permission_to_shoot

JET_STEP = 6  # inches: a jet alone is less sure the further it must go
FAIR_RANGE = 9
PER_BOARDER = 4  # points a turn
SPREAD = 1.4  # a fire ashore often takes its neighbour too
RAIDS = 0.25  # of a prize a turn, for each flaming gun
LONGEST_VIEW = 12  # player turns, in a game with no last round
WORTH_BOARDING = 5  # points
SURE_REACH = 0.75  # of its speed
NEAREST_PAIRS = 4
LAST_TURNS = 1
BEFORE_REPLY = 2  # rounds are fought: one on boarding, and one as the enemy's turn starts
WORTH_A_DELAY = 0.5  # of the fire that either ship loses while it is grappled


class Bands(NamedTuple):
    edges: Numbers  # the far edge of each, in inches
    values: Numbers  # and a last, for beyond them all

    def at(self, ranges: Numbers) -> Numbers:
        return np.asarray(self.values[np.searchsorted(self.edges, ranges)])

    def beyond(self, ranges: Numbers) -> Numbers:
        """The best at this range or further, for a ship that may stand off if it likes."""
        return self._replace(values=np.maximum.accumulate(self.values[::-1])[::-1]).at(ranges)


class Gunnery(NamedTuple):
    """What one facing's best volley at one target is worth, by range."""

    usual: Bands
    with_gage: Bands

    def at(self, ranges: Numbers, gage: Flags) -> Numbers:
        if self.with_gage is self.usual:
            return self.usual.at(ranges)
        return np.where(gage, self.with_gage.at(ranges), self.usual.at(ranges))

    @property
    def best(self) -> float:
        return float(self.usual.values.max())

    @property
    def reach(self) -> float:
        return float(self.usual.edges[-1])


class Boarding(NamedTuple):
    value: float
    all_hands: bool = False


class Appraisal:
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
        guns, tables = self.guns(ship), {}
        for facing in dict.fromkeys(gun.facing for gun in guns):
            bands = partial(self._bands, ship, [g for g in guns if g.facing == facing], target)
            usual = bands(False)
            gage_tells = self.state.options.close_action == "on"
            tables[facing] = Gunnery(usual, bands(True) if gage_tells else usual)
        return tables

    def _bands(self, ship: Platform, guns: list[Gun], target: Target, gage: bool) -> Bands:
        state, edges = self.state, {WARSHIP.point_blank}
        skills = [state.units[gun.crew].profile.ballistic_skill for gun in guns]
        kinds = [(gun.machine, gun.flaming, skill) for gun, skill in zip(guns, skills, strict=True)]
        examples = dict(zip(kinds, guns, strict=True))
        for gun in examples.values():
            machine = as_mounted(state, ship, gun, gage, target)
            reach = permission_to_shoot(state, machine, None, isinstance(ship, Ship)).reach
            steps = range(0, int(reach), JET_STEP) if machine.method == "jet" else ()
            edges |= {
                max(0, machine.min_range - SKIN),
                min(reach, machine.range / 2),
                reach,
                *steps,
            }
        aims = AIMS if isinstance(target, Ship) and not target.dismasted else AIMS[:1]

        def value(near: float, aim: Aim) -> float:
            lie = Lie(near, near + target.extent.width, *target.extent)
            laid = {k: lay_gun(state, ship, g, target, aim, lie, gage) for k, g in examples.items()}
            salvos = {kind: salvo_of(x) for kind, x in laid.items() if isinstance(x, Laying)}
            return self._volley(target, aim, tuple(salvos[k] for k in kinds if k in salvos))

        ranges = sorted(edges - {0})
        values = [max(value(near, aim) for aim in aims) for near in ranges]
        return Bands(np.array(ranges), np.array([*values, 0]))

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
        hands = (unit.models for unit in berthed(state, piece) if not unit.gun_crew)
        horizon = (
            Horizon(self.own_turns, max(0, self.enemy_turns - 1))
            if ours
            else Horizon(self.enemy_turns, self.own_turns)
        )
        return Stake(state, piece, guns, PER_BOARDER * sum(hands), horizon)

    def _boarding(self, ship: Ship, target: Ship) -> Boarding:
        """The better of sending its squads and sending all hands. One under way is fought out."""
        state, present = self.state, aboard(self.state, target)
        across = [unit for unit in present if unit.side == ship.side]
        across += (unit for each in self._consorts(ship, target) for unit in squads_of(state, each))
        defenders = [unit for unit in present if unit.side != ship.side]
        own = fighters_first(own_hands(state, ship))
        parties = {False: squads_of(state, ship), True: own}
        rounds = self.turns_left + (ship.side == self.side and not ship.boarding)
        best = Boarding(-math.inf)
        for all_hands, party in {False: []}.items() if ship.boarding else parties.items():
            if (party or ship.boarding) and party + across:
                brawl = try_boarding(state, party + across, defenders, rounds)
                ours, theirs = self.stake(ship), self.stake(target)
                delay = WORTH_A_DELAY * (theirs.menace - ours.menace) * (brawl.rounds - 1) / 2
                crews = all_hands or any(unit.gun_crew for unit in across)
                spent = ours.menace if crews else PER_BOARDER * sum(u.models for u in party)
                cost = MENACE * spent * ours.horizon.own * brawl.fallen**2
                guard = [unit for unit in own if unit not in party]
                risk = self._boarded_back(target, party + across, defenders, guard, rounds)
                gain = brawl.taken * theirs.whole + delay - cost
                if (value := (1 - risk) * gain - risk * ours.whole) > best.value:
                    best = Boarding(value, all_hands)
        return best

    def _consorts(self, ship: Ship, target: Ship) -> Iterator[Ship]:
        """The others that could board the same ship in the same turn."""
        for each in self.state.afloat(ship.side):
            free = may_move(each) or (
                each.side != self.side and each.can_steer and not each.grapples
            )
            if (
                free
                and each.id != ship.id
                and distance(each, target) <= SURE_REACH * allowance(each)
            ):
                yield each

    def _boarded_back(
        self, target: Ship, away: list[Unit], defenders: list[Unit], guard: list[Unit], rounds: int
    ) -> float:
        """The chance that the enemy takes the boarder's own ship while so few are left on it."""
        state = self.state
        early = try_boarding(state, away, defenders, BEFORE_REPLY)
        if rounds < BEFORE_REPLY or early.taken == 1:
            return 0
        left = [replace(unit, models=round(unit.models * early.standing)) for unit in defenders]
        near = (
            squads_of(state, each)
            for each in state.afloat(target.side)
            if each.id != target.id and distance(each, target) <= allowance(each)
        )
        parties = ([unit for unit in party if unit.models] for party in (left, *near))
        chances = (try_boarding(state, party, guard, 1).taken for party in parties if party)
        return (1 - early.taken) * max(chances, default=0)
