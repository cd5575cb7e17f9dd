"""Gives every selection under a roster's unit one role: troops, a mount, an option and so on.

Catalogues type their selections loosely, so a role comes from the selection's type, group, name
and profile together. `_RoleFinder.role_of` asks those questions in order.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from rules.armies.formats.roster_tree import Selection
from rules.armies.inference.profile_rows import (
    BS,
    WS,
    A,
    M,
    W,
    assign_row_roles,
    cell_value,
    distinct_rows,
    is_champion_of,
    is_chariot,
    is_machine,
    is_machine_or_chariot,
    is_mount_of,
)
from rules.armies.inference.traits import RIDDEN
from rules.armies.listing import Entry, ProfileRow
from rules.data.roster_words import GROUPS, NAMES
from rules.parsing.names import unaccented
from rules.units.custom_weapons import is_machine_name
from rules.units.vocabulary import (
    LONGEST_NAME,
    WORDS,
    any_mentions,
    ends_with,
    in_brackets,
    is_one_of,
    mentions,
    without_brackets,
)

CREW = (*WORDS.crew, *NAMES.crew)
# These words in a name do not help to tell one kind of model from another.
FILLER = re.compile(r"\b(?:\d+x?|x\d+|(?:each|per) pack|extra|additional|models?|unit|beasts$)\b")
# Endings that differ between one and many once a last "s" is gone, as in elf and elves.
PLURAL = re.compile(r"(?:ve|f|ie|y|[ae]n|s)$")
# The number that a name may open or end with, as in "3 Crew" or "Crew x3".
NUMBER_IN_NAME = re.compile(r"^(\d{1,2})x? |[ (]x ?(\d{1,2})\)?$|\((\d{1,2})\)$")


class Role(Enum):
    UNIT = auto()  # a unit of its own, like a detachment, a bodyguard or a hunter's beasts
    TEAM = auto()  # a weapon team, which is also a unit of its own
    TROOPS = auto()  # models of the unit, or the character himself
    PACK = auto()  # a number of packs, whose models are listed beside it or under it
    VEHICLE = auto()  # a war machine or a chariot
    CREW = auto()  # of a vehicle or a monster
    MOUNT = auto()  # what is ridden, or what pulls a chariot
    CHAMPION = auto()
    BETTER_PROFILE = auto()  # an upgrade that replaces the troops' profile
    HIDDEN = auto()  # models that the unit only carries, like fanatics
    SPELL = auto()
    OPTION = auto()  # equipment, a magic item, a standard bearer, a wizard's level and the like
    HOLDER = auto()  # only a heading over other selections, like Magic Items


OWN_UNIT_ROLES = (Role.UNIT, Role.TEAM)
# A selection in one of these roles carries whatever is under it.
CARRYING_ROLES = (Role.TROOPS, Role.CREW, Role.MOUNT, Role.CHAMPION, Role.HIDDEN, Role.SPELL)


class Part(NamedTuple):
    """A selection, and what it is to its unit."""

    selection: Selection
    role: Role
    rows: tuple[ProfileRow, ...] = ()  # its own, or else the unit's that have its name
    carrier: "Part | None" = None  # the nearest model above it

    @property
    def name(self) -> str:
        return self.selection.name

    def with_carriers(self) -> Iterator["Part"]:
        """Yield this part, and then each model that it is under."""
        part: Part | None = self
        while part:
            yield part
            part = part.carrier

    def is_or_is_under(self, role: Role) -> bool:
        return any(part.role is role for part in self.with_carriers())


class UnitParts(NamedTuple):
    """A roster's unit, with the role of everything that was chosen for it."""

    selection: Selection
    parts: list[Part]  # all that is under it, but for what is under a unit of its own
    is_character: bool
    is_vehicle: bool
    own_row: ProfileRow | None  # the troops' or the character's, before any upgrade


def assign_part_roles(unit: Selection) -> UnitParts:
    """Return a unit with a part for each selection under it."""
    finder = _RoleFinder(unit)
    parts = list(finder.parts(unit, None))
    return UnitParts(unit, parts, finder.is_character, finder.is_vehicle, finder.own_row)


