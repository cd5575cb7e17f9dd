"""Works out the scores that an attack needs, from its weapon and every special rule involved.

The dice, the odds that players are shown and the computer all use `attack_numbers`.
"""

import math
from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple, get_args

from rules.combat.chances import Chances, mean, repeated, successes
from rules.core.dice import Reroll, d6_chance, rerolled_below
from rules.core.options import Options
from rules.core.state import State
from rules.core.state_cache import cached_per_state
from rules.core.units import Unit
from rules.data.core import CORE
from rules.data.special_rules import (
    AttackEffect,
    Condition,
    DefenceEffect,
    Effect,
    EffectKind,
    RuleSet,
)
from rules.parsing.numbers import Amount, read_amount
from rules.units.effects import ANY_TIME, Effects, Situation, effects_on

IMPOSSIBLE = 7  # a score that no D6 can reach
ONE_WOUND = Amount(0, 0, 1)
FIGHTING = Situation(frozenset({"fighting"}))
SHOOTING = Situation(frozenset({"shooting"}))
# The kinds of effect for which an attack's result names the rule.
FIGHTING_EFFECTS: tuple[EffectKind, ...] = ("attacks", "weapon_skill", "fighting ranks")
ATTACKERS_EFFECTS: tuple[EffectKind, ...] = (
    *get_args(AttackEffect),
    "strength",
    "ballistic_skill",
    *FIGHTING_EFFECTS,
)
TARGETS_EFFECTS: tuple[EffectKind, ...] = (*get_args(DefenceEffect), "toughness")
ARMOUR_EFFECTS: tuple[EffectKind, ...] = ("armour", "fixed armour", "reroll armour")


class Attack(NamedTuple):
    """An attack as its weapon or its cause makes it, before any special rule.

    It rolls to hit only if it has an `attacker`, and its `situation` is a fight or a shot.
    """

    strength: int = 0
    own_strength: bool = False  # the attacker's Strength is added
    attacker: Unit | None = None  # whose profile and rules it uses
    situation: Situation = ANY_TIME
    modifier: int = 0  # to the roll to hit
    only_sixes: bool = False  # hit, as when afraid or against a defended obstacle
    armour: bool = True  # whether the target gets its armour save
    piercing: int = 0
    flaming: bool = False
    magical: bool = False
    wounds: Amount = ONE_WOUND  # caused by each unsaved hit
    by: str | None = None  # the name of the unit that rolls its dice
    reroll_wounds: Reroll = None
    is_only_fire: bool = False  # so it cannot wound those who are immune to fire


class HitNumbers(NamedTuple):
    """What is needed to roll an attack to hit, which is all that a shot at terrain rolls."""

    hit: tuple[int, ...]
    reroll_hits: Reroll


class SaveRules(NamedTuple):
    """Those of an attack's rules that matter only if its target comes to make a save."""

    armour: tuple[str, ...] = ()  # that improve the armour save
    ward: tuple[str, ...] = ()
    unused: tuple[str, ...] = ()  # notes on a shield that a two-handed weapon leaves no hand for


class AttackNumbers(NamedTuple):
    """Everything that is needed to roll an attack on one target, or to work out its odds."""

    hit: tuple[int, ...]  # the scores to roll in turn; none if it hits automatically
    reroll_hits: Reroll
    poison: bool
    strength: int
    wound: int
    reroll_wounds: Reroll
    killing_blow: int  # the wounds that a 6 to wound causes, or 0 if it is an ordinary wound
    armour: int
    ward: int
    wounds: Amount
    multiple: int  # each of those wounds counts as this many
    most_wounds: int  # from one hit, since one model's wounds never pass to another
    regeneration: int
    flaming: bool
    special_rules: tuple[str, ...]  # the rules that changed these numbers
    destroys: bool = False  # any unsaved wound destroys the model, as Strength 7 does a chariot
    reroll_armour: Reroll = None
    save_rules: SaveRules = SaveRules()

    @property
    def mean_wounds(self) -> float:
        """Return the wounds that one attack causes on average, after regeneration."""
        return mean(lasting_wound_chances(self))


@cached_per_state
def attack_numbers(state: State, attack: Attack, target: Unit) -> AttackNumbers:
    """Return the numbers of an attack on this target. Random characteristics count as stored."""
    if any(_changes_others_attacks(unit.rules) for unit in state.units.values()):
        return _work_out_numbers(state, attack, target)
    return _numbers_without_friends(attack, target, state.options)


@lru_cache(maxsize=1024)
def _changes_others_attacks(rules: RuleSet) -> bool:
    """Return whether any of these rules makes an attack depend on who else is near."""
    return any(
        (effect.near or effect.joined_by or effect.applies_to in ("unit", "friends", "avengers"))
        and effect.does in ATTACKERS_EFFECTS + TARGETS_EFFECTS
        for _, effect in rules.effects
    )


