"""Gives one name each to a list's wizard levels, scrolls, stones, magic resistance and scouts."""

import re
from collections.abc import Sequence

from rules.parsing.names import fold_name
from rules.units.vocabulary import VOCABULARY, WORDS, is_one_of, match_key, names_by_key

_WIZARD = "|".join(WORDS.wizards)
LEVEL = re.compile(
    rf"(?:(?:{_WIZARD}) \(?)?(?:(?:level|lvl|lv)\.? ?([1-4])|([1-4])(?:st|nd|rd|th) level)\)?"
    rf"(?: (?:{_WIZARD}))?(?: upgrade)?"
)
RESISTANCE = re.compile(r"(?:\w+ )?magic(?:al)? resistance ?\(?([1-3])\)?")
COUNTED = re.compile(r"(?:(\d\d?) ?[x×]? )?(.+?)(?: \(?[x×] ?(\d\d?)\)?)?", re.I | re.S)
USUAL_NAMES = names_by_key(VOCABULARY.notes)


def count_and_name(listed: str) -> tuple[int, str]:
    """Return 2 and "Dispel Scroll" for "2x Dispel Scroll" or "Dispel Scroll x2"."""
    found = COUNTED.fullmatch(listed)
    return (int(found[1] or found[3] or 1), found[2]) if found else (1, listed)


def with_usual_names(notes: Sequence[str]) -> list[str]:
    """Return the notes with a wizard's highest level first, and each known thing named once."""
    level = 0
    counts: dict[str, int] = {}
    for note in notes:
        count, name = count_and_name(note)
        if found := LEVEL.fullmatch(fold_name(note)):
            level = max(level, int(found[1] or found[2]))
        elif found := RESISTANCE.fullmatch(fold_name(note)):
            counts[f"Magic Resistance ({found[1]})"] = 1
        elif usual := USUAL_NAMES.get(match_key(name)):
            # A roster names a scroll twice, as an option and as its rule.
            counts[usual] = max(count, counts.get(usual, 1))
        else:
            counts[note] = 1
    named = [
        name if count == 1 else f"{name} x{count}"
        for name, count in counts.items()
        if not (level and is_one_of(name, ("wizard",)))
    ]
    return [f"Level {level} wizard", *named] if level else named
