"""Reads the text that Old World Builder, New Recruit and BattleScribe export.

Their styles differ little, and lose their markup when copied from a chat. So each line is read by
its own shape, and no style has to be recognised.
"""

import re
from dataclasses import dataclass, field

from rules.armies.editions import edition_of_export
from rules.armies.inference.stock_profiles import is_mount_name
from rules.armies.inference.text_entries import interpret_text_entries
from rules.armies.inference.traits import traits_named
from rules.armies.inference.weapons import hand_weapon_named
from rules.armies.listing import Entry, Listing, ProfileRow, separate_unit_guess, total_mismatch
from rules.core.limits import LIMITS, check_number
from rules.core.refusal import Refusal
from rules.core.words import number, quoted
from rules.parsing.lists import BB_CODE
from rules.parsing.names import plain_text, unaccented
from rules.record import replace
from rules.units.profiles import PROFILE_LENGTH
from rules.units.vocabulary import WORDS, ends_with, is_one_of, mentions

POINTS = re.compile(
    r"\[ ?(\d[\d,.' ]{0,10}?) ?(?:pts?|points?|pkte?|punkte|ptos|puntos|punti|分)\.? ?\]", re.I
)
COUNTED = re.compile(r"(\d{1,6}) ?[x×] (.+)")
# Labels are translated, so cells are read by their place. One may be bracketed, as in W((+1)).
CELL = re.compile(r"(?<![^\s\]])[^\W\d]{1,5}\((\([^()]{0,12}\)|[^()]{0,12})\)")
BRACKETED = re.compile(r"\[([^\[\]]*)\]")
STEM_LENGTH = 4
HELPERS = (*WORDS.crew, *WORDS.attendants)  # these are not counted among a unit's models
FEWEST_IN_DETACHMENT = 5
PROGRAM_NAME = re.compile(r"old.world.builder|newrecruit|battlescribe", re.I)
TYPED_PROFILE = re.compile(
    r"(?<![\w-])(?:(?:\d{0,2}d\d(?:\+\d)?|\d{1,2}|-)[ ,/|]{1,3}){8}[\d-]", re.I
)
MARKUP = re.compile(rf"^>+|\*\*|__|{BB_CODE}", re.I)
# What builders never write: a price in words, or a count of units like "2x 10 Archers".
POSTED = re.compile(r"\d ?(?:pts?|points)\b(?!\.? ?\])|^\W*\d+ ?[x×] ?\d|[=@] ?\d", re.I)
LEADING_MARKUP = re.compile(r"(?:-#|[-#+*•·◦▪.= ])*")
POINTS_FIRST = re.compile(r"(\d{1,5}) - (\D.*|\d{1,6}x? \D.*)")
POINTS_LAST = re.compile(r"(.*\S) - (\d{1,5})")
NUMBERED = re.compile(r"(\d{1,6}) ?[x×]? (.+)")
SECTIONS = (*WORDS.sections, *WORDS.allies)
GAME = re.compile(r"(?:warhammer|the old world)\b[^,]{0,60}, ([^,]*)", re.I)


def read_points(digits: str) -> float:
    """Read a price. A dot or comma before three digits separates thousands, and others decimals."""
    whole, *part = re.split(r"[.,]", re.sub(r"[,.](?=\d{3})|[' ]", "", digits))
    return float(f"{whole}.{''.join(part)}")


def split_items(text: str) -> list[str]:
    """Split at each comma that is outside brackets."""
    items, start, depth = [], 0, 0
    for punctuation in re.finditer(r"[,()\[\]]", text):
        if punctuation[0] != ",":
            depth = max(0, depth + (1 if punctuation[0] in "([" else -1))
        elif not depth:
            items.append(text[start : punctuation.start()])
            start = punctuation.end()
    return [item for piece in (*items, text[start:]) if (item := piece.strip())]


@dataclass
class Group:
    """A counted line or item under a unit, such as `7x Knight: Shield`."""

    number: int
    name: str
    options: list[str]
    is_models: bool  # true only if certain, since BattleScribe counts items in the same way


