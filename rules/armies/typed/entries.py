"""Gathers the lines of a typed or posted list into entries, headings, totals and talk.

A line is a unit unless it plainly belongs to the unit above. A line that could be either is taken
for a unit's option only in a list that has other entries over several lines.
"""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.armies.inference.posted_words import (
    LEVEL,
    MOST_ITEMS,
    is_army_name,
    is_item,
    is_talk,
    spelt_out,
)
from rules.armies.inference.saves import is_only_a_save
from rules.armies.inference.stock_profiles import is_mount_name, troops_named
from rules.armies.typed.prices import (
    COUNT,
    FIGURE,
    ONLY_A_PRICE,
    costs_in,
    first_words,
    is_counted,
    is_lone_model,
    read_figure,
)
from rules.core.limits import LIMITS, check_game_limit
from rules.core.refusal import Refusal
from rules.data.posted_lists import POSTS
from rules.parsing.lists import FORUM_MARKUP, Faults, Line, lines_in
from rules.parsing.names import fold_name, plain_text
from rules.units.typed_details import read_detail
from rules.units.vocabulary import is_one_of

# What a line is. "either" is a unit or an option, and "talk" is a remark that is passed over.
Kind = Literal["unit", "option", "either", "price", "heading", "total", "title", "talk"]
_HEADING_WORD = "|".join(POSTS.headings)
HEADING = re.compile(
    rf"\W*(?P<name>(?:lord (?=\D)|hero (?=\D))?(?:(?:{_HEADING_WORD})\b[^\w(]*)+)"
    r"(?:\([^()]*\)|\W|\d|pts?\b|points?\b|or\b|total\b)*",
    re.I,
)
HEADING_BEFORE_UNIT = re.compile(
    rf"((?:(?:{_HEADING_WORD}) ?){{1,4}})(?::| (?=\d+ )) ?(.*[^\W\d].*)", re.I
)
TOTAL = re.compile(r"(?:[^,(\d]* )?(?:sub-?)?totals?\b.*|\d[\d,. ]*(?:pts?|points)? total\W*", re.I)
TITLE = re.compile(r"[^\d,]*:|(?:[^,(]* )?(?:army|list)\b(?! standard| general).*", re.I)
OPTION_START = re.compile(
    r"\(|(?:with|w/|on|in|and|riding|rides|mounted on|armed|joined|upgraded?) ", re.I
)
PROFILE = re.compile(r"(?:\b\d+\W+(?:[a-z]{1,2}\W{0,2})?){4}", re.I)
QUOTED_NAME = re.compile(r'(?:\d+ ?[x×]? ?)?"')
TABLE_HEADER = re.compile(r"#.*\b(?:Mv|M)\W+WS\W+BS\W.*\bCost\b")
ITEM_NUMBER = re.compile(r"\W*(\d{1,4})[.):](?!\d)")
BULLET_AND_INDENT = re.compile(r'(?:\[\*\]|[^\w"(\[])*')
LONGEST_HEADING = 120
MOST_WORDS = 200  # in one entry, outside quotes. It keeps a made-up list from taking long.
COMMAND = ("full command", "musician", "standard", "standard bearer", "barded")


@dataclass
class TypedEntry:
    """The lines that describe one unit."""

    line: Line  # its first
    section: str = ""
    army: str = ""
    more: list[str] = field(default_factory=list)
    closing: float | None = None  # a price on a line of its own


class StatedTotal(NamedTuple):
    """A title, a heading or a total, with any points that it states."""

    text: str
    kind: Kind
    points: float | None
    after: int  # the number of entries above it


class TypedList(NamedTuple):
    """A list's lines, sorted into entries, stated totals and what was passed over."""

    entries: list[TypedEntry]
    totals: list[StatedTotal]
    skipped: list[str]


class Row(NamedTuple):
    """A line, with what its own words and its place on the page show."""

    line: Line
    kind: Kind
    is_priced: bool
    depth: int  # how far its bullet and indent push it in
    follows_blank: bool


