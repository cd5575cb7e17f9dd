"""What sort of troops an entry is: its traits, and how large its models are."""

import re

from rules.armies.equipment import wears_heavy_armour
from rules.armies.listing import Entry
from rules.armies.profile_rows import Cast, T, W, mount_wounds, value
from rules.core.words import quoted, series
from rules.data.core import CORE
from rules.units.vocabulary import (
    ARMIES,
    WORDS,
    any_mentions,
    bare,
    by_key,
    ends_with,
    is_one_of,
    key,
    mentions,
)

SIZES = ARMIES.sizes
SPELLINGS = {name: (name, *CORE.traits[name], *ARMIES.traits.get(name, ())) for name in CORE.traits}
TRAITS = frozenset(by_key(SPELLINGS)) - {key("flying-high")}
# What a champion, a standard bearer or a mount gives to the whole unit.
SHARED = {"standard", "flyer"}


def traits_named(*names: str) -> set[str]:
    known = {name for name in names if key(name) in TRAITS}
    return {trait for trait in SPELLINGS for name in known if is_one_of(name, SPELLINGS[trait])}


def is_character(entry: Entry) -> bool:
    if entry.models > 1:
        return False
    if "character" in traits_named(*entry.categories, *entry.options):
        return True
    if entry.categories:
        return any_mentions(entry.categories, ("character",))
    return any_mentions(entry.options, WORDS.leaders) or ends_with(entry.book_name, WORDS.titles)


def traits_of(entry: Entry, cast: Cast, character: bool, guesses: list[str]) -> set[str]:
    traits = traits_named(*entry.categories, *entry.options, *entry.rules) - {"character"}
    traits |= traits_named(*entry.extras) & SHARED
    traits |= {"character"} if character else set()
    traits |= {"heavy-armour"} if wears_heavy_armour(entry) else set()
    if any_mentions((*entry.options, *entry.extras, entry.mount), SPELLINGS["barding"]):
        traits.add("barding")
    traits |= _by_army(entry, traits, guesses)
    if cast.mount:
        large = "large-monster" in traits | traits_named(*entry.extras)
        large |= mount_wounds(cast.mount) >= SIZES.monster_wounds
        traits -= {"large-monster", "cavalry"}
        traits.add("chariot" if cast.chariot else "rides-large-monster" if large else "cavalry")
    elif cast.chariot or (cast.own and ends_with(entry.book_name, WORDS.chariots)):
        traits.add("chariot")
    elif cast.own and not entry.mount:
        hulking = min(value(cast.own, T), value(cast.own, W)) >= SIZES.monster
        traits |= {"large-monster"} if hulking and not character and entry.models == 1 else set()
    else:
        traits |= _by_words(entry, traits, guesses)
    creature = cast.mount.name if cast.mount else entry.book_name
    if "flyer" not in traits and not entry.rules and ends_with(creature, WORDS.winged):
        guesses.append(f"flies, as {quoted(creature)}")
        traits.add("flyer")
    return traits - {"cavalry"} if "chariot" in traits else traits


def _by_army(entry: Entry, traits: set[str], guesses: list[str]) -> set[str]:
    found = {trait for trait, names in ARMIES.armies.items() if mentions(entry.army, names)}
    found -= traits
    if "living-undead" in traits:
        found.discard("undead")
    if found:
        guesses.append(f"{series(sorted(found))}, from its army")
    return found


def _by_words(entry: Entry, traits: set[str], guesses: list[str]) -> set[str]:
    """With no profiles to go by, only names tell what a unit rides."""
    name = entry.book_name
    if any_mentions((name, *entry.options), WORDS.on_foot):
        return set()
    if mount := entry.mount or ("character" in traits and _mount_among(entry.options)):
        trait = _sort_of(mount, "rides-large-monster") or "cavalry"
        found = [trait, *(["flyer"] if ends_with(mount, WORDS.winged) else [])]
        guesses.append(f"{series(found)}, from {quoted(mount)}")
        return set(found)
    if named := _sort_of(name, "large-monster"):
        guesses.append(f"{named}, from its name")
        return {named}
    equipped = "barding" in traits or any(is_one_of(o, WORDS.riders_arms) for o in entry.options)
    if equipped or ("character" not in traits and mentions(name, WORDS.cavalry)):
        guesses.append(f"cavalry, from its {'equipment' if equipped else 'name'}")
        return {"cavalry"}
    return set()


def _sort_of(name: str, monster: str) -> str | None:
    if ends_with(name, WORDS.chariots):
        return "chariot"
    return monster if ends_with(name, WORDS.monsters) else None


def _mount_among(options: tuple[str, ...]) -> str | None:
    ridden = (*WORDS.steeds, *WORDS.monsters, *WORDS.chariots)
    mounts = (bare(each) for each in options if ends_with(each, ridden))
    return next((each for each in mounts if not is_one_of(each, WORDS.not_mounts)), None)


def size_of(entry: Entry, cast: Cast, traits: set[str]) -> int | None:
    """The Unit Strength of one model, with its mount."""
    rows = [cast.chariot] if cast.chariot else [row for row in (cast.own, cast.mount) if row]
    stated = [re.match(r"[1-9]\d?", row.size.strip()) for row in rows]
    wounds = value(cast.own, W) if cast.own else 0
    if stated and all(stated):
        size = sum(int(each[0]) for each in stated if each)
    elif "chariot" in traits:
        size = SIZES.chariot
    elif "rides-large-monster" in traits:
        size = 1 + (mount_wounds(cast.mount) if cast.mount else SIZES.monster)
    elif "large-monster" in traits:
        size = wounds or SIZES.monster
    elif "character" not in traits and (
        wounds >= SIZES.large_wounds or (not wounds and ends_with(entry.book_name, WORDS.large))
    ):
        size = CORE.formation.large_strength
    else:
        return SIZES.cavalry if "cavalry" in traits else None
    return min(size, CORE.highest_characteristic)
