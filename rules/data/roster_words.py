"""Loads roster_words.toml: the words by which the parts of a roster are told apart."""

from rules.data import load
from rules.record import Record

Phrases = tuple[str, ...]


class Groups(Record):
    """Phrases in the heading that a selection was chosen under."""

    detachments: Phrases
    weapon_teams: Phrases
    mounts: Phrases
    command: Phrases


class Names(Record):
    """Phrases in the name of a selection or a category."""

    characters: Phrases
    holders: Phrases
    holder_endings: Phrases
    bearers: Phrases
    crew: Phrases
    team_weapons: Phrases
    escorts: Phrases
    extra: Phrases
    each_pack: Phrases
    barding: Phrases
    beasts: Phrases
    flying_mounts: Phrases
    hidden: Phrases
    better_troops: Phrases
    army_rules: Phrases
    drops: Phrases


class RosterWords(Record):
    team_crew: int
    most_handlers: int
    monster_toughness: int
    groups: Groups
    names: Names
    editions: dict[str, Phrases]
    blanks: dict[str, dict[str, str]]
    crews: dict[str, int]


ROSTER_WORDS = load("roster_words", RosterWords)
GROUPS = ROSTER_WORDS.groups
NAMES = ROSTER_WORDS.names
