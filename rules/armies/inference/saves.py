"""Works out a listed unit's armour and ward saves, from its equipment and its rules' texts.

A function that takes `guesses` appends a note to it for each thing that it had to guess.
"""

import re
from collections.abc import Iterable, Iterator

from rules.armies.inference.named_rules import (
    army_traits_of,
    is_champions_item,
    is_regiment,
    rules_spelt,
    traits_spelt,
    unlisted_traits,
)
from rules.armies.inference.profile_rows import RowRoles
from rules.armies.inference.weapons import (
    SUITS,
)
from rules.armies.listing import Entry
from rules.core.words import quoted
from rules.data.special_rules import MAGIC_ITEMS, TRAITS, ArmourSave, RuleSet, rule_set
from rules.parsing.names import fold_name
from rules.units.vocabulary import (
    VOCABULARY,
    WORDS,
    is_one_of,
    match_key,
    mentions,
    without_brackets,
)

ARMOUR = VOCABULARY.armour
# The words that the name of an ordinary suit or shield is made of.
ARMOUR_WORDS = {match_key(word) for name in (*SUITS, *WORDS.shield) for word in name.split()}
SAVE_SCORE = re.compile(r"(?<![\d+-])([1-6]) ?\+")
STATED_ARMOUR = re.compile(
    r"armou?r(?: save| value)?[ :(]{0,3}([1-6])\+|\b([1-6])\+ armou?r"
    r"|^(?:save )?([1-6])\+(?: save)?$",
    re.M,
)
NATURAL_ARMOUR = re.compile(r"scaly skin[ :(]{0,3}([2-6])\+|armou?red hide \(([1-3])\)")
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


def read_save(text: str) -> int | None:
    """Return the first save in the text, such as 4 for "4+"."""
    found = SAVE_SCORE.search(text)
    return int(found[1]) if found else None


def _suit_save(option: str) -> int | None:
    return next((suit.save for suit in ARMOUR.suits if mentions(option, suit.words)), None)


def _is_shield(option: str) -> bool:
    return mentions(without_brackets(option), WORDS.shield)


def has_replaced_shield(entry: Entry) -> bool:
    """Return whether an option was taken in place of the shield that the list still names."""
    return any(re.search(r"\(replaces? shield", fold_name(option)) for option in entry.options)


def is_only_a_save(name: str) -> bool:
    """Return whether an option does nothing but improve the armour save."""
    folded = fold_name(name)
    words = set(map(match_key, without_brackets(folded).split()))
    return bool(
        (words <= ARMOUR_WORDS and (_suit_save(name) or _is_shield(name)))
        or (is_one_of(name, ("scaly skin",)) and _suit_save(name))
        or STATED_ARMOUR.match(folded)
        or NATURAL_ARMOUR.match(folded)
    )


def wears_heavy_armour(entry: Entry) -> bool:
    # Brackets are ignored, since "Scaly skin (Heavy armour)" gives the save without the weight.
    return any(
        (save := _suit_save(without_brackets(option))) and save <= ARMOUR.heavy
        for option in entry.options
    )


def _best_save(saves: Iterable[int | None]) -> int | None:
    return min(filter(None, saves), default=None)


def armour_of(entry: Entry, roles: RowRoles, steps: int, guesses: list[str]) -> int | None:
    """Return the better of the printed save and the one worked out from the equipment.

    `steps` is the improvement that the unit gets from its mount and barding.
    """
    names = "\n".join(map(fold_name, (*entry.options, *entry.rules)))
    rules = _army_rules(entry, roles, names)
    saves = {name: save for name in rules if (save := rules[name].save)}
    saves |= _stated_armour(entry, is_regiment(entry, roles))
    if fixed := {name: save.fixed for name, save in saves.items() if save.fixed}:
        best = min(fixed, key=fixed.__getitem__)
        guesses.append(f"armour {fixed[best]}+, from {quoted(best)}")
        return fixed[best]
    steps += "shield" in rules or _has_shield(entry, roles)
    steps += sum(save.improves for save in saves.values())
    suits = (
        *map(_suit_save, _worn(entry, roles)),
        *entry.suits,
        *(save.suit for save in saves.values()),
    )
    suit = _best_save(suits) or ARMOUR.unarmoured
    worked_out = max(ARMOUR.best, suit - steps * ARMOUR.step - _natural_armour(names))
    printed = (read_save(row.armour) for row in (roles.own, roles.chariot) if row)
    named = (int("".join(score)) for score in STATED_ARMOUR.findall(names))
    stated = _best_save((*printed, *named))
    # A printed save may leave out the options that were bought.
    if worked_out >= (stated or ARMOUR.unarmoured):
        return stated
    guesses.append(f"armour {worked_out}+, from its equipment")
    return worked_out


