"""Lists that players paste: one item a line, however a phone or a forum left them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from rules.base.limits import LIMITS, check_number
from rules.base.names import plain
from rules.base.refusal import Refusal
from rules.base.words import quoted

# The first group is a quoted name, whose own marks stay.
FORUM_MARKUP = re.compile(
    r"""((?<!\d)"[^"]*")|\[/?(?:b|i|u|list|code|quote|size|color)(?:=[^\]]*)?\]|\*\*|'''""", re.I
)
BULLETS = re.compile(r"^(?:[-*+•·◦▪●○‣⁃>\s]|\[\*\]|\d+[.)](?!\d))+")


def items_of(text: str) -> list[tuple[int, str]]:
    """Each item with its line number. Text on a single line has `;` between its lines."""
    if len(text) > LIMITS.import_bytes:
        raise Refusal(f"A list has at most {LIMITS.import_bytes:,} characters.")
    lines = plain(text).rstrip().splitlines()
    rows = [line.split(";") for line in lines] if len(lines) > 1 else _one_a_row("".join(lines))
    longest = max((len(item) for row in rows for item in row), default=0)
    check_number("The length of a line in a list", longest, 0, LIMITS.line_length)
    tidied = (
        (number, " ".join(BULLETS.sub("", FORUM_MARKUP.sub(r"\1", item)).split()))
        for number, row in enumerate(rows, 1)
        for item in row
    )
    return [(n, item) for n, item in tidied if re.search(r"\w", item) and not item.startswith("#")]


def _one_a_row(line: str) -> list[list[str]]:
    return [[item] for item in line.split(";")]


def is_list(text: str) -> bool:
    return ";" in text or "\n" in text


@contextmanager
def naming_line(number: int, item: str) -> Iterator[None]:
    """Name the line in any refusal that comes of it."""
    try:
        yield
    except Refusal as refusal:
        message = f"Line {number}, {quoted(item)}: {refusal} Nothing was added."
        raise Refusal(message, remedy=refusal.remedy) from refusal
