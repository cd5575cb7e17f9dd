"""Rolls one round of close combat, on land or aboard ship: blows, the result and break tests."""

import dataclasses
from collections.abc import Callable
from functools import cache
from typing import Literal, NamedTuple

from rules.combat.attack_numbers import IMPOSSIBLE
from rules.combat.break_tests import BreakTest, can_crumble, roll_break_test
from rules.combat.challenges import Challenge, find_challenge, is_character
from rules.combat.combat_result import CombatResult, Score, Scoring, after_defeat
from rules.combat.engagement import Engagement
from rules.combat.round_plan import Hindrance, Injuries, Part, PlannedStrike, RoundPlan
from rules.combat.wounds import (
    Blows,
    crash_chariot,
    remove_models,
    roll_hits,
    roll_wounds,
    take_wounds,
    wound_monster,
)
from rules.core.characters import is_with_unit
from rules.core.dice import ScoreRolls, Test
from rules.core.orders import Play
from rules.core.pieces import Side
from rules.core.units import LastRound, Unit
from rules.data.special_rules import SPECIAL_RULES
from rules.record import Record, replace
from rules.units.effects import effects_on, use_up
from rules.units.handlers import score_to_hit_handlers, with_handlers_wounded
from rules.units.profiles import roll_characteristic, with_rolled

EVEN_CHANCE = 4  # the score of a roll-off, and for a stupid unit's odd model to strike


class Strike(Record):
    """The blows that some models struck together in a round."""

    unit: str
    side: Side
    target: str
    hit: ScoreRolls
    blows: Blows
    wounds: int  # no more than the target had left, except in a challenge
    fallen: int
    by_mounts: bool = False
    by_champion: bool = False
    target_part: Part = "own"
    is_picked_out: bool = False  # there was more than one possible target, so it is named
    hindrance: Hindrance | None = None
    special_rules: tuple[str, ...] = ()  # the rules that changed when it came, or how many struck
    is_impact: bool = False
    by_handlers: bool = False


class Duel(Record):
    """A challenge, by the names of the characters or of the champions' units."""

    challenger: str
    opponent: str
    outcome: Literal["accepted", "refused", "goes on"]
    champions: tuple[str, ...] = ()  # those of the two names that stand for a champion


class Regenerated(Record):
    unit: str
    rolls: ScoreRolls


class OddModel(Record):
    """The roll for whether the odd model of a stupid unit strikes."""

    unit: str
    test: Test


class RulesLost(Record):
    """A unit has lost these rules, like frenzy, by losing a round or refusing a challenge."""

    unit: str
    special_rules: tuple[str, ...]


class Fight(Record):
    """The result of one round of close combat."""

    sides: tuple[tuple[str, ...], tuple[str, ...]]
    attacks: tuple[Strike, ...]
    fallen: tuple[int, int]  # by side
    margin: int  # by which the first side won
    break_tests: tuple[BreakTest, ...]
    scores: tuple[Score, ...] = ()  # by side, if anything but wounds could count
    in_first_round: tuple[str, ...] = ()  # the units for which this round began a fight
    is_wipe_out: bool = False
    duel: Duel | None = None
    roll_off: Test | None = None  # if it is passed, the first side strikes first among equals
    regenerated: tuple[Regenerated, ...] = ()
    rules_lost: tuple[RulesLost, ...] = ()
    special_rules: tuple[str, ...] = ()  # the rules that added to a side's result
    odd_models: tuple[OddModel, ...] = ()


def resolve_combat_round(play: Play, fight: Engagement) -> Fight:
    """Fight one round between two sides, remove the casualties and roll the losers' break tests."""
    # The plan reads the units as they were, while `play` changes its own.
    fight = dataclasses.replace(fight, state=replace(play.state, units=dict(play.state.units)))
    challenge = find_challenge(fight)
    plan = RoundPlan(fight, challenge)
    scoring = Scoring(plan)
    strikes, injuries, roll_off, odd_models = _roll_strikes(play, plan)
    wounds, regenerated = _roll_regeneration(play, plan, injuries)
    result = scoring.result(wounds)
    _record_round(play, plan, challenge, result)
    _remove_casualties(play, plan, wounds)
    wrecked = {strike.target for strike in strikes if strike.blows.destroys and strike.fallen}
    for chariot in (unit for unit in fight.hosts if unit.name in wrecked):
        crash_chariot(play, chariot)
    ours, theirs = (
        sum(u.headcount - play.current(u).headcount for u in side) for side in fight.sides
    )
    losers = fight.sides[result.margin > 0] if result.margin else ()
    survivors = [unit for unit in map(play.current, losers) if unit.models]
    rules_lost = _lose_rules_by_refusing(play, plan) + _lose_rules(play, survivors)
    tests = _roll_break_tests(play, fight, scoring, result, survivors)
    scored = [what for score in result.scores for what in score if what != "wounds"]
    for side, score in zip(fight.sides, result.scores, strict=True):
        for unit in side:
            use_up(play, unit, score)
    known = {*SPECIAL_RULES, *play.state.own_rules}
    return Fight(
        (tuple(unit.name for unit in fight.sides[0]), tuple(unit.name for unit in fight.sides[1])),
        strikes,
        (ours, theirs),
        result.margin,
        tests,
        result.scores if fight.is_formed or scored else (),
        tuple(host.name for host in fight.hosts if fight.is_first_round(host)),
        result.is_wipe_out,
        _as_duel(challenge) if challenge else None,
        roll_off,
        regenerated,
        rules_lost,
        tuple(dict.fromkeys(what for what in scored if what in known)),
        odd_models,
    )