@dataclass
class TextUnit:
    """Collects what the lines of a list say about one unit."""

    name: str
    models: int | None
    points: float
    army: str
    categories: list[str]
    options: list[str] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    rows: list[ProfileRow] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    mount_points: float = 0
    has_champions_options: bool = False  # they are among `options`, unmarked
    detachments: list["TextUnit"] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)

    def add_options(self, text: str, counting: bool = False) -> None:
        """Add options separated by commas. With `counting`, one like "2x Netter" is a group."""
        for item in split_items(text):
            if (cost := POINTS.search(item)) and is_mount_name(item[: cost.start()]):
                self.mount_points = read_points(cost[1])
        for item in _unpriced_items(text):
            counted = COUNTED.fullmatch(item)
            if counted and _is_detachment(counted):
                self._add_detachment(int(counted[1]), counted[2])
            elif counted and counting:
                self.groups.append(Group(int(counted[1]), counted[2], [], is_models=False))
            else:
                self.options.append(item)

    def _add_detachment(self, models: int, text: str) -> None:
        name, _, options = text.partition("[")
        guesses = [separate_unit_guess(self.name)]
        detachment = TextUnit(name.strip(), models, 0, self.army, [], guesses=guesses)
        detachment.options += split_items(options.removesuffix("]"))
        self.detachments.append(detachment)

    def add_group(self, number: int, text: str, is_models: bool) -> None:
        name, *options = _unpriced_items(text.replace(":", ",", 1)) or [""]
        self.groups.append(Group(number, name, options, is_models))

    def add_row(self, line: str) -> bool:
        """Add the profile on this line, and return whether the line was a profile."""
        cells = CELL.findall(line)
        if len(cells) < (1 if line.startswith("[") else PROFILE_LENGTH):
            return False
        if len(cells) < PROFILE_LENGTH:
            raise Refusal(f"The profile {quoted(line)} is cut short. Send the whole list.")
        name = BRACKETED.match(line)
        if any(cell.strip() for cell in cells):
            self.rows.append(
                ProfileRow(name[1].strip() if name else "", tuple(cells[:PROFILE_LENGTH]))
            )
        return True

    def entry(self) -> Entry:
        """Build the unit's entry from all that its lines said."""
        crew = [group for group in self.groups if mentions(group.name, WORDS.crew)]
        guesses = list(self.guesses)
        troops = self._troops(guesses)
        counted = sum(group.number for group in troops) or 1
        options, extras = self._options_and_extras(troops, guesses)
        # What is in square brackets belongs to the option before it: a banner, or a formation.
        inner = [
            item
            for option in options
            for bracketed in BRACKETED.findall(option)
            for item in _unpriced_items(bracketed)
        ]
        formations = (
            option for option in options if mentions(option.partition("[")[0], ("formation",))
        )
        return Entry(
            name=self.name,
            models=counted if self.models is None else self.models,
            crew=sum(group.number for group in crew),
            points=self.points,
            army=self.army,
            categories=tuple(self.categories),
            options=tuple(option.partition("[")[0] for option in options),
            mount_points=self.mount_points,
            rules=(*self.rules, *(rule for name in formations for rule in BRACKETED.findall(name))),
            extras=(*extras, *inner),
            rows=tuple(self.rows),
            guesses=tuple(guesses),
        )

    def _options_and_extras(
        self, troops: list[Group], guesses: list[str]
    ) -> tuple[list[str], list[str]]:
        """Return the options of the largest group, and those of smaller ones such as champions."""
        main = max(troops, key=lambda group: group.number, default=None)
        options, extras = list(self.options), list[str]()
        if self.has_champions_options:
            options, extras = _without_champions_weapon(self.options)
        for group in self.groups:
            if group is main or mentions(group.name, WORDS.crew):
                options += group.options
            elif main and (group.is_models or group.options):
                extras += group.options
                if group in troops and _stems(group.name) != _stems(main.name):
                    others = quoted(f"{group.number}x {group.name}")
                    guesses.append(f"{others} fight as the rest of the unit do")
            else:
                name = f"{group.number}x {group.name}" if group.number > 1 else group.name
                options += (*([] if group in troops else [name]), *group.options)
        return options, extras

    def _troops(self, guesses: list[str]) -> list[Group]:
        """Return the groups that count the unit's models, as opposed to its crew or items."""
        if "character" in traits_named(*self.categories):
            return []
        groups = [group for group in self.groups if not mentions(group.name, HELPERS)]
        stems = _stems(self.name)
        if troops := [group for group in groups if group.is_models or stems & _stems(group.name)]:
            return troops
        groups = [group for group in groups if not is_one_of(group.name, WORDS.ordinary)]
        if not groups or self.models is not None:
            return []
        most = max(groups, key=lambda group: group.number)
        guesses.append(f"{most.number} models, from {quoted(f'{most.number}x {most.name}')}")
        return [most]


def _is_detachment(counted: re.Match[str]) -> bool:
    """Return whether a counted option is a unit with its own options, like "9x Archers [Bows]"."""
    name, bracket, _ = counted[2].partition("[")
    return bool(bracket) and int(counted[1]) >= FEWEST_IN_DETACHMENT and not mentions(name, HELPERS)


