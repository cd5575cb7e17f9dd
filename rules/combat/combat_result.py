"""The result of a round of close combat, from its wounds and each side's bonuses."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.combat.attack_numbers import FIGHTING
from rules.combat.engagement import Engagement
from rules.combat.fear import is_frightened_by
from rules.combat.ranks import rank_bonus
from rules.combat.round_plan import RoundPlan
from rules.core.units import Face, Unit
from rules.data.core import CORE
from rules.record import replace
from rules.units.effects import Effects, effects_on, own_effects

Score = dict[str, int]  # by what it is for


class CombatResult(NamedTuple):
    scores: tuple[Score, Score]
    margin: int  # by which the first side won
    is_wipe_out: bool  # one side has no models left, and so has lost whatever it scored
    strengths: dict[int, int]  # each unit's Unit Strength as the round ends, by id


class Scoring:
    """Works out a round's result for any wounds, having once counted what they cannot change."""

    def __init__(self, plan: RoundPlan) -> None:
        self._plan, self._fight = plan, plan.fight
        fight = plan.fight
        self._is_formed = fight.is_formed
        hosts = [[unit for unit in fight.hosts if unit in side] for side in fight.sides]
        self._members = {host.id: [host, *fight.characters(host)] for host in fight.hosts}
        self._effects = {unit.id: self._effects_in_front_rank(unit) for unit in fight.everyone}
        self._at_start = [_opening_bonuses(fight, *pair) for pair in (hosts, hosts[::-1])]
        self._flankers = [
            [(contact.face, host) for host in side for contact in host.contacts] for side in hosts
        ]
        self._frightening = {host.id: _feared_by(fight, host) for host in fight.hosts}

    def result(self, wounds: Sequence[int]) -> CombatResult:
        """Return the result, given each victim's wounds after regeneration."""
        fight, strengths = self._fight, self._strengths(wounds)
        scores = (self._score(0, wounds, strengths), self._score(1, wounds, strengths))
        margin = fight.bonus + sum(scores[0].values()) - sum(scores[1].values())
        ours, theirs = (any(strengths[unit.id] for unit in side) for side in fight.sides)
        if not (ours and theirs):
            margin = max(1, margin) if ours else min(-1, margin) if theirs else 0
            return CombatResult(scores, margin, True, strengths)
        if not margin:
            ours_drawn, theirs_drawn = (self._tie_breakers(side, strengths) for side in (0, 1))
            if not (ours_drawn and theirs_drawn):
                scores = (scores[0] | ours_drawn, scores[1] | theirs_drawn)
                margin = sum(ours_drawn.values()) - sum(theirs_drawn.values())
        return CombatResult(scores, margin, False, strengths)

    def is_outnumbered_by_fear(self, unit: Unit, result: CombatResult) -> bool:
        """Return whether the enemies that a unit touches and fears have more Unit Strength."""
        host = self._fight.host(unit)
        feared = sum(result.strengths[enemy.id] for enemy in self._frightening[host.id])
        return feared > self._strength_of(host, result.strengths)

    def _effects_in_front_rank(self, unit: Unit) -> Effects:
        enemies = self._fight.enemies(self._fight.host(unit))
        if self._plan.is_at_rear(unit) or not enemies:
            return Effects()
        found = effects_on(self._fight.state, unit, self._fight.situation(unit, enemies[0]))
        return Effects(
            tuple(found.of("standard", "combat result", "wins draws", "outnumbering bonus"))
        )

    def _strengths(self, wounds: Sequence[int]) -> dict[int, int]:
        strengths = {unit.id: 0 for unit in self._fight.everyone}
        ridden = {victim.unit.id for victim in self._plan.victims if victim.part == "mount"}
        for victim, taken in zip(self._plan.victims, wounds, strict=True):
            unit, size = victim.unit, victim.unit.size
            if unit.id in ridden:  # its Unit Strength is the monster's, and 1 for the rider
                size = max(1, size - 1) if victim.part == "mount" else 1
            strengths[unit.id] += (unit.models - victim.fallen(taken)) * size
        for victim, taken in zip(self._plan.victims, wounds, strict=True):
            if victim.unit.handlers and victim.part == "own" and taken >= victim.wounds_left:
                strengths[victim.unit.id] = 0  # its handlers leave with the last beast
        return strengths

    def _strength_of(self, host: Unit, strengths: dict[int, int]) -> int:
        return sum(strengths[member.id] for member in self._members[host.id])

    def _living_effects(self, side: int, strengths: dict[int, int]) -> Effects:
        living = (unit for unit in self._fight.sides[side] if strengths[unit.id])
        return Effects(tuple(found for unit in living for found in self._effects[unit.id].active))

    def _tie_breakers(self, side: int, strengths: dict[int, int]) -> Score:
        found = self._living_effects(side, strengths).of("wins draws")
        return {one.rule: one.effect.amount for one in found[:1]}

    def _score(self, side: int, wounds: Sequence[int], strengths: dict[int, int]) -> Score:
        fight, rules = self._fight, CORE.melee
        caused = overkill = 0
        for victim, taken in zip(self._plan.victims, wounds, strict=True):
            if taken and victim.unit.side != fight.sides[side][0].side:
                caused += min(taken, victim.wounds_left)
                overkill += max(0, taken - victim.wounds_left)
        effects = self._living_effects(side, strengths)
        score = {"overkill": min(overkill, rules.most_overkill)}
        score |= {found.rule: found.effect.amount for found in effects.of("combat result")}
        if self._is_formed:
            totals = [sum(strengths[unit.id] for unit in units) for units in fight.sides]
            score |= self._at_start[side]
            score["numbers"] = rules.bonuses["numbers"] * (totals[side] > totals[1 - side])
            for found in effects.of("outnumbering bonus") if score["numbers"] else ():
                score[found.rule] = found.effect.amount
            score["standard"] = max(effects.amounts("standard"), default=0)
            faces: tuple[Face, ...] = ("flank", "rear")
            for face in faces:
                ours, theirs = (self._count_on(face, one, strengths) for one in (side, 1 - side))
                score[face] = rules.bonuses[face] * (ours > theirs)
        return {"wounds": caused} | {what: amount for what, amount in score.items() if amount}

    def _count_on(self, face: Face, side: int, strengths: dict[int, int]) -> int:
        """Return how many of a side's units are against such a face, and strong enough to count."""
        return sum(
            against == face and self._strength_of(host, strengths) >= CORE.melee.flanker_strength
            for against, host in self._flankers[side]
        )