@lru_cache(maxsize=4096)
def _numbers_without_friends(attack: Attack, target: Unit, options: Options) -> AttackNumbers:
    """Return an attack's numbers when no third unit bears on them, so that they can be kept."""
    return _work_out_numbers(State(options=options), attack, target)


def _work_out_numbers(state: State, attack: Attack, target: Unit) -> AttackNumbers:
    ours, theirs = _effects_of_both(state, attack, target)
    hit = _scores_to_hit(attack, target, ours, theirs)
    toughness, usual_strength = theirs.characteristic(target, "toughness"), _strength(attack, ours)
    most = max(ours.amounts("strength matches toughness"), default=0)
    strength = max(usual_strength, min(toughness, most))
    wound = to_wound(strength, toughness, state.options)
    if wound != IMPOSSIBLE:
        wound = _within_one_die(wound - ours.total("to wound"))
    is_immune = attack.is_only_fire and "fire-immune" in target.rules
    harmless = is_immune or theirs.has("cannot be wounded")
    may_poison = len(hit) == 1 and not harmless
    whole_model = target.wounds_each - (target.wounded if target.models == 1 else 0)
    may_regenerate = not target.this_turn.burnt
    destroys = any(strength >= least for least in theirs.amounts("destroyed by strength"))
    rules, save_rules = _rules_involved(attack, target, ours, theirs, may_poison, may_regenerate)
    return AttackNumbers(
        hit=hit,
        reroll_hits=_reroll(ours, "reroll hits", "reroll 1s to hit"),
        poison=may_poison and ours.has("poison") and not theirs.has("immune to poison"),
        strength=strength,
        wound=IMPOSSIBLE if harmless else wound,
        reroll_wounds=attack.reroll_wounds or _reroll(ours, "reroll wounds", "reroll 1s to wound"),
        killing_blow=whole_model if ours.has("killing blow") else 0,
        armour=IMPOSSIBLE if destroys else _armour_save(attack, target, strength, ours, theirs),
        ward=min([target.ward or IMPOSSIBLE, *theirs.amounts("ward")]),
        wounds=Amount(0, 0, whole_model) if destroys else _wounds_each(attack, ours),
        multiple=math.prod(theirs.amounts("wounds taken")),
        most_wounds=target.wounds_each,
        regeneration=min([IMPOSSIBLE, *(theirs.amounts("regeneration") if may_regenerate else ())]),
        flaming=attack.flaming or ours.has("flaming"),
        special_rules=rules
        + (theirs.rules("destroyed by strength") if destroys else ())
        + (ours.rules("strength matches toughness") if strength > usual_strength else ()),
        destroys=destroys,
        reroll_armour="failed" if theirs.has("reroll armour") else None,
        save_rules=save_rules,
    )


def _reroll(effects: Effects, failed: EffectKind, ones: EffectKind) -> Reroll:
    return "failed" if effects.has(failed) else "ones" if effects.has(ones) else None


def hit_numbers(state: State, attack: Attack, target: Unit | None) -> HitNumbers:
    """Return an attack's numbers to hit this target, or to hit terrain if it is None."""
    ours, theirs = _effects_of_both(state, attack, target)
    reroll = _reroll(ours, "reroll hits", "reroll 1s to hit")
    return HitNumbers(_scores_to_hit(attack, target, ours, theirs), reroll)


def rules_preventing_wounds(state: State, attack: Attack, target: Unit) -> tuple[str, ...]:
    """Return the target's rules by which this attack cannot wound it, whatever its Strength."""
    _, theirs = _effects_of_both(state, attack, target)
    return theirs.rules("cannot be wounded")


def _effects_of_both(state: State, attack: Attack, target: Unit | None) -> tuple[Effects, Effects]:
    """Return the effects on an attack's maker, and those on its target."""
    attacker, situation = attack.attacker, attack.situation._replace(enemy=target)
    ours = effects_on(state, attacker, situation) if attacker else Effects()
    if not target:
        return ours, Effects()
    holds: dict[Condition, bool] = {
        "fighting": "fighting" in situation.conditions,
        "shooting": "shooting" in situation.conditions,
        "flaming attack": attack.flaming or ours.has("flaming"),
        "magical attack": attack.magical or ours.has("magical"),
    }
    conditions = frozenset(filter(holds.get, holds))
    attacked = Situation(conditions, attacker, strength=_strength(attack, ours))
    return ours, effects_on(state, target, attacked)