def gather_entries(text: str, faults: Faults) -> TypedList:
    """Sort a list's lines. One that fits nowhere is added to `faults`."""
    opening = (line for line in text.splitlines()[:20] if not line.startswith("#"))
    if any(TABLE_HEADER.search(line[: LIMITS.line_length]) for line in opening):
        raise Refusal(
            "That is Army Builder's table, whose blank cells are lost in copying. Type a unit a "
            "line, or send a roster from BattleScribe or New Recruit."
        )
    gatherer = _Gatherer(_rows_of(text))
    for at, row in enumerate(gatherer.rows):
        with faults.on(row.line):
            gatherer.add(at, row)
    for entry in gatherer.found.entries:
        words = re.findall(r"\w+", re.sub(r'"[^"]*"', "", " ".join((entry.line.text, *entry.more))))
        if len(words) > MOST_WORDS:
            raise Refusal(
                f"The entry at line {entry.line.number} has over {MOST_WORDS} words. Shorten it."
            )
    return gatherer.found


def _rows_of(text: str) -> list[Row]:
    lines = lines_in(text)
    check_game_limit("lines in an army list", len(lines), LIMITS.list_lines)
    raw = [FORUM_MARKUP.sub(r"\1", line) for line in plain_text(text).rstrip().splitlines()]
    if len(raw) == 1:  # its items are numbered as lines, and have no bullets or indents
        raw = [""] * max((line.number for line in lines), default=0)
    item_numbers = {
        number: int(found[1])
        for number, line in enumerate(raw, 1)
        if (found := ITEM_NUMBER.match(line))
    }
    rows: list[Row] = []
    for line in lines:
        above = rows[-1] if rows else None
        is_same_line = above and above.line.number == line.number
        # What looked like an item's number is a price, unless the number before it is there too.
        marker = 0 if is_same_line else item_numbers.get(line.number, 0)
        if marker >= POSTS.least_price and marker - 1 not in item_numbers.values():
            line = line._replace(text=f"{line.text}, {marker} points")
        lead = BULLET_AND_INDENT.match(raw[line.number - 1])
        depth = len(lead[0].expandtabs()) if lead else 0
        blank = bool(above and line.number > above.line.number + 1)
        headed = HEADING_BEFORE_UNIT.fullmatch(line.text)
        if headed and not HEADING.fullmatch(line.text[:LONGEST_HEADING]):
            rows.append(Row(line._replace(text=headed[1]), "heading", False, depth, blank))
            line = line._replace(text=headed[2])
        words, costs = costs_in(line.text)
        is_priced = any(
            cost.kind != "bracketed" or cost.points >= POSTS.least_price for cost in costs
        )
        is_more_talk = above and is_same_line and above.kind == "talk"
        kind = "talk" if is_more_talk else _kind_of(line, words, is_priced)
        rows.append(Row(line, kind, is_priced, depth, blank))
    return rows


def _kind_of(line: Line, words: str, is_priced: bool) -> Kind:
    """Return what a line is, by its own words. `words` is its text without prices."""
    text = line.text.lstrip("# ")
    if QUOTED_NAME.match(line.text):
        return "unit"
    if ONLY_A_PRICE.fullmatch(line.text):
        return "price"
    if len(text) <= LONGEST_HEADING and HEADING.fullmatch(text):
        return "heading"
    if line.is_comment:
        return "talk"
    name = first_words(words)
    if counted := COUNT.match(words):
        return _kind_of_counted(read_figure(counted[1]), words, name)
    if TOTAL.fullmatch(text):
        return "total"
    has_count = is_counted(words)
    if not has_count and (is_army_name(words) or words.lower() in POSTS.chat):
        return "title"
    if OPTION_START.match(words) and not is_talk(words, looks_listed=True):
        return "option"
    if not has_count:
        looks_listed = is_priced or "," in words or is_lone_model(name) or is_item(name)
        if not PROFILE.search(words) and is_talk(words, looks_listed):
            return "talk"
        if '"' not in text and (TITLE.fullmatch(text) or TITLE.fullmatch(words)):
            return "title"
    return _unit_or_option(words, name)


