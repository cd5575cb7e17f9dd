"""The words of army lists, and finding them in a name however it is spelt."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import accumulate, chain

from rules.core.limits import LIMITS
from rules.data import load
from rules.parsing.names import unaccented
from rules.record import Record

Phrases = tuple[str, ...]
LONGEST_PHRASE = 3
# No more of a name is read, so none of a file's long texts stays in a cache.
LONGEST_NAME = 2 * LIMITS.note_length


class Suit(Record):
    save: int
    words: Phrases


class Armour(Record):
    unarmoured: int
    best: int
    heavy: int
    step: int
    suits: tuple[Suit, ...]


class Sizes(Record):
    cavalry: int
    chariot: int
    large_wounds: int
    monster_wounds: int
    monster: int
    mount_faster: int


class Columns(Record):
    profile: tuple[Phrases, ...]
    armour: Phrases
    ward: Phrases
    size: Phrases
    base: Phrases
    kind: Phrases


class Words(Record):
    games: Phrases
    sections: Phrases
    allies: Phrases
    rule_labels: Phrases
    shield: Phrases
    on_foot: Phrases
    ordinary: Phrases
    leaders: Phrases
    crew: Phrases
    attendants: Phrases
    cavalry: Phrases
    riders_arms: Phrases
    machine_kinds: Phrases
    titles: Phrases
    missiles: Phrases
    machines: Phrases
    chariots: Phrases
    steeds: Phrases
    monsters: Phrases
    not_mounts: Phrases
    winged: Phrases
    large: Phrases


class Armies(Record):
    weapons: dict[str, Phrases]
    traits: dict[str, Phrases]
    armies: dict[str, Phrases]
    armour: Armour
    sizes: Sizes
    columns: Columns
    words: Words


ARMIES = load("armies", Armies)
WORDS = ARMIES.words


def bare(name: str) -> str:
    """Without what follows in brackets, like the (10) of Fly (10)."""
    return re.split(r"[(\[{]", name, maxsplit=1)[0].strip() or name


def _words(text: str) -> list[str]:
    words = re.findall(r"[^\W_]+", unaccented(text))
    return [word.removesuffix("s") for word in words]


def key(name: str) -> str:
    """The same for Long Bows, longbow and Longbow (4+)."""
    return _key(name[:LONGEST_NAME])


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    return "".join(_words(bare(name)))


@lru_cache(maxsize=256)
def _keys(phrases: Phrases) -> frozenset[str]:
    return frozenset(map(key, phrases))


@lru_cache(maxsize=4096)
def _runs(text: str) -> frozenset[str]:
    words = _words(text)
    starts = (words[at : at + LONGEST_PHRASE] for at in range(len(words)))
    return frozenset(chain.from_iterable(map(accumulate, starts)))


@lru_cache(maxsize=4096)
def _endings(name: str) -> frozenset[str]:
    # A Bow of the Hunt is a bow, and a Banner of the Dragon is no dragon.
    words = _words(re.split(r" (?:of|with) ", bare(name), maxsplit=1, flags=re.I)[0])
    return frozenset("".join(words[-n:]) for n in range(1, LONGEST_PHRASE + 1))


def is_one_of(name: str, phrases: Phrases) -> bool:
    return key(name) in _keys(phrases)


def mentions(text: str, phrases: Phrases) -> bool:
    return not _keys(phrases).isdisjoint(_runs(text[:LONGEST_NAME]))


def ends_with(name: str, phrases: Phrases) -> bool:
    return not _keys(phrases).isdisjoint(_endings(name[:LONGEST_NAME]))


def any_mentions(texts: Iterable[str], phrases: Phrases) -> bool:
    return any(mentions(text, phrases) for text in texts)


def by_key(names: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """What each spelling stands for."""
    return {key(each): name for name, spellings in names.items() for each in (name, *spellings)}
