"""The parts that the deployment pages of an army and of a fleet have in common."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.ui.fitting import menu_page
from bot.ui.queries.land import Deployment
from bot.ui.reply import Button
from rules.core.pieces import Pose
from rules.core.words import join_words
from rules.record import Record, replace

ARROWS = "↑↗→↘↓↙←↖"  # clockwise from north
TURNS = {"↺ Turn": -1, "↻ Turn": 1}
KEEPS_READY = "Whoever is Ready stays Ready when you deploy."


class Control(NamedTuple):
    """A button that adjusts the selected piece, with the reason if it is disabled."""

    button: Button
    why_grey: str = ""

    def starting_row(self, starts_row: bool) -> "Control":
        return Control(replace(self.button, starts_row=starts_row), self.why_grey)


def page_button(label: str, request: Record, about: str = "") -> Button:
    """Return a button that stops working when the battle begins."""
    return Button(label, request, "turn", about=about)


def control(label: str, piece: int, order: Record | None, why_not: str) -> Control:
    """Return a button for an order. With no order it is grey, and the others keep their places."""
    if order:
        return Control(page_button(label, order))
    return Control(replace(page_button(label, Deployment(piece)), disabled=True), why_not)


def arrow(bearing: float) -> str:
    return ARROWS[round(bearing / 45) % len(ARROWS)]


def typed_pose(pose: Pose) -> tuple[str, str]:
    """Return a pose as the position and heading that an order to deploy takes."""
    return f"{pose.x:.2f},{pose.y:.2f}", f"{pose.heading:.2f}"


def menu(title: str, choices: Iterable[Button], at: Deployment) -> Iterator[Button]:
    """Return one menu. If the choices do not fit, the last is More, which shows the next ones."""
    shown = menu_page(
        list(choices), at.start, lambda start: page_button("More…", replace(at, start=start))
    )
    return (replace(choice, menu=title) for choice in shown)


def next_piece_buttons(label: str, ids: Sequence[int], selected: int) -> Iterator[Button]:
    """Yield a button that selects the next piece, if there is another."""
    if len(ids) > 1:
        yield page_button(label, Deployment(ids[(ids.index(selected) + 1) % len(ids)]))


def grey_lines(controls: Sequence[Control]) -> Iterator[str]:
    """Yield a line for each reason that some buttons are grey."""
    for why in dict.fromkeys(each.why_grey for each in controls if each.why_grey):
        labels = [each.button.label for each in controls if each.why_grey == why]
        yield f"{join_words(labels)} {'are' if labels[1:] else 'is'} grey: {why}."
