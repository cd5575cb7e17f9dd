"""The page that asks about an unknown weapon, before the turn's plans are made."""

from bot.present.land.parts import page, press
from bot.present.unit_lines import tagged
from bot.protocol.markup import bold, small
from bot.protocol.panel_queries import FieldPanel
from bot.protocol.reply import Reply
from rules import State
from rules.base.words import capital
from rules.field.ground import placed_units
from rules.game.units.unknown_weapons import SortWeapon, fitting_sorts, free_sorts, open_question
from rules.model.units import Unit
from rules.troops.weapons import DefineWeapon, likeness, sort_lines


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
