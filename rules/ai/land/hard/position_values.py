"""Values the places at which a unit might end its turn, in victory points.

A place is worth the shots and charges that it offers, less those that the enemy could reply with.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from rules.ai.land.boxes import Bearing, Boxes, Flags, Floats, Indexes, bearings, faces_met, gaps
from rules.ai.land.detours import is_slowed_by_terrain
from rules.ai.land.hard.appraisal import FACES, Appraisal, Fire, may_charge
from rules.ai.land.hard.ground import Ground, Lines
from rules.ai.land.hard.matchups import shots
from rules.ai.land.hard.stakes import wounds_left
from rules.ai.land.quarters import chances_to_reach, progress_per_turn
from rules.board.shapes import HEIGHT, WIDTH, placed_terrain
from rules.board.sight import shoots_all_round
from rules.combat.missile_fire import shooting_models
from rules.core.characters import characters_with
from rules.core.state import State
from rules.core.units import Unit
from rules.data.land import FIELD
from rules.data.victory import VICTORY
from rules.land.charges import Approach, longest_charge, measure_charge
from rules.land.move_rates import movement_of
from rules.land.shooting import why_not_shoot
from rules.magic.wizards import spells_of
from rules.record import replace
from rules.units.effects import with_living_characters
from rules.units.shooting_weapons import weapon_of

# Each weight is the share of some points that a place is credited with, or charged for.
PER_TURN_OF_WAITING = 0.6
THREAT_NEXT_TURN = 0.9
THREAT_LATER = 0.2
STILL_COMES = 0.3  # the chance that an army which has held back advances after all
SECOND_BEST = 0.3  # for all but the best charge, or the worst threat
FREED = 0.2  # the chance that an enemy in a fight is free to charge in its next turn
FORESTALLED = 0.8  # of its later charges and shots, for a unit that is charged first
TEMPTED = 0.3  # the chance that an enemy makes a charge that it should lose by
SHOTS_PER_LATER_TURN = 0.4
MOST_LATER_TURNS = 3
SHOT_AT_ANYWAY = 0.25  # of the harm from an enemy who has a better target
HIDDEN = 0.3  # for a shot along a line that looks blocked, since the real rules may find a way
BARRED = 0.4  # the same, for a charge
MASKED = 0.5  # of the worth of a friend's shot that the unit stands in the way of
LANE = 0.5  # inches to keep from a line of fire
IN_COVER = 0.7  # for a shot at a target that has cover
MUST_TURN = 0.6  # for a later shot at a target that is outside the front arc
TORCHED = 0.25  # the chance that an enemy who has flames in range lights what the unit stands at
FLAME_RANGE = 26  # inches within which an enemy's flames count as in range
BURNT = 0.35  # the wounds that each model takes from a fire that reaches its unit
ON_DUTY = 1.6  # more than a quarter's points, since they are far surer than any fight's
SURE_DUTY = 2.1  # the same, against an enemy who holds back and so leaves little else to win
MISHAP = 0.12  # the chance, in each turn on its way to a quarter, that a unit is stopped for good
SETS_OUT = 2  # turns from the end, before which a unit waits for an enemy who is advancing
IN_RESERVE, AS_SECOND = 0.45, 0.25  # for a quarter with no friend in it, and with only one
LED = 0.02  # of a unit's worth, for each point of Leadership that its general lends it
ON_A_HILL = 0.01  # of a unit's worth
IN_THE_ROUGH = 0.02  # the same, lost in difficult ground or astride an obstacle
AT_THE_EDGE = 0.1  # where any flight would take it off the table
ROOM_TO_FLEE = 10  # inches

DOUBT = 0.6  # inches by which a rough measure of a charge may be out
FEARED = 0.8  # the share of a rough wheel's or the ground's cost that an enemy is counted on to pay
DETOUR = 4  # inches that it takes to go round something
FLANK_ROOM = 3  # inches from a flank at which a unit waits to charge it


class ChargeWeights(NamedTuple):
    """The shares of a future charge's gain that a place is credited with."""

    next_turn: float
    later: float
    per_turn: float  # for each further turn that it takes to get there
    flank: float  # for a flank that the unit has yet to get round to


