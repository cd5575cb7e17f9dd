"""What wounds and routs are worth in victory points, given the score and the turns left."""

import math
from collections.abc import Iterator
from functools import cache, cached_property

from rules.ai.land.quarters import turns_left
from rules.board.free_space import deployment_zone_of
from rules.board.shapes import HEIGHT, WIDTH, footprint
from rules.board.unit_positions import placed_units
from rules.combat.chances import mean
from rules.combat.leadership_numbers import leadership_numbers
from rules.combat.panic import ignores_panic
from rules.combat.running import flight_chances
from rules.combat.wounds import monster_under
from rules.core.characters import host_of
from rules.core.pieces import Side, enemy_of
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE
from rules.data.victory import VICTORY
from rules.land.table_quarters import held_quarters
from rules.land.victory import winning_lead
from rules.land.wound_values import DEFAULT_MODEL_POINTS
from rules.record import replace
from rules.table.ending import list_prizes, total_points
from rules.units.effects import with_living_characters
from rules.units.shooting_weapons import weapon_of

SCORE_HORIZON = 8  # with this many player turns left, only a unit's strength matters
LEAST_LATENESS = 0.2  # even early on, this share of a loss counts by what it scores
# What a point of its own losses counts for with a winning lead, and at the very end without one.
GUARDING, LAST_PUSH = 1.4, 0.6
HOLDING_BACK = 0.6  # the share of its fighting troops that a standing army keeps in its zone
QUARTERS_SETTLE = 2  # with more player turns left, another unit could take a lost one's place
RUN_DOWN = 0.6  # the chance that a unit which breaks is caught
RALLIES = 0.9  # of its chance to pass a test in time: it may be charged or shot down first
FIREPOWER = 0.17  # of a war machine's points: the harm that it would do in each turn that is left
SMALL_ARMS = 0.06  # the same, for a regiment that shoots
TORCH_SHARE = 0.1  # of the unburnt buildings' points that a raider's flames win each turn