def _scores_to_hit(
    attack: Attack, target: Unit | None, ours: Effects, theirs: Effects
) -> tuple[int, ...]:
    attacker, conditions = attack.attacker, attack.situation.conditions
    modifier = attack.modifier + ours.total("to hit") + theirs.total("to be hit")
    if attacker and "shooting" in conditions:
        scores = to_hit(ours.characteristic(attacker, "ballistic_skill"), modifier)
        return max(scores, (max(theirs.amounts("hit only on"), default=0),))
    if attacker and target and "fighting" in conditions:
        needs = to_hit_in_melee(
            ours.characteristic(attacker, "weapon_skill"),
            theirs.characteristic(target, "weapon_skill"),
        )
        needs = 6 if attack.only_sixes else _within_one_die(needs - modifier)
        if ours.has("cowers"):
            return (IMPOSSIBLE if needs == 6 else 6,)
        return (min(ours.amounts("hits on"), default=needs),)
    return ()


def _within_one_die(needs: int) -> int:
    """Return a score changed so that a 1 always fails and a 6 always succeeds."""
    return max(2, min(6, needs))


def _strength(attack: Attack, ours: Effects) -> int:
    if fixed := ours.amounts("fixed strength"):
        return max(fixed)
    user = attack.attacker if attack.own_strength else None
    own = ours.characteristic(user, "strength") if user else 0
    return min(attack.strength + own, CORE.highest_characteristic)


def _armour_save(
    attack: Attack, target: Unit, strength: int, ours: Effects, theirs: Effects
) -> int:
    if not attack.armour or ours.has("ignores armour"):
        return IMPOSSIBLE
    armour = max(1, (target.best_armour or IMPOSSIBLE) - theirs.total("armour"))
    armour = min(theirs.amounts("fixed armour"), default=armour)
    return min(IMPOSSIBLE, to_save(armour, strength, attack.piercing + ours.total("piercing")))


def _wounds_each(attack: Attack, ours: Effects) -> Amount:
    effects = (found.effect for found in ours.of("wounds each"))
    amounts = (read_amount(effect.dice or str(effect.amount)) for effect in effects)
    return max([attack.wounds, *amounts], key=lambda amount: amount.mean)


def _rules_involved(
    attack: Attack,
    target: Unit,
    ours: Effects,
    theirs: Effects,
    may_poison: bool,
    may_regenerate: bool,
) -> tuple[tuple[str, ...], SaveRules]:
    """Return the rules that can bear on an attack, and which of them bear only on its saves."""
    if not (ours.active or theirs.active):
        return (), SaveRules()
    fighting = "fighting" in attack.situation.conditions
    matters = {
        "magical": _is_affected_by_magic(target),
        "poison": may_poison,
        "destroyed by strength": False,  # the caller adds it, knowing the Strength
        "strength matches toughness": False,  # as above
        "large target": False,  # it is among a shot's own modifiers
        "immune to poison": may_poison and ours.has("poison"),
        "regeneration": may_regenerate,
        "strength": attack.own_strength,
        "ballistic_skill": not fighting,
        **dict.fromkeys(FIGHTING_EFFECTS, fighting),
    }
    attacking = (kind for kind in ATTACKERS_EFFECTS if matters.get(kind, True))
    defending = [kind for kind in TARGETS_EFFECTS if matters.get(kind, True)]
    put_away = {
        found.rule
        for found in theirs.of("armour")
        if found.effect.amount < 0 and "two hands" in found.effect.when
    }
    used = [found for found in theirs.of(*defending) if found.rule not in put_away]
    has_save = _armour_save(attack, target, _strength(attack, ours), ours, Effects()) < IMPOSSIBLE
    unused = tuple(f"no use of the target's {rule}" for rule in sorted(put_away) if has_save)
    dazzled = (one.rule for one in theirs.of("weapon_skill") if fighting and one.effect.sets)
    disarmed = ours.rules("no weapon", "no ordinary weapon") if fighting else ()
    is_armed = attack.attacker and attack.attacker.rules.magic_weapon
    stopped = theirs.rules("stops magic weapons") if is_armed else ()
    attackers, others = (*ours.rules(*attacking), *disarmed), (*dazzled, *stopped)
    named = (*attackers, *(found.rule for found in used), *others, *unused)
    always_named = {*attackers, *others, *(one.rule for one in used if not _helps_save(one.effect))}
    saving = Effects(tuple(found for found in used if found.rule not in always_named))
    save_rules = SaveRules(saving.rules(*ARMOUR_EFFECTS), saving.rules("ward"), unused)
    return tuple(dict.fromkeys(named)), save_rules


def _helps_save(effect: Effect) -> bool:
    return effect.does in (*ARMOUR_EFFECTS, "ward") and effect.amount >= 0


