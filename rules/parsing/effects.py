"""Reads a special rule's effects as a player types them, like `+1 S when charging, ward 5+`.

The phrases are in `rules/data/effect_words.toml`. A rule's `about` is its effects in the bot's own
wording, which reads back as the same rule.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, get_args

from rules.core.limits import LIMITS, check_number
from rules.core.refusal import Refusal
from rules.core.words import join_words, quoted
from rules.data.effect_words import PHRASES, ConditionWords, EffectWords, use_of
from rules.data.special_rules import (
    TRAITS,
    Bearer,
    Effect,
    RuleAttack,
    SpecialRule,
    TestKind,
)
from rules.parsing.names import exact_word, fold_name
from rules.parsing.typed_rule_attacks import (
    DISTANCE,
    cannot_read,
    read_attack,
    read_dice,
    write_attack,
)
from rules.parsing.typed_spells import SPELL_LABEL, read_spell
from rules.record import replace

NO_EFFECT = re.compile(r"(?:no effects?|nothing|none)(?: in (?:a )?battle)?")
ONCE = re.compile(r"\b(?:once (?:a|per|each) (?:(turn)|battle|game)|one use only)\b")
LABEL = re.compile(rf"(attack|model|unit|mount|friends within {DISTANCE}) ?: ?")
NEAR = re.compile(rf" within {DISTANCE} of (?:(?:the|a|an|its|their) )?(.+)")
AGAINST = re.compile(r" (?:against|vs\.?) (.+)| ?\((.+)\)")
FILLER = re.compile(
    r"(?:(?:it|they|he|she) )?(?:(?:has|have|gains?|gets?|gives?|may|can|is|are) )?(?:an? )?"
)
TESTS: tuple[TestKind, ...] = ("break", "panic", "fear", "terror", "stupidity", "rally", "restrain")
_TEST = f"(?:{'|'.join(TESTS)})"
PLACEHOLDERS = {
    "signed": r"(?P<signed>[+-]\d{1,3})",
    "number": r"(?P<number>\d{1,3})",
    "score": r"(?P<score>\d{1,3})\+?",
    "amount": r"(?P<amount>\d{0,3}d\d{1,3}(?:[+-]\d{1,3})?|\d{1,3})",
    "tests": rf"(?P<tests>{_TEST}(?:(?: and | or |/){_TEST})*)",
}
BEARERS: dict[str, Bearer] = {name: name for name in get_args(Bearer)}


class _Part(NamedTuple):
    """One phrase that has been read, with what it gives and how the bot writes it."""

    words: str
    effects: tuple[Effect, ...] = ()
    rule: str | None = None  # the built-in rule that it names, while it is given unchanged


def read_effects(typed: str) -> SpecialRule:
    """Return the rule that has these effects, or refuse with the part that cannot be read."""
    _check_length(typed)
    text = _normalised(typed)
    if NO_EFFECT.fullmatch(text):
        return SpecialRule("no effect", no_effect=True)
    if label := SPELL_LABEL.search(text):
        return _with_spell(label)
    uses = set(ONCE.findall(text))
    sections = _sections(ONCE.sub("", text))
    attack = read_attack(sections.pop("attack")) if "attack" in sections else None
    parts = {label: _read_section(label, phrases) for label, phrases in sections.items()}
    rule = _joined(parts, attack)
    if not rule.about or len(uses) > 1:
        raise cannot_read(typed)
    rule = _used_once(rule, parts, is_each_turn=any(uses)) if uses else rule
    _check_length(rule.about)
    return rule


def _check_length(effects: str) -> None:
    check_number("The length of a rule's effects", len(effects), 1, LIMITS.effects_length)


def _with_spell(label: re.Match[str]) -> SpecialRule:
    """Return the rule that gives the spell after this label, and any effects before it."""
    if ONCE.search(label.string):
        raise Refusal("I cannot limit how often a spell is cast. Leave that out, and keep count.")
    spell, words = read_spell(label, read_effects)
    before = label.string[: label.start()]
    rule = read_effects(before) if before else SpecialRule(kept_by="rider")
    if rule.no_effect:
        raise cannot_read(label.string)
    about = ", ".join(filter(None, (rule.about, words)))
    _check_length(about)
    return replace(rule, about=about, spell=spell)


def _normalised(typed: str) -> str:
    text = fold_name(typed.replace("\n", ",")).replace("armor", "armour").strip(" .")
    text = re.sub(r"\bre[- ]?rolls?\b", "reroll", text.replace("&", "and"))
    text = re.sub(r"(?<![\w+-])([+-]) (?=\d)", r"\1", text)  # as in "+ 1 S"
    text = re.sub(r"(?<=[a-z])(?=[+-]\d)", " ", text)  # as in "S+1"
    return re.sub(r"(?<![\w+-])[+-]\d+(?=[a-z])", r"\g<0> ", text)  # as in "+1S"


def _sections(text: str) -> dict[str, list[str]]:
    """Split the text into phrases, under the label that last came before each."""
    label, found = "model", dict[str, list[str]]()
    for piece in re.split(r"[,;]|\. ", text):
        phrase = " ".join(piece.split())
        if labelled := LABEL.match(phrase):
            label = f"friends within {int(labelled[2])}" if labelled[2] else labelled[1]
            phrase = phrase[labelled.end() :]
            if label == "attack" and label in found:
                raise Refusal("A rule gives one attack. Define another rule for the second.")
            found.setdefault(label, [])
        if phrase:
            found.setdefault(label, []).append(phrase)
    return found


def _with_stray_conditions(phrases: list[str]) -> list[str]:
    """Join a condition that a comma has cut off to its effect, if there is only one effect."""
    conditions = [phrase for phrase in phrases if phrase in _conditions_by_phrase()]
    effects = [phrase for phrase in phrases if phrase not in conditions]
    if conditions and len(effects) > 1:
        raise _unclear_condition(", ".join(phrases))
    return [" ".join((*effects, *conditions))] if conditions else effects


def _unclear_condition(typed: str) -> Refusal:
    return Refusal(
        f"In {quoted(typed)}, I cannot tell which effects have the condition. Put it straight "
        "after each one that does, with commas between them."
    )


def _read_section(label: str, phrases: list[str]) -> list[_Part]:
    """Read the phrases under one label, and give their effects to whoever it names."""
    if not phrases:
        raise cannot_read(f"{label}:")
    parts = [part for phrase in _with_stray_conditions(phrases) for part in _read_phrase(phrase)]
    if label == "model":
        return parts
    bearer, _, within = label.partition(" within ")
    check_number("The range in inches", int(within) if within else None, 1, LIMITS.inches)
    return [_given_to(part, BEARERS[bearer], int(within or 0)) for part in parts]


def _given_to(part: _Part, bearer: Bearer, within: int) -> _Part:
    effects = _changeable_effects(part, f"`{bearer}:`")
    uses = {use_of(effect.does) for effect in effects}
    barred = PHRASES.not_for_mounts if bearer == "mount" else PHRASES.not_shared
    fits = uses <= {"attack", "fight"} if bearer == "mount" else "always" not in uses
    if not fits or any(effect.does in barred for effect in effects):
        raise Refusal(f"{quoted(part.words)} cannot follow `{bearer}:`. Put it first instead.")
    if within and any(effect.near for effect in effects):
        raise Refusal(f"{quoted(part.words)} has two ranges. Keep one.")
    given = (replace(one, applies_to=bearer, within=within or one.within) for one in effects)
    return _Part(part.words, tuple(given))


def _read_phrase(phrase: str) -> list[_Part]:
    """Read one effect, or several with "and" between them."""
    if part := _read_part(phrase):
        return [part]
    pieces = phrase.split(" and ")
    parts = [part for piece in pieces if (part := _read_part(piece))]
    if len(parts) < len(pieces):
        raise cannot_read(next(piece for piece in pieces if not _read_part(piece)))
    has_conditions = [_read_plain(piece) is None for piece in pieces]
    if any(has_conditions) and not all(has_conditions):
        raise _unclear_condition(phrase)
    return parts


def _read_part(text: str, depth: int = 0) -> _Part | None:
    """Read an effect that may have conditions before or after it. Return None if it is not one."""
    if (plain := _read_plain(text)) or depth == LIMITS.effect_conditions:
        return plain
    for phrase, conditions in _conditions_by_phrase().items():
        rest = text.removesuffix(f" {phrase}").removesuffix(f" ({phrase})")
        rest = rest if rest != text else text.removeprefix(f"{phrase} ")
        if rest != text and (part := _read_part(rest, depth + 1)):
            return _with_condition(part, phrase, conditions)
    for pattern, change in ((NEAR, _near), (AGAINST, _against)):
        found = pattern.search(text)
        if found and (part := _read_part(text[: found.start()] + text[found.end() :], depth + 1)):
            return change(part, found)
    return None


def _read_plain(text: str) -> _Part | None:
    """Read an effect or the name of a built-in rule, with no conditions."""
    filler = FILLER.match(text)
    for words in dict.fromkeys((text, text[filler.end() :] if filler else text)):
        for pattern, entry in _effect_patterns():
            if found := pattern.fullmatch(words):
                return _effect_from(entry, found.groupdict())
        if name := exact_word(words, TRAITS, _rule_names):
            return _named_rule(name)
    return None


def _rule_names(name: str) -> tuple[str, ...]:
    return (name, f"{name}s", *TRAITS[name].spellings)


def _named_rule(name: str) -> _Part:
    rule = TRAITS[name]
    does_something = rule.effects or rule.grants or rule.attack or name in PHRASES.also_granted
    if name in PHRASES.not_granted or not does_something:
        raise Refusal(f"A rule cannot give {quoted(name)}. Make it one of the unit's `traits`.")
    return _Part(name, rule.effects, name)


@cache
def _effect_patterns() -> list[tuple[re.Pattern[str], EffectWords]]:
    def pattern(phrase: str) -> re.Pattern[str]:
        escaped = re.escape(phrase.lower()).replace(r"\{", "{").replace(r"\}", "}")
        return re.compile(escaped.format(**PLACEHOLDERS))

    return [(pattern(phrase), entry) for entry in PHRASES.effects for phrase in entry.phrases]


@cache
def _conditions_by_phrase() -> dict[str, list[ConditionWords]]:
    """Return the conditions that each phrase may mean, with the longest phrases first."""
    phrases = {phrase for condition in PHRASES.conditions for phrase in condition.phrases}
    return {
        phrase: [condition for condition in PHRASES.conditions if phrase in condition.phrases]
        for phrase in sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
    }


def _effect_from(entry: EffectWords, typed: dict[str, str]) -> _Part:
    """Return the effect that a phrase gives, from what was typed in its placeholders."""
    effect, written = Effect(entry.does, when=entry.when, unless=entry.unless), dict(typed)
    what = f"The number in {quoted(re.sub(r'{.*?}', '…', entry.phrases[0]))}"
    if number := typed.get("signed") or typed.get("number"):
        check_number(what, abs(int(number)), 1, entry.most)
        effect = replace(effect, amount=int(number))
        written |= {"signed": f"{effect.amount:+}", "number": str(effect.amount)}
    if score := typed.get("score"):
        check_number(what, int(score), entry.least, 6)
        effect = replace(effect, amount=int(score))
        written["score"] = f"{effect.amount}+"
    if amount := typed.get("amount"):
        written["amount"] = read_dice(amount, what, entry.most)
        effect = replace(effect, dice=written["amount"])
    if tests := typed.get("tests"):
        effect = replace(effect, tests=tuple(test for test in TESTS if test in tests))
        written["tests"] = " and ".join(effect.tests)
    return _Part(entry.phrases[0].format(**written), (effect,))


def _changeable_effects(part: _Part, change: str) -> tuple[Effect, ...]:
    """Return a part's effects. Refuse a named rule that is more than its effects."""
    rule = TRAITS[part.rule] if part.rule else None
    if rule and (rule.grants or rule.attack or rule.once or not rule.effects):
        raise Refusal(f"{quoted(part.words)} can only be given as it is, without {change}.")
    return part.effects


