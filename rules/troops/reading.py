"""Profiles, traits and weapons as players type them."""

import re

from rules.base.limits import check_number
from rules.base.names import exact_matches, find, fold, plain
from rules.base.refusal import Refusal
from rules.base.words import quoted
from rules.model.core import CORE
from rules.model.pieces import Profile

HEADINGS = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld")
USUAL = Profile.of(CORE.profile)
NONE = ("", "none", "nothing", "nobody", "no", "-")


def parse_profile(text: str) -> tuple[Profile, Profile | None]:
    """A printed profile, and its mount's if a second row follows. A dash is a 0."""
    cells = re.findall(r"(?:(?<!\w)-)?[0-9]+(?:\.[0-9]+)?|(?<![\w-])-(?![\w-])", plain(text))
    values = [0 if cell == "-" else float(cell[:20]) for cell in cells]
    size = len(HEADINGS)
    if len(values) not in (size, 2 * size) or any(value % 1 for value in values):
        raise Refusal(
            f"A profile is nine whole numbers, {' '.join(HEADINGS)}, like `{CORE.profile}`, and "
            f"{quoted(text)} is not. A mount's nine may follow."
        )
    for heading, value in zip(HEADINGS * 2, values, strict=False):
        check_number(heading, value, 0, CORE.highest_characteristic * (2 if heading == "M" else 1))
    first, second = [*map(int, values[:size])], [*map(int, values[size:])]
    profile = Profile(*first)
    if not (profile.toughness and profile.wounds):
        raise Refusal("A profile needs a Toughness and Wounds of at least 1.")
    return profile, Profile(*second) if second else None


def write_profile(profile: Profile) -> str:
    return " ".join(str(getattr(profile, field)) for field in profile.__struct_fields__)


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
