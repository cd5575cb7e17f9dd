"""Reads rosters from BattleScribe and New Recruit: .ros, .rosz and JSON."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta, Struct, field

from rules.armies.equipment import read_save
from rules.armies.formats.zip_xml_json import convert_document
from rules.armies.interpreting import interpret_entries
from rules.armies.listing import Entry, Listing, ProfileRow
from rules.armies.profile_rows import is_machine
from rules.core.limits import LIMITS, check_game_limit
from rules.core.refusal import Refusal
from rules.core.words import quoted
from rules.units.vocabulary import (
    VOCABULARY,
    WORDS,
    any_mentions,
    ends_with,
    in_brackets,
    is_one_of,
    match_key,
    mentions,
)

Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Points = Annotated[float, Meta(ge=-1e9, le=1e9)]
COLUMNS = VOCABULARY.columns
POINTS = ("pts", "points", "pt")
# Each selection's rows, by its id().
Rows = dict[int, list[ProfileRow]]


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
        """Return the text under any of these headings, or None if the profile has none of them."""
        wanted = [heading.lower() for heading in headings]
        return next(
            (cell.text for cell in self.characteristics if cell.name.lower() in wanted), None
        )


class Rule(Named):
    description: str | int | float | None = ""


class Cost(Named):
    value: Points = 0


class Selection(Named):
    """A node of the roster's tree: a unit, a model, a mount or an upgrade."""

    type: str = "upgrade"
    number: Count = 1
    group: str | int | float = ""  # the heading that it was chosen under
    custom_name: str | int | float = ""
    costs: tuple[Cost, ...] = ()
    rules: tuple[Rule, ...] = ()
    profiles: tuple[Profile, ...] = ()
    categories: tuple[Named, ...] = ()
    selections: tuple["Selection", ...] = ()

    def walk(self) -> Iterator["Selection"]:
        """Yield this selection and all that was chosen under it, in the order of the file."""
        waiting = [self]
        while waiting:
            yield (selection := waiting.pop())
            waiting += (child for child in reversed(selection.selections) if child.number)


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
    """Read a parsed roster. A top-level upgrade with no profile is a setting, and is skipped."""
    roster = convert_document(document, Roster)
    chosen = [(top, force.catalogue_name) for force in roster.walk() for top in force.selections]
    check_game_limit("units", len(chosen), LIMITS.units)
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
    return interpret_entries(entries, settings)


def _entry(top: Selection, army: str) -> Entry:
    """Build the entry for one top-level selection. The most numerous model is the main one."""
    everything = list(top.walk())
    rows = {id(selection): list(_profile_rows(selection)) for selection in everything}
    model_selections = [selection for selection in everything if _is_model(selection)]
    models, crew = _headcount(top, everything, model_selections, rows)
    main = max(model_selections, key=lambda selection: selection.number, default=top)
    separate = _separate_selections(top, main, rows, models)
    own = [selection for selection in everything if id(selection) not in separate]
    others = [selection for selection in everything if id(selection) in separate]
    # A spell may give a ward or a save, but only while it lasts.
    profiles = [
        profile
        for selection in own
        for profile in selection.profiles
        if not _has_type(profile, "spell", "command")
    ]
    costs = _costs(everything)
    item_rules = {name for each in own if _is_item(each) for name in _rule_names(each)}
    unit_rules = {name for each in own if not _is_item(each) for name in _rule_names(each)}
    return Entry(
        name=str(top.custom_name).strip() or top.name,
        kind=top.name,
        models=models,
        crew=crew,
        points=sum(costs) if costs else None,
        mount_points=sum(_costs(others)) if models == 1 else 0,
        army=army,
        categories=(
            *(category.name for selection in (top, main) for category in selection.categories),
            *filter(None, (profile.column(COLUMNS.kind) for profile in profiles)),
        ),
        options=tuple(name for selection in own for name in _equipment_names(selection)),
        rules=tuple(name for selection in own for name in _rule_names(selection)),
        item_rules=tuple(sorted(item_rules - unit_rules)),
        magic_weapons=tuple(selection.name for selection in own if _is_magic_weapon(selection)),
        extras=tuple(
            name for selection in others for name in (selection.name, *_rule_names(selection))
        ),
        mount=next((selection.name for selection in others if selection.type == "mount"), ""),
        rows=tuple(row for selection in (main, *own, *others) for row in rows[id(selection)]),
        suits=tuple(filter(None, map(_suit_save, profiles))),
        texts=(
            *((rule.name, str(rule.description)) for selection in own for rule in selection.rules),
            *(
                (profile.name, cell.text)
                for profile in profiles
                for cell in profile.characteristics
            ),
        ),
    )


def _costs(selections: Sequence[Selection]) -> list[float]:
    costs = (cost for selection in selections for cost in selection.costs)
    return [cost.value for cost in costs if cost.name.lower() in POINTS]