def _without_champions_weapon(listed: list[str]) -> tuple[list[str], list[str]]:
    """Return a unit's options, and apart from them any weapon that follows its champion's title.

    New Recruit's tournament style runs a champion's options on after him, unmarked.
    """
    his = [
        at
        for at in range(1, len(listed))
        if hand_weapon_named(listed[at]) and ends_with(listed[at - 1], WORDS.champions)
    ]
    return [name for at, name in enumerate(listed) if at not in his], [listed[at] for at in his]


def _unpriced_items(text: str) -> list[str]:
    return [" ".join(item.split()) for item in split_items(POINTS.sub("", text).replace(" )", ")"))]


def _stems(name: str) -> set[str]:
    """Return the start of each word, which is enough to match "Marksman" with "Marksmen"."""
    return {
        word[:STEM_LENGTH]
        for word in re.findall(r"\w+", unaccented(name))
        if len(word) >= STEM_LENGTH
    }


def read_text_export(text: str) -> Listing | None:
    """Read a program's text export. Return None if the text is not in such a style."""
    if len(text) > LIMITS.import_bytes:
        raise Refusal(f"A list in text has at most {LIMITS.import_bytes:,} characters.")
    lines = plain_text(text).splitlines()
    lines = [" ".join(MARKUP.sub("", line).split()) for line in lines]
    if len(lines) == 1:
        lines = [line.strip() for line in lines[0].split(";")]
    lines = [line for line in lines if re.search(r"\w", line)]
    if any(TYPED_PROFILE.search(line) for line in lines):
        return None
    if len(lines) == 1 and _lost_line_breaks(lines[0]):
        raise Refusal("That list has lost its line breaks. Attach it as a file.")
    reader = _Reader()
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        reader.read(line[: LIMITS.line_length], following)
    is_signed = any(PROGRAM_NAME.search(line) or GAME.match(line) for line in lines)
    is_export = is_signed or bool(reader.totals and reader.units)
    is_posted = reader.looks_posted or len(reader.units) <= reader.unread_lines
    if (is_posted and not is_export) or (not is_signed and any(map(POSTED.search, lines))):
        return None
    check_number("The length of a line in a list", max(map(len, lines)), 0, LIMITS.line_length)
    if not reader.units:
        raise Refusal("I find no units with their points in that list. Export it with its points.")
    entries = [part.entry() for unit in reader.units for part in (unit, *unit.detachments)]
    edition = edition_of_export(
        reader.titles, (name for entry in entries for name in entry.options)
    )
    mismatches = reader.check_totals()
    return replace(interpret_text_entries(entries, reader.skipped, edition), mismatches=mismatches)


def _lost_line_breaks(line: str) -> bool:
    """Return whether a single line seems to hold several units."""
    costs = len(POINTS.findall(line))
    one_unit = line.count("]:") == 1 and line.index("]:") == line.index("]") and "•" not in line
    return (costs > 1 and not one_unit) or len(re.findall(r"\d - | - \d", line)) > 1


