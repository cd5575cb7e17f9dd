"""Works out a listed unit's weapons, armour save and ward save from its options and rules.

A function that takes `guesses` appends a note to it for each thing that it had to guess.
"""

import re
from collections.abc import Iterable, Sequence

from rules.armies.listed_weapons import (
    SUITS,
    gear_of,
    hand_weapon_named,
    missile_named,
    missile_of_a_people,
)
from rules.armies.listing import Entry, ProfileRow
from rules.armies.named_rules import army_traits_of, is_regiment, traits_spelt, unlisted_traits
from rules.armies.profile_rows import RowRoles
from rules.armies.stated_saves import stated_armour, stated_wards
from rules.core.limits import LIMITS
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.words import quoted
from rules.data.core import CORE
from rules.data.special_rules import HAND_WEAPONS, MAGIC_ITEMS, TRAITS, rule_set
from rules.parsing.names import fold_name, near_misses
from rules.units.custom_weapons import is_machine_name, known_machine
from rules.units.traits_and_weapons import ONE_PISTOL, find_weapon, weapon_names
from rules.units.vocabulary import (
    VOCABULARY,
    WORDS,
    ends_with,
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


def machine_of(entry: Entry, row: ProfileRow | None) -> str:
    """Return the list's name for a war machine: one that the bot knows, or else the most exact."""
    names = [*filter(is_machine_name, entry.options), *([row.name] if row else []), entry.book_name]
    return next((name for name in names if known_machine(name)), names[0])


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
    if magic := magic_weapon_of(entry):  # which must be used
        kind = rule_set(tuple(traits_spelt(magic, entry.army))).magic_weapon
        if replaced := [name for name in map(hand_weapon_named, usable) if name != kind]:
            guesses.append(f"fights with {quoted(without_brackets(magic))}, not its {replaced[0]}")
        return kind if kind in HAND_WEAPONS else None
    pistols = (option for option in gear_of(entry) if missile_named(option) == "pistol")
    return _first_weapon(usable, "fights", guesses) or next(pistols, None)


def known_hand_weapon_name(listed: str) -> str:
    """Return the bot's name for what `melee_of` found. Its only other find is a lone pistol."""
    return hand_weapon_named(listed) or ONE_PISTOL


def magic_weapon_of(entry: Entry) -> str | None:
    """Return the magic weapon that a lone model fights with. In a unit, it is the champion's."""
    common = (
        option
        for option in entry.options
        if is_one_of(option, WORDS.magic_weapons)
        or rule_set(tuple(traits_spelt(option, entry.army))).magic_weapon
    )
    weapons = (name for name in (*common, *entry.magic_weapons) if entry.models == 1)
    return next((name for name in weapons if not _is_named_like_a_missile(name)), None)


def has_great_weapon(entry: Entry) -> bool:
    return any(hand_weapon_named(name) == "great weapon" for name in gear_of(entry))


def _first_weapon(carried: Sequence[str], verb: str, guesses: list[str]) -> str | None:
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
    regiment = is_regiment(entry, roles)
    traits = army_traits_of(entry, regiment)
    if "armoured hide" not in names:  # by which a later edition gives a mount's thick skin
        traits |= unlisted_traits(entry, roles, traits, [])
    rules = rule_set(tuple(sorted(traits)))
    saves = {name: save for name in rules if (save := rules[name].save)}
    saves |= stated_armour(entry, regiment)
    if fixed := {name: save.fixed for name, save in saves.items() if save.fixed}:
        best = min(fixed, key=fixed.__getitem__)
        guesses.append(f"armour {fixed[best]}+, from {quoted(best)}")
        return fixed[best]
    steps += "shield" in rules or _has_shield(entry, roles)
    steps += sum(save.improves for save in saves.values())
    hides = (
        ARMOUR.unarmoured - int(save) if save else int(n)
        for save, n in NATURAL_ARMOUR.findall(names)
    )
    suits = (
        *map(_suit_save, _worn(entry, roles)),
        *entry.suits,
        *(save.suit for save in saves.values()),
    )
    suit = _best_save(suits) or ARMOUR.unarmoured
    worked_out = max(ARMOUR.best, suit - steps * ARMOUR.step - max(hides, default=0))
    printed = (read_save(row.armour) for row in (roles.own, roles.chariot) if row)
    stated = _best_save(
        (*printed, *(int("".join(score)) for score in STATED_ARMOUR.findall(names)))
    )
    # A printed save may leave out the options that were bought.
    if worked_out >= (stated or ARMOUR.unarmoured):
        return stated
    guesses.append(f"armour {worked_out}+, from its equipment")
    return worked_out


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
    always, sometimes = stated_wards(entry, is_regiment(entry, roles))
    if not always:
        guesses += (f"no ward from {quoted(name)}, which has conditions" for name in sometimes[:1])
        return None
    best = min(always, key=always.__getitem__)
    guesses.append(f"ward {always[best]}+, from {quoted(best)}")
    return always[best]
