"""Carries the definitions of an army's own rules in its list, as `rule "Name": effects` lines."""

import re
from collections.abc import Sequence

from rules.armies.typed.lists import write_typed_list
from rules.core.limits import LIMITS, check_game_limit
from rules.core.orders import Event, Play
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.data.special_rules import OwnRules, SpecialRule
from rules.parsing.effects import read_effects
from rules.parsing.lists import Faults, Line
from rules.units.own_rules import rule_key, rule_name, set_own_rules

DEFINITION = re.compile(
    r'(?:^|(?<=;))[^\S\n]{0,20}rule ["“”]([^"“”\n]{1,200})["“”] ?:([^;\n]*)', re.I | re.M
)


class DefinitionsBrought(Event):
    """An army's list came with definitions of its own rules."""

    secrecy = "lists"
    rules = ("own-rules",)

    # These are pairs of a name and the effects that it now has in this game.
    added: tuple[tuple[str, str], ...]
    overruled: tuple[tuple[str, str], ...] = ()  # the game already defined these otherwise


def write_army(state: State, army: Sequence[Unit]) -> list[str]:
    """Return the lines of an army's list: its units, and then the definitions that they use."""
    used = {name: rule for unit in army if unit.full_strength for name, rule in unit.own_rules}
    definitions = (f'rule "{name}": {used[name].about}' for name in sorted(used))
    return [*write_typed_list(state, army), *definitions]


def split_definitions(text: str) -> tuple[OwnRules, str]:
    """Return the definitions in a list, and the list without them but with its line numbers."""
    faults, found = Faults(), dict[str, tuple[str, SpecialRule]]()
    lines = list(DEFINITION.finditer(text))
    check_game_limit("rules of its own", len(lines), LIMITS.own_rules)
    for line in lines:
        number = text.count("\n" if "\n" in text.strip() else ";", 0, line.start()) + 1
        with faults.on(Line(number, line[0])):
            definition = rule_name(State(), line[1]), read_effects(line[2])
            if found.setdefault(rule_key(definition[0]), definition)[1] != definition[1]:
                raise Refusal("That rule is defined twice. Keep one.")
    faults.check()
    return tuple(found.values()), DEFINITION.sub("", text)


def add_definitions(play: Play, definitions: OwnRules) -> DefinitionsBrought | None:
    """Add a list's definitions to the game's. One that the game already has stays as it is."""
    current = {rule_key(name): (name, rule) for name, rule in play.state.own_rules.items()}
    added = {name: rule for name, rule in definitions if rule_key(name) not in current}
    overruled = [
        current[rule_key(name)]
        for name, rule in definitions
        if name not in added and current[rule_key(name)][1] != rule
    ]
    if not (added or overruled):
        return None
    set_own_rules(play, play.state.own_rules | added)
    return DefinitionsBrought(
        tuple((name, rule.about) for name, rule in added.items()),
        tuple((name, rule.about) for name, rule in overruled),
    )
