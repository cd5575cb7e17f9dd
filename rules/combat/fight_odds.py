"""The odds of a round of close combat, from the same plan and numbers that the dice use.

They are exact, except that a random characteristic other than Attacks is taken at its average.
"""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from rules.combat.attack_numbers import AttackNumbers, amount_chances, wound_chances
from rules.combat.break_tests import chance_to_break
from rules.combat.challenges import find_challenge
from rules.combat.chances import Chances, added, repeated, successes
from rules.combat.combat_result import CombatResult, Scoring, after_defeat
from rules.combat.engagement import Engagement
from rules.combat.round_plan import Injuries, PlannedStrike, RoundPlan
from rules.combat.wounds import on_foot
from rules.core.dice import d6_chance
from rules.core.state import State
from rules.core.units import Unit
from rules.parsing.numbers import read_amount
from rules.record import replace
from rules.units.effects import Situation, effects_on
from rules.units.handlers import score_to_hit_handlers, with_handlers_wounded

# Results that are rarer than this are dropped, which keeps a large fight quick to work out.
NEGLIGIBLE = 1e-6


class FightOdds(NamedTuple):
    """The chances of one round, for its first side."""

    wins: float = 0
    loses: float = 0
    breaks_enemy: float = 0  # the second side's first unit breaks, vanishes or is slain outright
    margin: float = 0  # on average


def fight_odds(fight: Engagement, negligible: float = NEGLIGIBLE) -> FightOdds:
    """Return the chances that the first side wins, loses and breaks its enemy."""
    plan = RoundPlan(fight, find_challenge(fight))
    scoring, enemy = Scoring(plan), fight.host(fight.sides[1][0])
    endings = round_endings(plan, negligible)
    breaks = cache(lambda *key: _chance_to_break(plan, *key))
    counts_ranks = effects_on(fight.state, enemy, Situation(test="break")).has(
        "ranks add leadership"
    )
    wins = loses = broken = margin = 0.0
    for wounds, chance in endings.items():
        result = scoring.result(wounds)
        wins += chance * (result.margin > 0)
        loses += chance * (result.margin < 0)
        margin += chance * result.margin
        if not (survivors := _survivors(fight, enemy, result)):
            broken += chance
        elif result.margin > 0:
            by_fear = scoring.is_outnumbered_by_fear(enemy, result)
            fallen = _fallen(plan, wounds) if counts_ranks else ()
            slain, on_handlers = _slain(plan, wounds), _wounds_on_handlers(plan, wounds)
            broken += chance * breaks(
                survivors[0].id, slain, fallen, on_handlers, result.margin, by_fear
            )
    total = sum(endings.values())
    return FightOdds(wins / total, loses / total, broken / total, margin / total)


def _survivors(fight: Engagement, host: Unit, result: CombatResult) -> list[Unit]:
    return [unit for unit in (host, *fight.characters(host)) if result.strengths[unit.id]]


def _slain(plan: RoundPlan, wounds: tuple[int, ...]) -> tuple[int, ...]:
    """Return the indexes of the victims that have no models left."""
    pairs = enumerate(zip(plan.victims, wounds, strict=True))
    return tuple(index for index, (victim, taken) in pairs if taken >= victim.wounds_left)


def _fallen(plan: RoundPlan, wounds: tuple[int, ...]) -> tuple[tuple[int, int], ...]:
    """Return the id of each regiment in the fight, with the models that it has lost."""
    fallen: Counter[int] = Counter()
    for victim, taken in zip(plan.victims, wounds, strict=True):
        if victim.part != "handlers" and plan.fight.state.units[victim.unit.id].models > 1:
            fallen[victim.unit.id] += victim.fallen(taken)
    return tuple(fallen.items())


def _wounds_on_handlers(plan: RoundPlan, wounds: tuple[int, ...]) -> tuple[tuple[int, int], ...]:
    """Return the id of each pack in the fight, with the wounds that its handlers have taken."""
    pairs = zip(plan.victims, wounds, strict=True)
    return tuple((victim.unit.id, taken) for victim, taken in pairs if victim.part == "handlers")


def _chance_to_break(
    plan: RoundPlan,
    unit_id: int,
    slain: tuple[int, ...],
    fallen: tuple[tuple[int, int], ...],
    on_handlers: tuple[tuple[int, int], ...],
    margin: int,
    by_fear: bool,
) -> float:
    """Return a beaten unit's chance to break. `fallen` is given if its ranks bear on that."""
    state = _after_the_round(plan, slain)
    thinned = {
        key: replace(state.units[key], models=max(0, state.units[key].models - models))
        for key, models in fallen
    }
    units = state.units | thinned
    units |= {key: with_handlers_wounded(units[key], wounds) for key, wounds in on_handlers}
    state = replace(state, units=units)
    return chance_to_break(state, after_defeat(state.units[unit_id]), margin, by_fear)


def _after_the_round(plan: RoundPlan, slain: tuple[int, ...]) -> State:
    """Return the game with only the changes that bear on Leadership: who is dead or at the rear."""
    units = dict(plan.fight.state.units)
    for unit in plan.fight.everyone:
        parts = [(i, victim) for i, victim in enumerate(plan.victims) if victim.unit.id == unit.id]
        standing = {victim.part: victim.unit for index, victim in parts if index not in slain}
        if standing.keys() <= {"handlers"}:
            units[unit.id] = replace(unit, models=0)
        elif list(standing) == ["mount"]:
            units[unit.id] = standing["mount"]
        elif any(victim.part == "mount" and index in slain for index, victim in parts):
            units[unit.id] = on_foot(unit)
        elif plan.is_at_rear(unit):
            units[unit.id] = replace(
                unit, this_turn=replace(unit.this_turn, refused_challenge=True)
            )
    return replace(plan.fight.state, units=units)


