"""The page that asks about an unknown weapon, before the turn's plans are made."""

from bot.present.land.parts import page, press
from bot.present.unit_lines import tagged
from bot.protocol.markup import bold, small
from bot.protocol.panel_queries import FieldPanel
from bot.protocol.reply import Reply
from rules import State
from rules.base.record import replace
from rules.base.words import capital
from rules.game.units.unknown_weapons import first_to_sort
from rules.troops.weapons import SORTS, sort_lines


def weapon_page(state: State) -> Reply | None:
    if not (found := first_to_sort(state, state.active)):
        return None
    unit, likely = found
    lines = [
        bold(f"What sort of weapon is the {unit.weapon}?"),
        f"{tagged(state, unit)} cannot shoot until I know.",
        *sort_lines(unit.weapon or ""),
        small("`/unit weapon` gives it other figures."),
    ]
    buttons = {sort: press(capital(sort), replace(likely, sort=sort)) for sort in SORTS}
    blue = buttons.pop(likely.sort)
    return page(lines, [*buttons.values(), press("Not now", FieldPanel())], blue)
