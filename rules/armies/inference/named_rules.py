"""Finds the built-in rules and magic items that a list's names spell."""

from collections import defaultdict
from typing import get_args

from rules.armies.inference.profile_rows import RowRoles
from rules.armies.listing import Entry
from rules.core.words import join_words
from rules.data.special_rules import (
    ARMY_BOOKS,
    ARMY_RULES,
    CORE_TRAITS,
    MAGIC_ITEMS,
    TRAITS,
    BehaviourEffect,
    RuleSet,
    rule_set,
)
from rules.units.vocabulary import (
    LONGEST_NAME,
    VOCABULARY,
    WORDS,
    any_mentions,
    count_and_name,
    in_brackets,
    is_one_of,
    mentions,
    whole_key,
    without_brackets,
)

SPELLINGS = {
    name: (name, *TRAITS[name].spellings, *VOCABULARY.traits.get(name, ())) for name in TRAITS
}
# Brackets after these never limit them, as they do in Hatred (High Elves) or Regeneration (6+).
UNLIMITED_TRAITS = {
    *("standard", "musician", "champion", "flyer", "general", "battle standard"),
    *("character", "cavalry", "chariot", "large-monster", "barding", "heavy-armour", "shield"),
    *MAGIC_ITEMS,
}
# The words that name each army rule's own army.
ARMY_NAMES = {name: book.names for book in ARMY_BOOKS.values() for name in book.rules | book.items}
# A mount's rule with only these effects changes nothing about its rider's own fighting.
MOVEMENT_EFFECTS = {"move", *get_args(BehaviourEffect)}


def _traits_by_key() -> dict[str, frozenset[str]]:
    found = defaultdict(set)
    for trait in SPELLINGS.keys() - {"flying-high"}:
        for spelling in SPELLINGS[trait]:
            found[whole_key(spelling)].add(trait)
    return {key: frozenset(traits) for key, traits in found.items()}


TRAITS_BY_KEY = _traits_by_key()


def traits_spelt(name: str, army: str = "") -> frozenset[str]:
    """Return the traits that a name spells in this army's list, unless brackets limit them."""
    name = name[:LONGEST_NAME]
    found = TRAITS_BY_KEY.get(whole_key(name)) or (
        trait
        for trait in TRAITS_BY_KEY.get(whole_key(without_brackets(name)), ())
        if not _is_limited(trait, in_brackets(name).strip("()[]{} "))
    )
    return frozenset(trait for trait in found if _suits_army(trait, army))


def rules_spelt(name: str, army: str) -> RuleSet:
    """Return the rules that a name spells in this army's list, with those that they grant."""
    return rule_set(tuple(sorted(traits_spelt(name, army))))


def _is_limited(trait: str, brackets: str) -> bool:
    """Return whether the words in brackets after a rule's name make it less than that rule."""
    rule = TRAITS[trait]
    return not (
        trait in UNLIMITED_TRAITS
        or rule.no_effect
        or is_one_of(brackets, WORDS.unlimited)
        or mentions(brackets, WORDS.item_kinds)
        or any(brackets == f"{effect.amount}+" for effect in rule.effects)  # Regeneration (4+)
    )


def _suits_army(trait: str, army: str) -> bool:
    return not (army and TRAITS[trait].own_army_only) or mentions(army, ARMY_NAMES[trait])


def is_regiment(entry: Entry, roles: RowRoles) -> bool:
    """Return whether an entry is a unit of several models, and not machines or chariots."""
    return entry.models > 1 and not (roles.machine or roles.chariot)


def is_champions_item(trait: str) -> bool:
    """Return whether a regiment that lists this trait has it only on its champion."""
    return trait in MAGIC_ITEMS and not (TRAITS[trait].banner or TRAITS[trait].no_effect)


def army_traits_of(entry: Entry, regiment: bool) -> set[str]:
    """Return the army rules and magic items that an entry lists, and that are the whole unit's."""

    def named(names: tuple[str, ...]) -> set[str]:
        uncounted = (count_and_name(name)[1] for name in names)
        found = {trait for name in uncounted for trait in traits_spelt(name, entry.army)}
        return found - CORE_TRAITS.keys()

    traits = named((*entry.options, *entry.rules))
    traits |= {trait for trait in named(entry.extras) if _reaches_from_extras(trait)}
    for count, name in map(count_and_name, entry.options):
        for trait in traits_spelt(name, entry.army):
            if (several := f"{trait} x{count}") in TRAITS:  # like "rune of fury x2"
                traits = traits - {trait} | {several}
    return {trait for trait in traits if not (regiment and is_champions_item(trait))}


def _reaches_from_extras(trait: str) -> bool:
    """Return whether a mount's, a champion's or a standard bearer's rule can be the unit's."""
    rule = TRAITS[trait]
    if rule.banner or rule.no_effect:
        return True
    effects = (effect for _, effect in rule_set((trait,)).effects)
    return trait in ARMY_RULES and all(
        effect.applies_to != "model" or effect.does in MOVEMENT_EFFECTS for effect in effects
    )


def unlisted_traits(
    entry: Entry, roles: RowRoles, traits: set[str], guesses: list[str]
) -> set[str]:
    """Return the further traits that the army books give a unit of this army and name."""
    names = (entry.book_name, roles.own.name if roles.own else "")
    mounts = () if roles.chariot else (entry.mount, roles.mount.name if roles.mount else "")
    found: set[str] = set()
    for book in ARMY_BOOKS.values():
        for given in book.gives:
            armies = given.armies or book.names
            is_its_army = not armies or mentions(entry.army, armies)
            is_named = not given.units or any_mentions(names, given.units)
            is_spared = any_mentions(names, given.not_units) or (traits | found) & {*given.unless}
            rides = not given.mounts or any_mentions(mounts, given.mounts)
            if is_its_army and is_named and rides and not is_spared:
                found.update(set(given.traits) - traits)
    if with_effects := sorted(trait for trait in found if rule_set((trait,)).effects):
        guesses.append(f"{join_words(with_effects)}, from its army")
    return found