def name_words(name: str) -> frozenset[str]:
    """Return the stems of the words that say which model a name means."""
    return _name_words(name[:LONGEST_NAME])


@lru_cache(maxsize=4096)
def _name_words(name: str) -> frozenset[str]:
    text = FILLER.sub(" ", unaccented(without_brackets(name)).lower())
    return frozenset(PLURAL.sub("", word.removesuffix("s")) for word in re.findall(r"\w+", text))


def number_in_name(name: str) -> int | None:
    stated = NUMBER_IN_NAME.search(name[:LONGEST_NAME])
    return int(stated[stated.lastindex or 0]) if stated else None


def is_crew(selection: Selection) -> bool:
    return selection.type == "crew" or mentions(selection.name, CREW)


def is_gear(selection: Selection) -> bool:
    """Return whether a selection is a weapon or armour, by its profile."""
    armed = any(each.has_type("weapon", "armour") for each in selection.profiles)
    return armed and selection.type == "upgrade" and not selection.rows


def _in_group(selection: Selection, phrases: tuple[str, ...]) -> bool:
    return mentions(without_brackets(selection.groups[-1]), phrases)


def _is_holder(selection: Selection) -> bool:
    if selection.points or selection.rules or selection.profiles or selection.type != "upgrade":
        return False
    name = selection.name
    is_promotion = ends_with(name, WORDS.champions) and is_in_character_category(selection)
    return is_one_of(name, NAMES.holders) or ends_with(name, NAMES.holder_endings) or is_promotion


def _is_pack(selection: Selection) -> bool:
    is_in_one = mentions(selection.name, NAMES.each_pack)
    return selection.type == "model" and ends_with(selection.name, ("pack",)) and not is_in_one


def _is_spell(selection: Selection) -> bool:
    texts = (rule.text.lstrip()[:20].lower() for rule in selection.rules)
    return selection.type == "upgrade" and any(text.startswith("cast on") for text in texts)


def _is_marked_as_mount(selection: Selection) -> bool:
    if selection.type == "mount":
        return True
    if not _in_group(selection, GROUPS.mounts) or _is_holder(selection):
        return False
    # The group may also hold a mount's equipment.
    has_rows = any(each.rows for each in (selection, *selection.children))
    return has_rows or ends_with(selection.name, RIDDEN)


def is_in_character_category(selection: Selection) -> bool:
    return any(is_one_of(each.name, NAMES.characters) for each in selection.categories)


def has_models(selection: Selection) -> bool:
    return any(child.type == "model" for child in selection.children)


def _is_regiment(unit: Selection) -> bool:
    has_many = any(child.type == "model" and child.number > 1 for child in unit.children)
    return has_many and not mentions(unit.name, NAMES.team_weapons)


def _is_escort(selection: Selection) -> bool:
    """Return whether an upgrade is several models with equipment, like "Shrine Guard x2"."""
    is_several = max(selection.number, number_in_name(selection.name) or 1) > 1
    is_named_so = is_crew(selection) or mentions(selection.name, NAMES.escorts)
    return is_several and is_named_so and bool(selection.children)


def _nested_role(child: Selection, parent: Selection, unit: Selection) -> Role | None:
    """Return UNIT or TEAM if a selection is plainly a unit of its own, whatever it is listed in."""
    if _is_holder(child) or _is_marked_as_mount(child):
        return None
    holder = parent.name if parent is not unit and _is_holder(parent) else ""
    headings = f"{child.groups[-1]}, {holder}"
    if mentions(f"{headings}, {child.name}", GROUPS.weapon_teams) and has_models(unit):
        return None if child.type == "model" and not (holder or child.group) else Role.TEAM
    if mentions(child.name, NAMES.team_weapons) and child.points and _is_regiment(unit):
        return None if child.type == "model" and child.number > 1 else Role.TEAM
    is_troops = has_models(child) or bool(child.rows)
    if is_troops and mentions(headings, GROUPS.detachments):
        return Role.UNIT
    if child.type == "model" or not is_troops or is_crew(child):
        return None
    if child.type == "unit":
        is_ridden = ends_with(child.name, RIDDEN) and is_in_character_category(unit)
        has_troops = has_models(unit) or any(map(_has_full_profile, unit.rows))
        is_namesake = name_words(child.name) == name_words(unit.name)
        return Role.UNIT if has_troops and not (is_ridden or is_namesake) else None
    is_named_so = mentions(child.name, GROUPS.detachments) and has_models(child)
    return Role.UNIT if is_named_so else None