class _Striking(NamedTuple):
    """All the blows of a round, with the rolls that decided who struck and in what order."""

    strikes: tuple[Strike, ...]
    injuries: Injuries
    roll_off: Test | None
    odd_models: tuple[OddModel, ...]


def _roll_strikes(play: Play, plan: RoundPlan) -> _Striking:
    """Roll every strike of a round in order."""
    with_initiative = cache(lambda striker: with_rolled(play, striker, "initiative"))
    initiatives = [plan.initiative(one, with_initiative(one.striker)) for one in plan.strikes]
    first_side, roll_off = plan.side_that_wins_ties(initiatives), None
    if first_side is None:
        roll_off = play.dice.to("roll-off").test(EVEN_CHANCE)
        first_side = 0 if roll_off.passed else 1
    odd_models: dict[str, OddModel] = {}

    def odd_model_strikes(name: str) -> bool:
        if name not in odd_models:
            odd_models[name] = OddModel(name, play.dice.to("stupidity", name).test(EVEN_CHANCE))
        return odd_models[name].test.passed

    strikes, injuries = [], plan.unhurt
    for planned in plan.in_order(initiatives, first_side):
        target = plan.target(planned, injuries)
        models = 0 if target is None else _count_models(plan, planned, injuries, odd_model_strikes)
        if target is not None and models:
            shares = {target: _roll_attacks(play, planned, models)}
            if (handlers := plan.handlers_sharing(planned, injuries)) is not None:
                faces = play.dice.to("who", planned.attack.by).faces(shares[target])
                if theirs := sum(face >= score_to_hit_handlers(planned.enemy) for face in faces):
                    shares = {target: len(faces) - theirs, handlers: theirs}
            for victim, attacks in shares.items():
                strike, injuries = _roll_strike(play, plan, planned, attacks, victim, injuries)
                strikes.append(strike)
    return _Striking(tuple(strikes), injuries, roll_off, tuple(odd_models.values()))


def _count_models(
    plan: RoundPlan,
    strike: PlannedStrike,
    injuries: Injuries,
    odd_model_strikes: Callable[[str], bool],
) -> int:
    """Return how many models make a strike, rolling for a stupid unit's odd model if it has one."""
    models = plan.models_striking(strike, injuries)
    if not plan.is_halved(strike):
        return models
    fewer, more = (plan.halved(strike, models, odd) for odd in (False, True))
    return more if more > fewer and odd_model_strikes(strike.striker.name) else fewer


def _roll_strike(
    play: Play,
    plan: RoundPlan,
    strike: PlannedStrike,
    attacks: int,
    target: int,
    injuries: Injuries,
) -> tuple[Strike, Injuries]:
    striker, victim = strike.striker, plan.victims[target]
    attack = strike.attack
    if not strike.impact:
        attack = attack._replace(attacker=with_rolled(play, striker, "weapon_skill", "strength"))
    struck = with_rolled(play, victim.unit, "weapon_skill", "toughness")
    numbers = plan.numbers(attack, target, struck)
    (hit,) = roll_hits(play, numbers, attacks, attack.by) if numbers.hit else (ScoreRolls((), 0),)
    hits = hit.passed if numbers.hit else attacks
    wounding = roll_wounds(play, numbers, victim.unit, hits, hit.sixes, attack.by)
    due = attacks * numbers._replace(regeneration=IMPOSSIBLE).mean_wounds
    play.tally_wounds(striker.side, wounding.wounds, due)
    after = plan.injured(injuries, target, strike, numbers, wounding.wounds, wounding.lethal)
    before, now = injuries[target].wounds, after[target].wounds
    enemies = [host.id for host in plan.fight.hosts if host.side != striker.side]
    rules = [rule for rule in strike.timing_rules if rule not in numbers.special_rules]
    use_up(play, striker, (*rules, *numbers.special_rules))
    rules += effects_on(plan.fight.state, striker).rules("stupid") if plan.is_halved(strike) else ()
    rules += plan.formation_rules(strike)
    return Strike(
        striker.name,
        striker.side,
        victim.unit.name,
        hit,
        wounding.blows,
        now - before,
        victim.fallen(now) - victim.fallen(before),
        strike.part == "mount",
        strike.is_leader,
        victim.part,
        enemies != [victim.unit.id] or victim.part != "own",
        strike.hindrance,
        (*rules, *(["fear"] if strike.hindrance == "fear" else [])),
        bool(strike.impact),
        strike.part == "handlers",
    ), after


