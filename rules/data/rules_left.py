"""Loads rules_left.toml: how texts word effects, and where an unapplied rule could matter."""

from typing import Literal

from rules.data import load
from rules.record import Record

Occasion = Literal["charge", "fight", "shot", "shot at", "test"]


class KindOfRule(Record):
    matters: tuple[Occasion, ...]
    words: tuple[str, ...]


class Wording(Record):
    units: tuple[str, ...]
    bearers: tuple[str, ...]
    verbs: tuple[str, ...]
    names_an_enemy: tuple[str, ...]
    rewordings: tuple[tuple[str, str], ...]


class RulesLeft(Record):
    most_texts: int
    wording: Wording
    kinds: tuple[KindOfRule, ...]


RULES_LEFT = load("rules_left", RulesLeft)
