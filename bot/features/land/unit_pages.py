"""Looking at units."""

import math
from collections.abc import Iterator, Mapping

from bot.features.combat.units_and_wounds import BARE, UNREMARKABLE, unit_headline, unit_line
from bot.features.context import Context, looking
from bot.ui.markup import small
from bot.ui.narration import is_jammed, why
from bot.ui.next_steps import PROFILES
from bot.ui.queries.general import ListUnits, ShowUnit
from bot.ui.reply import Reply
from rules.combat.contact import engaged_with
from rules.core.characters import characters_with, host_of
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import count, series
from rules.units.finding import find_unit
from rules.units.profiles import HEADINGS
from rules.units.unit_spec import describe_unit

# Each line of a unit's card, and the parts of its description that go on it.
CARD = {
    "Arms": ("weapon", "melee"),
    "Saves": ("armour", "magic armour", "ward"),
    "Traits": ("traits",),
    "Size": ("base", "Unit Strength"),
    "Standing orders": ("if charged", "pursuit"),
    "Place": ("position", "inside", "beside", "with", "aboard"),
}


@looking
def _list_units(query: ListUnits, context: Context) -> Reply:
    state = context.state
    units = [unit for unit in state.units.values() if not unit.is_gun_crew]
    units.sort(key=lambda unit: unit.side != "Red")
    if not units:
        return Reply(["No units are listed. `/unit add` lists one; checks work without, too."])
    return Reply([unit_line(describe_unit(unit, state)) for unit in units], [why("units")])


@looking
def _show_unit(query: ShowUnit, context: Context) -> Reply:
    unit = find_unit(context.state, query.unit)
    buttons = [why("units"), *([PROFILES] if unit.guessed else [])]
    return Reply(list(_card(context.state, unit)), buttons)


def _card(state: State, unit: Unit) -> Iterator[str]:
    said = describe_unit(unit, state)
    yield unit_headline(said) + (f", {count(unit.points, 'point')}" if unit.points else "")
    yield small(" ".join(HEADINGS))
    yield f"`{said['profile']}`{', a guess: its list gave none' if unit.guessed else ''}"
    if unit.mount:
        yield f"`{said['mount']}`, its mount"
    elif unit.mount_toughness:
        yield f"Its mount has Toughness {unit.mount_toughness}."
    if unit.width and unit.models > 1:
        ranks = count(math.ceil(unit.models / unit.width), "rank")
        yield f"Formed {min(unit.width, unit.models)} wide, in {ranks}."
    for title, parts in CARD.items():
        if line := ", ".join(_parts(said, parts)):
            yield f"{title}: {line}."
    if characters := characters_with(state, unit):
        yield f"Joined by {series(each.name for each in characters)}."
    yield f"State: {', '.join(_condition(state, unit))}."
    if unit.notes:
        yield f"Notes, which are not applied: {'; '.join(unit.notes)}."


def _parts(said: Mapping[str, str], parts: tuple[str, ...]) -> Iterator[str]:
    for what in parts:
        if said[what] not in UNREMARKABLE:
            yield said[what] if what in BARE else f"{what} {said[what]}"


def _condition(state: State, unit: Unit) -> Iterator[str]:
    if not unit.models:
        yield "fled the battle" if unit.fled else "destroyed"
        return
    yield "fleeing" if host_of(state, unit).fleeing else "steady"
    if unit.models < unit.full_strength:
        yield f"{unit.models} left of {unit.full_strength}"
    if unit.wounded:
        yield f"a model at {unit.wounds_left} wounds"
    if enemies := [enemy.name for enemy in engaged_with(state, unit)]:
        yield f"fighting {series(enemies)}"
    if is_jammed(state, unit):
        yield "jammed"
