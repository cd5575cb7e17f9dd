"""Lists which of the armies' rules are applied, and opens the form that defines one."""

from collections.abc import Iterable, Iterator, Sequence

from bot.features.context import Context, answer, answer_from_state
from bot.ui.fitting import CHOICES_PER_MENU
from bot.ui.markup import bold, small
from bot.ui.narration import units_with_rules_applied, why_button
from bot.ui.queries.land import AskRule, ListRules
from bot.ui.reply import Button, Form, Reply, form_reply
from rules.core.limits import LIMITS
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import join_words
from rules.units.own_rules import DefineRule, rule_name
from rules.units.rule_states import rule_states

MOST_BEARERS = 3


@answer_from_state
def _list_rules(query: ListRules, context: Context) -> Reply:
    state = context.state
    units = [
        unit
        for unit in state.units.values()
        if query.side in (None, unit.side) and not unit.is_gun_crew
    ]
    left = _bearers((note, unit) for unit in units for note in unit.notes)
    lines = [
        _headline(state, units),
        *_left_lines(left),
        *_own_lines(state),
        *_built_in_lines(state, units),
    ]
    choices = [
        Button(name, AskRule(name), menu="Define a rule…") for name in list(left)[:CHOICES_PER_MENU]
    ]
    return Reply(lines, [why_button("own-rules"), *([] if state.result else choices)])


def _headline(state: State, units: Sequence[Unit]) -> str:
    if not units and state.lists_are_sealed:
        return "No army's rules can be shown to others while the lists are sealed."
    if not units:
        return "No units are listed. `/army import` reads a list."
    return bold(units_with_rules_applied(sum(not unit.notes for unit in units), len(units)))


def _bearers(pairs: Iterable[tuple[str, Unit]]) -> dict[str, list[str]]:
    """Return the names of the units that have each rule, with the commonest rule first."""
    found: dict[str, list[str]] = {}
    for name, unit in pairs:
        found.setdefault(name, []).append(unit.name)
    return dict(sorted(found.items(), key=lambda pair: -len(pair[1])))


def _left_lines(left: dict[str, list[str]]) -> Iterator[str]:
    if left:
        yield bold("Left to the players")
        yield from (
            f"• {name} ({join_words(units, most=MOST_BEARERS)})" for name, units in left.items()
        )
        yield small("`/rule define` teaches me one.")


def _own_lines(state: State) -> Iterator[str]:
    if state.own_rules:
        yield bold("This game's own")
        yield from (f"• {name}: {rule.about}." for name, rule in state.own_rules.items())


def _built_in_lines(state: State, units: Sequence[Unit]) -> Iterator[str]:
    states = [rule_states(unit) for unit in units]
    groups = {
        "Applied": {name for one in states for name in one.applied},
        "No effect in battle": {name for one in states for name in one.no_effect},
    }
    for title, names in groups.items():
        if built_in := sorted(names - state.own_rules.keys()):
            yield f"{bold(f'{title}:')} {', '.join(built_in)}."


@answer.register
async def _ask_rule(query: AskRule, context: Context) -> Reply:
    name = rule_name(context.state, query.name)
    current = context.state.own_rules.get(name)
    form = Form(
        Button(name[: LIMITS.name_length], DefineRule(name), "game"),
        "+1 S when charging, ward 5+",
        "Its effects, with commas between them",
        query.text or (current.about if current else ""),
    )
    return form_reply(form, "`/rule define` takes the rule's name and its effects.")