def _profile_rows(selection: Selection) -> Iterator[ProfileRow]:
    """Yield each of the selection's profiles that has all nine characteristics."""
    bases = (
        profile.column(COLUMNS.base) for profile in selection.profiles if _has_type(profile, "base")
    )
    base = next(bases, None)
    for profile in selection.profiles:
        if len(profile.characteristics) < len(COLUMNS.profile):
            continue
        cells = [profile.column(headings) for headings in COLUMNS.profile]
        if None not in cells:
            yield ProfileRow(
                profile.name,
                tuple(map(str, cells)),
                is_mount=selection.type == "mount",
                armour=profile.column(COLUMNS.armour) or "",
                ward=profile.column(COLUMNS.ward) or "",
                size=profile.column(COLUMNS.size) or "",
                base=profile.column(COLUMNS.base) or base or "",
            )


def _has_type(profile: Profile, *types: str) -> bool:
    return mentions(profile.type_name, types)


def _item_kinds(selection: Selection) -> tuple[str, ...]:
    """Return the texts that may say what kind of item an upgrade is. A model has none."""
    if selection.type != "upgrade":
        return ()
    types = (profile.type_name for profile in selection.profiles)
    return (*str(selection.group).split("::"), in_brackets(selection.name), *types)


def _is_item(selection: Selection) -> bool:
    """Return whether this is a magic item or a missile weapon, whose rules are not the unit's."""
    is_missile = selection.type == "upgrade" and ends_with(selection.name, WORDS.missiles)
    return is_missile or any_mentions(_item_kinds(selection), WORDS.magic_items)


def _is_magic_weapon(selection: Selection) -> bool:
    return any_mentions(_item_kinds(selection), WORDS.magic_weapon_kinds)


def _is_model(selection: Selection) -> bool:
    """Return whether the selection is a model, and not just a group of other models."""
    grouping = any(child.type == "model" for child in selection.selections)
    return selection.type == "model" and not grouping


def _headcount(
    top: Selection,
    everything: Sequence[Selection],
    model_selections: Sequence[Selection],
    rows: Rows,
) -> tuple[int, int]:
    """Return the number of models or machines, and the number of their crew."""
    crew = [selection for selection in everything[1:] if mentions(selection.name, WORDS.crew)]
    machine = next(
        (selection for selection in everything if any(map(is_machine, rows[id(selection)]))), None
    )
    namesakes = [
        selection
        for selection in everything[1:]
        if match_key(selection.name) == match_key(top.name)
    ]
    if machine:
        machines = (machine, *namesakes)
        crew = [
            selection
            for selection in model_selections
            if all(selection is not other for other in machines[:2])
        ] or crew
        models = max(selection.number for selection in machines)
    else:
        models = sum(
            selection.number
            for selection in model_selections
            if not mentions(selection.name, WORDS.crew)
        )
        models = models or max((selection.number for selection in (top, *namesakes)), default=1)
    return models, sum(selection.number for selection in crew)


def _separate_selections(top: Selection, main: Selection, rows: Rows, models: int) -> set[int]:
    """Return the id() of each champion, mount and the like, and of all that they carry."""
    has_own = bool(rows[id(top)] or rows[id(main)])
    found: set[int] = set()
    for selection in top.walk():
        if selection is top or selection is main or id(selection) in found:
            continue
        if selection.type == "upgrade":
            # With no profile above it, the first that an upgrade has is the unit's.
            apart = has_own and bool(rows[id(selection)])
            has_own = has_own or bool(rows[id(selection)])
        else:
            fewer = models > 1 and selection.number < main.number
            apart = selection.type == "mount" or (fewer and not _contains(selection, main))
        if apart:
            found.update(map(id, selection.walk()))
    return found


def _contains(selection: Selection, model: Selection) -> bool:
    return any(descendant is model for descendant in selection.walk())


def _equipment_names(selection: Selection) -> list[str]:
    """Return an upgrade's name, or the names of the weapons and armour that come with a model."""
    gear = (
        profile.name for profile in selection.profiles if _has_type(profile, "weapon", "armour")
    )
    if selection.type != "upgrade":
        return list(gear)
    # Hand Weapons and Shields are two things, and a Ball and Chain is one.
    parts = re.split(r" (?:and|&) ", selection.name)
    return parts if any(is_one_of(part, WORDS.shield) for part in parts) else [selection.name]


def _rule_names(selection: Selection) -> list[str]:
    described = (profile for profile in selection.profiles if _has_type(profile, "rule"))
    return [rule.name for rule in (*selection.rules, *described)]


def _suit_save(profile: Profile) -> int | None:
    """Return the save that a suit of armour states. A shield, helm or barding is not a suit."""
    if not _has_type(profile, "armour") or mentions(
        profile.name, (*WORDS.shield, "helm", "barding")
    ):
        return None
    first = profile.characteristics[0].text if profile.characteristics else ""
    return read_save(first) if len(first) <= LIMITS.name_length else None
