"""Reading one line of a pasted battlefield, such as `woods Oakwood 12" near hedge, Mill`."""

import re
from collections.abc import Collection
from typing import NamedTuple, cast

from rules.board.terrain.sections import kind_of
from rules.core.refusal import Refusal
from rules.core.words import capital, quoted
from rules.data.fire import FIRE, Category
from rules.parsing.names import fold, plain
from rules.parsing.numbers import (
    APART,
    COMMALESS,
    DEGREES,
    NUMBER,
    check_not_metric,
    distance_pattern,
    is_only_a_part,
    measure_pattern,
    read_inches,
    search_figure,
)

EXAMPLE = 'Write a piece like `woods Oakwood 12" tinder near hedge, Mill`.'
NEAR = re.compile(r"\b(?:near|beside|next to)\b:? ?(.+?)(?=\b(?:length|category|name):|$)", re.I)
_PLACE = rf"-?{distance_pattern()}"
_SHORT_PLACE = rf"-?{distance_pattern(COMMALESS)}"
# A bare comma parts the two numbers, so that the 12 of "at 30,20 12" is left to be a length.
_POSITION = rf'\d+,\d+,? \d+,\d+(?![\d"])|{_SHORT_PLACE},{_SHORT_PLACE}|{_PLACE}[, ]{{1,3}}{_PLACE}'
_HEADING = (
    rf"(?:heading:? ?|facing )\S+|[NESW]{{1,3}}\b|{COMMALESS} ?{DEGREES}"
    r"|(?:-?(?:north|south|east|west)){1,3}(?=,|$)"
)
AT = re.compile(rf'\bat:? ?"?(\(?(?:{_POSITION})\)?(?:,? (?:{_HEADING}))?)"?', re.I)
LENGTH = re.compile(
    rf"\blength:? ?(-?{distance_pattern()})(?![\w/]|[.,]\d)"
    rf"|(?:\babout |~ ?)?{APART}(?<!\d,)(-?{measure_pattern()})\.?(?: long)?"
    rf"|{APART}(?<!\d,)(-?{NUMBER}) long\b"
    rf"|(?:(?<!\d),|, |\() ?(-?{NUMBER}) ?(?=,(?!\d)|\)|$)",
    re.I,
)
LAST_NUMBER = re.compile(rf"\b(?P<word>[^\W\d]+) (?P<number>{NUMBER})[ ,.()]*$", re.I)
# Not the first word of a name such as Wet Dog Inn.
CATEGORY = re.compile(
    r"(?:\bcategory: ?|(?<=[\s,(]))(?!(?<=\w )(?-i:[A-Z]\w+ [A-Z]))(wet|normal|tinder)\b", re.I
)
QUOTED = re.compile(r'(?<![\d"])"([^"]+)"')
SEPARATOR = re.compile(r"\bname:|\bkind:|[,:()|]| - ")
# A name may hold a whole number, like Hill 203, but no other figure.
STRAY = re.compile(
    rf"\d[.,/x×-]\d|\d x \d|(?<!\w)[.-]\d|{APART}{measure_pattern()}|\blength\b"
    rf"""|\d(?:"| ?(?:[-x×]|to|by|or) ?,| x\d)|=\d"""
    rf"|{APART}{NUMBER} ?(?:yards?|yds?|cm|met(?:re|er)s?)\b",
    re.I,
)
TITLE = re.compile(
    r"(?:the |my |our )?(?:terrain|battlefield|scenery|battle (?:of|at|for))\b", re.I
)


class ListedPiece(NamedTuple):
    kind: str
    name: str | None
    category: Category | None
    length: float | None
    near: str | None
    at: str | None


def is_title(line: str) -> bool:
    """A heading, such as "Terrain:". One that says how it burns is a piece after all."""
    heads = line.endswith(":") and not _is_kind(line.split()[0].rstrip(":"), burns=True)
    return bool(heads or TITLE.match(line)) and not CATEGORY.search(f" {line}")


