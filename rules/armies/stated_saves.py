"""Reads the armour and ward saves that a list states in the words of its other rules."""

import re
from collections.abc import Iterator

from rules.armies.listing import Entry
from rules.armies.named_rules import is_champions_item, traits_spelt
from rules.data.special_rules import ArmourSave, rule_set
from rules.parsing.names import fold_name
from rules.units.vocabulary import WORDS, match_key, mentions

ARMOUR_IN_TEXT = re.compile(
    r"(?:^|\b(?:gives?|confers?|grants?|provides?|has|have)\b[a-z' ]{0,40}?)"
    r"(?:([1-6])\+ armou?r save|armou?r save of ([1-6])\+)"
)
NOT_IMPROVED = re.compile(r"(?:not|n't|never) be (?:improved|increased)|nothing improves")
# Words which show that an armour save is someone else's, or only a part of the whole.
ANOTHER_SAVE = re.compile(
    r"\b(?:example|eg|opponents?|targets?|mounts?|steeds?|chariots?|shields?|helm|helmet|scaly)\b"
)
WARD = re.compile(r"\b([2-6])\+ ?(?:ward|ws$)|\bward(?: save)?(?: of)?[ :(]{0,3}([2-6])\+")
# Words which show that a save does not always apply.
CONDITION = re.compile(
    r"\b(?:if|when|whenever|while|whilst|until|unless|may|once|only|within|enemy|caused by)\b"
    r"|\bagainst (?!(?:any|all) (?:wounds|hits|attacks|damage))"
)


def _sentences(entry: Entry, regiment: bool) -> Iterator[tuple[str, str]]:
    """Yield the name of each rule or item that may state the unit's save, with each sentence."""
    for name, text in (*((name, name) for name in (*entry.options, *entry.rules)), *entry.texts):
        traits = traits_spelt(name, entry.army)
        rules = rule_set(tuple(traits))
        if "ward" in rules.kinds or any(rules[trait].save for trait in rules):
            continue  # the built-in rule gives its saves, with any conditions
        is_item = name in entry.item_rules and not mentions(name, WORDS.banners)
        if not (regiment and (is_item or any(map(is_champions_item, traits)))):
            yield from ((name, part.strip()) for part in " ".join(text.lower().split()).split("."))


def stated_armour(entry: Entry, regiment: bool) -> dict[str, ArmourSave]:
    """Return the armour save that each of the entry's rules and items states outright."""
    sentences = list(_sentences(entry, regiment))
    fixed = {name for name, sentence in sentences if NOT_IMPROVED.search(sentence)}
    found = {}
    for name, sentence in sentences:
        if "+" not in sentence or sentence == name.lower():
            continue
        stated = ARMOUR_IN_TEXT.search(sentence)
        if stated and not (
            CONDITION.search(sentence) or ANOTHER_SAVE.search(f"{name.lower()} {sentence}")
        ):
            score = int(stated[1] or stated[2])
            found[name] = ArmourSave(fixed=score) if name in fixed else ArmourSave(suit=score)
    return found


def stated_wards(entry: Entry, regiment: bool) -> tuple[dict[str, int], list[str]]:
    """Return each ward that always applies by its rule's name, and the rules with other wards."""
    always: dict[str, int] = {}
    sometimes: list[str] = []
    for name, sentence in _sentences(entry, regiment):
        scores = [int(before or after) for before, after in WARD.findall(sentence)]
        if scores and CONDITION.search(sentence):
            sometimes.append(name)
        elif scores:
            always[name] = min(scores)
    return always, sometimes


def rules_that_only_state_saves(entry: Entry, regiment: bool) -> set[str]:
    """Return the key of each rule whose saves were taken, and whose words say nothing else."""
    found = set()
    for name in (*stated_armour(entry, regiment), *stated_wards(entry, regiment)[0]):
        texts = [text for other, text in entry.texts if match_key(other) == match_key(name)]
        words = set(re.findall(r"[^\W\d]+", fold_name(" ".join(texts) or name)))
        if words <= {*WORDS.about_saves, *(fold_name(name).split() if texts else ())}:
            found.add(match_key(name))
    return found
