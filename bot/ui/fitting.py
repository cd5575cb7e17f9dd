"""Fits a reply into one Discord message, by paging its text and arranging its buttons."""

import itertools
import textwrap
from collections.abc import Callable, Sequence

from bot.stored_records import Game
from bot.ui.buttons import button_id, fits_in_id, long_id_key
from bot.ui.markup import discord_length, small, to_markdown, to_plain
from bot.ui.queries.general import Long
from bot.ui.reply import Button, Reply
from rules.record import replace

# Discord allows 2,000 characters. The rest is for pings, the page line and a word on permissions.
PAGE_LENGTH = 1500
LONGEST_LINE = 700  # even with every character escaped, a line fits a page
MOST_ROWS = 5  # in a message
BUTTONS_PER_ROW = 5
CHOICES_PER_MENU = 25
LONGEST_LABEL, LONGEST_ABOUT = 80, 100


def lay_out(reply: Reply, game: Game, page: int = 0) -> Reply:
    """Return one page of a reply, with ids on its buttons and its labels cut to length."""
    pages, long_ids = _split_into_pages(reply.lines), {}
    if len(pages) > 1:
        reply = _select_page(reply, pages, min(page, len(pages) - 1))

    used: set[str] = set()

    def with_id(button: Button) -> Button:
        candidates = (button_id(button, game, copy) for copy in itertools.count())
        custom_id = next(candidate for candidate in candidates if candidate not in used)
        used.add(custom_id)
        if not fits_in_id(custom_id):
            long_ids[long_id_key(custom_id)] = custom_id
            custom_id = button_id(Button("", Long(long_id_key(custom_id))), game)
        return replace(
            button,
            id=custom_id,
            label=button.label[:LONGEST_LABEL],
            about=button.about[:LONGEST_ABOUT],
        )

    buttons = [with_id(button) for row in rows_of(reply.buttons) for button in row]
    form = reply.form and replace(reply.form, button=with_id(reply.form.button))
    return replace(reply, buttons=buttons, form=form, long_ids=long_ids)


def _select_page(reply: Reply, pages: list[list[str]], page: int) -> Reply:
    """Return a page with Back and More buttons.

    A reply that cannot be asked for again gets its first page, and the whole text as a file.
    """
    more = Button("More", reply.again, reply.again.scope, page=page + 1) if reply.again else None
    if more is None:
        lines = [*pages[0], small("The whole text is in the file.")]
        return replace(
            reply, lines=lines, files={**reply.files, "all.txt": to_plain(reply.text).encode()}
        )
    lines = [*pages[page], small(f"Page {page + 1} of {len(pages)}")]
    page_buttons = [replace(more, label="Back", page=page - 1)] if page else []
    page_buttons += [more] if page + 1 < len(pages) else []
    turned = replace(reply, lines=lines, buttons=[*page_buttons, *reply.buttons])
    return replace(turned, private=True, files={}, pictures={}) if page else turned


def fits_a_page(lines: Sequence[str]) -> bool:
    """Return whether these lines fit in one message once they are escaped."""
    return _escaped_length("\n".join(lines)) <= PAGE_LENGTH


def menu_page(
    choices: Sequence[Button],
    start: int,
    more: Callable[[int], Button],
    room: int = CHOICES_PER_MENU,
) -> list[Button]:
    """Return all of a menu's choices if they fit, or else those from `start` and one more.

    `more` makes that last choice from the start of the next page. After the last comes the first.
    """
    if len(choices) <= room:
        return list(choices)
    start = start if start < len(choices) else 0
    end = start + room - 1
    return [*choices[start:end], more(end if end < len(choices) else 0)]


def rows_of(buttons: Sequence[Button]) -> list[list[Button]]:
    """Arrange menus and then buttons in Discord's five rows.

    If there are too many buttons, the last are kept, since they matter most.
    """
    plain = [button for button in buttons if not button.menu][-BUTTONS_PER_ROW * MOST_ROWS :]
    menus = [
        choices[start : start + CHOICES_PER_MENU]
        for title in dict.fromkeys(button.menu for button in buttons if button.menu)
        if (choices := [button for button in buttons if button.menu == title])
        for start in range(0, len(choices), CHOICES_PER_MENU)
    ]
    rows = _split_into_rows(plain, grouped=True)
    if len(menus) + len(rows) > MOST_ROWS:
        rows = _split_into_rows(plain, grouped=False)
    return [*menus[: MOST_ROWS - len(rows)], *rows]


def _split_into_rows(buttons: Sequence[Button], grouped: bool) -> list[list[Button]]:
    """Fill rows in order. If `grouped`, a button with `starts_row` begins a new one."""
    rows: list[list[Button]] = []
    for button in buttons:
        if not rows or len(rows[-1]) == BUTTONS_PER_ROW or (grouped and button.starts_row):
            rows.append([])
        rows[-1].append(button)
    return rows


def _split_into_pages(lines: Sequence[str]) -> list[list[str]]:
    if fits_a_page(lines):
        return [list(lines)]
    pages: list[list[str]] = [[]]
    room = PAGE_LENGTH
    for line in lines:
        for part in [line] if len(line) <= LONGEST_LINE else _wrap_line(line):
            size = _escaped_length(part) + 1
            if size > room:
                pages.append([])
                room = PAGE_LENGTH
            pages[-1].append(part)
            room -= size
    return pages


def _wrap_line(line: str) -> list[str]:
    return [
        part for paragraph in line.splitlines() for part in textwrap.wrap(paragraph, LONGEST_LINE)
    ]


def _escaped_length(text: str) -> int:
    return discord_length(to_markdown(text))