def _limitable_effects(part: _Part, words: str) -> tuple[Effect, ...]:
    """Return a part's effects. Refuse any that the bot applies at all times."""
    effects = _changeable_effects(part, quoted(words))
    if any(use_of(effect.does) == "always" for effect in effects):
        raise _does_not_fit(part, words)
    return effects


def _does_not_fit(part: _Part, condition: str) -> Refusal:
    uses = {use_of(effect.does) for effect in part.effects}
    fitting = [f"`{one.phrases[0]}`" for one in PHRASES.conditions if uses <= {*one.used}]
    advice = f"Try {join_words(fitting[:3], 'or')}." if fitting else "It takes no condition."
    return Refusal(f"I cannot apply {quoted(part.words)} {condition}. {advice}")


def _with_condition(part: _Part, phrase: str, meanings: list[ConditionWords]) -> _Part:
    effects = _limitable_effects(part, phrase)
    uses = {use_of(effect.does) for effect in effects}
    if not (condition := next((one for one in meanings if uses <= {*one.used}), None)):
        raise _does_not_fit(part, phrase)
    limited = tuple(
        replace(
            effect,
            when=tuple(sorted({*effect.when, *condition.when})),
            unless=tuple(sorted({*effect.unless, *condition.unless})),
        )
        for effect in effects
    )
    words = f"{part.words} {condition.phrases[0]}"
    if any(effect.does == "strength" and "shooting" in effect.when for effect in limited):
        raise Refusal("A shot has its weapon's Strength. Try `hits at Strength 4 when shooting`.")
    if any(_can_never_apply(effect) for effect in limited):
        raise Refusal(f"{quoted(words)} could never apply. Leave out one of its conditions.")
    return _Part(words, limited)