class Stakes:
    """One side's prices for harm to any unit. Its caches hold for one state only."""

    def __init__(self, state: State, side: Side) -> None:
        self.state, self.side = state, side
        self.turns_left = turns_left(state)
        self.own_turns, self.enemy_turns = self.turns_left // 2, (self.turns_left + 1) // 2
        # From 0 to 1: how far a loss counts by what it scores, and not by the strength lost.
        self.lateness = max(LEAST_LATENESS, 1 - self.turns_left / SCORE_HORIZON)
        self.whole, self.nerve = cache(self._whole), cache(self._nerve)
        self.rallies = cache(self._rallies)

    @cached_property
    def enemy_holds_back(self) -> bool:
        """Whether the enemy has had a turn, and its fighting troops are still in its own zone."""
        zone = deployment_zone_of(self.state, enemy_of(self.side))
        enemies = (unit for unit in placed_units(self.state) if unit.side != self.side)
        stayed = [zone.intersects(footprint(enemy)) for enemy in enemies if not enemy.weapon]
        return self.state.turn > 1 and sum(stayed) >= HOLDING_BACK * len(stayed)

    @cached_property
    def is_winning(self) -> bool:
        points = total_points(list_prizes(self.state))
        return points[self.side] - points[enemy_of(self.side)] >= winning_lead(self.state)

    @cached_property
    def caution(self) -> float:
        """What a point of its own losses counts for. It guards a lead, and otherwise presses."""
        if self.is_winning:
            return GUARDING
        return 1 - (1 - LAST_PUSH) * self.lateness**2

    def signed(self, unit: Unit, points: float) -> float:
        """Return what it is worth to this side that a unit of either side loses these points."""
        return -self.caution * points if unit.side == self.side else points

    def wounds(self, unit: Unit, wounds: int) -> float:
        """Return the points that a unit loses by these wounds, without its characters."""
        left, full = wounds_left(unit), unit.full_strength * _wounds_each(unit)
        after, price = max(0, left - wounds), self._price(unit)

        def scored(remaining: int) -> float:
            if not remaining:
                return 1
            standing = remaining / full
            if unit.full_strength > 1:
                standing = math.ceil(remaining / _wounds_each(unit)) / unit.full_strength
            return VICTORY.half * (standing < VICTORY.half and not unit.artillery)

        by_score, by_strength = scored(after) - scored(left), (left - after) / full
        share = self.lateness * by_score + (1 - self.lateness) * by_strength
        is_general = unit.has_effect("lends leadership")
        return price * share + VICTORY.general * (is_general and bool(left) and not after)

    def mean_wounds(self, unit: Unit, mean: float) -> float:
        """Return the points that a unit loses on average, if it takes `mean` wounds on average."""
        return sum(chance * self.wounds(unit, wounds) for wounds, chance in _spread(mean))

    def shot(self, unit: Unit, mean: float, always_panics: bool = False) -> float:
        """Return the points that a unit loses by shots that cause `mean` wounds, counting panic."""
        state, lost = self.state, self.mean_wounds(unit, mean)
        if host_of(state, unit).fleeing:
            return lost * self.rallies(unit)
        if unit.models == 1 or unit.has_machine or ignores_panic(state, unit, None):
            return lost
        earlier = unit.this_turn.lost
        heavy = 1 if always_panics else (unit.headcount + earlier) * CORE.panic_share - earlier
        tests = sum(
            chance for wounds, chance in _spread(mean) if wounds >= heavy * unit.wounds_each
        )
        fails = 0 if unit.this_turn.tested_panic else 1 - self.nerve(unit)
        return lost + tests * fails * self.flight(unit)

    def _nerve(self, unit: Unit) -> float:
        """Return a unit's chance to pass a test of Leadership."""
        return leadership_numbers(self.state, unit, "panic").chance

    def _rallies(self, unit: Unit) -> float:
        """Return the chance that a fleeing unit scores nothing for its flight, by rallying."""
        turns = self.own_turns if unit.side == self.side else self.enemy_turns
        host = host_of(self.state, unit)
        if not (turns and host.pose):
            return 0
        room = min(host.pose.x, host.pose.y, WIDTH - host.pose.x, HEIGHT - host.pose.y)
        runs = flight_chances(self.state, host)
        stays = 1.0
        if not host.fleeing:
            stays = float(sum(chance for inches, chance in runs.items() if inches < room))
            room -= mean(runs)
        nerve, has_second_try = self.nerve(unit), turns > 1 and room > mean(runs)
        return RALLIES * stays * (nerve + has_second_try * (1 - nerve) * nerve)

    def _whole(self, unit: Unit) -> float:
        """Return the points that are lost if a unit and its characters are destroyed."""
        members = with_living_characters(self.state, unit)
        points = sum(self.wounds(member, wounds_left(member)) for member in members)
        return points + (unit.id in self._keeping_quarters) * VICTORY.quarter * self.lateness**3

    @cached_property
    def _keeping_quarters(self) -> set[int]:
        """The ids of the units without which their side would lose a quarter, or give one up."""
        state, held = self.state, held_quarters(self.state)
        return {
            unit.id
            for unit in placed_units(state)
            if self.turns_left <= QUARTERS_SETTLE
            and held_quarters(
                replace(state, units=state.units | {unit.id: replace(unit, front=None)})
            )
            != held
        }

    def flight(self, unit: Unit) -> float:
        """Return the points that a unit loses on average by fleeing, if nobody catches it."""
        return self.whole(unit) * (1 - self.rallies(unit))

    def rout(self, unit: Unit) -> float:
        """Return the points that a unit loses on average by breaking from a fight."""
        members = with_living_characters(self.state, unit)
        standards = VICTORY.standard * sum(member.has_effect("standard") for member in members)
        return RUN_DOWN * self.whole(unit) + (1 - RUN_DOWN) * self.flight(unit) + standards

    def _price(self, unit: Unit) -> float:
        """Return a unit's points. A raider's flaming weapon adds what it could yet burn."""
        state, price = self.state, float(unit.points or DEFAULT_MODEL_POINTS * unit.full_strength)
        shoots = bool(unit.weapon and unit.full_strength > 1)
        price *= 1 + (FIREPOWER if unit.has_machine else SMALL_ARMS * shoots) * self.own_turns
        if state.defender != enemy_of(unit.side):
            return price
        weapon = weapon_of(state, unit)
        unburnt = sum(one.worth for one in state.sections.values() if one.fire == "unburnt")
        return price + bool(weapon and weapon.flaming) * unburnt * TORCH_SHARE * self.own_turns


def _wounds_each(unit: Unit) -> int:
    monster = monster_under(unit)
    return unit.wounds_each + (monster.wounds_each if monster else 0)


def wounds_left(unit: Unit) -> int:
    """Return the wounds that would destroy a unit, with any monster that it rides."""
    return unit.models * _wounds_each(unit) - unit.wounded - unit.mount_wounded


def _spread(mean: float) -> Iterator[tuple[int, float]]:
    """Yield each likely number of wounds with its chance, by Poisson's distribution."""
    chance = math.exp(-mean)
    for wounds in range(math.ceil(mean + 3 * math.sqrt(mean)) + 2):
        yield wounds, chance
        chance *= mean / (wounds + 1)
