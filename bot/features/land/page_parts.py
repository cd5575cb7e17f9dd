"""Builds the buttons and menus of the deployment page."""

from collections.abc import Iterable, Iterator, Sequence

from bot.features.land.unit_lines import tagged_name
from bot.ui.fitting import CHOICES_PER_MENU
from bot.ui.narration import unit_condition
from bot.ui.queries.land import Deployment
from bot.ui.reply import Button, Reply, Scene
from rules.core.pieces import Section
from rules.core.state import State
from rules.core.units import Unit
from rules.record import Record, replace


def turn_button(label: str, request: Record, about: str = "") -> Button:
    """Return a button that works only during this turn."""
    return Button(label, request, "turn", about=about)


def paged_menu(
    title: str, choices: Iterable[Button], at: Deployment
) -> Iterator[Button]:
    """Return one menu, however many choices there are.

    If they do not fit, the last is More, which cycles through the rest.
    """
    shown, room = list(choices), CHOICES_PER_MENU
    if len(shown) > room:
        start = at.start if at.start < len(shown) else 0
        end = start + room - 1
        more = turn_button("More…", at.__replace__(start=end if end < len(shown) else 0))
        shown = [*shown[start:end], more]
    return (replace(choice, menu=title) for choice in shown)


