"""Parses one line of a pasted battlefield, such as `woods Oakwood 12" near hedge, Mill`.

Each detail is found and cut out of the line in turn. The words that are left are the kind and the
name.
"""

import re
from collections.abc import Collection
from typing import NamedTuple, cast

from rules.board.terrain.sections import kind_of
from rules.core.refusal import Refusal
from rules.core.words import capitalise, quoted
from rules.data.fire import FIRE, Category
from rules.parsing.names import fold_name, plain_text
from rules.parsing.numbers import (
    COMMALESS,
    DEGREES,
    NOT_MID_WORD,
    NUMBER,
    check_not_metric,
    distance_pattern,
    is_bare_fraction,
    measure_pattern,
    read_inches,
    search_figure,
)

EXAMPLE = 'Write a piece like `woods Oakwood 12" tinder near hedge, Mill`.'
# "near hedge, Mill"
NEAR = re.compile(r"\b(?:near|beside|next to)\b:? ?(.+?)(?=\b(?:length|category|name):|$)", re.I)
_COORDINATE = rf"-?{distance_pattern()}"
_COMMALESS_COORDINATE = rf"-?{distance_pattern(COMMALESS)}"
# A comma with no space separates the two numbers, so the 12 of "at 30,20 12" is left as a length.
_POSITION = (
    r'\d+,\d+,? \d+,\d+(?![\d"])'
    rf"|{_COMMALESS_COORDINATE},{_COMMALESS_COORDINATE}"
    rf"|{_COORDINATE}[, ]{{1,3}}{_COORDINATE}"
)
_HEADING = (
    rf"(?:heading:? ?|facing )\S+|[NESW]{{1,3}}\b|{COMMALESS} ?{DEGREES}"
    r"|(?:-?(?:north|south|east|west)){1,3}(?=,|$)"
)
# "at 30,20 NE"
AT = re.compile(rf'\bat:? ?"?(\(?(?:{_POSITION})\)?(?:,? (?:{_HEADING}))?)"?', re.I)
# The four forms are "length:12", "about 12in", "12 long", and a number alone as in "(12)".
LENGTH = re.compile(
    rf"\blength:? ?(-?{distance_pattern()})(?![\w/]|[.,]\d)"
    rf"|(?:\babout |~ ?)?{NOT_MID_WORD}(?<!\d,)(-?{measure_pattern()})\.?(?: long)?"
    rf"|{NOT_MID_WORD}(?<!\d,)(-?{NUMBER}) long\b"
    rf"|(?:(?<!\d),|, |\() ?(-?{NUMBER}) ?(?=,(?!\d)|\)|$)",
    re.I,
)
LAST_NUMBER = re.compile(rf"\b(?P<word>[^\W\d]+) (?P<number>{NUMBER})[ ,.()]*$", re.I)
# "tinder" or "category:wet", but not the first word of a name such as Wet Dog Inn.
CATEGORY = re.compile(
    r"(?:\bcategory: ?|(?<=[\s,(]))(?!(?<=\w )(?-i:[A-Z]\w+ [A-Z]))(wet|normal|tinder)\b", re.I
)
QUOTED = re.compile(r'(?<![\d"])"([^"]+)"')
SEPARATOR = re.compile(r"\bname:|\bkind:|[,:()|]| - ")
# A name may hold a whole number, like Hill 203. This matches any other number, like "6-8" or "2x3".
STRAY_NUMBER = re.compile(
    rf"\d[.,/x×-]\d|\d x \d|(?<!\w)[.-]\d|{NOT_MID_WORD}{measure_pattern()}|\blength\b"
    rf"""|\d(?:"| ?(?:[-x×]|to|by|or) ?,| x\d)|=\d"""
    rf"|{NOT_MID_WORD}{NUMBER} ?(?:yards?|yds?|cm|met(?:re|er)s?)\b",
    re.I,
)
TITLE = re.compile(
    r"(?:the |my |our )?(?:terrain|battlefield|scenery|battle (?:of|at|for))\b", re.I
)


class ListedPiece(NamedTuple):
    """The details that one line gives, in the order of `AddTerrain`'s fields."""

    kind: str
    name: str | None
    category: Category | None
    length: float | None
    near: str | None
    at: str | None


def is_title(line: str) -> bool:
    """Return whether the line is a heading like "Terrain:". One that gives a category is not."""
    is_heading = line.endswith(":") and not _is_kind(line.split()[0].rstrip(":"), burns=True)
    return bool(is_heading or TITLE.match(line)) and not CATEGORY.search(f" {line}")


