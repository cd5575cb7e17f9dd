"""Splits a pasted list into clean lines, and gathers the faults that are found in them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rules.core.limits import LIMITS, check_number
from rules.core.refusal import Refusal
from rules.core.words import count, quoted
from rules.parsing.names import plain_text

# A forum's tags for bold, italics and the like.
BB_CODE = (
    r"\[/?(?:b|i|u|list|ul|ol|li|code|quote|size|colou?r|font|cent(?:er|re)|left|indent|spoiler|url|hr)"
    r"(?:[= ][^\]]{0,200})?\]"
)
# The first group matches a quoted name, so that it is kept unchanged.
FORUM_MARKUP = re.compile(rf"""((?<!\d)"[^"]*")|{BB_CODE}|\*\*|'''""", re.I)
# A bullet or an item's number at the start of a line, like "-", "2." or "#3".
BULLETS = re.compile(r"^(?:[-*+•·◦▪●○‣⁃>\s]|\[\*\]|\(?\d+[.):](?!\d)|#\d+\b(?![.,]\d)[.):]?)+")
# A terminal's code for a colour. Copying may keep its escape character, show it, or drop it.
COLOUR_CODE = re.compile(r"(?:\x1b|␛|\^\[)(?:\[[\d;:]{0,40}[mK]|\(B)|\[\d[\d;]{0,40}m(?!\])")
MOST_FAULTS = 10


class Line(NamedTuple):
    """One item of a list, with the line number that a refusal gives for it."""

    number: int
    text: str

    @property
    def is_comment(self) -> bool:
        return self.text.startswith("#")


def lines_in(text: str) -> list[Line]:
    """Return the items of a list without their bullets or markup, leaving out blank ones.

    A `;` also separates items. In text with no line breaks, each item is numbered as a line.
    """
    if len(text) > LIMITS.import_bytes:
        raise Refusal(f"A list has at most {LIMITS.import_bytes:,} characters.")
    lines = plain_text(COLOUR_CODE.sub("", text)).rstrip().splitlines()
    if len(lines) > 1:
        rows = [_split_items(line) for line in lines]
    else:
        rows = [[item] for item in "".join(lines).split(";")]
    longest = max((len(item) for row in rows for item in row), default=0)
    check_number("The length of a line in a list", longest, 0, LIMITS.line_length)
    tidied = (
        Line(number, " ".join(BULLETS.sub("", FORUM_MARKUP.sub(r"\1", item)).split()))
        for number, row in enumerate(rows, 1)
        for item in row
    )
    return [line for line in tidied if re.search(r"\w", line.text)]


def _split_items(line: str) -> list[str]:
    """Split a line at each `;`, unless the line is a comment."""
    return [line] if re.match(r"\s*#(?!\d)", line) else line.split(";")


def is_list(text: str) -> bool:
    return ";" in text or "\n" in text


class Faults:
    """Collects the refusals of a list's lines, so that a player can correct them all at once."""

    def __init__(self, verb: str = "added") -> None:
        self._verb = verb  # completes "Nothing was ..."
        self._found: list[tuple[Line, Refusal]] = []

    @contextmanager
    def on(self, line: Line) -> Iterator[None]:
        """Catch any refusal in the block, record it against this line, and carry on."""
        try:
            yield
        except Refusal as refusal:
            self._found.append((line, refusal))
            if len(self._found) == MOST_FAULTS:
                self._refuse(f"I stopped at {MOST_FAULTS} faults, and nothing was {self._verb}.")

    def check(self) -> None:
        """Raise one refusal that lists every fault, if there are any."""
        if faults := len(self._found):
            several = f"That is {count(faults, 'fault')}. " if faults > 1 else ""
            self._refuse(f"{several}Nothing was {self._verb}.")

    def _refuse(self, ending: str) -> None:
        found = sorted(self._found, key=lambda fault: fault[0].number)
        messages = [
            f"Line {line.number}, {quoted(line.text)}: {refusal}" for line, refusal in found
        ]
        remedy = next((refusal.remedy for _, refusal in found if refusal.remedy), None)
        raise Refusal(("\n" if len(found) > 1 else " ").join((*messages, ending)), remedy=remedy)
