"""Recognises the words of lists that people post: shorthand, items, talk and armies' names."""

import re

from rules.data.posted_lists import POSTS
from rules.parsing.names import fold_name
from rules.units.vocabulary import ends_with, is_one_of, match_key

SHORTHAND = {match_key(short): name for name, shorts in POSTS.shorthand.items() for short in shorts}
LEVEL = r"(?:(?:upgraded? to|magic|wizard) )?(?:level|lvl?|lev)\.? ?([1-4])(?: wizard| upgrade)?"
MOST_ITEMS = 4  # a greater count beside an item's name is of models, as in 10 Great Swords
ITEM_COUNT = re.compile(r"(\d) ?[x×*]? ?(?=[^\W\d]{3})")


def spelt_out(typed: str) -> str:
    """Return an option in full, so that "FC" is "full command" and "lvl2" is "Level 2 Wizard"."""
    if level := re.fullmatch(LEVEL, fold_name(typed)):
        return f"Level {level[1]} Wizard"
    if not re.search(r'["(]', typed) and (name := SHORTHAND.get(match_key(typed))):
        return name
    counted = ITEM_COUNT.match(typed)
    if counted and (name := SHORTHAND.get(match_key(typed[counted.end() :]))):
        return f"{counted[1]}x {name}"
    return typed


def is_item(name: str) -> bool:
    """Return whether a name is that of equipment or a magic item, by its last word."""
    return ends_with(name, POSTS.items)


def is_talk(line: str, looks_listed: bool) -> bool:
    """Return whether a line is a sentence around a list, and not a part of the list.

    One chatty word shows that, unless the line `looks_listed`, as one with a price does.
    """
    outside = re.sub(r'"[^"]*"|\([^()]*\)', "", fold_name(line))
    # A final I is a numeral, as in Karl I.
    words = re.findall(r"[a-z']+", re.sub(r" i\b(?![ '])", "", outside))
    least = 2 if looks_listed else 1
    return sum(word in POSTS.chat for word in words) >= least or outside.endswith("?")


def is_army_name(name: str) -> bool:
    return is_one_of(name, POSTS.armies)
