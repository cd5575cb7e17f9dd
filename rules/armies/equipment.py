"""Works out a listed unit's weapons, armour save and ward save from its options and rules.

A function that takes `guesses` appends a note to it for each thing that it had to guess.
"""

import re
from collections.abc import Iterable, Sequence

from rules.armies.listing import Entry, ProfileRow
from rules.armies.named_rules import army_traits_of, is_regiment, traits_spelt
from rules.armies.profile_rows import RowRoles
from rules.core.limits import LIMITS
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.words import quoted
from rules.data.core import CORE
from rules.data.special_rules import HAND_WEAPONS, rule_set
from rules.parsing.names import fold_name, near_misses
from rules.units.custom_weapons import MACHINES, is_machine_name
from rules.units.traits_and_weapons import ONE_PISTOL, find_weapon, hand_weapon_names, weapon_names
from rules.units.vocabulary import (
    VOCABULARY,
    WORDS,
    ends_with,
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
ARMOUR = VOCABULARY.armour
PLAIN_ARMOUR = (*WORDS.shield, *(words for suit in ARMOUR.suits for words in suit.words))
SAVE_SCORE = re.compile(r"(?<![\d+-])([1-6]) ?\+")
STATED_ARMOUR = re.compile(r"armou?r(?: save| value)?[ :(]{0,3}([1-6])\+|\b([1-6])\+ armou?r")
NATURAL_ARMOUR = re.compile(r"scaly skin[ :(]{0,3}([2-6])\+|armou?red hide \(([1-3])\)")
WARD = re.compile(r"\b([2-6])\+ ?(?:ward|ws$)|\bward(?: save)?(?: of)?[ :(]{0,3}([2-6])\+")
# Words which show that a ward save does not always apply.
CONDITION = re.compile(
    r"\b(?:if|when|whenever|while|whilst|until|unless|may|once|only|within|enemy|caused by)\b"
    r"|\bagainst (?!(?:any|all) (?:wounds|hits|attacks|damage))"
)


def machine_of(entry: Entry, row: ProfileRow | None) -> str:
    """Return the list's name for a war machine: one that the bot knows, or else the most exact."""
    names = [*filter(is_machine_name, entry.options), *([row.name] if row else []), entry.book_name]
    return next((name for name in names if match_key(name) in MACHINES), names[0])


def missile_of(entry: Entry, guesses: list[str]) -> str | None:
    """Return the list's name for the unit's missile weapon, preferring one that the bot knows."""
    carried = [
        *(option for option in entry.options if match_key(option) in MISSILES),
        *(option for option in entry.options if ends_with(option, WORDS.missiles)),
        *filter(is_machine_name, entry.options),
    ]
    return _first_weapon(carried, "shoots", guesses)


def melee_of(entry: Entry, mounted: bool, guesses: list[str]) -> str | None:
    """Return the list's name for the unit's close combat weapon. A lance needs a mount."""
    carried = [option for option in entry.options if match_key(option) in HAND_WEAPON_KEYS]
    usable = [
        option for option in carried if mounted or HAND_WEAPON_KEYS[match_key(option)] != "lance"
    ]
    if magic_weapon_of(entry):  # which must be used
        kind = rule_set(tuple(sorted(army_traits_of(entry, False)))).magic_weapon
        return kind if kind in HAND_WEAPONS else None
    pistols = (option for option in entry.options if MISSILES.get(match_key(option)) == "pistol")
    return _first_weapon(usable, "fights", guesses) or next(pistols, None)


def known_hand_weapon_name(listed: str) -> str:
    """Return the bot's name for what `melee_of` found. Its only other find is a lone pistol."""
    return HAND_WEAPON_KEYS.get(match_key(listed), ONE_PISTOL)


def magic_weapon_of(entry: Entry) -> str | None:
    """Return the magic weapon that a lone model fights with. In a unit, it is the champion's."""
    common = (
        option
        for option in entry.options
        if is_one_of(option, WORDS.magic_weapons)
        or rule_set(tuple(traits_spelt(option, entry.army))).magic_weapon
    )
    weapons = (name for name in (*entry.magic_weapons, *common) if entry.models == 1)
    return next((name for name in weapons if not ends_with(name, WORDS.missiles)), None)


def has_great_weapon(entry: Entry) -> bool:
    return any(HAND_WEAPON_KEYS.get(match_key(name)) == "great weapon" for name in entry.options)


def _first_weapon(carried: Sequence[str], verb: str, guesses: list[str]) -> str | None:
    if len(set(map(match_key, carried))) > 1:
        guesses.append(
            f"{verb} with {quoted(without_brackets(carried[0]))}, of its several weapons"
        )
    return next(iter(carried), None)


def known_weapon_name(listed: str, guesses: list[str]) -> str | None:
    """Return the bot's name for a listed weapon. An unknown weapon keeps its own name."""
    if known := MISSILES.get(match_key(listed)) or MACHINES.get(match_key(listed)):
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
    return is_one_of(name, PLAIN_ARMOUR) or bool(
        STATED_ARMOUR.match(fold_name(name)) or NATURAL_ARMOUR.match(fold_name(name))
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
    rules = rule_set(tuple(sorted(army_traits_of(entry, is_regiment(entry, roles)))))
    saves = [rule.save for rule in rules.by_name.values() if rule.save]
    if fixed := _best_save(save.fixed for save in saves):
        return fixed
    shields = (name for name in entry.options if _is_shield(name))
    steps += "shield" in rules or (not has_replaced_shield(entry) and any(shields))
    steps += sum(save.improves for save in saves)
    hides = (
        ARMOUR.unarmoured - int(save) if save else int(n)
        for save, n in NATURAL_ARMOUR.findall(names)
    )
    suits = (*map(_suit_save, entry.options), *entry.suits, *(save.suit for save in saves))
    suit = _best_save(suits) or ARMOUR.unarmoured
    worked_out = max(ARMOUR.best, suit - steps * ARMOUR.step - max(hides, default=0))
    printed = (read_save(row.armour) for row in (roles.own, roles.chariot) if row)
    stated = _best_save(
        (*printed, *(int(after or before) for after, before in STATED_ARMOUR.findall(names)))
    )
    # A printed save may leave out the options that were bought.
    if worked_out >= (stated or ARMOUR.unarmoured):
        return stated
    guesses.append(f"armour {worked_out}+, from its equipment")
    return worked_out


def ward_of(entry: Entry, roles: RowRoles, guesses: list[str]) -> int | None:
    """Return the unit's best ward save that always applies, from its profile or its rules."""
    if roles.own and (stated := read_save(roles.own.ward)):
        return max(stated, 2)
    always: dict[str, int] = {}
    sometimes: list[str] = []
    for name, text in (*((name, name) for name in (*entry.options, *entry.rules)), *entry.texts):
        if "ward" in rule_set(tuple(traits_spelt(name, entry.army))).kinds:
            continue  # the trait gives its ward, with any conditions
        for sentence in filter(WARD.search, " ".join(text.lower().split()).split(".")):
            if CONDITION.search(sentence):
                sometimes.append(name)
            else:
                always[name] = min(int(before or after) for before, after in WARD.findall(sentence))
    if not always:
        guesses += (f"no ward from {quoted(name)}, which has conditions" for name in sometimes[:1])
        return None
    best = min(always, key=always.__getitem__)
    guesses.append(f"ward {always[best]}+, from {quoted(best)}")
    return always[best]
