"""Handles `/unit list`, `/unit show`, and `/unit orders` with nothing to change."""

import math
from collections.abc import Iterator, Mapping

from bot.features.combat.histories import history_lines
from bot.features.combat.units_and_wounds import (
    DEFAULT_VALUES,
    UNLABELLED_FIELDS,
    unit_headline,
    unit_line,
)
from bot.features.context import Context, answer_from_state
from bot.features.land.unit_lines import (
    charge_reaction,
    other_fight_orders,
    unit_heading,
    will_pursue,
)
from bot.ui.markup import small
from bot.ui.narration import battle_marks, is_jammed, spell_marks, why_button
from bot.ui.queries.general import ListUnits, ShowUnit
from bot.ui.queries.land import ShowOrders
from bot.ui.reply import Button, Reply
from bot.ui.set_up_buttons import PROFILES
from rules.combat.contact import engaged_with
from rules.core.characters import characters_with, host_of, is_with_unit
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import count, join_words
from rules.land.standing_orders import may_fight_challenges, may_know_orders
from rules.units.descriptions import describe_unit
from rules.units.finding import find_unit
from rules.units.prices import unit_points
from rules.units.profiles import HEADINGS
from rules.units.rule_states import rule_states

# Each line of a unit's card, and the parts of its description that go on it.
CARD = {
    "Arms": ("weapon", "melee", "impact", "crew", "steeds"),
    "Saves": ("armour", "magic armour", "ward"),
    "Traits": ("traits",),
    "Size": ("base", "Unit Strength"),
    "Standing orders": ("if charged", "pursuit", "challenges", "strikes"),
    "Place": ("position", "inside", "beside", "with", "aboard"),
}


@answer_from_state
def _list_units(query: ListUnits, context: Context) -> Reply:
    state = context.state
    units = [unit for unit in state.units.values() if not unit.is_gun_crew]
    units.sort(key=lambda unit: unit.side != "Red")
    if not units and state.lists_are_sealed:
        return Reply(["No army's units can be shown to others while the lists are sealed."])
    if not units:
        return Reply(["No units are listed. `/unit add` lists one; checks work without, too."])
    return Reply([unit_line(describe_unit(unit, state)) for unit in units], [why_button("units")])


@answer_from_state
def _show_unit(query: ShowUnit, context: Context) -> Reply:
    unit = find_unit(context.state, query.unit)
    buttons = [why_button("units"), *([PROFILES] if unit.guessed else [])]
    if unit.models:
        buttons.append(Button("Fight orders", ShowOrders(unit.id), "game"))
    lines = list(_card_lines(context.state, unit))
    shows_orders = context.sees_secrets and may_know_orders(context, unit)
    if unit.models and context.state.has_secrets(unit.side) and not shows_orders:
        lines.append(small(f"{_secret_orders_line(unit)} Fight orders shows them to {unit.side}."))
    return Reply(lines, buttons)


@answer_from_state
def _show_orders(query: ShowOrders, context: Context) -> Reply:
    state = context.state
    unit = find_unit(state, query.unit)
    is_known = may_know_orders(context, unit)
    orders = _order_lines(state, unit) if is_known else [_secret_orders_line(unit)]
    lines = [unit_heading(state, unit), *orders]
    if not state.mapped:
        lines.append(
            f"Out of range of: {join_words(host_of(state, unit).out_of_range) or 'nobody'}."
        )
    seat = state.seat_of(context.player)
    may_change = is_known and not (seat and seat.side != unit.side)
    buttons = [Button(label, order, "game") for label, order in other_fight_orders(unit)]
    return Reply(lines, buttons if may_change else [], private=True)


def _order_lines(state: State, unit: Unit) -> Iterator[str]:
    if not is_with_unit(state, unit):
        yield f"If charged: {charge_reaction(state, unit)}."
        yield f"Pursues: {'yes' if will_pursue(unit) else 'no'}."
    if may_fight_challenges(unit):
        yield f"Challenges: {unit.challenges}."
    yield f"Strikes: {unit.strikes}."


def _secret_orders_line(unit: Unit) -> str:
    return f"Its standing orders are {unit.side}'s secret."


def _card_lines(state: State, unit: Unit) -> Iterator[str]:
    rules = rule_states(unit)
    description = describe_unit(unit, state) | {"traits": ", ".join(rules.applied) or "none"}
    points = unit_points(state, unit)
    yield unit_headline(description) + (f", {count(points, 'point')}" if points else "")
    yield small(" ".join(HEADINGS))
    yield f"`{description['profile']}`{', a guess: its list gave none' if unit.guessed else ''}"
    if unit.mount:
        yield f"`{description['mount']}`, its mount"
    elif unit.mount_toughness:
        yield f"Its mount has Toughness {unit.mount_toughness}."
    if unit.champion:
        yield f"`{description['champion']}`, its champion"
    if unit.handlers:
        profile, *arms = description["each handler"].split(" / ")
        yield ", ".join((f"`{profile}`", "its handlers", *arms))
    if unit.width and unit.models > 1:
        ranks = count(math.ceil(unit.models / unit.width), "rank")
        yield f"Formed {min(unit.width, unit.models)} wide, in {ranks}."
    for title, parts in CARD.items():
        if line := ", ".join(_card_fields(description, parts)):
            yield f"{title}: {line}."
    if characters := characters_with(state, unit):
        yield f"Joined by {join_words(character.name for character in characters)}."
    yield f"State: {', '.join(_state_phrases(state, unit))}."
    yield from history_lines(unit.history)
    if rules.no_effect:
        yield f"No effect in battle: {'; '.join(rules.no_effect)}."
    if rules.left:
        yield f"Left to the players: {'; '.join(rules.left)}."


def _card_fields(description: Mapping[str, str], parts: tuple[str, ...]) -> Iterator[str]:
    for what in parts:
        if description[what] not in DEFAULT_VALUES:
            yield description[what] if what in UNLABELLED_FIELDS else f"{what} {description[what]}"


def _state_phrases(state: State, unit: Unit) -> Iterator[str]:
    if not unit.models:
        yield "fled the battle" if unit.fled else "destroyed"
        return
    yield "fleeing" if host_of(state, unit).fleeing else "steady"
    if unit.headcount < unit.full_headcount:
        yield f"{unit.headcount} left of {unit.full_headcount}"
    if unit.wounded:
        yield f"a model at {unit.wounds_left} wounds"
    if enemies := [enemy.name for enemy in engaged_with(state, unit)]:
        yield f"fighting {join_words(enemies)}"
    if is_jammed(state, unit):
        yield "jammed"
    if unit.champion_wounded:
        yield f"its champion has taken {count(unit.champion_wounded, 'wound')}"
    yield from battle_marks(unit)
    yield from spell_marks(state, unit)
