"""Fitting a reply into one Discord message."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace

from bot.protocol.buttons import button_id, fits, key_of
from bot.protocol.history import Game
from bot.protocol.markup import small, to_markdown, to_plain
from bot.protocol.queries import Long
from bot.protocol.reply import Button, Reply

# Discord allows 2,000 characters. The rest is for pings, the page line and a word on permissions.
PAGE = 1500
LONGEST_LINE = 700  # even with every character escaped, a line fits a page
MOST_BUTTONS = 25
LONGEST_LABEL = 80


def lay_out(reply: Reply, game: Game, page: int = 0) -> Reply:
    """One page of the reply, with ids on its buttons."""
    pages, long_ids = _pages(reply.lines), {}
    if len(pages) > 1:
        reply = _turn_to(reply, pages, min(page, len(pages) - 1))

    def with_id(button: Button) -> Button:
        if not fits(spelled := button_id(button, game)):
            long_ids[key_of(spelled)] = spelled
            spelled = button_id(Button("", Long(key_of(spelled))), game)
        return replace(button, id=spelled, label=button.label[:LONGEST_LABEL])

    buttons = list({button.id: button for button in map(with_id, reply.buttons)}.values())
    form = reply.form and replace(reply.form, button=with_id(reply.form.button))
    return replace(reply, buttons=buttons[:MOST_BUTTONS], form=form, long_ids=long_ids)


def _turn_to(reply: Reply, pages: list[list[str]], page: int) -> Reply:
    more = Button("More", reply.again, reply.again.scope, page=page + 1) if reply.again else None
    if more is None:
        lines = [*pages[0], small("The whole text is in the file.")]
        return replace(
            reply, lines=lines, files={**reply.files, "all.txt": to_plain(reply.text).encode()}
        )
    lines = [*pages[page], small(f"Page {page + 1} of {len(pages)}")]
    buttons = [more] if page + 1 < len(pages) else []
    if page:
        return Reply(lines, buttons, private=True)
    return replace(reply, lines=lines, buttons=[*buttons, *reply.buttons])


def _pages(lines: Sequence[str]) -> list[list[str]]:
    text = "\n".join(lines)
    if len(text) <= PAGE // 3 or _size(text) <= PAGE:  # escaping at most trebles a text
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
