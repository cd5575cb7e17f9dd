"""Fitting a reply into one Discord message."""

import itertools
import textwrap
from collections.abc import Sequence

from bot.records import Game
from bot.ui.buttons import button_id, fits, key_of
from bot.ui.markup import small, to_markdown, to_plain
from bot.ui.queries.general import Long
from bot.ui.reply import Button, Reply
from rules.record import replace

# Discord allows 2,000 characters. The rest is for pings, the page line and a word on permissions.
PAGE = 1500
LONGEST_LINE = 700  # even with every character escaped, a line fits a page
MOST_ROWS, ROW, MENU = 5, 5, 25  # rows in a message, buttons in a row, and choices in a menu
LONGEST_LABEL, LONGEST_ABOUT = 80, 100


def lay_out(reply: Reply, game: Game, page: int = 0) -> Reply:
    """One page of the reply, with ids on its buttons."""
    pages, long_ids = _pages(reply.lines), {}
    if len(pages) > 1:
        reply = _turn_to(reply, pages, min(page, len(pages) - 1))

    used: set[str] = set()

    def with_id(button: Button) -> Button:
        spellings = (button_id(button, game, copy) for copy in itertools.count())
        spelled = next(each for each in spellings if each not in used)
        used.add(spelled)
        if not fits(spelled):
            long_ids[key_of(spelled)] = spelled
            spelled = button_id(Button("", Long(key_of(spelled))), game)
        return replace(
            button,
            id=spelled,
            label=button.label[:LONGEST_LABEL],
            about=button.about[:LONGEST_ABOUT],
        )

    buttons = [with_id(button) for row in rows_of(reply.buttons) for button in row]
    form = reply.form and replace(reply.form, button=with_id(reply.form.button))
    return replace(reply, buttons=buttons, form=form, long_ids=long_ids)


def _turn_to(reply: Reply, pages: list[list[str]], page: int) -> Reply:
    more = Button("More", reply.again, reply.again.scope, page=page + 1) if reply.again else None
    if more is None:
        lines = [*pages[0], small("The whole text is in the file.")]
        return replace(
            reply, lines=lines, files={**reply.files, "all.txt": to_plain(reply.text).encode()}
        )
    lines = [*pages[page], small(f"Page {page + 1} of {len(pages)}")]
    turning = [replace(more, label="Back", page=page - 1)] if page else []
    turning += [more] if page + 1 < len(pages) else []
    turned = replace(reply, lines=lines, buttons=[*turning, *reply.buttons])
    return replace(turned, private=True, files={}, pictures={}) if page else turned


def fits_a_page(lines: Sequence[str]) -> bool:
    text = "\n".join(lines)
    return len(text) <= PAGE // 3 or _size(text) <= PAGE  # escaping at most trebles a text


def rows_of(buttons: Sequence[Button]) -> list[list[Button]]:
    """Menus and then buttons, in Discord's five rows. The last buttons matter most, and stay."""
    plain = [button for button in buttons if not button.menu][-ROW * MOST_ROWS :]
    if len(plain) == len(buttons) <= MOST_ROWS:
        return _rows(plain, grouped=True)
    menus = [
        choices[start : start + MENU]
        for title in dict.fromkeys(button.menu for button in buttons if button.menu)
        if (choices := [button for button in buttons if button.menu == title])
        for start in range(0, len(choices), MENU)
    ]
    rows = _rows(plain, grouped=True)
    if len(menus) + len(rows) > MOST_ROWS:
        rows = _rows(plain, grouped=False)
    return [*menus[: MOST_ROWS - len(rows)], *rows]


def _rows(buttons: Sequence[Button], grouped: bool) -> list[list[Button]]:
    rows: list[list[Button]] = []
    for button in buttons:
        if not rows or len(rows[-1]) == ROW or (grouped and button.starts_row):
            rows.append([])
        rows[-1].append(button)
    return rows


def _pages(lines: Sequence[str]) -> list[list[str]]:
    if fits_a_page(lines):
        return [list(lines)]
    pages: list[list[str]] = [[]]
    room = PAGE
    for line in lines:
        for part in [line] if len(line) <= LONGEST_LINE else _wrap(line):
            size = _size(part) + 1
            if size > room:
                pages.append([])
                room = PAGE
            pages[-1].append(part)
            room -= size
    return pages


def _wrap(line: str) -> list[str]:
    return [part for each in line.splitlines() for part in textwrap.wrap(each, LONGEST_LINE)]


def _size(text: str) -> int:
    return len(to_markdown(text).encode("utf-16-le")) // 2
