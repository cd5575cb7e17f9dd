"""The page that asks what sort a weapon is, before its unit is moved as if it had none."""

from bot.features.land.panel.turn import LandTurn
from bot.features.land.unit_lines import tagged_name
from bot.features.panel_page import Page, page_button, plan_button
from bot.ui.markup import bold, small
from bot.ui.queries.panel import Panel
from rules.core.units import Unit
from rules.core.words import capitalise
from rules.land.shooting import SortWeapon
from rules.units.custom_weapons import (
    DefineWeapon,
    fitting_sorts,
    similar_weapon,
    sort_lines,
    sorts_without_consent,
    weapon_to_ask_about,
)


def unknown_weapon_page(turn: LandTurn, at: Panel) -> Page | None:
    """Return the question about the first unknown weapon on the map, or None if all are known."""
    for choices in turn.step.army:
        if choices.unit.pose and (name := weapon_to_ask_about(turn.state, choices.unit)):
            return _question_page(turn, choices.unit, name, at)
    return None


def _question_page(turn: LandTurn, unit: Unit, name: str, at: Panel) -> Page:
    sorts, free = fitting_sorts(name), sorts_without_consent(turn.state, unit.side, name)
    lines = [
        bold(f"What sort of weapon is the {name}?"),
        f"{tagged_name(turn.state, unit)} cannot shoot until I know.",
    ]
    orders = (
        SortWeapon(unit.id, s) if s in free else DefineWeapon(name, similar_weapon(name, s))
        for s in sorts
    )
    *others, primary = (
        plan_button(capitalise(sort), [order], Panel())
        for sort, order in zip(sorts, orders, strict=True)
    )
    return Page(
        at,
        lines,
        primary,
        [*sort_lines(name, sorts), small("`/unit weapon` gives it other figures.")],
        "Go to…",
        fixed_choices=turn.ways_out(),
        rows=[others] if others else [],
        beside_primary=[page_button("Not now", Panel(phase=turn.step.phase))],
    )