def _kind_of_counted(count: float, words: str, name: str) -> Kind:
    """Return what a line that opens with a number is, which may count points or items."""
    if count > LIMITS.models and (TITLE.fullmatch(words) or is_army_name(name)):
        return "title"
    is_named_item = " " in name and is_item(name) and not troops_named(name)
    is_option = is_named_item or spelt_out(name) != name or is_one_of(name, ("champion", *COMMAND))
    return "option" if is_option and count <= MOST_ITEMS and not PROFILE.search(words) else "unit"


def _unit_or_option(words: str, name: str) -> Kind:
    if PROFILE.match(words) or re.match(r"(?i)(?:m|mount|champion)\W*\d", words):
        return "option"
    if is_one_of(name, POSTS.roles) or re.match(rf"(?i){LEVEL} ?(?<=wizard)", words):
        return "either"
    if re.match(rf"(?i){LEVEL}(?:$|\W(?!\w)|[,(])", words):
        return "option"
    if is_item(name) and is_counted(words) and " " in name and not troops_named(name):
        return "option"
    if is_counted(words) or PROFILE.search(words):
        return "unit"
    if is_mount_name(name):
        return "either" if is_lone_model(name) else "option"
    if is_lone_model(name) or troops_named(name):
        return "unit"
    is_option = (
        is_item(name)
        or spelt_out(name) != name
        or is_only_a_save(name)
        or is_one_of(name, COMMAND)
        or read_detail(name)
        or read_detail(words.partition(",")[0])
    )
    return "option" if is_option else "either"


