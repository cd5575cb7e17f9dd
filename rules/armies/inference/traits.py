"""Infers a listed unit's traits and Unit Strength from its rules, profiles and names."""

import re

from rules.armies.inference.command import champion_names
from rules.armies.inference.named_rules import (
    SPELLINGS,
    army_traits_of,
    is_regiment,
    traits_spelt,
    unlisted_traits,
)
from rules.armies.inference.profile_rows import RowRoles, T, W, cell_value, mount_wounds
from rules.armies.inference.saves import has_replaced_shield, wears_heavy_armour
from rules.armies.inference.weapons import gear_of, has_great_weapon, magic_weapon_of, missile_of
from rules.armies.listing import Entry
from rules.core.words import join_words, quoted
from rules.data.core import CORE
from rules.data.special_rules import CORE_TRAITS, MAGIC_ITEMS, TRAITS, EffectKind
from rules.parsing.names import fold_name
from rules.units.command_models import ONE_A_SIDE
from rules.units.handlers import needs_handlers
from rules.units.vocabulary import (
    VOCABULARY,
    WORDS,
    any_mentions,
    ends_with,
    is_one_of,
    mentions,
    without_brackets,
)

SIZES = VOCABULARY.sizes
UNIT_STRENGTH_RULE = re.compile(r"unit strength[ :(]{0,3}([1-9]\d?)?\)?")
# The traits that a champion, a standard bearer or a mount gives to the whole unit.
SHARED_TRAITS = {"standard", "musician", "champion", "flyer"}
# A unit with one of these traits rides something.
MOUNTED = {"cavalry", "chariot", "rides-large-monster"}
# The words that end the name of something that is ridden.
RIDDEN = (*WORDS.steeds, *WORDS.monsters, *WORDS.chariots)
# The traits that a mount gives to the character who rides it.
MOUNT_TRAITS = {"fear", "terror", "stupidity"}
# On a unit that shoots, a rule with one of these effects may be only its missile weapon's.
MISSILE_EFFECTS: tuple[EffectKind, ...] = ("piercing", "wounds each", "flaming")


def traits_named(*names: str) -> set[str]:
    """Return the core traits that any of these names spells."""
    return {trait for name in set(names) for trait in traits_spelt(name) if trait in CORE_TRAITS}


def _listed_traits(entry: Entry, roles: RowRoles, character: bool) -> set[str]:
    """Return the traits that the list gives to every model of the entry, and its command."""
    traits = traits_named(*entry.categories, *gear_of(entry))
    # An entry of several models with a general among them mixes his rules with his bodyguard's.
    if entry.models == 1 or "general" not in traits:
        traits |= traits_named(*(rule for rule in entry.rules if rule not in entry.item_rules))
    from_mount = MOUNT_TRAITS if character and roles.mount else set()
    traits |= traits_named(*entry.extras) & (SHARED_TRAITS | from_mount)
    if champion_names(entry, roles):
        traits.add("champion")
    if magic_weapon_of(entry):
        traits.add("magical attacks")
    if has_great_weapon(entry):  # its own rule, unlike the trait, makes an exception for a charge
        traits.discard("strikes last")
    if has_replaced_shield(entry):
        traits.discard("shield")
    if roles.machine or missile_of(entry, []):
        traits = {name for name in traits if not any(map(TRAITS[name].has_effect, MISSILE_EFFECTS))}
    traits |= army_traits_of(entry, is_regiment(entry, roles))
    if not entry.handlers:  # without them, a pack's rules are left to the players
        traits = {name for name in traits if not needs_handlers(TRAITS[name])}
    if not character:  # whips that a regiment lists belong to its handlers
        traits = {name for name in traits if not TRAITS[name].has_effect("strikes over beasts")}
    return traits - {"character", *(("champion",) if character else ONE_A_SIDE)}


def is_character(entry: Entry) -> bool:
    """Return whether the entry is a character, by its categories, its options or its title."""
    if entry.models > 1:
        return False
    if "character" in traits_named(*entry.categories, *entry.options):
        return True
    if entry.categories:
        kinds = (name for name in entry.categories if not mentions(name, ("non", "not", "nor")))
        return any_mentions(kinds, ("character",))
    return any_mentions(entry.options, WORDS.leaders) or ends_with(entry.book_name, WORDS.titles)