def parse_piece(line: str, taken: Collection[str] = (), burns: bool = False) -> ListedPiece:
    text, at = _take(AT, " ".join(plain(line).removeprefix("/terrain add").split()))
    text, near = _take(NEAR, text)
    if near:
        near, late_length = _take(LENGTH, QUOTED.sub(r"\1", near))
        text += f" length {late_length}" if late_length else ""
    text, name = _take(QUOTED, text)
    check_not_metric(text)
    text, length = _take(LENGTH, text)
    if not length:
        text, length = _take_last_number(text, taken)
    text, category = _take(CATEGORY, f" {text}")
    if not length:  # it may stand before the category, as well as after
        text, length = _take_last_number(text, taken)
    check_all_placed(text)
    if re.match(r" *\d+ ?x? ", text):
        raise Refusal("Give each piece a line and a name of its own.")
    parts = [*filter(None, (p.strip(" .-") for p in SEPARATOR.split(text)))]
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
        at and at.replace("/", "\u2044"),  # here it is a fraction's bar, and parts nothing
    )


def check_all_placed(text: str) -> None:
    """Refuse what is left of a line if it would put a figure into a name."""
    if stray := search_figure(STRAY, text):
        before, after = re.split("[ ,]", text[: stray.start()])[-1], text[stray.end() :]
        part = before + stray[0] + re.split(" |,(?!\\d)", after)[0]
        raise Refusal(
            f'I cannot place {quoted(part)}. A piece has one length, in inches like `12"`, '
            "and a name with a figure in it goes in double quotes."
        )


def _take_last_number(text: str, taken: Collection[str]) -> tuple[str, str | None]:
    if (last := LAST_NUMBER.search(text)) and _is_length(last, taken):
        return text[: last.start("number")], last["number"]
    return text, None


def _is_length(last: re.Match[str], taken: Collection[str]) -> bool:
    """A bare "hedge 12" is a length, unless it follows Hedge 11 or is too short to matter."""
    typed = last["number"]
    if typed[0].isalpha() and (typed.istitle() or is_only_a_part(typed)):  # Number Ten, old quarter
        return False
    if (value := read_inches(typed)) % 1 or re.search("[.,]", typed):
        return True
    number = int(value)
    before = fold(f"{last['word']} {number - 1}")
    follows = any(fold(name).endswith(before) for name in taken)
    return FIRE.section < number < 100 and not follows


def _take(pattern: re.Pattern[str], text: str) -> tuple[str, str | None]:
    """The text without the pattern, and what the pattern held."""
    if not (match := search_figure(pattern, text) if pattern is LENGTH else pattern.search(text)):
        return text, None
    return f"{text[: match.start()]},{text[match.end() :]}", next(filter(None, match.groups()))


def _kind_and_name(parts: list[str], burns: bool) -> tuple[str, str | None]:
    match parts:
        case [first, second] if second.isdecimal() or (
            _is_named(first, burns) and not _is_kind(second, burns)
        ):
            raise Refusal(f"I cannot place {quoted(second)}. {EXAMPLE}")
        case [first, second]:
            swapped = _is_kind(second, burns) and not _is_kind(first, burns)
            return (second, first) if swapped else (first, second)
        case [words]:
            first, _, rest = words.partition(" ")
            if not _is_named(words, burns):  # as in "Old Mill"
                return words, None
            if re.match(r"\d+ ", rest) and FIRE.kinds[kind_of(first) or ""].length is None:
                raise Refusal(f"Is {rest.split()[0]} its length, or part of its name? {EXAMPLE}")
            return first, capital(words) if rest.isdigit() else rest
    extra = f"I cannot place {quoted(parts[-1])}. " if parts else ""
    raise Refusal(extra + EXAMPLE)


def _is_named(words: str, burns: bool) -> bool:
    """Whether these are a kind and then a name."""
    first, _, rest = words.partition(" ")
    # A Water Mill or a Hill Farm is a house.
    return bool(rest) and _is_kind(first, burns or bool(kind_of(rest, burns=True)))


def _is_kind(word: str, burns: bool) -> bool:
    return " " not in word and bool(kind_of(word, burns))
