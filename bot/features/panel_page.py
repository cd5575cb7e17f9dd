"""Defines the `Page` that every step of the turn's panel builds, and fits it into a message.

A page fits a phone: a few lines, a picture, one menu and three rows of buttons. A button that gives
orders holds exactly the orders that the page shows.
"""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from bot.stored_records import to_json
from bot.ui.fitting import CHOICES_PER_MENU, menu_page
from bot.ui.markup import BOLD, to_plain
from bot.ui.queries.panel import Panel, Plan
from bot.ui.reply import Button, Reply, Scene
from rules.core.orders import Order
from rules.record import replace

MOST_CHARACTERS = 500
RESULT_CHARACTERS = 140  # of those, kept for the result of the last press
MOST_RESULT_CHARACTERS = RESULT_CHARACTERS - 2  # a blank line follows it
MOST_LINE_CHARACTERS = MOST_CHARACTERS - RESULT_CHARACTERS

END = Panel(view="end")  # the last page, when the pages before it lead there
END_EARLY = Panel(view="end early")  # the same page, when the player jumps to it from a menu


class Page(Struct, frozen=True):
    """One page of the panel, before it is fitted into a message."""

    at: Panel  # the query that shows this page again, with all of the player's choices
    lines: Sequence[str]  # what the page must say. Its builder keeps these within `has_room`
    primary: Button
    notes: Sequence[str] = ()  # shown after the lines in order, as far as there is room
    menu: str = "More…"
    choices: Sequence[Button] = ()  # paged if there are too many
    fixed_choices: Sequence[Button] = ()  # at the end of every page of the menu
    rows: Sequence[Sequence[Button]] = ()  # at most two, above the primary button's
    beside_primary: Sequence[Button] = ()  # at most three
    scene: Scene | None = None
    primary_alone: bool = False  # the buttons beside it move up, to be one of the two rows


def has_room(lines: Sequence[str]) -> bool:
    """Return whether these lines leave room on a page for the last result."""
    return shown_length(lines) <= MOST_LINE_CHARACTERS


def page_button(label: str, at: Panel, about: str = "") -> Button:
    """Return a button that shows another page, and changes nothing."""
    return Button(label, at, "turn", about=about)


def plan_button(label: str, orders: Iterable[Order], then: Panel, about: str = "") -> Button:
    """Return a button that gives exactly these orders, and then shows the page `then`.

    It works only until the game next changes, so a double tap or an old panel does nothing twice.
    """
    return Button(label, Plan(tuple(map(to_json, orders)), then), "version", about=about)


def page_reply(page: Page, result: str = "", every_roll: Button | None = None) -> Reply:
    """Return a page as a private message, under a line or two that give the last result."""
    top = [*shortened(result, MOST_RESULT_CHARACTERS).splitlines(), ""] if result else []
    lines = [*top, *(page.lines if has_room(page.lines) else _cut_to_fit(page.lines))]
    for note in page.notes:
        if shown_length([*lines, note]) <= MOST_CHARACTERS:
            lines.append(note)
    beside = [*filter(None, [every_roll]), *page.beside_primary]
    primary = replace(page.primary, primary=True)
    last_rows = [beside, [primary]] if page.primary_alone else [[*beside, primary]]
    buttons = [
        replace(button, starts_row=not place)
        for row in (*page.rows, *last_rows)
        for place, button in enumerate(row)
    ]
    pictures = {"map.png": page.scene} if page.scene else {}
    buttons = [_with_way_back(button, page.at) for button in (*_menu(page), *buttons)]
    return Reply(lines, buttons, private=True, pictures=pictures, again=page.at)


def _with_way_back(button: Button, at: Panel) -> Button:
    """Record in a plan's button which page it is on, to be shown again if the plan is refused."""
    plan = button.request
    return replace(button, request=replace(plan, back=at)) if isinstance(plan, Plan) else button


def _menu(page: Page) -> list[Button]:
    """Return the page's menu. If its choices do not all fit, one of them leads to the rest."""
    shown = menu_page(
        page.choices,
        page.at.start,
        lambda start: page_button("More choices…", replace(page.at, start=start)),
        CHOICES_PER_MENU - len(page.fixed_choices),
    )
    return [replace(choice, menu=page.menu) for choice in (*shown, *page.fixed_choices)]


def _cut_to_fit(lines: Sequence[str]) -> list[str]:
    """Shorten the longest lines until all fit. Only very long names make this necessary."""
    longest = MOST_LINE_CHARACTERS
    while not has_room(cut := [shortened(line, longest) for line in lines]) and longest > 10:
        longest -= 10
    return cut


def shortened(line: str, most: int) -> str:
    """Cut a line to so many characters, if it is longer."""
    plain = line.replace(BOLD, "")
    return line if len(plain) <= most else f"{plain[: most - 1]}…"


def shown_length(lines: Sequence[str]) -> int:
    """Return how many characters these lines show, without their markup."""
    return len(to_plain("\n".join(lines)))
