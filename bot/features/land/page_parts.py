"""What a player's pages on land are made of, with the bot's map or without it."""

from collections.abc import Iterable, Iterator, Sequence

from bot.features.land.unit_lines import tagged
from bot.ui.fitting import MENU
from bot.ui.narration import condition
from bot.ui.queries.panel import Deployment, FieldPanel, UnitPanel
from bot.ui.reply import Button, Reply, Scene
from rules.core.pieces import Section
from rules.core.state import State
from rules.core.units import Unit
from rules.record import Record, replace


def press(label: str, request: Record, about: str = "") -> Button:
    """A button that lasts for this turn."""
    return Button(label, request, "turn", about=about)


def pick(state: State, piece: Unit | Section, request: Record, verb: str = "") -> Button:
    about = condition(state, piece) if isinstance(piece, Unit) else piece.kind
    return press(f"{verb} {tagged(state, piece)}".strip(), request, about)


def menu(
    title: str, choices: Iterable[Button], at: UnitPanel | FieldPanel | Deployment, spare: int = 0
) -> Iterator[Button]:
    """One row, however many choices there are. Its last then leads to the rest, and round again.

    It leaves room for `spare` more.
    """
    shown, room = list(choices), MENU - spare
    if len(shown) > room:
        start = at.start if at.start < len(shown) else 0
        end = start + room - 1
        more = press("More…", at.__replace__(start=end if end < len(shown) else 0))
        shown = [*shown[start:end], more]
    return (replace(each, menu=title) for each in shown)


def page(
    lines: Iterable[str], buttons: Sequence[Button], blue: Button, scene: Scene | None = None
) -> Reply:
    last = replace(blue, primary=True, starts_row=True)
    pictures = {"map.png": scene} if scene else {}
    return Reply(list(lines), [*buttons, last], private=True, pictures=pictures)


def back_to(unit: Unit | None) -> Button:
    return press("Back", UnitPanel(unit.id if unit else None))
