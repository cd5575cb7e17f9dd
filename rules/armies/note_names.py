"""Names each rule that is left to the players once, with usual names for wizards and scrolls."""

import re
from collections.abc import Sequence

from rules.parsing.names import fold_name
from rules.units.vocabulary import (
    VOCABULARY,
    WORDS,
    count_and_name,
    in_brackets,
    is_one_of,
    match_key,
    mentions,
    names_by_key,
    whole_key,
    without_brackets,
)

_WIZARD = "|".join(WORDS.wizards)
LEVEL = re.compile(
    rf"(?:(?:{_WIZARD}) \(?)?(?:(?:level|lvl|lv)\.? ?([1-4])|([1-4])(?:st|nd|rd|th) level)\)?"
    rf"(?: (?:{_WIZARD}))?(?: upgrade)?"
)
RESISTANCE = re.compile(r"(?:\w+ )?magic(?:al)? resistance ?\(?([1-3])\)?")
USUAL_NAMES = names_by_key(VOCABULARY.notes)


def tidy_notes(notes: Sequence[str]) -> list[str]:
    """Return the notes with a wizard's highest level first, and each other thing named once."""
    level = 0
    names: dict[str, str] = {}
    counts: dict[str, int] = {}
    for note in notes:
        if found := LEVEL.fullmatch(fold_name(note)):
            level = max(level, int(found[1] or found[2]))
            continue
        count, name = count_and_name(note)
        key = _spelling_key(name := _usual_name(name))
        if key not in names or names[key].isupper():
            names[key] = name
        # A roster names an item twice, as an option with its count and as its rule.
        counts[key] = max(count, counts.get(key, 1))
    tidy = [
        name if counts[key] == 1 else f"{name} x{counts[key]}"
        for key, name in names.items()
        if not (level and is_one_of(name, ("wizard",)))
    ]
    return [f"Level {level} wizard", *tidy] if level else tidy


def _usual_name(name: str) -> str:
    if found := RESISTANCE.fullmatch(fold_name(name)):
        return f"Magic Resistance ({found[1]})"
    return USUAL_NAMES.get(match_key(name), name)


def _spelling_key(note: str) -> str:
    """Return a key that is the same for "Blesssed Charm (Talisman)" and "Blessed Charm"."""
    name = without_brackets(note) if mentions(in_brackets(note), WORDS.item_kinds) else note
    return re.sub(r"(\D)\1+", r"\1", whole_key(name))
