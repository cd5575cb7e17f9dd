"""Finds the words of `army_list_words.toml` in a list's names, however they are spelt."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import accumulate, chain

from rules.core.limits import LIMITS
from rules.data import load
from rules.parsing.names import unaccented
from rules.record import Record

Phrases = tuple[str, ...]
LONGEST_PHRASE = 3  # words
# Names are cut to this length, so that a file's long texts never stay in a cache.
LONGEST_NAME = 2 * LIMITS.note_length
COUNTED = re.compile(r"(?:(\d\d?) ?[x×] )?(.+?)(?: \(?[x×] ?(\d\d?)\)?)?", re.I | re.S)


class ArmourSuit(Record):
    save: int
    words: Phrases


class Armour(Record):
    """The numbers from which an armour save is worked out. army_list_words.toml explains each."""

    unarmoured: int
    best: int
    heavy: int
    step: int
    suits: tuple[ArmourSuit, ...]


class Barding(Record):
    """How barding slows a mount. army_list_words.toml explains each field."""

    slows: int
    least_move: int
    spared: Phrases


class Sizes(Record):
    """Unit Strengths, and the thresholds that tell monsters and mounts from troops."""

    cavalry: int
    chariot: int
    large_wounds: int
    monster_wounds: int
    monster: int
    mount_faster: int


class Chariots(Record):
    """What a chariot is taken to have where its list does not say."""

    crew: int
    steeds: int
    steed_profile: str
    lone_beast_strength: int


class Columns(Record):
    """The headings under which rosters give each value."""

    profile: tuple[Phrases, ...]
    armour: Phrases
    ward: Phrases
    size: Phrases
    base: Phrases
    kind: Phrases


class Words(Record):
    """Lists of phrases, each of which marks one kind of thing in a list."""

    games: Phrases
    sections: Phrases
    allies: Phrases
    rule_labels: Phrases
    shield: Phrases
    on_foot: Phrases
    ordinary: Phrases
    unlimited: Phrases
    item_kinds: Phrases
    weapon_fillers: Phrases
    makers: Phrases
    banners: Phrases
    wizards: Phrases
    about_saves: Phrases
    magic_items: Phrases
    magic_weapon_kinds: Phrases
    magic_weapons: Phrases
    leaders: Phrases
    crew: Phrases
    attendants: Phrases
    cavalry: Phrases
    riders_arms: Phrases
    best_on_foot: Phrases
    best_mounted: Phrases
    machine_kinds: Phrases
    champions: Phrases
    titles: Phrases
    missiles: Phrases
    machines: Phrases
    chariots: Phrases
    swarms: Phrases
    steeds: Phrases
    monsters: Phrases
    not_mounts: Phrases
    winged: Phrases
    large: Phrases


class Vocabulary(Record):
    """The whole of army_list_words.toml."""

    weapons: dict[str, Phrases]
    weapon_rules: dict[str, Phrases]
    traits: dict[str, Phrases]
    armour: Armour
    barding: Barding
    sizes: Sizes
    chariots: Chariots
    columns: Columns
    words: Words


VOCABULARY = load("army_list_words", Vocabulary)
WORDS = VOCABULARY.words


def without_brackets(name: str) -> str:
    """Return a name without what follows it in brackets, such as the (10) of Fly (10)."""
    return re.split(r"[(\[{]", name, maxsplit=1)[0].strip() or name


def in_brackets(name: str) -> str:
    """Return what follows a name in brackets, with its brackets, or "" if nothing does."""
    return name.strip().removeprefix(without_brackets(name)).strip()


def count_and_name(listed: str) -> tuple[int, str]:
    """Return 2 and "Dispel Scroll" for "2x Dispel Scroll", "Dispel Scroll x2" or "2 Scrolls"."""
    found = re.fullmatch(r"([2-9]) (\D+s)", listed)
    if found:
        return int(found[1]), found[2]
    found = COUNTED.fullmatch(listed)
    return (int(found[1] or found[3] or 1), found[2]) if found else (1, listed)


def _singular_words(text: str) -> list[str]:
    words = re.findall(r"[^\W_]+", unaccented(text))
    return [word.removesuffix("s") for word in words]


def match_key(name: str) -> str:
    """Return a key that is the same for "Long Bows", "longbow" and "Longbow (4+)"."""
    return _key(name[:LONGEST_NAME])


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    return "".join(_singular_words(without_brackets(name)))


@lru_cache(maxsize=4096)
def whole_key(name: str) -> str:
    """Return a key that is the same for "Hatred (Dwarfs)" and "the hatred: dwarf"."""
    words = _singular_words(name)
    return "".join(words[1:] if words[:1] == ["the"] else words)


@lru_cache(maxsize=256)
def _keys(phrases: Phrases) -> frozenset[str]:
    return frozenset(map(match_key, phrases))


@lru_cache(maxsize=4096)
def _phrase_keys(text: str) -> frozenset[str]:
    """Return the key of every run of consecutive words, up to the longest phrase."""
    words = _singular_words(text)
    starts = (words[at : at + LONGEST_PHRASE] for at in range(len(words)))
    return frozenset(chain.from_iterable(map(accumulate, starts)))


@lru_cache(maxsize=4096)
def _ending_keys(name: str) -> frozenset[str]:
    """Return the keys of the phrases that end a name, before any "of" or "with"."""
    # A Bow of the Hunt is a bow, and a Banner of the Dragon is no dragon.
    words = _singular_words(
        re.split(r" (?:of|with) ", without_brackets(name), maxsplit=1, flags=re.I)[0]
    )
    return frozenset("".join(words[-n:]) for n in range(1, LONGEST_PHRASE + 1))


def is_one_of(name: str, phrases: Phrases) -> bool:
    """Return whether the whole name matches one of the phrases."""
    return match_key(name) in _keys(phrases)


def mentions(text: str, phrases: Phrases) -> bool:
    """Return whether one of the phrases appears anywhere in the text, as whole words."""
    return not _keys(phrases).isdisjoint(_phrase_keys(text[:LONGEST_NAME]))


def ends_with(name: str, phrases: Phrases) -> bool:
    """Return whether the name ends in one of the phrases, ignoring any "of ..." or "with ..."."""
    return not _keys(phrases).isdisjoint(_ending_keys(name[:LONGEST_NAME]))


def any_mentions(texts: Iterable[str], phrases: Phrases) -> bool:
    return any(mentions(text, phrases) for text in texts)


def names_by_key(names: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """Map the key of every spelling to the name that it stands for."""
    return {
        match_key(spelling): name
        for name, spellings in names.items()
        for spelling in (name, *spellings)
    }
