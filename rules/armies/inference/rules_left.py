"""Finds the rules and options of a listed unit that are left to the players."""

import re
from collections.abc import Iterator, Sequence

from rules.armies.inference.named_rules import (
    is_champions_item,
    is_regiment,
    rules_spelt,
    traits_spelt,
)
from rules.armies.inference.profile_rows import assign_row_roles
from rules.armies.inference.saves import is_only_a_save, rules_that_only_state_saves
from rules.armies.inference.traits import MOUNTED, mount_named_by, stated_unit_strength
from rules.armies.inference.weapons import (
    gear_in,
    gear_of,
    hand_weapon_named,
    is_plain_gear,
    magic_weapon_of,
    missile_named,
    missile_of_a_people,
)
from rules.armies.listing import Entry
from rules.armies.unit_names import short_name
from rules.core.limits import LIMITS
from rules.data.core import CORE
from rules.data.special_rules import HAND_WEAPONS, MAGIC_ITEMS, TRAITS, rule_set
from rules.units.custom_weapons import known_machine
from rules.units.vocabulary import (
    VOCABULARY,
    WORDS,
    count_and_name,
    in_brackets,
    is_one_of,
    match_key,
    mentions,
    whole_key,
    without_brackets,
)

KINDS_OF_UNIT = {"character", "cavalry", "chariot", "large-monster"}


def rules_left(
    entry: Entry, applied: tuple[str, ...], traits: set[str], guesses: list[str]
) -> tuple[str, ...]:
    """Return the names of the rules and options that the bot does not apply.

    `applied` holds the list's names for the unit's weapons and its champion.
    """
    unit = _AppliedRules(entry, applied, traits)
    extras = (part for name in (short_name(entry.mount), *entry.extras) for part in gear_in(name))
    found = (
        *(unit.note_for_rule(name) for name in entry.rules),
        *(unit.note_for_option(name) for name in gear_of(entry)),
        *(unit.note_for_extra(name) for name in extras),
        *(unit.rules[trait].leaves for trait in unit.rules),
    )
    notes = _each_named_once([note for note in found if note])
    if (over := len(notes) - LIMITS.notes) > 0:
        guesses.append(f"{over} of its rules left out of its notes")
    return tuple(notes[: LIMITS.notes])