def _has_full_profile(row: ProfileRow) -> bool:
    """Return whether a row has no blanks where a chariot's, a crewman's or a steed's has them."""
    return all(cell_value(row, column) for column in range(len(row.cells)) if column != BS)


def _own_selections(parent: Selection, unit: Selection) -> Iterator[Selection]:
    """Yield all that is under a selection, but for nested units."""
    for child in parent.children:
        if not _nested_role(child, parent, unit):
            yield child
            yield from _own_selections(child, unit)


class _RoleFinder:
    """Holds what is known of a whole unit, on which the role of each of its selections depends."""

    def __init__(self, unit: Selection) -> None:
        self.unit = unit
        under = list(_own_selections(unit, unit))
        models = [each for each in under if each.type == "model" and not _is_marked_as_mount(each)]
        models.sort(key=lambda model: -model.number)
        self.kinds_of_model = len(models)
        self.most_bought = _most_bought(unit.children)
        self.has_packs = any(map(_is_pack, models))
        self.most_models = models[0].number if models else unit.number
        self.is_character = is_in_character_category(unit) or (
            self.most_models == 1
            and any(
                is_in_character_category(each) or is_one_of(each.name, ("general",))
                for each in (*models, *unit.children)
            )
        )
        not_ridden = (each for each in under if not _is_marked_as_mount(each))
        rows = distinct_rows(row for each in (unit, *models, *not_ridden) for row in each.rows)
        if self.is_character and any(cell_value(row, BS) for row in unit.rows):
            rows = unit.rows  # so that no row of a slow mount or of its crew is taken for his
        # The troops' row has the name of their model, or else of the unit.
        main = name_words(models[0].name) if models and not self.is_character else None
        name = next((row.name for row in rows if name_words(row.name) == main), unit.name)
        roles = assign_row_roles(Entry(name, rows=rows), self.is_character)
        self.own_row = roles.own
        is_crewed = is_machine_name(unit.name) and any(map(is_crew, under))
        has_body = any(map(is_machine, rows)) or bool(roles.chariot)
        self.is_vehicle = not self.is_character and (has_body or is_crewed)

    def parts(self, parent: Selection, carrier: Part | None) -> Iterator[Part]:
        """Yield a part for each selection under `parent`, which `carrier` carries."""
        for child in parent.children:
            rows = child.rows or self._rows_named(child)
            role = _nested_role(child, parent, self.unit) or self.role_of(child, rows, carrier)
            yield (part := Part(child, role, rows, carrier))
            if role not in OWN_UNIT_ROLES:
                yield from self.parts(child, part if role in CARRYING_ROLES else carrier)

    def _rows_named(self, selection: Selection) -> tuple[ProfileRow, ...]:
        """Return the row on the unit that has this selection's name, if there is one."""
        words = name_words(selection.name)
        if not words or is_gear(selection) or _is_pack(selection):
            return ()
        shared = {row: words & name_words(row.name) for row in self.unit.rows}
        if selection.type != "upgrade":
            likely = [row for row in shared if shared[row]]
        elif self.is_vehicle or (selection.number > 1 and not self.is_character):
            # Nightmares may be a Nightmare Steed, but Spears are no Spear Chukka.
            likely = [row for row in shared if shared[row] == words and cell_value(row, WS)]
            if not self.is_vehicle and self.kinds_of_model:
                likely = [row for row in likely if row != self.own_row]
        else:
            likely = [row for row in shared if name_words(row.name) == words]
        if self.is_character and selection.number > self.unit.number:
            likely = [row for row in likely if row != self.own_row]
        likely.sort(key=lambda row: (-len(shared[row]), len(name_words(row.name))))
        return tuple(likely[:1])

    def role_of(self, child: Selection, rows: Sequence[ProfileRow], carrier: Part | None) -> Role:
        if _is_holder(child):
            return Role.HOLDER
        if _is_spell(child):
            return Role.SPELL
        if mentions(child.name, NAMES.bearers) and child.type != "model":
            return Role.OPTION
        if self.is_vehicle or (carrier and carrier.is_or_is_under(Role.MOUNT)):
            return self._role_in_vehicle(child, rows)
        if self.is_character and child.type != "mount" and any(map(is_machine, child.rows)):
            return Role.UNIT
        if self._is_mount(child, rows, carrier):
            return Role.MOUNT
        if self.is_character:
            return self._role_with_character(child, rows)
        return self._role_in_regiment(child, rows)

    def _role_in_vehicle(self, child: Selection, rows: Sequence[ProfileRow]) -> Role:
        """Return the role of a selection in a war machine, a chariot or a character's mount."""
        if ends_with(child.name, ("champion",)) and any(map(is_chariot, self.unit.rows)):
            return Role.CHAMPION
        if is_crew(child) and not is_gear(child):
            return Role.CREW
        holds_crew = child.type != "upgrade" and any(map(is_crew, child.children))
        if self._is_namesake(child) or holds_crew or any(map(is_machine_or_chariot, rows)):
            return Role.VEHICLE
        is_beast = rows and cell_value(rows[0], M) and not cell_value(rows[0], BS)
        if is_beast or _is_marked_as_mount(child) or _is_named_as_steed(child):
            return Role.MOUNT
        if rows or (child.type == "model" and not is_machine_name(child.name)):
            return Role.CREW
        return Role.OPTION if child.type == "upgrade" else Role.VEHICLE

    def _is_mount(self, child: Selection, rows: Sequence[ProfileRow], carrier: Part | None) -> bool:
        if _is_marked_as_mount(child):
            return True
        if self.own_row in rows or mentions(child.name, NAMES.hidden):
            return False
        if not (rows and self.own_row):
            return child.type == "upgrade" and _is_named_as_steed(child)
        if any(map(is_chariot, rows)):
            return self.is_character
        if not is_mount_of(rows[0], self.own_row, self._may_ride(rows[0], self.own_row)):
            return False
        if self.is_character:
            return child.number == 1 and not ends_with(child.name, NAMES.beasts)
        if child.type == "upgrade" and child.number == 1:  # one for each model
            return True
        # Beasts that are paid for one by one are herded, unless they have a steed's name.
        is_ridden = not child.points or ends_with(child.name, WORDS.steeds)
        riders = carrier.selection.number if carrier else self.most_models
        return is_ridden and child.number == riders and self.kinds_of_model > 1

    def _may_ride(self, beast: ProfileRow, rider: ProfileRow) -> bool:
        """Return whether the unit is of a kind that rides a beast which is barely faster."""
        is_hero = self.most_models == 1 and 1 < cell_value(rider, W) < cell_value(beast, W)
        is_cavalry = any(word.endswith("rider") for word in name_words(self.unit.name))
        is_faster = cell_value(beast, M) > cell_value(rider, M)
        return self.is_character or (is_faster and (is_hero or is_cavalry))

    def _role_with_character(self, child: Selection, rows: Sequence[ProfileRow]) -> Role:
        """Return the role of what a character has. Any other model makes a unit of its own."""
        if self.own_row in child.rows or self._is_namesake(child):
            return Role.OPTION if child.type == "upgrade" and child.children else Role.TROOPS
        if rows and self.own_row and self.own_row not in rows:
            if not any(cell_value(row, W) for row in rows):  # such as the bearers of his shield
                return Role.HIDDEN
            is_one_upgrade = child.type == "upgrade" and child.number == 1
            is_himself = is_one_upgrade and _is_same_creature(rows[0], self.own_row)
            return Role.BETTER_PROFILE if is_himself and not is_crew(child) else Role.UNIT
        troops = (each for each in (child, *child.children) if each.type == "model")
        if _is_escort(child) or any(each.number > self.unit.number for each in troops):
            return Role.UNIT
        return Role.OPTION if child.type == "upgrade" else Role.TROOPS

    def _is_namesake(self, child: Selection) -> bool:
        return name_words(child.name) == name_words(self.unit.name) and not is_gear(child)

    def _role_in_regiment(self, child: Selection, rows: Sequence[ProfileRow]) -> Role:
        is_other = bool(rows) and self.own_row not in rows
        if is_other and self._is_hero(child, rows[0]):
            return Role.UNIT
        if is_other and (ends_with(child.name, NAMES.hidden) or not cell_value(rows[0], WS)):
            return Role.HIDDEN if child.type == "upgrade" else Role.TROOPS
        if mentions(child.name, NAMES.each_pack):
            return Role.TROOPS
        if _is_pack(child):
            return Role.PACK
        if self._is_champion(child, rows):
            return Role.CHAMPION
        if is_crew(child) and self.own_row not in rows and not is_gear(child):
            return Role.CREW
        if child.type != "upgrade":
            return Role.HOLDER if has_models(child) and not child.rows else Role.TROOPS
        return self._role_of_upgrade(child, rows)

    def _role_of_upgrade(self, child: Selection, rows: Sequence[ProfileRow]) -> Role:
        """Return whether a regiment's upgrade is more models, a better profile or an option."""
        if rows and (child.number > 1 or self.has_packs):
            return Role.TROOPS
        if rows and self.own_row and self.own_row not in rows:
            is_same_size = cell_value(rows[0], W) == cell_value(self.own_row, W)
            is_better = is_same_size and _is_same_creature(rows[0], self.own_row)
            return Role.BETTER_PROFILE if is_better else Role.TROOPS
        if self.kinds_of_model:
            return Role.BETTER_PROFILE if child.rows else Role.OPTION
        # No selection is typed as a model, so one of the upgrades must be the troops.
        is_troops = rows or self._is_namesake(child) or child is self.most_bought
        return Role.TROOPS if is_troops else Role.OPTION

    def _is_hero(self, child: Selection, row: ProfileRow) -> bool:
        """Return whether a selection is a character in a regiment, or one of a pair of heroes."""
        if child.type == "upgrade":
            return is_in_character_category(child)
        is_alone = self.most_models == 1 and not mentions(child.name, (*CREW, *WORDS.attendants))
        return is_alone and _has_full_profile(row) and cell_value(row, W) > 1

    def _is_champion(self, child: Selection, rows: Sequence[ProfileRow]) -> bool:
        """Return whether a selection buys a champion, by its title, its group or its profile."""
        name = child.name
        is_lone = self.kinds_of_model and self.most_models == 1
        if child.number > 1 or is_lone or is_gear(child) or self.own_row in rows:
            return False
        if ends_with(name, WORDS.champions) or mentions(in_brackets(name), ("champion",)):
            return True
        printed = (self.own_row and is_champion_of(row, self.own_row) for row in self.unit.rows)
        if _in_group(child, GROUPS.command) and (rows or any(printed)):
            return not mentions(name, (*NAMES.bearers, "standard", "banner", "general"))
        if not (rows and self.own_row) or mentions(name, NAMES.better_troops):
            return False
        # A champion attacks more or shoots better. Other gains alone make better troops.
        gains = (cell_value(rows[0], each) > cell_value(self.own_row, each) for each in (A, BS))
        is_same_size = cell_value(rows[0], W) == cell_value(self.own_row, W)
        return is_same_size and is_champion_of(rows[0], self.own_row) and any(gains)


def _is_named_as_steed(selection: Selection) -> bool:
    """Return whether a selection is a steed by its name, and not an item with such a name."""
    is_described = (
        selection.rules or is_gear(selection) or mentions(str(selection.group), WORDS.magic_items)
    )
    return not is_described and ends_with(selection.name, WORDS.steeds)


def _is_same_creature(row: ProfileRow, plain: ProfileRow) -> bool:
    """Return whether a row could be the plain row's creature, with an upgrade."""
    is_as_large = cell_value(row, W) >= cell_value(plain, W)
    return is_as_large and bool(cell_value(row, WS)) and cell_value(row, M) == cell_value(plain, M)


def _most_bought(selections: Iterable[Selection]) -> Selection | None:
    """Return the upgrade that was paid for most often, if any but equipment was more than once."""
    bought = (
        each
        for each in selections
        if each.number > 1 and each.points and not (is_gear(each) or each.rules)
        if not any_mentions(each.groups, WORDS.magic_items) and not is_crew(each)
    )
    return max(bought, key=lambda each: (each.number, each.points), default=None)
