"""Lists as text, from Old World Builder, New Recruit and BattleScribe.

Their styles differ little, and lose their marks when copied from a chat. So each line is read by
its own shape, and no style has to be recognised.
"""

import re

from rules.armies.formats.text_exports_items import POINTS, read_points, split_items
from rules.armies.formats.text_exports_text_units import COUNTED, TextUnit
from rules.armies.interpreting import interpret
from rules.armies.listing_listing import Listing
from rules.core.limits import LIMITS, check_number
from rules.core.refusal import Refusal
from rules.core.words import number, quoted
from rules.parsing.names import plain
from rules.units.vocabulary import WORDS, is_one_of

MAKER = re.compile(r"old.world.builder|newrecruit|battlescribe", re.I)
TYPED_PROFILE = re.compile(
    r"(?<![\w-])(?:(?:\d{0,2}d\d(?:\+\d)?|\d{1,2}|-)[ ,/|]{1,3}){8}[\d-]", re.I
)
MARKS = re.compile(r"(?:-#|[-#+*•·◦▪.= ])*")
POINTS_FIRST = re.compile(r"(\d{1,5}) - (\D.*|\d{1,6}x? \D.*)")
POINTS_LAST = re.compile(r"(.*\S) - (\d{1,5})")
NUMBERED = re.compile(r"(\d{1,6}) ?[x×]? (.+)")
SECTIONS = (*WORDS.sections, *WORDS.allies)
GAME = re.compile(r"(?:warhammer|the old world)\b[^,]{0,60}, ([^,]*)", re.I)


def read_text(text: str) -> Listing | None:
    """None unless it is in the style of one of those programs."""
    lines = plain(text[: LIMITS.import_bytes]).splitlines()
    lines = [" ".join(re.sub(r"^>+|\*\*|__|[\u200b\ufeff]", "", line).split()) for line in lines]
    if len(lines) == 1:
        lines = [line.strip() for line in lines[0].split(";")]
    lines = [line for line in lines if re.search(r"\w", line)]
    if any(TYPED_PROFILE.search(line) for line in lines):
        return None
    if len(lines) == 1 and _runs_together(lines[0]):
        raise Refusal("That list has lost its line breaks. Attach it as a file.")
    reader = _Reader()
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        reader.read(line[: LIMITS.line_length], following)
    signed = bool(reader.totals and reader.units) or any(MAKER.search(line) for line in lines)
    if not signed and len(reader.units) <= reader.strays:
        return None
    if len(text) > LIMITS.import_bytes:
        raise Refusal(f"A list in text has at most {LIMITS.import_bytes:,} characters.")
    check_number("The length of a line in a list", max(map(len, lines)), 0, LIMITS.line_length)
    if not reader.units:
        raise Refusal("I find no units with their points in that list. Export it with its points.")
    reader.check_whole()
    return interpret([unit.entry() for unit in reader.units], reader.skipped)


def _runs_together(line: str) -> bool:
    costs = len(POINTS.findall(line))
    one_unit = line.count("]:") == 1 and line.index("]:") == line.index("]") and "•" not in line
    return (costs > 1 and not one_unit) or len(re.findall(r"\d - | - \d", line)) > 1


class _Reader:
    def __init__(self) -> None:
        self.units: list[TextUnit] = []
        self.skipped: list[str] = []
        self.strays = 0
        # Each title or heading that states its points, and how many units came before it.
        self.totals: list[tuple[str, float, int]] = []
        self._army = ""
        self._section = ""
        self._unit: TextUnit | None = None

    def read(self, line: str, following: str) -> None:
        text = MARKS.sub("", line, count=1)
        marks = line.removesuffix(text).replace(" ", "")
        cost = POINTS.search(text)
        name = text[: cost.start()].strip() if cost else text.strip("+ ")
        if MAKER.search(text):
            self._unit = None
        elif game := GAME.match(text):
            self._army = game[1]
        elif marks.startswith(("#", "+")) or (cost and name.casefold() in SECTIONS):
            self._heading(name, cost, marks)
        elif cost and not self.units and self._is_title(name, following):
            self._army = name.partition(" - ")[0] if " - " in name else ""
            self.totals.append((name.strip(" -"), read_points(cost[1]), 0))
            self.skipped.append(name.strip(" -"))
        elif self._unit and self._continues(self._unit, marks, text, bool(cost)):
            pass
        elif cost and name:
            rest = text[cost.end() :].lstrip(": ")
            self._begin(name, read_points(cost[1])).add_options(_unwrapped(rest), counting=True)
        elif found := POINTS_FIRST.fullmatch(text):
            self._begin_row(found[2], found[1])
        elif found := POINTS_LAST.fullmatch(text):
            self._begin_row(found[1], found[2])
        else:
            self._other(marks, text)

    def _is_title(self, name: str, following: str) -> bool:
        above_headings = not self._section and following.startswith(("#", "+"))
        return name.endswith(" -") or above_headings or bool(GAME.match(following))

    def _heading(self, name: str, cost: re.Match[str] | None, marks: str) -> None:
        self._unit = None
        is_total = name.lower().startswith("total")
        if cost:
            self.totals.append((name, read_points(cost[1]), 0 if is_total else len(self.units)))
        if marks == "++" and "(" in name:
            self._army = name  # BattleScribe's force, and then its army book
        self._section = name

    def _begin(self, name: str, points: float) -> TextUnit:
        numbered = NUMBERED.fullmatch(name)
        name, models = (numbered[2], int(numbered[1])) if numbered else (name, None)
        army = "" if is_one_of(self._section, WORDS.allies) else self._army
        self._unit = TextUnit(name, models, points, army, [self._section] if self._section else [])
        self.units.append(self._unit)
        return self._unit

    def _begin_row(self, row: str, points: str) -> None:
        name, *options = split_items(row) or [row]
        self._begin(name, int(points)).add_options(", ".join(options))

    def _continues(self, unit: TextUnit, marks: str, text: str, costed: bool) -> bool:
        """Take a line that says more of the unit above it."""
        label, colon, rest = text.partition(":")
        if unit.add_row(text):
            return True
        if colon and is_one_of(label, WORDS.rule_labels):
            unit.rules += split_items(rest.strip("* "))
        elif colon and is_one_of(label, ("categories",)):
            unit.categories += split_items(rest)
        elif (counted := COUNTED.fullmatch(text)) and marks and (costed or marks[0] != "-"):
            unit.add_group(int(counted[1]), counted[2], is_models=marks[0] != ".")
        elif marks.startswith("."):
            # Only a line of selections counts models. Under any other label, 2x counts items.
            selections = not colon or is_one_of(label, ("selections",))
            unit.add_options("" if colon and selections else label, counting=selections)
            unit.add_options("" if "|" in rest else rest, counting=selections)
        elif text.startswith("(") and not costed:
            unit.add_options(_unwrapped(text))
        else:
            return False
        return True

    def _other(self, marks: str, text: str) -> None:
        if self._unit and marks:
            self._unit.add_options(text)
        else:
            self.strays += 1
            self.skipped.append(text)

    def check_whole(self) -> None:
        for name, stated, start in self.totals:
            # Half points may be rounded either way.
            if (found := sum(unit.points for unit in self.units[start:])) < stated - 1:
                raise Refusal(
                    f"That list seems cut short: {quoted(name)} has {number(stated)} points, and "
                    f"its units come to {number(found)}. Send all of it, or take out that line."
                )


def _unwrapped(text: str) -> str:
    return text[1:].removesuffix(")") if text.startswith("(") else text
