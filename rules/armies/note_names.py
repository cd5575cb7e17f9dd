"""Names each rule that is left to the players once."""

import re
from collections.abc import Sequence

from rules.units.vocabulary import (
    WORDS,
    count_and_name,
    in_brackets,
    mentions,
    whole_key,
    without_brackets,
)


def tidy_notes(notes: Sequence[str]) -> list[str]:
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