def round_endings(plan: RoundPlan, negligible: float) -> dict[tuple[int, ...], float]:
    """Return the chance of each count of the victims' wounds, after regeneration."""
    initiatives = [plan.initiative(strike, strike.striker) for strike in plan.strikes]
    first_side = plan.side_that_wins_ties(initiatives)
    stupid = list({strike.striker.id for strike in plan.strikes if plan.is_halved(strike)})
    sides = (0, 1) if first_side is None else (first_side,)
    throws = list(itertools.product(sides, *[(False, True)] * len(stupid)))
    found: dict[tuple[int, ...], float] = defaultdict(float)
    for side, *odd_models in throws:
        odd_model_strikes = dict(zip(stupid, odd_models, strict=True))
        chances = {plan.unhurt: 1 / len(throws)}
        for strike in plan.in_order(initiatives, side):
            odd = bool(odd_model_strikes.get(strike.striker.id))
            chances = _after_strike(plan, strike, odd, chances, negligible)
        for injuries, chance in chances.items():
            for wounds, share in _after_regeneration(injuries):
                found[wounds] += chance * share
    return found


def _after_strike(
    plan: RoundPlan,
    strike: PlannedStrike,
    odd_model_strikes: bool,
    before: dict[Injuries, float],
    negligible: float,
) -> dict[Injuries, float]:
    numbers_on = cache(lambda target: plan.numbers(strike.attack, target))
    after: dict[Injuries, float] = defaultdict(float)
    for injuries, chance in before.items():
        target, models = plan.target(strike, injuries), plan.models_striking(strike, injuries)
        if plan.is_halved(strike):
            models = plan.halved(strike, models, odd_model_strikes)
        if target is None or not models:
            after[injuries] += chance
            continue
        if (handlers := plan.handlers_sharing(strike, injuries)) is not None:
            for ending, share in _after_impact_on_pack(
                plan, strike, models, injuries, target, handlers
            ):
                after[ending] += chance * share
            continue
        numbers = numbers_on(target)
        results = list(_strike_chances(numbers, _attack_chances(strike, models)))
        # The likeliest result is always kept, so that a long round cannot drop every ending.
        floor = min(negligible**2, chance * max(share for _, share in results))
        for (wounds, lethal), share in results:
            if chance * share >= floor:
                after[plan.injured(injuries, target, strike, numbers, wounds, lethal)] += (
                    chance * share
                )
    least = min(negligible, max(after.values()))
    return {injuries: chance for injuries, chance in after.items() if chance >= least}


def _after_impact_on_pack(
    plan: RoundPlan,
    strike: PlannedStrike,
    models: int,
    before: Injuries,
    beasts: int,
    handlers: int,
) -> Iterator[tuple[Injuries, float]]:
    """Yield each result of impact hits that beasts and handlers share, with its chance."""
    on_beasts, on_handlers = (plan.numbers(strike.attack, at) for at in (beasts, handlers))
    each = float(d6_chance(score_to_hit_handlers(strike.enemy)))
    for hits, chance in _attack_chances(strike, models).items():
        for theirs, share in successes(hits, each).items():
            for first, one in _total_chances(on_beasts, hits - theirs):
                hurt = plan.injured(before, beasts, strike, on_beasts, *first)
                for second, other in _total_chances(on_handlers, theirs):
                    ending = plan.injured(hurt, handlers, strike, on_handlers, *second)
                    yield ending, chance * share * one * other


def _attack_chances(strike: PlannedStrike, models: int) -> Chances:
    """Return the chance of each number of attacks or impact hits that some models make."""
    if strike.impact:
        return repeated(amount_chances(strike.impact), models)
    attacks, profile = models * strike.attacks_each, strike.striker.profile
    if (dice := profile.dice_for("attacks")) and not strike.is_extra:
        rolls = repeated(amount_chances(read_amount(dice)), models)
        return added(rolls, {attacks - profile.attacks * models: 1})
    return {attacks: 1}


def _strike_chances(
    numbers: AttackNumbers, attacks: Chances
) -> Iterator[tuple[tuple[int, int], float]]:
    for number, chance in attacks.items():
        yield from ((total, chance * share) for total, share in _total_chances(numbers, number))


@lru_cache(maxsize=4096)
def _total_chances(numbers: AttackNumbers, attacks: int) -> list[tuple[tuple[int, int], float]]:
    """Return the chance of each total of some attacks' wounds, and of those by killing blows."""
    totals = {(0, 0): 1.0}
    for _ in range(attacks):
        more: dict[tuple[int, int], float] = defaultdict(float)
        for (wounds, lethal), chance in totals.items():
            for (further, is_lethal), share in wound_chances(numbers).items():
                more[wounds + further, lethal + further * is_lethal] += chance * share
        totals = {total: chance for total, chance in more.items() if chance > NEGLIGIBLE**2}
    return list(totals.items())


def _after_regeneration(injuries: Injuries) -> Iterator[tuple[tuple[int, ...], float]]:
    regained = (
        successes(injury.regenerable, float(d6_chance(injury.regeneration))).items()
        if injury.regenerable
        else [(0, 1.0)]
        for injury in injuries
    )
    for throw in itertools.product(*regained):
        wounds = (injury.wounds - back for injury, (back, _) in zip(injuries, throw, strict=True))
        yield tuple(wounds), math.prod(share for _, share in throw)