def _can_never_apply(effect: Effect) -> bool:
    needs_a_fight = {"fighting", "charging", "first round", "to the front"} & {*effect.when}
    return bool({*effect.when} & {*effect.unless} or (needs_a_fight and "shooting" in effect.when))


def _trait_in(typed: str) -> str:
    if trait := exact_word(typed, TRAITS, _rule_names):
        return trait
    raise Refusal(f"{quoted(typed)} is no trait that I know. Name one like `undead` or `general`.")


def _against(part: _Part, found: re.Match[str]) -> _Part:
    """Limit a part's effects to the enemies that a match of `AGAINST` names."""
    traits = tuple(dict.fromkeys(map(_trait_in, re.split(" or |/", found[1] or found[2]))))
    words = f"against {' or '.join(traits)}"
    effects = _limitable_effects(part, words)
    if any(effect.against for effect in effects):
        raise _does_not_fit(part, words)
    return _Part(f"{part.words} {words}", tuple(replace(one, against=traits) for one in effects))


def _near(part: _Part, found: re.Match[str]) -> _Part:
    """Limit a part's effects to within range of the friend that a match of `NEAR` names."""
    trait, within = _trait_in(found[2]), int(found[1])
    check_number("The range in inches", within, 1, LIMITS.inches)
    words = f"within {within} of {trait}"
    effects = _limitable_effects(part, words)
    if any(effect.within or effect.does in PHRASES.not_shared for effect in effects):
        raise _does_not_fit(part, words)
    near = (replace(effect, near=trait, within=within) for effect in effects)
    return _Part(f"{part.words} {words}", tuple(near))


