"""The text of the rules, for **Why?**, `/help` and docs/rules.md.

Its numbers are filled in from the data files that the game is played by, so the two agree.
"""

from typing import Literal

from rules.core.limits import LIMITS
from rules.data import load
from rules.data.animosity import ANIMOSITY
from rules.data.campaign import CAMPAIGN
from rules.data.club_rules import CLUB
from rules.data.collisions import COLLISIONS
from rules.data.core import CORE
from rules.data.fire import FIRE
from rules.data.land import FIELD
from rules.data.magic import MAGIC
from rules.data.miscasts import MISCASTS
from rules.data.random_terrain import BATTLEFIELDS
from rules.data.sea import WARSHIP
from rules.data.special_rules import TRAITS
from rules.data.turn_clock import TURN_CLOCK
from rules.data.victory import VICTORY
from rules.data.weather import WEATHER
from rules.record import Record

Source = Literal["author", "core", "ours"]


class Rule(Record):
    """One entry: what the house rule's `author` says, what `core` Warhammer says, and `ours`."""

    title: str
    author: str = ""
    core: str = ""
    ours: str = ""
    spellings: tuple[str, ...] = ()

    def passages(self) -> dict[Source, str]:
        """Return the passages that this rule has, with their numbers filled in."""
        texts: dict[Source, str] = {"author": self.author, "core": self.core, "ours": self.ours}
        return {source: _fill_in_numbers(text) for source, text in texts.items() if text}


class Chapter(Record):
    title: str
    rules: dict[str, Rule]
    author: str = ""


class Rulebook(Record):
    """The names of the chapters, the text of the switches, and the rules that are not applied."""

    chapters: tuple[str, ...]
    switches: dict[str, str]
    naval_switches: tuple[str, ...]
    left_to_players: dict[str, str]


def _fill_in_numbers(text: str) -> str:
    numbers = {
        "ANIMOSITY": ANIMOSITY,
        "BATTLEFIELDS": BATTLEFIELDS,
        "CAMPAIGN": CAMPAIGN,
        "CLUB": CLUB,
        "COLLISIONS": COLLISIONS,
        "CORE": CORE,
        "FIELD": FIELD,
        "MAGIC": MAGIC,
        "MISCASTS": MISCASTS,
        "FIRE": FIRE,
        "IRONCLADS": "; ".join(
            f"{kind} T{iron.toughness}, {iron.speed}″, {iron.points} points"
            for kind, iron in WARSHIP.ironclads.items()
        ),
        "LIMITS": LIMITS,
        "SCOUTS": TRAITS["scouts"].effects[0],
        "SEA": WARSHIP,
        "TURN_CLOCK": TURN_CLOCK,
        "VICTORY": VICTORY,
        "WEATHER": WEATHER,
    }
    return " ".join(text.format(**numbers).split())


RULEBOOK = load("rulebook/contents", Rulebook)
CHAPTERS = {name: load(f"rulebook/{name}", Chapter) for name in RULEBOOK.chapters}


def about_switch(name: str) -> str:
    """Return the rulebook's explanation of a switch."""
    return _fill_in_numbers(RULEBOOK.switches[name])
