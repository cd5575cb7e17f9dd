"""Reads Old World Builder's .owb.json, which lists every possible choice and marks those taken."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct, field

from rules.armies.editions import OLD_WORLD, edition_named_in
from rules.armies.formats.roster_tree import Count, Points
from rules.armies.formats.text_exports import split_items
from rules.armies.formats.zip_xml_json import convert_document
from rules.armies.inference.text_entries import interpret_text_entries
from rules.armies.listing import Entry, Listing
from rules.core.limits import LIMITS, check_game_limit
from rules.core.words import quoted
from rules.units.vocabulary import WORDS, is_one_of

OWN_SECTIONS = ("characters", "lords", "heroes", "core", "special", "rare")
SECTIONS = (*OWN_SECTIONS, "mercenaries", "allies")
UNCHOSEN = "no weapons, since the list chose none of those that it offers"


class Named(Struct, rename="camel"):
    english: str = field(name="name_en", default="")
    points: Points | None = None

    @property
    def label(self) -> str:
        # Braces tell apart things of one name, and are never shown.
        return re.sub(r"\{[^{}]*\}", "", self.english).strip()


class Item(Named):
    amount: Count | None = None
    per_model: bool | None = None
    per_model_points: Points | None = None

    def price_for(self, models: int) -> float:
        """Return what the item costs a unit of this many models."""
        is_each = self.per_model and self.per_model_points and models > 1
        each = (self.per_model_points or 0) * models if is_each else self.points or 0
        return each * (self.amount or 1)

    @property
    def counted_label(self) -> str:
        return f"{self.amount}x {self.label}" if (self.amount or 1) > 1 else self.label


class Items(Struct):
    selected: tuple[Item, ...] | None = None


class Choice(Named):
    """An option that a unit may take, such as a weapon, a mount or a musician."""

    active: bool | None = None
    always_active: bool | None = None
    per_model: bool | None = None
    stackable: bool | None = None
    stackable_count: Count | None = None
    minimum: Count | None = None
    magic: Items | None = None
    options: tuple["Choice", ...] | None = None

    @property
    def times(self) -> int:
        """The number of times that the option was taken."""
        if self.stackable:
            return self.stackable_count or self.minimum or 0
        return bool(self.active or self.always_active)


Choices = tuple[Choice, ...] | None


class Unit(Named):
    name: str | None = None
    strength: Count | None = None
    minimum: Count | None = None
    army: str | None = None  # an ally's
    equipment: Choices = None
    armor: Choices = None
    armour: Choices = None
    options: Choices = None
    command: Choices = None
    mounts: Choices = None
    items: tuple[Items, ...] | None = None
    active_lore: str | None = None
    special_rules: Named | None = None
    detachments: tuple["Unit", ...] | None = None


def read_builder_file(document: dict[str, object]) -> Listing:
    """Read a builder's file. Each detachment becomes a unit of its own."""
    army = str(document.get("army") or "")
    sections = convert_document(
        {name: document.get(name) or [] for name in SECTIONS}, dict[str, list[Unit]]
    )
    units = [
        (member, section, unit if member is not unit else None)
        for section, listed in sections.items()
        for unit in listed
        for member in (
            unit,
            *(detachment for detachment in unit.detachments or () if detachment.strength),
        )
    ]
    check_game_limit("units", len(units), LIMITS.units)
    game = str(document.get("game") or OLD_WORLD).replace("-", " ")
    entries = [_entry(unit, section, army, parent) for unit, section, parent in units]
    return interpret_text_entries(entries, edition=edition_named_in([game[: LIMITS.line_length]]))


def _taken_choices(*groups: Choices) -> Iterator[Choice]:
    """Yield the choices that were taken, with those taken under them."""
    for choice in (choice for group in groups for choice in group or ()):
        if choice.times:
            yield choice
            yield from _taken_choices(choice.options)


def _selected_items(groups: Iterable[Items | None]) -> list[Item]:
    return [item for group in groups if group for item in group.selected or ()]


def _labels(things: Iterable[Named]) -> tuple[str, ...]:
    return tuple(name for thing in things for name in split_items(thing.label))


def _entry(unit: Unit, section: str, army: str, parent: Unit | None) -> Entry:
    """Build a unit's entry, adding up its points from its models, items and choices."""
    models = unit.strength or unit.minimum or 1
    gear = list(_taken_choices(unit.equipment, unit.armor, unit.armour, unit.options))
    command, mounts = list(_taken_choices(unit.command)), list(_taken_choices(unit.mounts))
    items = _selected_items(unit.items or ())
    command_items = _selected_items(choice.magic for choice in command)
    points = models * (unit.points or 0)
    points += sum(item.price_for(models) for item in items)
    points += sum(item.price_for(1) for item in command_items)
    for choice in (*gear, *command, *mounts):
        each_model = (choice.per_model or parent) and not choice.stackable
        points += (choice.points or 0) * (models if each_model else choice.times)
    ridden = [mount for mount in mounts if not is_one_of(mount.label, WORDS.on_foot)]
    lore = [unit.active_lore.replace("-", " ").title()] if unit.active_lore else []
    return Entry(
        name=unit.name or unit.label,
        kind=unit.label,
        models=models,
        points=points,
        army=unit.army or (army if section in OWN_SECTIONS else ""),
        categories=() if parent else (section,),
        options=(*_labels(gear), *_labels(command), *(item.counted_label for item in items), *lore),
        rules=_labels(filter(None, [unit.special_rules])),
        extras=(*_labels(ridden[1:]), *(item.counted_label for item in command_items)),
        mount=ridden[0].label if ridden else "",
        mount_points=sum(mount.points or 0 for mount in ridden),
        guesses=(
            *([f"a unit apart from {quoted(parent.label)}"] if parent else ()),
            *([UNCHOSEN] if unit.equipment and not any(_taken_choices(unit.equipment)) else ()),
        ),
    )