def parse_piece(line: str, taken: Collection[str] = (), burns: bool = False) -> ListedPiece:
    """Return the details of the piece that a line describes, or refuse.

    `taken` has the names already in the game. `burns` says that the piece is known to burn.
    """
    text, at = _cut_out(AT, " ".join(plain_text(line).removeprefix("/terrain add").split()))
    text, near = _cut_out(NEAR, text)
    if near:
        near, late_length = _cut_out(LENGTH, QUOTED.sub(r"\1", near))
        text += f" length {late_length}" if late_length else ""
    text, name = _cut_out(QUOTED, text)
    check_not_metric(text)
    text, length = _cut_out(LENGTH, text)
    if not length:
        text, length = _cut_out_bare_length(text, taken)
    text, category = _cut_out(CATEGORY, f" {text}")
    if not length:  # the length may have come before the category
        text, length = _cut_out_bare_length(text, taken)
    check_no_stray_number(text)
    if re.match(r" *\d+ ?x? ", text):
        raise Refusal("Give each piece a line and a name of its own.")
    parts = [*filter(None, (part.strip(" .-") for part in SEPARATOR.split(text)))]
    burns = burns or bool(category) or any(_is_kind(part, burns=True) for part in parts)
    kind, unquoted = _kind_and_name(parts, burns)
    if name and unquoted:
        raise Refusal(f"I cannot place {quoted(unquoted)}: the piece is named {quoted(name)}.")
    return ListedPiece(
        kind,
        name or unquoted,
        cast(Category, category.lower()) if category else None,
        read_inches(length) if length else None,
        near and near.strip(" ,.)"),
        # A slash here is in a fraction. `parse_pose` would take a plain one for a separator.
        at and at.replace("/", "\u2044"),
    )


def check_no_stray_number(text: str) -> None:
    """Refuse the rest of a line if it would put a measurement into a piece's name."""
    if stray := search_figure(STRAY_NUMBER, text):
        before, after = re.split("[ ,]", text[: stray.start()])[-1], text[stray.end() :]
        part = before + stray[0] + re.split(" |,(?!\\d)", after)[0]
        raise Refusal(
            f'I cannot place {quoted(part)}. A piece has one length, in inches like `12"`, '
            "and a name with a figure in it goes in double quotes."
        )


def _cut_out_bare_length(text: str, taken: Collection[str]) -> tuple[str, str | None]:
    """Return the text without a final number that is a length, and that number if there is one."""
    if (last := LAST_NUMBER.search(text)) and _is_length(last, taken):
        return text[: last.start("number")], last["number"]
    return text, None


def _is_length(last: re.Match[str], taken: Collection[str]) -> bool:
    """Return whether a line's last number is a length, and not part of a name.

    The 12 of "hedge 12" is a length, unless there is a Hedge 11. A whole number that is no longer
    than one section, or is 100 or more, is part of the name.
    """
    typed = last["number"]
    # "Number Ten" and "old quarter" are names.
    if typed[0].isalpha() and (typed.istitle() or is_bare_fraction(typed)):
        return False
    if (value := read_inches(typed)) % 1 or re.search("[.,]", typed):
        return True
    number = int(value)
    before = fold_name(f"{last['word']} {number - 1}")
    follows = any(fold_name(name).endswith(before) for name in taken)
    return FIRE.section < number < 100 and not follows


def _cut_out(pattern: re.Pattern[str], text: str) -> tuple[str, str | None]:
    """Return the text with a comma in place of the pattern, and the value that it captured."""
    if not (match := search_figure(pattern, text) if pattern is LENGTH else pattern.search(text)):
        return text, None
    return f"{text[: match.start()]},{text[match.end() :]}", next(filter(None, match.groups()))


def _kind_and_name(parts: list[str], burns: bool) -> tuple[str, str | None]:
    """Return the kind and any name, from the parts of a line that are left after its details."""
    match parts:
        case [first, second] if second.isdecimal() or (
            _is_kind_then_name(first, burns) and not _is_kind(second, burns)
        ):
            raise Refusal(f"I cannot place {quoted(second)}. {EXAMPLE}")
        case [first, second]:
            swapped = _is_kind(second, burns) and not _is_kind(first, burns)
            return (second, first) if swapped else (first, second)
        case [words]:
            first, _, rest = words.partition(" ")
            if not _is_kind_then_name(words, burns):  # as in "Old Mill"
                return words, None
            if re.match(r"\d+ ", rest) and FIRE.kinds[kind_of(first) or ""].length is None:
                raise Refusal(f"Is {rest.split()[0]} its length, or part of its name? {EXAMPLE}")
            return first, capitalise(words) if rest.isdigit() else rest
    extra = f"I cannot place {quoted(parts[-1])}. " if parts else ""
    raise Refusal(extra + EXAMPLE)


def _is_kind_then_name(words: str, burns: bool) -> bool:
    """Return whether the first word is a kind, and the rest is a name."""
    first, _, rest = words.partition(" ")
    # A Water Mill or a Hill Farm is a house.
    return bool(rest) and _is_kind(first, burns or bool(kind_of(rest, burns=True)))


def _is_kind(word: str, burns: bool) -> bool:
    return " " not in word and bool(kind_of(word, burns))