class _AppliedRules:
    """What the bot applies for one entry. A `note_for` method returns None if a name is applied."""

    def __init__(self, entry: Entry, applied: tuple[str, ...], traits: set[str]) -> None:
        self.entry = entry
        self.rules = rule_set(tuple(sorted(traits)))
        roles = assign_row_roles(entry, "character" in traits)
        self.is_regiment = is_regiment(entry, roles)
        self.is_machine = bool(roles.machine or entry.is_machine)
        mounts = (entry.mount, mount_named_by(entry), roles.mount.name if roles.mount else "")
        self.parts = {
            match_key(part)
            for name in (*applied, entry.book_name, *(mounts if traits & MOUNTED else ()))
            for part in (name, *gear_in(name or "")[:1])
            if part
        }
        self.weapons = {weapon for name in applied for weapon in _weapons_named(name)}
        self.weapons |= set(filter(None, map(missile_of_a_people, applied)))
        carried = {weapon for name in gear_of(entry) for weapon in _weapons_named(name)}
        self.weapon_rules = tuple(
            name for weapon in self.weapons | carried for name in _rules_of_weapon(weapon)
        )
        self.saves = rules_that_only_state_saves(entry, self.is_regiment)

    def note_for_option(self, name: str) -> str | None:
        if traits_spelt(name, self.entry.army) or missile_of_a_people(name):
            return self.note_for_rule(name)
        if self._is_in_use(name):
            return None
        if weapon := missile_named(name) or hand_weapon_named(name):
            # A magic weapon must be used, so the one that it replaces does nothing.
            is_replaced = weapon in HAND_WEAPONS and magic_weapon_of(self.entry)
            return None if is_replaced else f"other weapon: {weapon}"
        return self.note_for_rule(name)

    def note_for_extra(self, name: str) -> str | None:
        if self._is_in_use(name) or (self.is_machine and self._needs_a_charge(name)):
            return None
        note = self.note_for_rule(name)
        if note and self.is_regiment and _weapons_named(name):
            return f"{name} on some models"
        return note

    def note_for_rule(self, name: str) -> str | None:
        if not match_key(name) or self._is_counted(name):
            return None
        if named := traits_spelt(name, self.entry.army):
            if all(self._has(trait, name) for trait in named):
                return None
            if self.is_regiment and any(map(is_champions_item, named)):
                return f"champion's {min(named)}"
        count, item = count_and_name(name)
        for trait in traits_spelt(item, self.entry.army):
            if any(rule.startswith(f"{trait} x") for rule in self.rules):
                return None  # a rule like "rune of fury x2" has all its copies
            if trait in self.rules:  # only one copy of it is applied
                is_more = count > 1 and not (self.is_regiment or TRAITS[trait].no_effect)
                return f"{count - 1} more {trait}" if is_more else None
        return name

    def _is_in_use(self, name: str) -> bool:
        """Return whether a name is that of the unit itself, or its mount, champion or weapons."""
        return match_key(name) in self.parts or not self.weapons.isdisjoint(_weapons_named(name))

    def _needs_a_charge(self, name: str) -> bool:
        """Return whether a built-in rule helps only on a charge, which a crew never makes."""
        rules = rules_spelt(name, self.entry.army)
        return bool(rules.effects) and all(
            "charging" in effect.when
            or (effect.only_for and not any(need in self.rules for need in effect.only_for))
            for _, effect in rules.effects
        )

    def _is_counted(self, name: str) -> bool:
        """Return whether a rule is already in the unit's weapons, its saves or its size."""
        return bool(
            is_plain_gear(name)
            or is_only_a_save(name)
            or match_key(name) in self.saves
            or is_one_of(name, self.weapon_rules)
            or self.weapons.intersection(_weapons_named(name))
            or stated_unit_strength(self.entry, name)
        )

    def _has(self, trait: str, name: str) -> bool:
        """Return whether the unit has a trait, or a built-in item that does what the trait does."""
        kinds = rule_set((trait,)).kinds
        from_item = name in self.entry.item_rules and trait not in MAGIC_ITEMS and kinds
        items = rule_set(tuple(item for item in self.rules if item in MAGIC_ITEMS))
        return (
            trait in self.rules
            or trait in KINDS_OF_UNIT
            or bool(from_item and kinds <= items.kinds)
        )


def _weapons_named(name: str) -> list[str]:
    """Return the known weapons that a name spells. A brace of pistols both shoots and fights."""
    found = (missile_named(name), hand_weapon_named(name), known_machine(name))
    return list(filter(None, found))


def _rules_of_weapon(name: str) -> Iterator[str]:
    """Yield the names that lists have for the rules that a known weapon's figures include."""
    melee, missile = HAND_WEAPONS.get(name), CORE.missiles.get(name)
    has = {
        "two_handed": melee and melee.two_handed,
        "strikes_last": melee and melee.has_effect("strikes last"),
        "ranks": melee and melee.has_effect("fighting ranks"),
        "move_or_fire": name in CORE.machines or (missile and missile.move_or_fire),
        "thrown": missile and missile.kind == "thrown",
        "piercing": missile and missile.piercing,
        "shots": missile and (missile.shots > 1 or missile.twice_within),
    }
    for figure, names in VOCABULARY.weapon_rules.items():
        if has[figure]:
            yield from names


def _each_named_once(notes: Sequence[str]) -> list[str]:
    """Return the notes with each thing named once, and its count after it."""
    names: dict[str, str] = {}
    counts: dict[str, int] = {}
    for note in notes:
        count, name = count_and_name(note)
        key = _spelling_key(name)
        if key not in names or names[key].isupper():
            names[key] = name
        # A roster names an item twice, as an option with its count and as its rule.
        counts[key] = max(count, counts.get(key, 1))
    return [name if counts[key] == 1 else f"{name} x{counts[key]}" for key, name in names.items()]


def _spelling_key(note: str) -> str:
    """Return a key that is the same for "Blesssed Charm (Talisman)" and "Blessed Charm"."""
    name = without_brackets(note) if mentions(in_brackets(note), WORDS.item_kinds) else note
    return re.sub(r"(\D)\1+", r"\1", whole_key(name))