ON_A_MOVER = ChargeWeights(0.5, 0.15, 0.6, 0.6)  # it may get away, or come to be charged
ON_A_SHOOTER = ChargeWeights(0.65, 0.27, 0.6, 0.6)
ON_A_STANDING_ARMY = ChargeWeights(0.85, 0.55, 0.8, 0.85)


class Places:
    """Some places for one unit, each of whose values is an array with a number for each place."""

    def __init__(self, appraisal: Appraisal, ground: Ground, boxes: Boxes) -> None:
        self.appraisal, self.ground, self.boxes = appraisal, ground, boxes
        self.state, self.stakes, self.unit = appraisal.state, appraisal.stakes, ground.mover
        self.enemies, self.enemy_boxes = appraisal.enemies, appraisal.enemy_boxes
        self.lines = ground.lines(boxes, self.enemy_boxes, [enemy.id for enemy in self.enemies])
        self.nothing = np.zeros(len(boxes.centre))

    @cached_property
    def _outward(self) -> Bearing:
        return bearings(self.boxes.column, self.enemy_boxes)

    @cached_property
    def _inward(self) -> Bearing:
        return bearings(self.enemy_boxes, self.boxes.column)

    def values(self, moves: Flags, marches: Flags) -> Floats:
        """Return each place's whole worth, given which of them take a move, or a march."""
        danger = self.danger()
        return (
            self.shooting(moves, marches)
            + self.prospects()
            + self.quarter() * self.survival(danger)
            + self.footing()
            + self.leadership()
            - danger
            - self._masking()
        )

    def survival(self, danger: Floats) -> Floats:
        """Return the chance that the unit is still standing after this `danger`."""
        whole = self.stakes.caution * self.stakes.whole(self.unit)
        return np.asarray(np.clip(1 - danger / max(1, whole), 0, 1))

    def danger(self) -> Floats:
        """Return what the unit can expect to lose to charges, shots and fire in the next turn."""
        if not self.stakes.enemy_turns:
            return self.nothing
        return self.threats() + self.stakes.caution * (self._shots_taken() + self._burns())

    def _masking(self) -> Floats:
        """Return what friends' shots would lose by the unit's standing in their lines of fire."""
        total, wide = self.nothing, self.boxes._replace(half_width=self.boxes.half_width + LANE)
        for shooter in self.appraisal.friends:
            if shooter.id != self.unit.id and (lane := self.appraisal.line_of_fire(shooter)):
                target, worth = lane
                start, end = Boxes.of([shooter, target]).centre[:, None]
                total = total + MASKED * worth * (wide.depth_along(start, end) > 0)
        return total

    def quarter(self) -> Floats:
        """Return the worth of each place for reaching quarters, for the unit and its characters."""
        unit, duties = self.unit, self.appraisal.duties
        total, weight = self.nothing, SURE_DUTY if self.stakes.enemy_holds_back else ON_DUTY
        for member in (unit, *characters_with(self.state, unit)):
            if duty := duties.get(member.id):
                total = total + weight * duty.points * self._chances(member)[:, duty.quarter]
        if unit.id in duties or unit.has_machine or unit.has_effect("lends leadership"):
            return total
        # Any other unit but a lone general stays near enough to step in for one that fails.
        needs = np.array([IN_RESERVE, AS_SECOND, 0])[self.appraisal.friends_in_quarters(unit)]
        return np.asarray(total + VICTORY.quarter * (needs * self._chances(unit)).max(axis=1))

    def _chances(self, unit: Unit) -> Floats:
        """Return the chance, from each place, to be in each table quarter when the battle ends."""
        turns = self.stakes.own_turns
        sets_out = self.stakes.enemy_holds_back or turns <= SETS_OUT
        return chances_to_reach(self.state, unit, self.boxes, turns, MISHAP * sets_out)

    def footing(self) -> Floats:
        """Return a bonus for a hill, less penalties for rough ground and the table edge."""
        rough = self.ground.is_in_rough(self.boxes) * is_slowed_by_terrain(self.unit)
        centre = self.boxes.centre
        to_edge = np.minimum(
            WIDTH / 2 - abs(centre.real - WIDTH / 2), HEIGHT / 2 - abs(centre.imag - HEIGHT / 2)
        )
        cornered = np.maximum(0, 1 - to_edge / ROOM_TO_FLEE)
        share = ON_A_HILL * self._on_hill - IN_THE_ROUGH * rough - AT_THE_EDGE * cornered
        return np.asarray(share * self.stakes.whole(self.unit) * bool(self.stakes.own_turns))

    @cached_property
    def _on_hill(self) -> Flags:
        return self.ground.on_hill(self.boxes.centre)

    def leadership(self) -> Floats:
        """Return the worth of the general's Leadership to this unit, or from it to the others."""
        total = self.nothing
        for leader in self.appraisal.friends if self.stakes.turns_left else ():
            for general in with_living_characters(self.state, leader):
                for _, effect in general.rules.effects:
                    if effect.does == "lends leadership":
                        total = total + self._led(leader, general, effect.within)
        return total

    def _led(self, leader: Unit, general: Unit, within: float) -> Floats:
        """Return the worth of the Leadership that a general lends from the unit `leader`."""
        others = [one for one in self.appraisal.friends if one.id != leader.id]
        led, ends = (others, others) if leader.id == self.unit.id else ([self.unit], [leader])
        lent = [max(0, general.profile.leadership - one.profile.leadership) for one in led]
        worths = np.array([self.stakes.whole(one) for one in led]) * lent * LED
        # A friend who has yet to move will try to stay near too.
        slack = np.array([0 if one.this_turn.pace else movement_of(one) for one in ends])
        beyond = gaps(self.boxes.column, Boxes.of(ends)) - within - slack
        return np.asarray(np.where(beyond <= 0, 1, 0.5 / (1 + abs(beyond) / within)) @ worths)

    def _charge_lengths(self, charger: Unit, at: int, bearing: Bearing) -> tuple[Floats, Flags]:
        """Return the length of a charge between each place and an enemy, and which are in arc."""
        lines, pace = self.lines, movement_of(charger)
        gap, extra = lines.gap[:, at], self.nothing
        if not charger.pivots_freely:
            extra = np.minimum(pace, bearing.wheel[:, at] * charger.extent.width)
        if is_slowed_by_terrain(charger):
            rough = np.minimum(lines.slow[:, at], gap) * (FIELD.slow_cost - 1)
            extra = extra + rough + lines.crosses_obstacle[:, at] * pace * FIELD.obstacle_cost
        length = gap + extra * (1 if charger is self.unit else FEARED)
        return length, bearing.in_arc[:, at] | charger.faces_all_ways

    def _is_open(self, charger: Unit, at: int) -> Flags:
        is_clear = self.lines.is_clear[:, at]
        return is_clear if charger.flies else is_clear & ~self.lines.is_barred[:, at]

    @cached_property
    def _exposure(self) -> tuple[Floats, Floats]:
        """The chance that each enemy could charge each place next turn, and a weight for later."""
        soon, later = np.zeros((2, *self.lines.gap.shape))
        for at, enemy in enumerate(self.enemies):
            if may_charge(enemy):
                length, in_arc = self._charge_lengths(enemy, at, self._inward)
                short = length - longest_charge(enemy)
                reaches = np.clip((DOUBT - short) / DOUBT, 0, 1) * in_arc
                soon[:, at] = reaches * np.where(self._is_open(enemy, at), 1, BARRED)
                waits = np.maximum(short, 0) / progress_per_turn(enemy)
                later[:, at] = PER_TURN_OF_WAITING ** (2 * waits) * (waits <= 2)
            elif enemy.contacts and not enemy.has_machine and not self.unit.this_turn.charged:
                soon[:, at] = FREED * (self.lines.gap[:, at] <= longest_charge(enemy))
        comes_on = STILL_COMES if self.stakes.enemy_holds_back else 1
        return soon, later * comes_on * (self.stakes.enemy_turns > 1)

    def threats(self, ignoring: int | None = None) -> Floats:
        """Return what the enemies' charges would cost, other than the one with this id."""
        soon, later = self._exposure
        counts = np.array([enemy.id != ignoring for enemy in self.enemies], dtype=bool)
        soon, later, costs = soon * counts, later * counts, self._charge_costs
        weights = np.maximum(THREAT_NEXT_TURN * soon, THREAT_LATER * later)
        singly = _mostly_largest(costs * weights, SECOND_BEST)
        hoped = TEMPTED * (np.minimum(costs, 0) * soon).min(axis=1, initial=0)
        together = THREAT_NEXT_TURN * self._combined_charges(soon)
        return np.asarray(np.maximum(singly, together) + hoped * (together <= 0))

    @cached_property
    def _faces_exposed(self) -> Indexes:
        return faces_met(self.enemy_boxes, self.boxes.column)

    @cached_property
    def _charge_costs(self) -> Floats:
        """What it would cost if each enemy that is near enough charged the unit at each place."""
        is_near, faces = np.add(*self._exposure) > 0, self._faces_exposed
        costs = np.zeros((len(self.enemies), len(FACES)))
        for at, enemy in enumerate(self.enemies):
            for face in np.unique(faces[is_near[:, at], at]):
                costs[at, face] = self.appraisal.threat(self.unit, (enemy, FACES[face]))
        return costs[np.arange(len(self.enemies)), faces]

    def _combined_charges(self, chances: Floats) -> Floats:
        """Return what it would cost at each place if the two worst enemies charged together."""
        total = self.nothing.copy()
        ranked = np.argsort(np.where(chances > BARRED, -self._charge_costs, np.inf), axis=1)
        for place in np.flatnonzero((chances > BARRED).sum(axis=1) > 1):
            pair = sorted(ranked[place, :2])
            charges = ((self.enemies[at], FACES[self._faces_exposed[place, at]]) for at in pair)
            total[place] = chances[place, pair].prod() * self.appraisal.threat(self.unit, *charges)
        return total

    @cached_property
    def _left_alone(self) -> Floats:
        """The chance that no enemy charges the unit before it can act again."""
        wanted = np.where(self._charge_costs > 0, 1, TEMPTED)
        return np.asarray(1 - FORESTALLED * (self._exposure[0] * wanted).max(axis=1, initial=0))

    def within_reach(self) -> Flags:
        """Return the places that some enemy is near enough to charge, if nothing prevents it."""
        reaches = [longest_charge(one) if may_charge(one) else -1 for one in self.enemies]
        return np.asarray((self.lines.gap <= reaches).any(axis=1) & bool(self.stakes.enemy_turns))

    def measure_threats(self, state: State) -> None:
        """Replace the rough chances of charges by the real rules', for a `state` with one place."""
        unit = state.units[self.unit.id]
        for at, enemy in enumerate(self.enemies):
            if may_charge(enemy) and self.lines.gap[0, at] <= longest_charge(enemy):
                can_charge = isinstance(measure_charge(state, enemy, unit), Approach)
                soon = self._exposure[0]
                soon[0, at] = 1 if can_charge else min(soon[0, at], BARRED / 2)

    def prospects(self) -> Floats:
        """Return the worth of the charges that the unit could make in later turns."""
        unit, turns = self.unit, self.stakes.own_turns
        if unit.has_machine or not turns:
            return self.nothing
        faces = faces_met(self.boxes.column, self.enemy_boxes)
        reach, speed = longest_charge(unit), progress_per_turn(unit)
        each = np.zeros(faces.shape)
        for at, enemy in enumerate(self.enemies):
            length, in_arc = self._charge_lengths(unit, at, self._outward)
            is_open = self._is_open(unit, at)
            waits = np.maximum(length + DETOUR * ~is_open - reach, 0) / speed + 0.5 * ~in_arc
            if waits.min() > turns - 1:
                continue
            gains = np.array([self.appraisal.prospect(unit, enemy, face) for face in FACES])
            is_ready = in_arc & is_open & (length + DOUBT <= reach)
            weights = self._charge_weights(enemy)
            weight = np.where(is_ready, weights.next_turn, self._after_waiting(weights, waits))
            flanking = weights.flank * self._after_waiting(weights, self._way_to_flank(at) / speed)
            on_flank = gains[FACES.index("flank")] * flanking
            each[:, at] = np.maximum(gains[faces[:, at]] * weight, on_flank)
        return _mostly_largest(each, SECOND_BEST / 2) * self._left_alone

    def _charge_weights(self, enemy: Unit) -> ChargeWeights:
        if self.stakes.enemy_holds_back:
            return ON_A_STANDING_ARMY
        weapon = weapon_of(self.state, enemy)
        return ON_A_SHOOTER if weapon and weapon.range > longest_charge(enemy) else ON_A_MOVER

    def _after_waiting(self, weights: ChargeWeights, waits: Floats) -> Floats:
        """Return the share of its worth that a charge keeps after so many turns of moving."""
        in_time = np.clip(self.stakes.own_turns - 0.5 - waits, 0, 1) * (self.stakes.own_turns > 1)
        return np.asarray(weights.later * weights.per_turn**waits * in_time)

    def _way_to_flank(self, at: int) -> Floats:
        """Return the inches from each place to where the unit could charge this enemy's flank."""
        enemy = self.enemy_boxes.only(np.array([at]))
        local = enemy.local(self.boxes.front)
        return np.hypot(local.real, abs(local.imag) - enemy.half_width - FLANK_ROOM)

    def shooting(self, moves: Flags, marches: Flags) -> Floats:
        """Return the worth of the unit's shots and spells from each place, now and later."""
        unit, sees_all = self.unit, shoots_all_round(self.state, self.unit)
        # Each has two rows: the best worth in this turn, and in a later one.
        volleys, spells = np.zeros((2, 2, len(moves)))
        for at, enemy in enumerate(self.enemies):
            for fire in self.appraisal.fire(unit, enemy):
                worths = self._fire_at(fire, self.lines, at, self._outward.in_arc | sees_all, moves)
                if enemy.contacts:
                    worths *= np.array([[0], [0.5]])
                best = spells if fire.is_spell else volleys
                np.maximum(best, worths, out=best)
        now, later = np.maximum(volleys * self._more_shooters(), self._arson(moves))
        now = now * (~marches | unit.has_effect("shoots after marching"))
        now = now * (not why_not_shoot(self.state, unit))
        turns = SHOTS_PER_LATER_TURN * min(MOST_LATER_TURNS, self.stakes.own_turns)
        spells_now, spells_later = spells
        return np.asarray(now + spells_now + turns * self._left_alone * (later + spells_later))

    def _more_shooters(self) -> Floats:
        """Return how many times as many models could shoot from each place as on level ground."""
        low, high = (
            shooting_models(replace(self.unit, position=position), self.unit)
            for position in ("ground", "high-ground")
        )
        return np.where(self._on_hill, min(high, self.unit.models) / low, 1)

    def _fire_at(self, fire: Fire, lines: Lines, at: int, in_arc: Flags, moves: Flags) -> Floats:
        """Return two rows: the worth of firing at one target this turn, and in a later turn."""
        table, gap = fire.by_range, lines.gap[:, at]
        seen = _share_seen(fire, lines, at)
        facing = in_arc[:, at] | (not fire.needs_sight)
        standing = table.at(gap)
        now = np.where(moves, table.at(gap, moved=True), standing) * facing
        # It may yet close the range, at the price of the turns that this takes.
        waits = np.maximum(gap[:, None] - table.ranges, 0) / progress_per_turn(self.unit)
        closing = (table.standing * PER_TURN_OF_WAITING ** (waits + 1)).max(axis=1)
        later = np.maximum(standing, closing) * np.where(facing, 1, MUST_TURN)
        return np.array([now * seen, later * seen])

    def _arson(self, moves: Flags) -> Floats:
        """Return the worth of setting a raid's buildings alight, now and later."""
        state, unit, best = self.state, self.unit, np.zeros((2, len(moves)))
        prizes = [one for one in placed_terrain(state) if one.worth and one.fire == "unburnt"]
        weapon = weapon_of(state, unit)
        if not (prizes and weapon and weapon.flaming) or unit.side == state.defender:
            return best
        boxes = Boxes.of(prizes)
        lines = self.ground.lines(self.boxes, boxes, [prize.id for prize in prizes])
        in_arc = bearings(self.boxes.column, boxes).in_arc | shoots_all_round(state, unit)
        for at, prize in enumerate(prizes):
            alight = shots(self.appraisal.troops(unit)[:1], weapon, prize, state.weather)
            best = np.maximum(
                best, prize.worth * self._fire_at(Fire(alight), lines, at, in_arc, moves)
            )
        return best

    def _shots_taken(self) -> Floats:
        """Return the harm from enemies' shots and spells, beyond what they could do elsewhere."""
        others = [
            one for one in self.appraisal.friends if one.id != self.unit.id and not one.contacts
        ]
        apart = gaps(Boxes.of(others).column, self.enemy_boxes)
        total = self.nothing
        for at, enemy in enumerate(self.enemies):
            if enemy.fleeing or enemy.contacts:
                continue
            for fire in self.appraisal.fire(enemy, self.unit):
                seen = _share_seen(fire, self.lines, at)
                here = fire.within_a_move(enemy, self.lines.gap[:, at]) * seen
                if not here.any():
                    continue
                elsewhere = (
                    float(other.within_a_move(enemy, apart[row, at]))
                    for row, friend in enumerate(others)
                    for other in self.appraisal.fire(enemy, friend)
                    if other.is_spell == fire.is_spell
                )
                spared = (1 - SHOT_AT_ANYWAY) * np.minimum(here, max(elsewhere, default=0))
                total = total + here - spared
        return total

    def _burns(self) -> Floats:
        """Return the points that the unit can expect to lose to burning terrain at each place."""
        flamers = [at for at, enemy in enumerate(self.enemies) if _has_flames(self.state, enemy)]
        in_range = bool((self.lines.gap[:, flamers] <= FLAME_RANGE).any())
        risk = self.ground.fire_risk(self.boxes, TORCHED * in_range)
        wounds = min(self.unit.models * BURNT, wounds_left(self.unit))
        return risk * self.stakes.shot(self.unit, wounds) if risk.any() else risk


def _has_flames(state: State, unit: Unit) -> bool:
    """Return whether a unit, or a wizard with it, can set terrain alight."""
    weapon, members = weapon_of(state, unit), with_living_characters(state, unit)
    spells = (spell for member in members for spell in spells_of(member).values())
    return bool(weapon and weapon.flaming) or any(spell.is_flaming for spell in spells)


def _mostly_largest(values: Floats, share: float) -> Floats:
    """Return the largest gain in each row, with a share of the other gains."""
    gains = np.maximum(values, 0)
    largest = gains.max(axis=1, initial=0)
    return np.asarray(largest + share * (gains.sum(axis=1) - largest))


def _share_seen(fire: Fire, lines: Lines, at: int) -> Floats:
    seen = np.where(lines.is_clear[:, at] | (not fire.needs_sight), 1, HIDDEN)
    return seen * np.where(lines.is_covered[:, at] & (not fire.is_spell), IN_COVER, 1)
