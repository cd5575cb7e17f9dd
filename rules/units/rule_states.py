"""Sorts a unit's rules into those that are applied, have no effect, or are left to the players."""

from typing import NamedTuple

from rules.core.units import Unit
from rules.data.special_rules import TRAITS


class RuleStates(NamedTuple):
    """The names of a unit's rules, by what the bot does with each."""

    applied: tuple[str, ...]
    no_effect: tuple[str, ...]
    left: tuple[str, ...]


def rule_states(unit: Unit) -> RuleStates:
    """Return the names of all of a unit's rules, built in or not, by their state."""
    known = {trait: TRAITS[trait] for trait in unit.traits} | dict(unit.own_rules)
    return RuleStates(
        tuple(name for name, rule in known.items() if not rule.no_effect),
        tuple(name for name, rule in known.items() if rule.no_effect),
        unit.notes,
    )
