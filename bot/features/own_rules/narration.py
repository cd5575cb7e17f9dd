"""The wording of a table's own rules being defined and removed."""

from collections.abc import Iterator

from bot.ui.markup import bold, small
from bot.ui.narration import MOST_NAMES, tell
from rules.armies.own_definitions import DefinitionsBrought
from rules.core.words import join_words, quoted
from rules.units.own_rules import RuleDefined, RuleRemoved

MOST_DEFINITIONS = 5


@tell.register
def _tell_rule_defined(event: RuleDefined) -> Iterator[str]:
    yield f"{bold(event.name)} now means: {event.effects}."
    if event.was:
        yield small(f"It meant: {event.was}.")
    elif event.replaces_built_in:
        yield small("That replaces my own version of it, in this game.")
    if event.units:
        yield small(f"It applies to {join_words(event.units, most=MOST_NAMES)}.")
    elif event.similar:
        meant = join_words(map(quoted, event.similar), "or")
        yield f"No unit has a rule of that name. Did you mean {meant}?"
    else:
        yield small("No unit has it yet. Name it in an army's list, or among a unit's `traits`.")


@tell.register
def _tell_rule_removed(event: RuleRemoved) -> Iterator[str]:
    now = "back to my own version" if event.is_built_in else "left to the players again"
    yield f"{bold(event.name)} is {now}."
    yield small(f"It meant: {event.was}.")


@tell.register
def _tell_definitions_brought(event: DefinitionsBrought) -> Iterator[str]:
    for name, effects in event.added[:MOST_DEFINITIONS]:
        yield small(f"The list defines {name}: {effects}.")
    if others := [name for name, _ in event.added[MOST_DEFINITIONS:]]:
        yield small(f"It also defines {join_words(others, most=MOST_NAMES)}. See `/rule list`.")
    for name, effects in event.overruled:
        yield f"This game defines {bold(name)} otherwise, and that stands: {effects}."