def traits_of(entry: Entry, roles: RowRoles, character: bool, guesses: list[str]) -> set[str]:
    """Return all of a unit's traits, and append a note to `guesses` for any that is guessed."""
    traits = _listed_traits(entry, roles, character)
    if character:
        traits.add("character")
    if wears_heavy_armour(entry):
        traits.add("heavy-armour")
    if any_mentions((*entry.options, *entry.extras, entry.mount), SPELLINGS["barding"]):
        traits.add("barding")
    traits |= unlisted_traits(entry, roles, traits, guesses)
    if not character and ends_with(entry.book_name, WORDS.swarms):
        traits.add("swarm")
    if roles.mount:
        large = "large-monster" in traits | traits_named(*entry.extras)
        large |= mount_wounds(roles.mount) >= SIZES.monster_wounds
        traits -= {"large-monster", "cavalry"}
        traits.add("chariot" if roles.chariot else "rides-large-monster" if large else "cavalry")
    elif roles.chariot or (roles.own and ends_with(entry.book_name, WORDS.chariots)):
        traits.add("chariot")
    elif roles.own and not entry.mount:
        if is_monster_sized(roles) and not character and entry.models == entry.copies:
            traits.add("large-monster")
    else:
        traits |= _traits_from_names(entry, traits, guesses)
    creature = roles.mount.name if roles.mount else entry.book_name
    # A list that prints a unit's rules would say that it flies, but may leave out its mount's.
    may_omit_flight = roles.mount or not entry.rules
    if "flyer" not in traits and may_omit_flight and ends_with(creature, WORDS.winged):
        guesses.append(f"flies, as {quoted(creature)}")
        traits.add("flyer")
    return traits - {"cavalry"} if "chariot" in traits else traits


def is_monster_sized(roles: RowRoles) -> bool:
    """Return whether a unit's own profile has a large monster's Toughness and Wounds."""
    own = roles.own
    return own is not None and min(cell_value(own, T), cell_value(own, W)) >= SIZES.monster


def _traits_from_names(entry: Entry, traits: set[str], guesses: list[str]) -> set[str]:
    """Guess from names alone what a unit is or rides, for when its profiles do not show it."""
    name = entry.book_name
    if any_mentions((name, *entry.options), WORDS.on_foot):
        return set()
    if mount := entry.mount or ("character" in traits and mount_named_by(entry)):
        trait = _chariot_or_monster(mount, "rides-large-monster") or "cavalry"
        found = [trait, *(["flyer"] if ends_with(mount, WORDS.winged) else [])]
        guesses.append(f"{join_words(found)}, from {quoted(mount)}")
        return set(found)
    if named := _chariot_or_monster(name, "large-monster"):
        guesses.append(f"{named}, from its name")
        return {named}
    if "cavalry" in traits:
        return set()
    equipped = "barding" in traits or any(
        is_one_of(option, WORDS.riders_arms) for option in entry.options
    )
    if equipped or ("character" not in traits and mentions(name, WORDS.cavalry)):
        guesses.append(f"cavalry, from its {'equipment' if equipped else 'name'}")
        return {"cavalry"}
    return set()


def _chariot_or_monster(name: str, monster_trait: str) -> str | None:
    if ends_with(name, WORDS.chariots):
        return "chariot"
    return monster_trait if ends_with(name, WORDS.monsters) else None


def mount_named_by(entry: Entry) -> str | None:
    """Return the first of an entry's options that is named like a mount."""
    mounts = (
        without_brackets(option)
        for option in entry.options
        if ends_with(option, RIDDEN) and traits_spelt(option).isdisjoint(MAGIC_ITEMS)
    )
    return next((mount for mount in mounts if not is_one_of(mount, WORDS.not_mounts)), None)


def stated_unit_strength(entry: Entry, rule: str) -> int | None:
    """Return the number that a rule called Unit Strength gives, in its name or its words."""
    if not (named := UNIT_STRENGTH_RULE.fullmatch(fold_name(rule))):
        return None
    texts = " ".join(text.lower() for name, text in entry.texts if name == rule)
    stated = named[1] or next(iter(re.findall(r"unit strength of ([1-9]\d?)", texts)), None)
    return int(stated) if stated else None


def unit_strength_of(entry: Entry, roles: RowRoles, traits: set[str]) -> int | None:
    """Return the Unit Strength of one model with its mount, or None for the usual one."""
    rows = [roles.chariot] if roles.chariot else [row for row in (roles.own, roles.mount) if row]
    stated = [re.match(r"[1-9]\d?", row.size.strip()) for row in rows]
    wounds = cell_value(roles.own, W) if roles.own else 0
    ruled = (stated_unit_strength(entry, name) for name in (*entry.rules, *entry.options))
    if from_rule := next(filter(None, ruled), None):
        size = from_rule
    elif stated and all(stated):
        size = sum(int(match[0]) for match in stated if match)
    elif "chariot" in traits:
        size = SIZES.chariot
    elif "rides-large-monster" in traits:
        size = 1 + (mount_wounds(roles.mount) if roles.mount else SIZES.monster)
    elif "large-monster" in traits:
        size = wounds or SIZES.monster
    elif "character" not in traits and (
        wounds >= SIZES.large_wounds or (not wounds and ends_with(entry.book_name, WORDS.large))
    ):
        size = CORE.formation.large_strength
    else:
        return SIZES.cavalry if "cavalry" in traits else None
    return min(size, CORE.highest_characteristic)
