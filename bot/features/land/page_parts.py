"""Builds the buttons, menus and pages that the land panels share."""

from collections.abc import Iterable, Iterator, Sequence

from bot.features.land.unit_lines import tagged_name
from bot.ui.fitting import CHOICES_PER_MENU
from bot.ui.narration import unit_condition
from bot.ui.queries.land import Deployment, FieldPanel, UnitPanel
from bot.ui.reply import Button, Reply, Scene
from rules.core.pieces import Section
from rules.core.state import State
from rules.core.units import Unit
from rules.record import Record, replace


def turn_button(label: str, request: Record, about: str = "") -> Button:
    """Return a button that works only during this turn."""
    return Button(label, request, "turn", about=about)


def piece_choice(state: State, piece: Unit | Section, request: Record, verb: str = "") -> Button:
    """Return a menu choice for a unit or terrain section, with its condition or kind under it."""
    about = unit_condition(state, piece) if isinstance(piece, Unit) else piece.kind
    return turn_button(f"{verb} {tagged_name(state, piece)}".strip(), request, about)


def paged_menu(
    title: str, choices: Iterable[Button], at: UnitPanel | FieldPanel | Deployment, spare: int = 0
) -> Iterator[Button]:
    """Return one menu, however many choices there are.

    If they do not fit, the last is More, which cycles through the rest. Room is left for `spare`
    further choices.
    """
    shown, room = list(choices), CHOICES_PER_MENU - spare
    if len(shown) > room:
        start = at.start if at.start < len(shown) else 0
        end = start + room - 1
        more = turn_button("More…", at.__replace__(start=end if end < len(shown) else 0))
        shown = [*shown[start:end], more]
    return (replace(choice, menu=title) for choice in shown)


def panel_page(
    lines: Iterable[str], buttons: Sequence[Button], primary: Button, scene: Scene | None = None
) -> Reply:
    """Return a private page, with its primary button last and on a row of its own."""
    last = replace(primary, primary=True, starts_row=True)
    pictures = {"map.png": scene} if scene else {}
    return Reply(list(lines), [*buttons, last], private=True, pictures=pictures)


def back_button(unit: Unit | None) -> Button:
    """Return a Back button to a unit's page, or with no unit to the army's."""
    return turn_button("Back", UnitPanel(unit.id if unit else None))