def _is_affected_by_magic(unit: Unit) -> bool:
    """Return whether any of a unit's rules depends on whether an attack on it is magical."""
    return any("magical attack" in effect.when + effect.unless for _, effect in unit.rules.effects)


def to_hit(ballistic_skill: int, modifier: int) -> tuple[int, ...]:
    """Return the scores that a shot must roll in turn: one, or a 6 and then another.

    A 1 always misses.
    """
    needs = max(2, CORE.shooting.base - ballistic_skill - modifier)
    if needs <= 6:
        return (needs,)
    follow_up = CORE.shooting.after_a_six[needs - 7 : needs - 6]
    return (6, *follow_up) if follow_up else (IMPOSSIBLE,)


def range_modifier(distance: float, longest: float) -> int:
    """Return the penalty to hit at over half of a weapon's `longest` range, or else 0."""
    return CORE.shooting.long_range if distance > longest / 2 else 0


def to_hit_in_melee(skill: int, enemy: int) -> int:
    """Return the score that this Weapon Skill needs to hit the `enemy` Weapon Skill."""
    if skill > enemy:
        return CORE.melee.better
    return CORE.melee.outclassed if enemy > 2 * skill else CORE.melee.even


def to_wound(strength: int, toughness: int, options: Options) -> int:
    """Return the score that this Strength needs to wound this Toughness."""
    step = max(0, toughness - strength - CORE.to_wound_from)
    if step < len(CORE.to_wound):
        return CORE.to_wound[step]
    return 6 if options.sixes_always_wound == "on" else IMPOSSIBLE


def to_save(armour: int | None, strength: int, piercing: int = 0) -> int:
    """Return the score needed for an armour save. A 1 always fails."""
    worsened = max(0, strength - CORE.armour_ignores_strength) + piercing
    return max(2, armour + worsened) if armour else IMPOSSIBLE


def _chance(needs: int) -> float:
    return float(d6_chance(needs))


def _chances_with_reroll(needs: int, reroll: Reroll) -> tuple[float, float]:
    """Return the chance that a roll succeeds, and the chance that it does so with a 6."""
    first = _chance(needs)
    tries = 2 - _chance(rerolled_below(needs, reroll)) if reroll else 1
    return first * tries, tries / 6 if first else 0


def chance_to_hit(numbers: AttackNumbers | HitNumbers) -> float:
    """Return the chance that one attack hits."""
    if not numbers.hit:
        return 1
    first, _ = _chances_with_reroll(numbers.hit[0], numbers.reroll_hits)
    return first * math.prod(map(_chance, numbers.hit[1:]))


@lru_cache(maxsize=4096)
def wound_chances(numbers: AttackNumbers) -> dict[tuple[int, bool], float]:
    """Return the chance of each result of one attack: its wounds, and whether by a killing blow."""
    hit = chance_to_hit(numbers)
    poisoned = _chances_with_reroll(numbers.hit[0], numbers.reroll_hits)[1] if numbers.poison else 0
    wound, six = _chances_with_reroll(numbers.wound, numbers.reroll_wounds)
    killing = (hit - poisoned) * six if numbers.killing_blow else 0
    ordinary = poisoned + (hit - poisoned) * wound - killing
    past_ward = 1 - _chance(numbers.ward)
    saved, _ = _chances_with_reroll(numbers.armour, numbers.reroll_armour)
    unsaved = ordinary * (1 - saved) * past_ward
    found = {(0, False): 1 - unsaved - killing * past_ward}
    for size, chance in amount_chances(numbers.wounds).items():
        result = (min(size * numbers.multiple, numbers.most_wounds), False)
        found[result] = found.get(result, 0) + unsaved * chance
    return found | ({(numbers.killing_blow, True): killing * past_ward} if killing else {})


def amount_chances(amount: Amount) -> Chances:
    """Return the chance of each result of rolling an amount, which is never below 0."""
    die = dict.fromkeys(range(1, amount.sides + 1), 1 / max(1, amount.sides))
    found: Chances = defaultdict(float)
    for total, chance in repeated(die, amount.dice).items():
        found[max(0, total + amount.bonus)] += chance
    return found


@lru_cache(maxsize=4096)
def lasting_wound_chances(numbers: AttackNumbers) -> Chances:
    """Return the chance of each number of wounds from one attack, after regeneration."""
    found: Counter[int] = Counter()
    for (wounds, is_killing_blow), chance in wound_chances(numbers).items():
        stays = 1 if is_killing_blow else 1 - _chance(numbers.regeneration)
        found.update({left: chance * share for left, share in successes(wounds, stays).items()})
    return dict(found)