def _joined(sections: dict[str, list[_Part]], attack: RuleAttack | None) -> SpecialRule:
    """Return the rule that is made of these parts, with the bearer's own written first."""
    ordered = sorted(sections.items(), key=lambda section: section[0] != "model")
    parts = [part for _, section in ordered for part in section]
    effects = [effect for part in parts if not part.rule for effect in part.effects]
    grants = [part.rule for part in parts if part.rule]
    if len({*effects, *grants}) < len(effects) + len(grants):
        raise Refusal("That gives the same effect twice. Give it once, with its whole number.")
    words = [*_section_texts(ordered), *([f"attack: {write_attack(attack)}"] if attack else [])]
    is_mounts = attack or any(effect.applies_to == "mount" for effect in effects)
    return SpecialRule(
        ", ".join(words),
        tuple(effects),
        attack,
        tuple(grants),
        kept_by="both" if is_mounts or grants else "rider",
    )


def _section_texts(sections: list[tuple[str, list[_Part]]]) -> Iterator[str]:
    for label, parts in sections:
        words = ", ".join(part.words for part in parts)
        yield words if label == "model" else f"{label}: {words}"


def _used_once(rule: SpecialRule, parts: dict[str, list[_Part]], is_each_turn: bool) -> SpecialRule:
    """Return the rule as one that is used up by the first attack, round or test that it changes."""
    words = "once a turn" if is_each_turn else "once a battle"
    if rule.attack and parts:
        raise Refusal(f"I cannot tell what is {words}. Define the attack as a rule by itself.")
    if shared := parts.keys() - {"model", "mount"}:
        raise Refusal(f"A rule that is {words} is its bearer's alone. Leave out `{min(shared)}:`.")
    every = [part for section in parts.values() for part in section]
    effects = tuple(effect for part in every for effect in _limitable_effects(part, words))
    return replace(
        rule,
        about=f"{rule.about}, {words}",
        effects=effects,
        grants=(),
        once="a turn" if is_each_turn else "a battle",
    )
