"""Rosters from BattleScribe and New Recruit: .ros, .rosz and JSON."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta, Struct, field

from rules.armies.equipment import score
from rules.armies.formats.documents import shaped
from rules.armies.interpreting import interpret
from rules.armies.listing import Entry, Listing, Row
from rules.armies.profile_rows import is_machine
from rules.core.limits import LIMITS, check_room
from rules.core.refusal import Refusal
from rules.core.words import quoted
from rules.units.vocabulary import ARMIES, WORDS, is_one_of, key, mentions

Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Points = Annotated[float, Meta(ge=-1e9, le=1e9)]
COLUMNS = ARMIES.columns
POINTS = ("pts", "points", "pt")
# Each selection's rows, by its id().
Rows = dict[int, list[Row]]


class Named(Struct, rename="camel"):
    # New Recruit's JSON makes a number of any text that looks like one.
    label: str | int | float = field(name="name", default="")

    @property
    def name(self) -> str:
        return str(self.label).strip()


class Characteristic(Named):
    content: str | int | float | None = field(name="$text", default=None)
    value: str | int | float = ""  # where older rosters have it

    @property
    def text(self) -> str:
        return str(self.value if self.content is None else self.content)


class Profile(Named):
    type_name: str = ""
    characteristics: tuple[Characteristic, ...] = ()

    def column(self, headings: tuple[str, ...]) -> str | None:
        wanted = [heading.lower() for heading in headings]
        return next((c.text for c in self.characteristics if c.name.lower() in wanted), None)


class Rule(Named):
    description: str | int | float | None = ""


class Cost(Named):
    value: Points = 0


class Selection(Named):
    type: str = "upgrade"
    number: Count = 1
    custom_name: str | int | float = ""
    costs: tuple[Cost, ...] = ()
    rules: tuple[Rule, ...] = ()
    profiles: tuple[Profile, ...] = ()
    categories: tuple[Named, ...] = ()
    selections: tuple["Selection", ...] = ()

    def walk(self) -> Iterator["Selection"]:
        """Itself and all that was chosen under it, in the order of the file."""
        waiting = [self]
        while waiting:
            yield (selection := waiting.pop())
            waiting += (each for each in reversed(selection.selections) if each.number)


class Force(Named):
    catalogue_name: str = ""
    selections: tuple[Selection, ...] = ()
    forces: tuple["Force", ...] = ()

    def walk(self) -> Iterator["Force"]:
        yield self
        for force in self.forces:
            yield from force.walk()


class Roster(Force):
    game_system_name: str = ""


def read_roster(document: object) -> Listing:
    roster = shaped(document, Roster)
    chosen = [(top, force.catalogue_name) for force in roster.walk() for top in force.selections]
    check_room("units", len(chosen), LIMITS.units)
    entries, settings = [], []
    for top, army in chosen:
        entry = _entry(top, army)
        if top.type != "upgrade" or entry.rows:
            entries.append(entry)
        else:
            settings.append(f"{top.name} ({entry.points:g} points)" if entry.points else top.name)
    game = roster.game_system_name
    if game and not mentions(game, WORDS.games) and not any(entry.rows for entry in entries):
        raise Refusal(
            f"That roster is for {quoted(game)}, and none of its units has a Warhammer Fantasy "
            "profile. Send a Fantasy list, or type the units."
        )
    return interpret(entries, settings)


def _entry(top: Selection, army: str) -> Entry:
    everything = list(top.walk())
    rows = {id(each): list(_rows(each)) for each in everything}
    figures = [each for each in everything if _is_figure(each)]
    models, crew = _headcount(top, everything, figures, rows)
    main = max(figures, key=lambda each: each.number, default=top)
    aside = _aside(top, main, rows, models)
    own = [each for each in everything if id(each) not in aside]
    others = [each for each in everything if id(each) in aside]
    # A spell may give a ward or a save, but only while it lasts.
    profiles = [p for each in own for p in each.profiles if not _is_a(p, "spell", "command")]
    costs = [c.value for each in everything for c in each.costs if c.name.lower() in POINTS]
    return Entry(
        name=str(top.custom_name).strip() or top.name,
        kind=top.name,
        models=models,
        crew=crew,
        points=sum(costs) if costs else None,
        army=army,
        categories=(
            *(category.name for each in (top, main) for category in each.categories),
            *filter(None, (each.column(COLUMNS.kind) for each in profiles)),
        ),
        options=tuple(name for each in own for name in _carried(each)),
        rules=tuple(name for each in own for name in _rules(each)),
        extras=tuple(name for each in others for name in (each.name, *_rules(each))),
        mount=next((each.name for each in others if each.type == "mount"), ""),
        rows=tuple(row for each in (main, *own, *others) for row in rows[id(each)]),
        suits=tuple(filter(None, map(_suit, profiles))),
        texts=(
            *((rule.name, str(rule.description)) for each in own for rule in each.rules),
            *((p.name, cell.text) for p in profiles for cell in p.characteristics),
        ),
    )


def _rows(selection: Selection) -> Iterator[Row]:
    bases = (each.column(COLUMNS.base) for each in selection.profiles if _is_a(each, "base"))
    base = next(bases, None)
    for profile in selection.profiles:
        if len(profile.characteristics) < len(COLUMNS.profile):
            continue
        cells = [profile.column(headings) for headings in COLUMNS.profile]
        if None not in cells:
            yield Row(
                profile.name,
                tuple(map(str, cells)),
                is_mount=selection.type == "mount",
                armour=profile.column(COLUMNS.armour) or "",
                ward=profile.column(COLUMNS.ward) or "",
                size=profile.column(COLUMNS.size) or "",
                base=profile.column(COLUMNS.base) or base or "",
            )


def _is_a(profile: Profile, *types: str) -> bool:
    return mentions(profile.type_name, types)


def _is_figure(selection: Selection) -> bool:
    """A model, unless it only groups others."""
    grouping = any(each.type == "model" for each in selection.selections)
    return selection.type == "model" and not grouping


def _headcount(
    top: Selection, everything: Sequence[Selection], figures: Sequence[Selection], rows: Rows
) -> tuple[int, int]:
    """Its models or machines, and their crew."""
    crew = [each for each in everything[1:] if mentions(each.name, WORDS.crew)]
    machine = next((each for each in everything if any(map(is_machine, rows[id(each)]))), None)
    namesakes = [each for each in everything[1:] if key(each.name) == key(top.name)]
    if machine:
        hulls = (machine, *namesakes)
        crew = [each for each in figures if all(each is not hull for hull in hulls[:2])] or crew
        models = max(each.number for each in hulls)
    else:
        models = sum(each.number for each in figures if not mentions(each.name, WORDS.crew))
        models = models or max((each.number for each in (top, *namesakes)), default=1)
    return models, sum(each.number for each in crew)


def _aside(top: Selection, main: Selection, rows: Rows, models: int) -> set[int]:
    """Champions, mounts and the like, with all that they carry, by id()."""
    has_own = bool(rows[id(top)] or rows[id(main)])
    found: set[int] = set()
    for each in top.walk():
        if each is top or each is main or id(each) in found:
            continue
        if each.type == "upgrade":
            # With no profile above it, the first that an upgrade has is the unit's.
            apart = has_own and bool(rows[id(each)])
            has_own = has_own or bool(rows[id(each)])
        else:
            fewer = models > 1 and each.number < main.number
            apart = each.type == "mount" or (fewer and not _holds(each, main))
        if apart:
            found.update(map(id, each.walk()))
    return found


def _holds(selection: Selection, model: Selection) -> bool:
    return any(each is model for each in selection.walk())


def _carried(selection: Selection) -> list[str]:
    """An upgrade's name, and those of the weapons and armour that come with a model."""
    gear = (each.name for each in selection.profiles if _is_a(each, "weapon", "armour"))
    if selection.type != "upgrade":
        return list(gear)
    # Hand Weapons and Shields are two things, and a Ball and Chain is one.
    parts = re.split(r" (?:and|&) ", selection.name)
    return parts if any(is_one_of(each, WORDS.shield) for each in parts) else [selection.name]


def _rules(selection: Selection) -> list[str]:
    described = (each for each in selection.profiles if _is_a(each, "rule"))
    return [each.name for each in (*selection.rules, *described)]


def _suit(profile: Profile) -> int | None:
    """The save that a suit of armour states. A shield's is added to another, and is not one."""
    if not _is_a(profile, "armour") or mentions(profile.name, (*WORDS.shield, "helm", "barding")):
        return None
    first = profile.characteristics[0].text if profile.characteristics else ""
    return score(first) if len(first) <= LIMITS.name_length else None
