"""Values a fight in victory points: its next round by the true odds, and later ones roughly."""

from functools import cache

from rules.ai.land.hard.appraisal import Appraisal
from rules.ai.land.hard.rough_fights import Attacker, after_first_round
from rules.combat.break_tests import chance_to_break, defeat_of
from rules.combat.challenges import find_challenge
from rules.combat.combat_result import Scoring, after_defeat
from rules.combat.contact import engaged_with, face_in_contact, is_charging
from rules.combat.fight_odds import round_endings
from rules.combat.round_plan import RoundPlan
from rules.core.state import State
from rules.core.units import Unit
from rules.land.close_combat import engagement_of

RARE = 0.01  # endings of a round that are rarer than this are left out


def fight_worth(appraisal: Appraisal, state: State, enemy: Unit) -> float:
    """Return what the appraising side can expect from this enemy's fight.

    `state` is the appraisal's own, or that state after some charges.
    """
    stakes, now = appraisal.stakes, appraisal.state.units
    enemy = state.units[enemy.id]
    attackers = engaged_with(state, enemy)
    fight = engagement_of(state, attackers[0], enemy)
    plan = RoundPlan(fight, find_challenge(fight))
    scoring, endings = Scoring(plan), round_endings(plan, RARE)
    wounds_worth = cache(lambda key, wounds: stakes.wounds(now[key], wounds))

    @cache
    def defeat(key: int, margin: int, by_fear: bool) -> tuple[float, int]:
        """Return a beaten unit's chance to break, and the wounds that it takes if it crumbles."""
        unit = after_defeat(state.units[key])
        crumbled = defeat_of(state, unit, margin, by_fear).wounds
        return chance_to_break(state, unit, margin, by_fear), crumbled

    worth = goes_on = 0.0
    for wounds, chance in endings.items():
        result, taken = scoring.result(wounds), dict.fromkeys((one.id for one in fight.everyone), 0)
        for victim, number in zip(plan.victims, wounds, strict=True):
            taken[victim.unit.id] += min(number, victim.wounds_left) * (victim.part != "handlers")
        stays = 1.0
        for host in fight.hosts:
            members = [one.id for one in (host, *fight.characters(host))]
            behind = -result.margin if host.side == appraisal.side else result.margin
            breaks = 0.0
            if not any(result.strengths[key] for key in members):
                breaks = 1
            elif behind > 0:
                breaks, crumbled = defeat(
                    host.id, behind, scoring.is_outnumbered_by_fear(host, result)
                )
                taken[host.id] += crumbled
            lost = sum(wounds_worth(key, taken[key]) for key in members)
            lost += breaks * max(0, stakes.rout(now[host.id]) - lost)
            worth += chance * stakes.signed(host, lost)
            stays *= 1 - breaks if host.id in (enemy.id, attackers[0].id) else 1
        goes_on += chance * stays
    rough = tuple(
        Attacker(
            appraisal.fighter(now[one.id]),
            face_in_contact(one, enemy) or "front",
            is_charging(state, one),
        )
        for one in attackers
    )
    later = after_first_round(rough, appraisal.fighter(now[enemy.id]), stakes.turns_left)
    return (worth + goes_on * appraisal.net(*later)) / sum(endings.values())
