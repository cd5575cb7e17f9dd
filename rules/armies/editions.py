"""Tells whether a list was written for an edition other than the sixth, and which."""

import re
from collections.abc import Iterable

from rules.data.posted_lists import POSTS
from rules.data.roster_words import ROSTER_WORDS
from rules.units.vocabulary import any_mentions

OLD_WORLD, NINTH_AGE = "The Old World", "The Ninth Age"
# In a title, "8th" names an edition only before that word, since it may be a regiment's number.
NAMED_EDITION = re.compile(r"\w+ ed(?:ition)?\b|old.world|\w+ age\b|t9a|armies project", re.I)


def edition_of_game(*names: str) -> str:
    """Return the edition that these names of a game system mean, or "" for none or the sixth."""
    editions = (name for name, words in ROSTER_WORDS.editions.items() if any_mentions(names, words))
    return next(editions, "")


def edition_named_in(titles: Iterable[str]) -> str:
    """Return the edition that a list's titles and headings name, or "" for none or the sixth."""
    return edition_of_game(*(found for title in titles for found in NAMED_EDITION.findall(title)))


def edition_of_export(titles: list[str], options: Iterable[str]) -> str:
    """Return the edition of a builder's text, by its titles or else by its options."""
    if any_mentions(titles, POSTS.ninth_age_armies):
        return NINTH_AGE
    is_old_world = any_mentions((*titles, *options), POSTS.old_world_words)
    return edition_named_in(titles) or (OLD_WORLD if is_old_world else "")
