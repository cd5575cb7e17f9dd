"""Lists that players paste: one item a line, however a phone or a forum left them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rules.core.limits import LIMITS, check_number
from rules.core.refusal import Refusal
from rules.core.words import count, quoted
from rules.parsing.names import plain

# The first group is a quoted name, whose own marks stay.
FORUM_MARKUP = re.compile(
    r"""((?<!\d)"[^"]*")|\[/?(?:b|i|u|list|code|quote|size|color)(?:=[^\]]{0,40})?\]|\*\*|'''""",
    re.I,
)
BULLETS = re.compile(r"^(?:[-*+•·◦▪●○‣⁃>\s]|\[\*\]|\(?\d+[.):](?!\d)|#\d+\b(?![.,]\d)[.):]?)+")
MOST_FAULTS = 10


class Line(NamedTuple):
    number: int
    text: str

    @property
    def is_comment(self) -> bool:
        return self.text.startswith("#")


def lines_in(text: str) -> list[Line]:
    """Each line that has a word in it. Text on a single line has `;` between its lines."""
    if len(text) > LIMITS.import_bytes:
        raise Refusal(f"A list has at most {LIMITS.import_bytes:,} characters.")
    lines = plain(text).rstrip().splitlines()
    rows = [_items(line) for line in lines] if len(lines) > 1 else _one_a_row("".join(lines))
    longest = max((len(item) for row in rows for item in row), default=0)
    check_number("The length of a line in a list", longest, 0, LIMITS.line_length)
    tidied = (
        Line(number, " ".join(BULLETS.sub("", FORUM_MARKUP.sub(r"\1", item)).split()))
        for number, row in enumerate(rows, 1)
        for item in row
    )
    return [line for line in tidied if re.search(r"\w", line.text)]


def _items(line: str) -> list[str]:
    return [line] if re.match(r"\s*#(?!\d)", line) else line.split(";")


def _one_a_row(line: str) -> list[list[str]]:
    return [[item] for item in line.split(";")]


def is_list(text: str) -> bool:
    return ";" in text or "\n" in text


class Faults:
    """What is wrong with a list, gathered so that a player can mend it all at one go."""

    def __init__(self, undone: str = "added") -> None:
        self._undone = undone
        self._found: list[tuple[Line, Refusal]] = []

    @contextmanager
    def on(self, line: Line) -> Iterator[None]:
        """Note a refusal against this line, and carry on."""
        try:
            yield
        except Refusal as refusal:
            self._found.append((line, refusal))
            if len(self._found) == MOST_FAULTS:
                self._refuse(f"I stopped at {MOST_FAULTS} faults, and nothing was {self._undone}.")

    def check(self) -> None:
        if self._found:
            several = f"That is {count(len(self._found), 'fault')}. " if self._found[1:] else ""
            self._refuse(f"{several}Nothing was {self._undone}.")

    def _refuse(self, ending: str) -> None:
        found = sorted(self._found, key=lambda fault: fault[0].number)
        told = [f"Line {line.number}, {quoted(line.text)}: {why}" for line, why in found]
        remedy = next((why.remedy for _, why in found if why.remedy), None)
        raise Refusal(("\n" if found[1:] else " ").join((*told, ending)), remedy=remedy)
