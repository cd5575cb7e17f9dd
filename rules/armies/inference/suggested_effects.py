"""Suggests a rule's effects from its text in a roster, if that text plainly and wholly states them.

Each sentence is put into the words that `/rule define` takes. If any part of any sentence cannot be
read, there is no suggestion. The roster's own text is never kept.
"""

import re
from collections.abc import Iterable

from rules.armies.inference.magic import proposed_spell
from rules.armies.inference.profile_rows import assign_row_roles
from rules.armies.inference.traits import is_character
from rules.armies.listing import Entry
from rules.armies.unit_names import short_name
from rules.core.limits import LIMITS
from rules.core.refusal import Refusal
from rules.data.effect_words import use_of
from rules.data.rules_left import RULES_LEFT
from rules.data.special_rules import SpecialRule
from rules.parsing.effects import read_effects
from rules.parsing.names import fold_name
from rules.units.vocabulary import mentions

WORDING = RULES_LEFT.wording
OPENING = re.compile(
    rf"(?:(?:(?P<unit>{'|'.join(WORDING.units)})|{'|'.join(WORDING.bearers)}) )?"
    rf"(?:(?:{'|'.join(WORDING.verbs)}) )*(?:an? )?"
)


def suggested_effects(entries: Iterable[Entry]) -> tuple[tuple[str, str], ...]:
    """Return the names of the rules whose texts state their effects, each with those effects.

    A rule gets none unless every unit that has it would give the same.
    """
    readings: dict[str, set[str]] = {}
    for entry in entries:
        for name, text in entry.texts[: RULES_LEFT.most_texts]:
            reading = proposed_spell(text) or _suggestion(entry, name, text)
            readings.setdefault(short_name(name), set()).add(reading)
        for name, text in entry.spells:
            readings.setdefault(name, set()).add(proposed_spell(text))
    agreed = ((name, *texts) for name, texts in readings.items() if len(texts) == 1)
    return tuple((name, text) for name, text, *_ in agreed if text)[: LIMITS.own_rules]


def _suggestion(entry: Entry, name: str, text: str) -> str:
    """Return the effects that a text states, unless they may be narrower than the text says.

    They may be only a champion's or a mount's, or only against an enemy that the name gives.
    """
    is_narrower = short_name(name) in entry.extras or mentions(name, WORDING.names_an_enemy)
    if is_narrower or not (rule := read_stated_effects(text)):
        return ""
    roles = assign_row_roles(entry, is_character(entry))
    has_beasts = entry.mount or roles.mount or roles.chariot
    is_item = short_name(name) in (*entry.item_rules, *entry.magic_weapons)
    changes_blows = any(use_of(effect.does) in ("attack", "fight") for effect in rule.effects)
    return "" if has_beasts and changes_blows and not is_item else rule.about


def read_stated_effects(text: str) -> SpecialRule | None:
    """Return the rule that a text states, or None if any of the text is not understood."""
    if not 0 < len(text) <= LIMITS.effects_length:
        return None
    sentences = filter(None, (part.strip() for part in re.split(r"[.;\n]", text)))
    parts = sorted(map(_without_opening, sentences))
    for_bearer = [words for is_units, words in parts if not is_units]
    for_unit = [f"unit: {words}" for is_units, words in parts if is_units]
    try:
        rule = read_effects(", ".join(dict.fromkeys((*for_bearer, *for_unit))))
    except Refusal:
        return None
    return None if rule.no_effect else rule


def _without_opening(sentence: str) -> tuple[bool, str]:
    """Return whether a sentence is about a whole unit, and what it says after its subject and verb.

    Its commas become "and", so that a condition whose reach is unclear is refused.
    """
    words = re.sub(r",(?: and)? ", " and ", fold_name(sentence))
    for pattern, plain in WORDING.rewordings:
        words = re.sub(pattern, plain, words)
    opening = OPENING.match(words)
    assert opening
    return bool(opening["unit"]), words[opening.end() :]