class _Gatherer:
    """Walks down a list's rows, keeping track of its army, its section and its open entry."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        self.found = TypedList([], [], [])
        kinds = [row.kind for row in rows]
        # Whether some entries run over several lines.
        self._is_wrapped = any(
            row.kind == "price"
            or (
                row.kind == "option"
                and not row.follows_blank
                and (not row.is_priced or _is_surely_an_option(row.line.text))
            )
            for row in rows[1:]
        )
        self._has_prices = any(
            row.is_priced for row in rows if row.kind in ("unit", "option", "either", "price")
        )
        # Blank lines divide entries, unless the whole list is double-spaced.
        self._blanks_divide = not all(row.follows_blank for row in rows[1:])
        # With more totals than sections, each total is one entry's price.
        self._totals_close_entries = kinds.count("total") > max(1, kinds.count("heading") + 1)
        body = [kind for kind in kinds if kind in ("unit", "option", "either", "price")]
        # Whether a price on a line of its own is for the entry below it.
        self._prices_lead = (
            body[:1] == ["price"] and body[-1] != "price" and body.count("price") > 1
        )
        self._last_total = max(
            (at for at, kind in enumerate(kinds) if kind == "total"), default=len(rows)
        )
        self._army = self._section = ""
        self._head: Row | None = None  # the first row of the open entry
        # Whether the open entry has a price, and whether that came after its name and so ended it.
        self._is_priced = self._is_closed = False
        self._waiting_price: float | None = None  # for the next entry

    def add(self, at: int, row: Row) -> None:
        kind = self._kind_here(at, row)
        if kind == "unit":
            entry = TypedEntry(row.line, self._section, self._army, closing=self._waiting_price)
            self.found.entries.append(entry)
            self._head, self._is_closed, self._waiting_price = row, False, None
            self._is_priced = row.is_priced or bool(entry.closing)
        elif kind == "option":
            self.found.entries[-1].more.append(row.line.text)
            self._is_closed |= row.is_priced and not self._is_priced
            self._is_priced |= row.is_priced
        elif kind == "price" and self._prices_lead:
            self._waiting_price, self._head = _stated_points(row), None
        elif kind == "price":
            self.found.entries[-1].closing = _stated_points(row)
            self._is_priced = self._is_closed = True
        else:
            self._pass_over(row, kind)

    def _pass_over(self, row: Row, kind: Kind) -> None:
        text = row.line.text
        self.found.skipped.append(text)
        if kind == "talk":
            return
        self._head = None
        self.found.totals.append(
            StatedTotal(text, kind, _stated_points(row), len(self.found.entries))
        )
        if kind == "heading" and (heading := HEADING.fullmatch(text.lstrip("# "))):
            self._section = heading["name"].strip(" :-=")
        elif kind == "title":
            self._army, self._section = text if not self.found.entries else self._army, ""

    def _kind_here(self, at: int, row: Row) -> Kind:
        """Return what a row is, given the rows around it."""
        following = self.rows[at + 1] if at + 1 < len(self.rows) else None
        is_apart = row.follows_blank and self._blanks_divide
        if row.kind == "price":
            is_free = self._head and not self.found.entries[-1].closing
            is_for_entry = self._prices_lead or (is_free and not (is_apart and self._is_priced))
            return "price" if is_for_entry else "total" if self.found.entries else "title"
        if row.kind == "total":
            closes = self._totals_close_entries and self._head and not (is_apart or self._is_closed)
            return "price" if closes else "total"
        if row.kind == "title" and row.line.text.endswith(":"):
            return "unit" if following and following.kind in ("option", "price") else "title"
        if (
            row.kind in ("option", "either")
            and at > self._last_total
            and self.found.entries
            and not (self._head or row.is_priced)
        ):
            return "talk"
        if row.kind == "either" and self._is_untitled_title(row, following):
            return "title"
        if row.kind not in ("unit", "option", "either"):
            return row.kind
        return "option" if self._head and self._continues(at, row, self._head, is_apart) else "unit"

    def _is_untitled_title(self, row: Row, following: Row | None) -> bool:
        """Return whether a mere name stands apart above a list whose units have prices."""
        is_name = not (row.is_priced or "," in row.line.text or is_lone_model(row.line.text))
        if self.found.entries or not (following and is_name and self._has_prices):
            return False
        return following.kind == "heading" or (following.kind == "unit" and following.follows_blank)

    def _continues(self, at: int, row: Row, head: Row, is_apart: bool) -> bool:
        """Return whether a row belongs to the open entry. Refuse an option that has no unit."""
        text, above = row.line.text, self.rows[at - 1].line
        is_under = row.depth > head.depth and (
            head.kind == "unit" or self._is_priced or self._is_wrapped
        )
        is_plain = not (
            is_counted(text) or PROFILE.search(text) or (is_apart and row.kind == "unit")
        )
        if is_plain and (is_under or (above.text.endswith((",", " and")) and not is_apart)):
            return True
        if row.kind == "unit":
            return False
        if row.kind == "option":
            has_second_price = row.is_priced and self._is_priced
            if has_second_price and not is_under and not _is_surely_an_option(text):
                return False
            if (is_apart and not is_under) or (self._is_closed and row.is_priced):
                raise Refusal("That has no unit's name. Put it right under its unit, or name one.")
            return True
        if above.number == row.line.number and self._is_wrapped and not self._is_priced:
            return not is_lone_model(first_words(text))
        if is_apart or self._is_closed or not (self._is_wrapped and self._has_prices):
            return False
        return not (self._is_priced and self._has_own_price(at))

    def _has_own_price(self, at: int) -> bool:
        """Return whether a row, or the options right under it, give a price."""
        for row in self.rows[at:]:
            if row is not self.rows[at] and row.kind not in ("option", "price"):
                break
            if row.is_priced or row.kind == "price":
                return True
        return False


def _is_surely_an_option(text: str) -> bool:
    """Return whether a line could not be a unit named after its arms, such as Spears."""
    name = first_words(text)
    return (
        bool(OPTION_START.match(text))
        or " " in name
        or is_one_of(name, COMMAND)
        or not fold_name(name).endswith("s")
    )


def _stated_points(row: Row) -> float | None:
    """Return the points that a price, a total, a heading or a title gives, if any."""
    text = row.line.text
    if price := ONLY_A_PRICE.fullmatch(text):
        return read_figure(price[1])
    figures = re.findall(rf"(?<![\w.])({FIGURE})(?! ?(?:%|th\b|models|units))", text)
    points = (value for figure in figures if (value := read_figure(figure)) >= POSTS.least_price)
    marked = (cost.points for cost in costs_in(text)[1] if cost.kind in ("marked", "sum"))
    return next(marked, None) or (None if row.kind == "title" else next(points, None))
