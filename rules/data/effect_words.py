"""Loads effect_words.toml: the words in which a player types a rule's effects."""

from typing import Literal, get_args

from rules.data import load
from rules.data.special_rules import (
    AttackEffect,
    Condition,
    DefenceEffect,
    EffectKind,
    FightEffect,
    LeadershipEffect,
)
from rules.record import Record

# When the bot looks for an effect: as a model attacks, in a fight only, as a model is attacked, in
# a Leadership test, as its enemy flees, or at any time. The first group that has a kind counts.
Use = Literal["attack", "fight", "defence", "test", "pursuit", "always"]
USES: dict[Use, tuple[EffectKind, ...]] = {
    "pursuit": ("must pursue", "never pursues"),
    "always": ("never overruns", "pursuit dice", "pursuit distance", "flee distance", "crumbles"),
    "attack": (*get_args(AttackEffect), "strength", "ballistic_skill"),
    "fight": (*get_args(FightEffect), "weapon_skill", "attacks", "initiative"),
    "defence": (*get_args(DefenceEffect), "toughness"),
    "test": (*get_args(LeadershipEffect), "leadership"),
}


class EffectWords(Record):
    does: EffectKind
    phrases: tuple[str, ...]
    most: int = 10
    least: int = 2
    when: tuple[Condition, ...] = ()  # these two are the conditions that it always has
    unless: tuple[Condition, ...] = ()


class ConditionWords(Record):
    used: tuple[Use, ...]
    phrases: tuple[str, ...]
    when: tuple[Condition, ...] = ()
    unless: tuple[Condition, ...] = ()


class Phrasebook(Record):
    not_granted: tuple[str, ...]
    also_granted: tuple[str, ...]
    not_for_mounts: tuple[EffectKind, ...]
    not_shared: tuple[EffectKind, ...]
    effects: tuple[EffectWords, ...]
    conditions: tuple[ConditionWords, ...]


PHRASES = load("effect_words", Phrasebook)


def use_of(kind: EffectKind) -> Use:
    """Return when the bot looks for an effect of this kind, and so which conditions it can have."""
    return next((use for use, kinds in USES.items() if kind in kinds), "always")
