"""Reading one line of a pasted battlefield, such as `woods Oakwood 12" near hedge, Mill`."""

import re
from collections.abc import Collection
from typing import cast

from rules.base.names import fold
from rules.base.refusal import Refusal
from rules.base.words import capital
from rules.board.terrain.kinds import KIND_WORDS, kind_of
from rules.model.fire import FIRE, Category

NUMBER = r"(-?\d*\.?\d+)"
INCHES = r"""(?:"|''|in(?:ch(?:es)?)?\b)"""
NEAR = re.compile(r"\b(?:near|beside|next to)\b:? ?(.+?)(?=\b(?:length|category|name):|$)", re.I)
AT = re.compile(
    r'\bat:? ?"?(\(?-?[\d.]+[, ]+-?[\d.]+\)?(?:,? (?:heading:? ?\S+|[NESW]{1,3}\b))?)"?', re.I
)
LENGTH = re.compile(
    rf"\blength:? ?{NUMBER}(?: ?{INCHES}|(?![\w.]))"
    rf"|(?<![\w.]){NUMBER} ?{INCHES}(?: long)?|, ?{NUMBER} ?(?=,|$)",
    re.I,
)
LAST_NUMBER = re.compile(r"\b(?P<word>[^\W\d]+) (?P<number>\d{1,2})[ ,]*$")
# Not the first word of a name such as Wet Dog Inn.
CATEGORY = re.compile(
    r"(?:\bcategory: ?|(?<=[\s,(]))(?!(?<=\w )(?-i:[A-Z]\w+ [A-Z]))(wet|normal|tinder)\b", re.I
)
QUOTED = re.compile(r'(?<![\d"])"([^"]+)"')
SEPARATOR = re.compile(r"\bname:|\bkind:|[,:()|]| - ")


def parse_piece(
    line: str, taken: Collection[str] = ()
) -> tuple[str, str | None, Category | None, float | None, str | None, str | None]:
    """Read a line as its kind, name, category, length, neighbours and position."""
    text, at = _take(AT, line.removeprefix("/terrain add"))
    text, near = _take(NEAR, text)
    if near:
        near, late_length = _take(LENGTH, QUOTED.sub(r"\1", near))
        text += f" length {late_length}" if late_length else ""
    text, name = _take(QUOTED, text)
    text, length = _take(LENGTH, text)
    if not length and (last := LAST_NUMBER.search(text)) and _is_length(last, taken):
        text, length = text[: last.start("number")], last["number"]
    if re.search(r"\blength\b|\d ?[cm]m\b", text, re.I):
        raise Refusal('A length is a number of inches, like `length:12` or `12"`.')
    if re.match(r" *\d+ ?x? ", text):
        raise Refusal("Give each piece a line and a name of its own.")
    text, category = _take(CATEGORY, f" {text}")
    kind, unquoted = kind_and_name([p.strip(" .") for p in SEPARATOR.split(text) if p.strip(" .")])
    return (
        kind,
        name or unquoted,
        cast(Category, category.lower()) if category else None,
        float(length[:20]) if length else None,
        near and near.strip(" ,.)"),
        at,
    )


def _is_length(last: re.Match[str], taken: Collection[str]) -> bool:
    """A bare "hedge 12" is a length, unless it follows Hedge 11 or is too short to matter."""
    number = int(last["number"])
    before = fold(f"{last['word']} {number - 1}")
    return number > FIRE.section and not any(fold(name).endswith(before) for name in taken)


def _take(pattern: re.Pattern[str], text: str) -> tuple[str, str | None]:
    """The text without the pattern, and what the pattern held."""
    if not (match := pattern.search(text)):
        return text, None
    return f"{text[: match.start()]},{text[match.end() :]}", next(filter(None, match.groups()))


def kind_and_name(parts: list[str]) -> tuple[str, str | None]:
    match parts:
        case [first, second]:
            return (second, first) if _is_kind(second) and not _is_kind(first) else (first, second)
        case [words]:
            first, _, rest = words.partition(" ")
            # In "hedge 2" and "Old Mill", all the words are the name.
            if _is_kind(first) and rest:
                return first, capital(words) if rest.isdigit() else rest
            return words, None
    raise Refusal('Write a piece like `woods Oakwood 12" tinder near hedge, Mill`.')


def _is_kind(word: str) -> bool:
    return fold(word) in KIND_WORDS or (" " not in word and bool(kind_of(word)))
