"""One unit of a list in text, gathered from its own line and those under it."""

import re
from dataclasses import dataclass, field

from rules.armies.formats.text_exports_items import POINTS, split_items
from rules.armies.infer_traits import traits_named
from rules.armies.listing import Entry, Row
from rules.core.refusal import Refusal
from rules.core.words import quoted
from rules.parsing.names import unaccented
from rules.units.profiles import ROW
from rules.units.vocabulary import WORDS, is_one_of, mentions

COUNTED = re.compile(r"(\d{1,6}) ?[x×] (.+)")
# Labels are translated, so cells are read by their place. One may be bracketed, as in W((+1)).
CELL = re.compile(r"(?<![^\s\]])[^\W\d]{1,5}\((\([^()]{0,12}\)|[^()]{0,12})\)")
BRACKETED = re.compile(r"\[([^\[\]]*)\]")
STEM = 4


@dataclass
class Group:
    """So many of one thing, like `7x Knight: Shield`."""

    number: int
    name: str
    options: list[str]
    is_models: bool  # for certain; BattleScribe counts items in the same way


@dataclass
class TextUnit:
    name: str
    models: int | None
    points: float
    army: str
    categories: list[str]
    options: list[str] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)

    def add_options(self, text: str, counting: bool = False) -> None:
        for item in _items(text):
            if counting and (counted := COUNTED.fullmatch(item)):
                self.groups.append(Group(int(counted[1]), counted[2], [], is_models=False))
            else:
                self.options.append(item)

    def add_group(self, number: int, text: str, is_models: bool) -> None:
        name, *options = _items(text.replace(":", ",", 1)) or [""]
        self.groups.append(Group(number, name, options, is_models))

    def add_row(self, line: str) -> bool:
        """False if the line is not a profile."""
        cells = CELL.findall(line)
        if len(cells) < (1 if line.startswith("[") else ROW):
            return False
        if len(cells) < ROW:
            raise Refusal(f"The profile {quoted(line)} is cut short. Send the whole list.")
        name = BRACKETED.match(line)
        if any(cell.strip() for cell in cells):
            self.rows.append(Row(name[1].strip() if name else "", tuple(cells[:ROW])))
        return True

    def entry(self) -> Entry:
        crew = [each for each in self.groups if mentions(each.name, WORDS.crew)]
        guesses: list[str] = []
        troops = self._troops(guesses)
        main = max(troops, key=lambda each: each.number, default=None)
        options, extras = list(self.options), []
        for group in self.groups:
            if group is main or mentions(group.name, WORDS.crew):
                options += group.options
            elif main and (group.is_models or group.options):
                extras += group.options
            else:
                options += (group.name, *group.options)
        # What is in square brackets belongs to the option before it: a banner, or a formation.
        inner = [item for each in options for x in BRACKETED.findall(each) for item in _items(x)]
        return Entry(
            name=self.name,
            models=sum(each.number for each in troops) or 1 if self.models is None else self.models,
            crew=sum(each.number for each in crew),
            points=self.points,
            army=self.army,
            categories=tuple(self.categories),
            options=tuple(each.partition("[")[0] for each in options),
            rules=tuple(self.rules + [each for each in inner if traits_named(each)]),
            extras=(*extras, *inner),
            rows=tuple(self.rows),
            guesses=tuple(guesses),
        )

    def _troops(self, guesses: list[str]) -> list[Group]:
        """The groups that are its models."""
        if "character" in traits_named(*self.categories):
            return []
        helpers = (*WORDS.crew, *WORDS.attendants)
        groups = [each for each in self.groups if not mentions(each.name, helpers)]
        stems = _stems(self.name)
        if troops := [each for each in groups if each.is_models or stems & _stems(each.name)]:
            return troops
        groups = [each for each in groups if not is_one_of(each.name, WORDS.ordinary)]
        if not groups or self.models is not None:
            return []
        most = max(groups, key=lambda each: each.number)
        guesses.append(f"{most.number} models, from {quoted(f'{most.number}x {most.name}')}")
        return [most]


def _items(text: str) -> list[str]:
    return [" ".join(item.split()) for item in split_items(POINTS.sub("", text).replace(" )", ")"))]


def _stems(name: str) -> set[str]:
    """Enough of each word to tell that a Marksman is one of the Marksmen."""
    return {word[:STEM] for word in re.findall(r"\w+", unaccented(name)) if len(word) >= STEM}
