"""A table's own special rules: defining them, and giving them to the units that name them."""

import re
from collections.abc import Iterable, Mapping

from rules.core.limits import LIMITS, check_game_limit
from rules.core.orders import Event, Order, Play
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import quoted
from rules.data.core import CORE
from rules.data.special_rules import (
    CORE_TRAITS,
    HAND_WEAPONS,
    SPECIAL_RULES,
    TRAITS,
    SpecialRule,
    rule_set,
)
from rules.parsing.effects import read_effects
from rules.parsing.names import (
    exact_word,
    find,
    fold_name,
    letters_and_digits,
    near_misses,
    new_name,
)
from rules.record import replace
from rules.units.traits_and_weapons import in_trait_order

# A combat result lists these beside the names of rules.
PARTS_OF_A_RESULT = ("wounds", "overkill", "ranks", *CORE.melee.bonuses)


class RuleDefined(Event):
    """A player has said what one of the game's own rules does."""

    rules = ("own-rules",)

    name: str
    effects: str
    units: tuple[str, ...] = ()  # the names of those that have it
    was: str | None = None  # its effects before, if it had any
    replaces_built_in: bool = False
    similar: tuple[str, ...] = ()  # if no unit has it, the rules that may have been meant


class RuleRemoved(Event):
    """A player has taken away the definition of one of the game's own rules."""

    rules = ("own-rules",)

    name: str
    was: str
    is_built_in: bool = False  # so the bot's own version applies again


class DefineRule(Order):
    """Say what a rule does in this game, for every unit that has it."""

    is_correction = True
    sets_up = True
    form_field = "effects"

    name: str
    effects: str = ""

    @property
    def may_be_out_of_turn(self) -> bool:
        return True

    def describe(self, state: State) -> str:
        return f"define {rule_name(state, self.name)}"

    def carry_out(self, play: Play) -> None:
        name, rule = rule_name(play.state, self.name), read_effects(self.effects)
        old = play.state.own_rules.get(name)
        if rule == old:
            raise Refusal(f"{name} already means that. Give other effects, to change it.")
        set_own_rules(play, play.state.own_rules | {name: rule})
        units = [unit for unit in play.state.units.values() if name in dict(unit.own_rules)]
        similar = () if units else near_misses(name, _notes_in(play.state), lambda note: (note,))
        names = tuple(unit.name for unit in units)
        was = old.about if old else None
        play.tell(RuleDefined(name, rule.about, names, was, name in TRAITS, tuple(similar)), *units)


class RemoveRule(Order):
    """Take away the definition of one of the game's own rules."""

    is_correction = True

    name: str

    @property
    def may_be_out_of_turn(self) -> bool:
        return True

    def describe(self, state: State) -> str:
        return f"remove the definition of {self._found_in(state)}"

    def carry_out(self, play: Play) -> None:
        name, kept = self._found_in(play.state), dict(play.state.own_rules)
        old = kept.pop(name)
        set_own_rules(play, kept)
        play.tell(RuleRemoved(name, old.about, name in TRAITS))

    def _found_in(self, state: State) -> str:
        if not state.own_rules:
            raise Refusal("This game has no rules of its own, so there is none to remove.")
        return find(self.name, state.own_rules, lambda name: (name,), "rule of this game's own")


def rule_key(name: str) -> str:
    """Return a key that is the same for every way of typing one rule's name."""
    return letters_and_digits(name) or fold_name(name)


def rule_name(state: State, typed: str) -> str:
    """Return the name that a definition goes under: the game's spelling of it, if it has one."""
    for known in (*state.own_rules, *_notes_in(state)):
        if rule_key(known) == rule_key(typed):
            return _unreserved(known)
    built_in = exact_word(typed, SPECIAL_RULES, _built_in_names)
    return _unreserved(built_in or new_name(typed, longest=LIMITS.note_length))


def _built_in_names(name: str) -> tuple[str, ...]:
    return (name, *SPECIAL_RULES[name].spellings)


def _unreserved(name: str) -> str:
    if name in (*CORE_TRAITS, *HAND_WEAPONS, *PARTS_OF_A_RESULT):
        raise Refusal(f"{quoted(name)} is one of the core rules. Give yours another name.")
    return name


def _notes_in(state: State) -> list[str]:
    return list(dict.fromkeys(note for unit in state.units.values() for note in unit.notes))


def set_own_rules(play: Play, own_rules: dict[str, SpecialRule]) -> None:
    """Make these the game's own rules, and bring every unit into line with them."""
    check_game_limit("rules of its own", len(own_rules), LIMITS.own_rules)
    play.state = replace(play.state, own_rules=own_rules)
    for unit in list(play.state.units.values()):
        play.add(with_own_rules(unit, own_rules))


def with_own_rules(unit: Unit, own_rules: Mapping[str, SpecialRule]) -> Unit:
    """Return a unit with each rule that it names as an own rule, a trait or a note.

    A definition takes the place of a note, or of a built-in army rule or item, even one that only
    comes with another. Without one, the rule goes back to being what it was.
    """
    if not (own_rules or unit.own_rules):
        return unit
    defined = {rule_key(name): name for name in own_rules}
    came_with_others = _granted_names(unit)
    had = [name for name, _ in unit.own_rules if name not in came_with_others]
    traits = [*unit.traits, *(name for name in had if name in TRAITS)]
    notes = [*(name for name in had if name not in TRAITS), *unit.notes]
    replaceable = (trait for trait in traits if trait not in CORE_TRAITS)
    named = {rule_key(name) for name in (*replaceable, *notes)}

    def undefined(names: Iterable[str]) -> list[str]:
        return [name for name in names if name in CORE_TRAITS or rule_key(name) not in defined]

    unit = replace(
        unit,
        traits=in_trait_order(undefined(traits)),
        notes=tuple(dict.fromkeys(undefined(notes))),
        own_rules=tuple(
            sorted((defined[key], own_rules[defined[key]]) for key in named & {*defined})
        ),
    )
    while more := (_granted_names(unit) & {*own_rules}) - {*dict(unit.own_rules)}:
        # The outermost comes first, since its definition may no longer grant the others.
        first = next(name for name in rule_set(unit.traits, unit.own_rules) if name in more)
        unit = replace(unit, own_rules=tuple(sorted((*unit.own_rules, (first, own_rules[first])))))
    return replace(unit, wounded=min(unit.wounded, unit.wounds_each - 1))


def _granted_names(unit: Unit) -> set[str]:
    """Return the rules that come with a unit's other rules, as a vow gives the lance formation."""
    rules = rule_set(unit.traits, unit.own_rules)
    return {name for giver in rules for name in rules[giver].grants if name != giver}


def split_own_rules(typed: str, own_rules: Iterable[str]) -> tuple[list[str], str]:
    """Return the game's own rules that a list of traits names, and the rest of that list."""
    found, rest = [], f",{fold_name(typed)},"
    for name in sorted(own_rules, key=len, reverse=True):
        rest, times = re.subn(rf"(?<=[,;]) ?{re.escape(fold_name(name))} ?(?=[,;])", "", rest)
        found += [name] * bool(times)
    return found, rest.strip(",") if found else typed