def _roll_attacks(play: Play, strike: PlannedStrike, models: int) -> int:
    """Return how many attacks or impact hits some models make, rolling if that is random."""
    striker, attacks = strike.striker, strike.attacks_each * models
    if strike.impact:
        return sum(strike.impact.roll(play.dice.to("hits", striker.name)) for _ in range(models))
    if striker.profile.dice_for("attacks") and not strike.is_extra:
        rolled = roll_characteristic(play, striker, "attacks", models)
        return max(0, attacks + rolled - striker.profile.attacks * models)
    return attacks


def _roll_regeneration(
    play: Play, plan: RoundPlan, injuries: Injuries
) -> tuple[list[int], tuple[Regenerated, ...]]:
    """Roll to regenerate, and return each victim's lasting wounds with the rolls that were made."""
    wounds, found = [], []
    for victim, injury in zip(plan.victims, injuries, strict=True):
        name = victim.unit.name
        rolls = play.dice.to("regenerate", name).handful(injury.regenerable, injury.regeneration)
        wounds.append(injury.wounds - rolls.passed)
        if rolls.faces:
            found.append(Regenerated(name, rolls))
    return wounds, tuple(found)


def _record_round(
    play: Play, plan: RoundPlan, challenge: Challenge | None, result: CombatResult
) -> None:
    """Mark every unit as having fought, and store what the next round needs to know."""
    fight, opponents = plan.fight, {}
    if challenge and not challenge.is_refused:
        one, other = challenge.challenger.id, challenge.opponent.id
        opponents = {one: other, other: one}
    hindered = {strike.host.id for strike in plan.strikes if strike.hindrance == "obstacle"}
    for side, enemies, lead in zip(fight.sides, fight.sides[::-1], (1, -1), strict=True):
        margin = result.margin * lead
        for unit in side:
            last = LastRound(
                play.state.turn,
                tuple(enemy.id for enemy in enemies),
                "won" if margin > 0 else "lost" if margin else "drew",
                opponents.get(unit.id),
                margin > 0 or fight.host(unit).id not in hindered,
            )
            play.change(unit, last_round=last)
            play.mark_this_turn(unit, has_fought=True, refused_challenge=plan.is_at_rear(unit))


def _remove_casualties(play: Play, plan: RoundPlan, wounds: list[int]) -> None:
    """Give each victim its wounds. A monster takes its own before its slain rider leaves it."""
    for victim, taken in reversed(list(zip(plan.victims, wounds, strict=True))):
        unit = play.current(victim.unit)
        if not (taken := min(taken, victim.wounds_left)):
            continue
        if victim.part == "mount":
            wound_monster(play, unit, taken)
        elif victim.part == "handlers":
            play.add(with_handlers_wounded(unit, taken))
        elif victim.part == "own":
            take_wounds(play, unit, taken)
        elif taken < victim.wounds_left:
            play.change(unit, champion_wounded=unit.champion_wounded + taken)
        else:
            play.change(unit, champion_wounded=0, lost_rules=(*unit.lost_rules, "champion"))
            remove_models(play, unit, 1)


def _roll_break_tests(
    play: Play, fight: Engagement, scoring: Scoring, result: CombatResult, beaten: list[Unit]
) -> tuple[BreakTest, ...]:
    """Test each beaten unit. A living character tests by himself if his unit crumbles away."""
    tests: list[BreakTest] = []
    for unit in map(play.current, sorted(beaten, key=lambda unit: fight.host(unit).id != unit.id)):
        is_alone = unit.serves_ship or not is_with_unit(play.state, unit)
        host_has_tested = any(test.unit == fight.host(unit).name for test in tests)
        if unit.models and is_alone and not (host_has_tested and can_crumble(unit)):
            by_fear = scoring.is_outnumbered_by_fear(unit, result)
            tests.append(roll_break_test(play, unit, abs(result.margin), by_fear))
    return tuple(tests)


def _lose_rules_by_refusing(play: Play, plan: RoundPlan) -> tuple[RulesLost, ...]:
    found = []
    for unit in map(play.current, plan.fight.everyone):
        if unit.models and (lost := plan.rules_lost_by_refusing(unit)):
            play.change(unit, lost_rules=unit.lost_rules + lost)
            found.append(RulesLost(unit.name, lost))
    return tuple(found)


def _lose_rules(play: Play, beaten: list[Unit]) -> tuple[RulesLost, ...]:
    found = []
    for unit in map(play.current, beaten):
        if lost := after_defeat(unit).lost_rules[len(unit.lost_rules) :]:
            play.change(unit, lost_rules=unit.lost_rules + lost)
            found.append(RulesLost(unit.name, lost))
    return tuple(found)


def _as_duel(challenge: Challenge) -> Duel:
    pair = (challenge.challenger, challenge.opponent)
    return Duel(
        challenge.challenger.name,
        challenge.opponent.name,
        "refused" if challenge.is_refused else "goes on" if challenge.goes_on else "accepted",
        tuple(unit.name for unit in pair if not is_character(unit)),
    )
