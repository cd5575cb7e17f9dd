"""Loads posted_lists.toml: the words of lists that people type and post."""

from rules.data import load
from rules.record import Record

Phrases = tuple[str, ...]


class PostedLists(Record):
    """The whole of posted_lists.toml, which explains each field."""

    least_price: int
    most_in_brackets: int
    machine_owners: Phrases
    armies: Phrases
    ninth_age_armies: Phrases
    old_world_words: Phrases
    headings: Phrases
    character_headings: Phrases
    chat: Phrases
    roles: Phrases
    items: Phrases
    numbered_rules: Phrases
    shorthand: dict[str, Phrases]


POSTS = load("posted_lists", PostedLists)