def _opening_bonuses(fight: Engagement, ours: list[Unit], theirs: list[Unit]) -> Score:
    """Return the bonuses for ranks and for the higher ground, which count as a round begins."""
    is_higher = any(unit.position == "high-ground" for unit in ours) and not any(
        unit.position == "high-ground" or unit.flies for unit in theirs
    )
    return {
        **max((_rank_bonuses(fight, unit) for unit in ours), key=lambda score: sum(score.values())),
        "high ground": CORE.melee.bonuses["high ground"] * is_higher,
    }


def _rank_bonuses(fight: Engagement, unit: Unit) -> Score:
    """Return what a unit's ranks add to the result, and what any rule that multiplies them adds."""
    situations = (fight.situation(unit, enemy) for enemy in fight.enemies(unit))
    effects = effects_on(fight.state, unit, next(situations, FIGHTING))
    ranks = rank_bonus(fight.state, unit, fight.enemies(unit), effects)
    best = max(effects.of("multiplies rank bonus"), key=lambda one: one.effect.amount, default=None)
    return {"ranks": ranks} | ({best.rule: ranks * (best.effect.amount - 1)} if best else {})


def _feared_by(fight: Engagement, host: Unit) -> list[Unit]:
    """Return the enemy units and characters against this unit that it fears once it is beaten."""
    beaten = after_defeat(host)
    enemies = (one for enemy in fight.enemies(host) for one in (enemy, *fight.characters(enemy)))
    return [enemy for enemy in enemies if is_frightened_by(fight.state, beaten, enemy, "fear")]


def after_defeat(unit: Unit) -> Unit:
    """Return a unit without the rules, like frenzy, that it loses by losing a round."""
    lost = own_effects(unit).rules("lost when beaten")
    return replace(unit, lost_rules=unit.lost_rules + lost) if lost else unit
