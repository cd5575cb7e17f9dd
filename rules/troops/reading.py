"""Traits and weapons as players type them."""

import re

from rules.base.names import exact_matches, find, fold
from rules.model.core import CORE

NONE = ("", "none", "nothing", "nobody", "no", "-")


def parse_traits(text: str | None) -> tuple[str, ...]:
    found: set[str] = set()
    for part in re.split(r"[,;+&/]|\band\b", fold(text or "")):
        words = part.split()
        while words and " ".join(words) not in NONE:
            # The longest run of words that is a trait, so that living undead is not undead.
            lengths = range(min(len(words), 3), 0, -1)
            length = next((n for n in lengths if _is_trait(" ".join(words[:n]))), len(words))
            found.add(find(" ".join(words[:length]), CORE.traits, _trait_names, "trait"))
            words = words[length:]
    return tuple(trait for trait in CORE.traits if trait in found)


def _trait_names(trait: str) -> tuple[str, ...]:
    return (trait, f"{trait}s", *CORE.traits[trait])


def _is_trait(words: str) -> bool:
    return bool(exact_matches(words, list(CORE.traits), _trait_names))


def weapon_names(name: str) -> tuple[str, ...]:
    return (name, f"{name}s", *(CORE.missiles[name].spellings if name in CORE.missiles else ()))


def find_missile(typed: str) -> str:
    return find(typed, CORE.missiles, weapon_names, "missile weapon")
