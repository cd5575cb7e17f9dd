"""Recognises weapons and other gear under the names that catalogues give them."""

import re
from functools import lru_cache

from rules.armies.listing import Entry
from rules.data.core import CORE
from rules.data.special_rules import HAND_WEAPONS
from rules.parsing.names import fold_name
from rules.units.traits_and_weapons import hand_weapon_names, weapon_names
from rules.units.vocabulary import (
    VOCABULARY,
    WORDS,
    in_brackets,
    is_one_of,
    match_key,
    names_by_key,
    without_brackets,
)

MISSILES = names_by_key(
    {n: (*weapon_names(n), *VOCABULARY.weapons.get(n, ())) for n in CORE.missiles}
)
HAND_WEAPON_KEYS = names_by_key(
    {name: (*hand_weapon_names(name), *VOCABULARY.weapons.get(name, ())) for name in HAND_WEAPONS}
)
SUITS = tuple(words for suit in VOCABULARY.armour.suits for words in suit.words)
PLAIN_GEAR = (*WORDS.shield, *SUITS, *WORDS.ordinary, "barding")
GREAT_WEAPON = re.compile(
    r"(?:(?:two|2|double)[ -]?handed |great ?)(?:war ?)?(?:axe|sword|hammer|maul|mace|club|pick)s?"
)
BETWEEN_GEAR = re.compile(r"(?:,| and| &| \+| with) (?![^()]*\))", re.I)


def _spellings(listed: str) -> tuple[str, ...]:
    """Return a listed name, and each plainer name that may be the same weapon's."""
    words = fold_name(without_brackets(listed)).split()
    plain = " ".join(word for word in words if not is_one_of(word, WORDS.weapon_fillers))
    return (listed, plain, plain.partition("/")[0], in_brackets(listed).strip("()[]{}"))


def missile_named(listed: str) -> str | None:
    """Return the known missile weapon that a name spells, like "Throwing Star/ Knife"."""
    return next(filter(None, (MISSILES.get(match_key(name)) for name in _spellings(listed))), None)


def hand_weapon_named(listed: str) -> str | None:
    """Return the known close combat weapon that a name spells, like "Spear Infantry"."""
    if GREAT_WEAPON.fullmatch(fold_name(without_brackets(listed))):
        return "great weapon"
    known = (HAND_WEAPON_KEYS.get(match_key(name)) for name in _spellings(listed))
    return next(filter(None, known), None)


def missile_of_a_people(listed: str) -> str | None:
    """Return the known weapon of which this is one people's version, like a Dwarf handgun."""
    people, _, weapon = listed.partition(" ")
    return missile_named(weapon) if is_one_of(people, WORDS.makers) else None


def is_plain_gear(name: str) -> bool:
    """Return whether a name is only a hand weapon, a shield or a suit of armour."""
    kind = in_brackets(name).strip("()[]{}")
    return is_one_of(name, PLAIN_GEAR) or is_one_of(kind, ("hand weapon",))


@lru_cache(maxsize=1024)
def gear_in(listed: str) -> tuple[str, ...]:
    """Return the separate things in a name like "Light Armour, Shield and spear".

    A name stays whole if it is one weapon, or if more than one part of it is unknown.
    """

    def is_weapon(name: str) -> bool:
        return bool(hand_weapon_named(name) or missile_named(name))

    parts = tuple(filter(None, map(str.strip, BETWEEN_GEAR.split(listed))))
    unknown = [part for part in parts if not (is_plain_gear(part) or is_weapon(part))]
    is_several = len(unknown) <= 1 < len(parts) and not is_weapon(listed)
    return parts if is_several else (listed,)


def gear_of(entry: Entry) -> list[str]:
    """Return an entry's options, with any that names several things split into them."""
    return [part for option in entry.options for part in gear_in(option)]