class _Reader:
    """Reads an export line by line, keeping track of the current army, section and unit."""

    def __init__(self) -> None:
        self.units: list[TextUnit] = []
        self.skipped: list[str] = []
        self.titles: list[str] = []  # the lines that may name its game or its army
        self.whole = 0.0  # the points that its title or its total gives for the whole army
        self.unread_lines = 0
        self.looks_posted = False  # it has lines that a typed list is more likely to have
        # Each title or heading that states its points, and how many units came before it.
        self.totals: list[tuple[str, float, int]] = []
        self._army = ""
        self._section = ""
        self._unit: TextUnit | None = None
        self._unit_markup = ""  # the bullet before the current unit's name

    def read(self, line: str, following: str) -> None:
        """Read one line. The `following` line helps to tell a title from a unit."""
        text = LEADING_MARKUP.sub("", line, count=1)
        markup = line.removesuffix(text).replace(" ", "")
        cost = POINTS.search(text)
        name = text[: cost.start()].strip() if cost else text.strip("+ ")
        if not self.units or PROGRAM_NAME.search(text):
            self.titles.append(text)
        is_sibling = bool(cost and markup) and markup == self._unit_markup
        if PROGRAM_NAME.search(text):
            self._unit = None
        elif game := GAME.match(text):
            self._army = game[1]
        elif markup.startswith(("#", "+")) or (cost and name.casefold() in SECTIONS):
            self._read_heading(name, cost, markup)
        elif cost and not self.units and self._is_title(name, following):
            self._army = name.partition(" - ")[0] if " - " in name else ""
            self.totals.append((name.strip(" -"), read_points(cost[1]), 0))
            self.skipped.append(name.strip(" -"))
            self.whole = read_points(cost[1])
        elif not self._unit or is_sibling or not self._add_to(self._unit, markup, text, bool(cost)):
            self._read_new_unit(name, cost, markup, text)

    def _read_new_unit(self, name: str, cost: re.Match[str] | None, markup: str, text: str) -> None:
        """Begin a unit if the line has a price in any of the styles, or else read it as text."""
        if cost and name:
            rest, self._unit_markup = text[cost.end() :].lstrip(": "), markup
            self._begin_unit(name, read_points(cost[1])).add_options(
                _without_outer_brackets(rest), counting=True
            )
        elif found := POINTS_FIRST.fullmatch(text):
            self._begin_row(found[2], found[1]).has_champions_options = True
        elif found := POINTS_LAST.fullmatch(text):
            self.looks_posted = True
            self._begin_row(found[1], found[2])
        else:
            self._read_other(markup, text)

    def _is_title(self, name: str, following: str) -> bool:
        above_headings = not self._section and following.startswith(("#", "+"))
        return name.endswith(" -") or above_headings or bool(GAME.match(following))

    def _read_heading(self, name: str, cost: re.Match[str] | None, markup: str) -> None:
        self._unit = None
        is_total = name.lower().startswith("total")
        if cost:
            self.totals.append((name, read_points(cost[1]), 0 if is_total else len(self.units)))
        if cost and is_total:
            self.whole = read_points(cost[1])
        if markup == "++" and "(" in name:
            self._army = name  # BattleScribe's force, and then its army book
        self._section = name

    def _begin_unit(self, name: str, points: float) -> TextUnit:
        numbered = NUMBERED.fullmatch(name)
        name, models = (numbered[2], int(numbered[1])) if numbered else (name, None)
        army = "" if is_one_of(self._section, WORDS.allies) else self._army
        self._unit = TextUnit(name, models, points, army, [self._section] if self._section else [])
        self.units.append(self._unit)
        return self._unit

    def _begin_row(self, row: str, points: str) -> TextUnit:
        name, *options = split_items(row) or [row]
        unit = self._begin_unit(name, int(points))
        unit.add_options(", ".join(options))
        return unit

    def _add_to(self, unit: TextUnit, markup: str, text: str, costed: bool) -> bool:
        """Add the line to the unit above if it describes that unit, and return whether it did."""
        label, colon, rest = text.partition(":")
        if unit.add_row(text):
            return True
        if colon and is_one_of(label, WORDS.rule_labels):
            unit.rules += split_items(rest.strip("* "))
        elif colon and is_one_of(label, ("categories",)):
            unit.categories += split_items(rest)
        elif (counted := COUNTED.fullmatch(text)) and markup and (costed or markup[0] != "-"):
            unit.add_group(int(counted[1]), counted[2], is_models=markup[0] != ".")
        elif markup.startswith("."):
            # Only a line of selections counts models. Under any other label, 2x counts items.
            selections = not colon or is_one_of(label, ("selections",))
            unit.add_options("" if colon and selections else label, counting=selections)
            unit.add_options("" if "|" in rest else rest, counting=selections)
        elif text.startswith("(") and not costed:
            unit.add_options(_without_outer_brackets(text))
        else:
            return False
        return True

    def _read_other(self, markup: str, text: str) -> None:
        if self._unit and markup and markup != self._unit_markup:
            self._unit.add_options(text)
        else:
            # What follows an unread line is not the options of the unit above that line.
            self.looks_posted |= bool(self.units)
            self._unit = None if NUMBERED.fullmatch(text) else self._unit
            self.unread_lines += 1
            self.skipped.append(text)

    def check_totals(self) -> tuple[str, ...]:
        """Refuse a list that is short of a total that it states, and say if it is over its own."""
        for name, stated, start in self.totals:
            # Half points may be rounded either way.
            if (found := sum(unit.points for unit in self.units[start:])) < stated - 1:
                raise Refusal(
                    f"That list seems cut short: {quoted(name)} has {number(stated)} points, and "
                    f"its units come to {number(found)}. Send all of it, or take out that line."
                )
        whole = sum(unit.points for unit in self.units)
        is_over = self.whole and whole > self.whole + 1
        return (total_mismatch(self.whole, whole),) if is_over else ()


def _without_outer_brackets(text: str) -> str:
    return text[1:].removesuffix(")") if text.startswith("(") else text
