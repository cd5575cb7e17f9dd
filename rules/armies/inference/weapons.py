"""Recognises weapons under the names that lists give them, and picks those that a unit uses.

A function that takes `guesses` appends a note to it for each thing that it had to guess.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from rules.armies.inference.named_rules import (
    rules_spelt,
)
from rules.armies.listing import Entry, ProfileRow
from rules.core.limits import LIMITS
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.words import quoted
from rules.data.core import CORE
from rules.data.roster_words import ROSTER_WORDS
from rules.data.special_rules import HAND_WEAPONS
from rules.parsing.names import fold_name, near_misses
from rules.units.custom_weapons import is_machine_name, known_machine
from rules.units.traits_and_weapons import ONE_PISTOL, find_weapon, hand_weapon_names, weapon_names
from rules.units.vocabulary import (
    VOCABULARY,
    WORDS,
    ends_with,
    in_brackets,
    is_one_of,
    match_key,
    mentions,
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


def machine_of(entry: Entry, row: ProfileRow | None) -> str:
    """Return the list's name for a war machine: one that the bot knows, or else the most exact."""
    names = [*filter(is_machine_name, entry.options), *([row.name] if row else []), entry.book_name]
    return next((name for name in names if known_machine(name)), names[0])


def usual_crew(machine: str) -> int:
    """Return the number of crew that a war machine of this name has, if its list does not say."""
    known = (crew for name, crew in ROSTER_WORDS.crews.items() if mentions(machine, (name,)))
    return next(known, CORE.gunnery.crew)


def missile_of(entry: Entry, guesses: list[str]) -> str | None:
    """Return the list's name for the unit's missile weapon, preferring one that the bot knows."""
    carried = [
        *filter(missile_named, gear_of(entry)),
        *(option for option in gear_of(entry) if _is_named_like_a_missile(option)),
        *filter(is_machine_name, entry.options),
    ]
    return _first_weapon(carried, "shoots", guesses)


def _is_named_like_a_missile(name: str) -> bool:
    return ends_with(name, WORDS.missiles) or match_key(name).endswith(("bow", "gun"))


def melee_of(entry: Entry, mounted: bool, guesses: list[str]) -> str | None:
    """Return the list's name for the unit's best close combat weapon. A lance needs a mount."""
    carried = list(filter(hand_weapon_named, gear_of(entry)))
    usable = [option for option in carried if mounted or hand_weapon_named(option) != "lance"]
    best_first = WORDS.best_mounted if mounted else WORDS.best_on_foot
    usable.sort(key=lambda option: best_first.index(known_hand_weapon_name(option)))
    if magic := magic_weapon_of(entry):  # a model that has a magic weapon must use it
        kind = rules_spelt(magic, entry.army).magic_weapon
        if replaced := [name for name in map(hand_weapon_named, usable) if name != kind]:
            guesses.append(f"fights with {quoted(without_brackets(magic))}, not its {replaced[0]}")
        return kind if kind in HAND_WEAPONS else None
    pistols = (option for option in gear_of(entry) if missile_named(option) == "pistol")
    return _first_weapon(usable, "fights", guesses) or next(pistols, None)


def known_hand_weapon_name(listed: str) -> str:
    """Return the bot's name for what `melee_of` found, which is a hand weapon or a lone pistol."""
    return hand_weapon_named(listed) or ONE_PISTOL


def magic_weapon_of(entry: Entry) -> str | None:
    """Return the magic weapon that a lone model fights with. In a unit, it is the champion's."""
    common = (
        option
        for option in entry.options
        if is_one_of(option, WORDS.magic_weapons) or rules_spelt(option, entry.army).magic_weapon
    )
    weapons = (name for name in (*common, *entry.magic_weapons) if entry.models == 1)
    return next((name for name in weapons if not _is_named_like_a_missile(name)), None)


def has_great_weapon(entry: Entry) -> bool:
    return any(hand_weapon_named(name) == "great weapon" for name in gear_of(entry))


def _first_weapon(carried: Sequence[str], verb: str, guesses: list[str]) -> str | None:
    """Return the first of a unit's weapons, and note a guess if it has any of another kind."""
    kinds = {missile_named(name) or hand_weapon_named(name) or match_key(name) for name in carried}
    if len(kinds) > 1:
        guesses.append(
            f"{verb} with {quoted(without_brackets(carried[0]))}, of its several weapons"
        )
    return next(iter(carried), None)


def known_weapon_name(listed: str, guesses: list[str]) -> str | None:
    """Return the bot's name for a listed weapon. An unknown weapon keeps its own name."""
    if known := missile_named(listed) or known_machine(listed):
        return known
    if known := missile_of_a_people(listed):
        guesses.append(f"{known} for {quoted(listed)}")
        return known
    name = fold_name(without_brackets(listed))[: LIMITS.name_length].strip("* ")
    weapons = [*CORE.missiles, *CORE.machines]
    try:
        found: str | None = find_weapon(State(), name)
    except Refusal:
        # The name is too like a known weapon's to be a new one, so use the likeliest of those.
        within = (weapon for weapon in weapons if mentions(name, (weapon,)))
        likely = max(within, key=len, default=None)
        found = likely or next(iter(near_misses(name, weapons, weapon_names)), None)
    if found != name:
        guesses.append(f"{found or 'no weapon'} for {quoted(listed)}")
    return found
