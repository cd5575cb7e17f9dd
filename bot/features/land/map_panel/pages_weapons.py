"""The page that asks about an unknown weapon, before the turn's plans are made."""

from bot.features.land.page_parts import page, press
from bot.features.land.unit_lines import tagged
from bot.ui.markup import bold, small
from bot.ui.queries.panel import FieldPanel
from bot.ui.reply import Reply
from rules.board.unit_positions import placed_units
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import capital
from rules.land.shooting_unknown_weapons import SortWeapon, fitting_sorts, free_sorts, open_question
from rules.units.custom_weapons import DefineWeapon, likeness, sort_lines


def weapon_page(state: State) -> Reply | None:
    for unit in placed_units(state):
        if unit.side == state.active and (name := open_question(state, unit)):
            return _question(state, unit, name)
    return None


def _question(state: State, unit: Unit, name: str) -> Reply:
    sorts, free = fitting_sorts(name), free_sorts(state, unit.side, name)
    lines = [
        bold(f"What sort of weapon is the {name}?"),
        f"{tagged(state, unit)} cannot shoot until I know.",
        *sort_lines(name, sorts),
        small("`/unit weapon` gives it other figures."),
    ]
    *others, blue = (
        press(
            capital(sort),
            SortWeapon(unit.id, sort) if sort in free else DefineWeapon(name, likeness(name, sort)),
        )
        for sort in sorts
    )
    return page(lines, [*others, press("Not now", FieldPanel())], blue)