def _army_rules(entry: Entry, roles: RowRoles, names: str) -> RuleSet:
    """Return the army rules and magic items that may change a unit's armour save."""
    traits = army_traits_of(entry, is_regiment(entry, roles))
    # A later edition lists a mount's thick skin under this name, and it must not count twice.
    if "armoured hide" not in names:
        traits |= unlisted_traits(entry, roles, traits, [])
    return rule_set(tuple(sorted(traits)))


def _natural_armour(names: str) -> int:
    """Return how much a scaly skin or an armoured hide among these names improves a save."""
    improvements = (
        ARMOUR.unarmoured - int(scales) if scales else int(hide)
        for scales, hide in NATURAL_ARMOUR.findall(names)
    )
    return max(improvements, default=0)


def _worn(entry: Entry, roles: RowRoles) -> list[str]:
    """Return the options that may be the ordinary armour of the unit's main kind of model."""
    regiment = is_regiment(entry, roles)
    own = roles.own.name if roles.own else ""
    others = tuple(row.name for row in entry.rows if regiment and not mentions(own, (row.name,)))
    return [
        name
        for name in entry.options
        if not mentions(name, others)  # like the Ungor Shields of a herd of gors
        if not any(
            trait in MAGIC_ITEMS and (regiment or TRAITS[trait].save)
            for trait in traits_spelt(name, entry.army)
        )
    ]


def _has_shield(entry: Entry, roles: RowRoles) -> bool:
    """Return whether an entry's options include a shield that is not a built-in magic item."""
    return not has_replaced_shield(entry) and any(map(_is_shield, _worn(entry, roles)))


def ward_of(entry: Entry, roles: RowRoles, guesses: list[str]) -> int | None:
    """Return the unit's best ward save that always applies, from its profile or its rules."""
    if roles.own and (stated := read_save(roles.own.ward)):
        return max(stated, 2)
    always, sometimes = _stated_wards(entry, is_regiment(entry, roles))
    if not always:
        guesses += (f"no ward from {quoted(name)}, which has conditions" for name in sometimes[:1])
        return None
    best = min(always, key=always.__getitem__)
    guesses.append(f"ward {always[best]}+, from {quoted(best)}")
    return always[best]


def _sentences(entry: Entry, regiment: bool) -> Iterator[tuple[str, str]]:
    """Yield the name of each rule or item that may state the unit's save, with each sentence."""
    for name, text in (*((name, name) for name in (*entry.options, *entry.rules)), *entry.texts):
        traits = traits_spelt(name, entry.army)
        rules = rules_spelt(name, entry.army)
        if "ward" in rules.kinds or any(rules[trait].save for trait in rules):
            continue  # the built-in rule gives its saves, with any conditions
        is_item = name in entry.item_rules and not mentions(name, WORDS.banners)
        if not (regiment and (is_item or any(map(is_champions_item, traits)))):
            yield from ((name, part.strip()) for part in " ".join(text.lower().split()).split("."))


def _stated_armour(entry: Entry, regiment: bool) -> dict[str, ArmourSave]:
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


def _stated_wards(entry: Entry, regiment: bool) -> tuple[dict[str, int], list[str]]:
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
    for name in (*_stated_armour(entry, regiment), *_stated_wards(entry, regiment)[0]):
        texts = [text for other, text in entry.texts if match_key(other) == match_key(name)]
        words = set(re.findall(r"[^\W\d]+", fold_name(" ".join(texts) or name)))
        if words <= {*WORDS.about_saves, *(fold_name(name).split() if texts else ())}:
            found.add(match_key(name))
    return found
