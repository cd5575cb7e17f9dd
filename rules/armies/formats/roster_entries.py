"""Builds the entry for one unit of a roster, from its parts and their roles."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from rules.armies.formats.roster_headcount import Headcount, ModelKind, count_models
from rules.armies.formats.roster_parts import (
    OWN_UNIT_ROLES,
    Part,
    Role,
    UnitParts,
    is_gear,
    name_words,
    number_in_name,
)
from rules.armies.formats.roster_tree import COLUMNS, Profile, Selection
from rules.armies.inference.named_rules import traits_spelt
from rules.armies.inference.profile_rows import (
    LD,
    MOST_ROWS,
    WS,
    cell_value,
    is_machine,
    with_cells,
)
from rules.armies.inference.saves import read_save
from rules.armies.inference.traits import RIDDEN
from rules.armies.inference.weapons import (
    gear_in,
    hand_weapon_named,
    missile_named,
    missile_of_a_people,
)
from rules.armies.listing import Entry, ListedCrew, ProfileRow
from rules.core.limits import LIMITS
from rules.core.words import quoted
from rules.data.roster_words import GROUPS, NAMES
from rules.data.special_rules import TRAITS
from rules.record import replace
from rules.units.custom_weapons import is_machine_name
from rules.units.vocabulary import (
    WORDS,
    any_mentions,
    ends_with,
    in_brackets,
    is_one_of,
    mentions,
)

# A catalogue's limit on a unit, as in "0-1 Slayers".
LIMIT_IN_NAME = re.compile(r"^\d[-–]\d+ +(?=\S)")
# What a selection in one of these roles has does not belong to the unit's ordinary models.
EXTRA_ROLES = (Role.MOUNT, Role.CHAMPION, Role.HIDDEN, Role.SPELL)
# The name of a selection in any other role only says what a model, a mount or a heading is.
NAMED_ROLES = (Role.OPTION, Role.BETTER_PROFILE, Role.HIDDEN, Role.SPELL)


def build_entry(unit: UnitParts, army: str) -> Entry:
    """Return the entry for a unit, without the units that are nested in it."""
    top, guesses = unit.selection, list[str]()
    headcount = count_models(unit, guesses, _has_handlers(top, army))
    parts = _parts_without_nested_units(unit)
    own, handlers, others = _by_owner(parts, headcount)
    ridden = [part for part in others if part.is_or_is_under(Role.MOUNT)]
    categories = tuple(_categories(own, headcount))
    rows = _rows(unit, parts, headcount, guesses)
    guesses += _guesses_about_parts(unit, headcount)
    name = LIMIT_IN_NAME.sub("", top.name)
    return Entry(
        name=str(top.custom_name).strip() or name,
        kind=name,
        models=headcount.models,
        crew=headcount.crew,
        steeds=headcount.steeds,
        crews=tuple(_crews(parts, rows)) if unit.is_vehicle else (),
        points=_points(parts),
        mount_points=(_points(ridden) or 0) if headcount.models == 1 else 0,
        army="" if _is_hired(categories) else army,
        categories=categories,
        options=(
            *_with_counts(own, top, headcount),
            *("Champion" for part in others if part.role is Role.CHAMPION and not unit.is_vehicle),
        ),
        rules=tuple(name for part in own for name in _rule_names(part)),
        item_rules=_item_rules(own),
        magic_weapons=tuple(part.name for part in own if _is_magic_weapon(part.selection)),
        extras=tuple(name for part in others for name in _extra_names(part)),
        mount="" if unit.is_vehicle else _mount_without_profile(ridden, top),
        rows=rows,
        suits=tuple(filter(None, (_suit_save(p) for part in own for p in part.selection.profiles))),
        texts=tuple(text for part in own for text in _texts(part.selection)),
        extra_texts=tuple(text for part in others for text in _texts(part.selection)),
        guesses=tuple(guesses),
        casting_dice=max(
            part.selection.casting_dice
            for part in parts
            if part.selection is top or part.role is Role.TROOPS or part.name == top.name
        ),
        spells=tuple(spell for part in parts for spell in _spells(part)),
        command=tuple(_command_names(parts)) if unit.is_vehicle else (),
        handlers=_handlers_entry(headcount.handlers, handlers, army),
    )


def _has_handlers(unit: Selection, army: str) -> bool:
    traits = (trait for rule in unit.rules for trait in traits_spelt(rule.name, army))
    return any(TRAITS[trait].has_effect("has handlers") for trait in traits)


def _parts_without_nested_units(unit: UnitParts) -> list[Part]:
    """Return a part for the unit's own selection, and then those under it that are not units."""
    top = unit.selection
    nested_rows = {row for part in unit.parts if part.role in OWN_UNIT_ROLES for row in part.rows}
    rows = tuple(row for row in top.rows if row not in nested_rows) or top.rows
    under = (part for part in unit.parts if part.role not in OWN_UNIT_ROLES)
    return [Part(top, Role.HOLDER, rows), *under]


def _by_owner(
    parts: Sequence[Part], headcount: Headcount
) -> tuple[list[Part], list[Part], list[Part]]:
    """Divide a unit's parts into those of its ordinary models, of its handlers, and of the rest.

    The rest are its mounts, its champion, its spells and any lesser kinds of model.
    """
    minority = _minority_parts(parts, headcount)
    handler = headcount.handlers.part if headcount.handlers else None
    own, handlers, others = list[Part](), list[Part](), list[Part]()
    for part in parts:
        owners = list(part.with_carriers())
        if not any(owner.role in EXTRA_ROLES or id(owner) in minority for owner in owners):
            own.append(part)
        elif any(owner is handler for owner in owners):
            handlers.append(part)
        else:
            others.append(part)
    return own, handlers, others


def _item_rules(own: Sequence[Part]) -> tuple[str, ...]:
    """Return the names of the rules that a unit has only through a weapon or a magic item."""
    of_items, of_unit = set[str](), set[str]()
    for part in own:
        (of_items if _is_item(part.selection) else of_unit).update(_rule_names(part))
    return tuple(sorted(of_items - of_unit))


def _handlers_entry(kind: ModelKind | None, parts: Sequence[Part], army: str) -> Entry | None:
    """Return the entry for a pack's handlers from their own parts, or None if it has none."""
    if not kind:
        return None
    return Entry(
        kind.part.name,
        models=kind.models,
        army=army,
        options=tuple(name for part in parts for name in _option_names(part, kind.part.selection)),
        rules=tuple(name for part in parts for name in _rule_names(part)),
        rows=kind.part.rows[:1],
    )


def _command_names(parts: Sequence[Part]) -> Iterator[str]:
    """Yield the names of a unit's standard bearer and musician, and of all that they carry."""
    for part in parts:
        if part.role is Role.OPTION and mentions(part.name, (*NAMES.bearers, "banner")):
            for each in part.selection.walk():
                yield from (each.name, *(rule.name for rule in each.rules))


def _crews(parts: Sequence[Part], rows: Sequence[ProfileRow]) -> Iterator[ListedCrew]:
    """Yield each selection of crew, with the row whose name is most like its own."""
    for crew in [part for part in parts if part.role is Role.CREW][:MOST_ROWS]:
        words = name_words(crew.name)
        shared = {
            row.name: len(words & name_words(row.name))
            for row in crew.rows or rows[:MOST_ROWS]
            if cell_value(row, WS)
        }
        best = [name for name in shared if shared[name] == max(shared.values())]
        carried = (part for part in parts if part.carrier is crew and part.role is Role.OPTION)
        yield ListedCrew(
            best[0] if len(best) == 1 else "",
            number_in_name(crew.name) or crew.selection.number,
            tuple(_option_name(part.selection) for part in carried),
        )


def _minority_parts(parts: Sequence[Part], headcount: Headcount) -> set[int]:
    """Return the id() of the lesser kinds in a mixed unit, and of options like "Ungor Shields"."""
    theirs = {name_words(kind.part.name) for kind in headcount.others[:4]} - {frozenset()}
    named = (
        part
        for part in parts
        if part.role is Role.OPTION and any(words < name_words(part.name) for words in theirs)
    )
    lesser = (kind.part for kind in (*headcount.others, *headcount.left_out))
    return {id(part) for part in (*named, *lesser)}


def _points(parts: Sequence[Part]) -> float | None:
    prices = [part.selection.points for part in parts if part.selection.points is not None]
    return sum(prices) if prices else None


def _categories(own: Sequence[Part], headcount: Headcount) -> Iterator[str]:
    """Yield the unit's headings and troop types. An option may make a lone model a character."""
    for part in own:
        for category in part.selection.categories:
            promotes = headcount.models == 1 and is_one_of(category.name, NAMES.characters)
            if part is own[0] or part.role in (Role.TROOPS, Role.VEHICLE) or promotes:
                yield category.name
        yield from filter(None, (each.column(COLUMNS.kind) for each in part.selection.profiles))


def _is_hired(categories: Sequence[str]) -> bool:
    """Return whether a unit is a mercenary, which lacks the rules of the army that it is in."""
    return any(is_one_of(name, WORDS.allies) for name in categories)


def _rows(
    unit: UnitParts, parts: Sequence[Part], headcount: Headcount, guesses: list[str]
) -> tuple[ProfileRow, ...]:
    """Return the rows that the unit may use, each marked with what the tree shows it to be."""
    own = None if unit.is_vehicle else unit.own_row
    is_mixed = headcount.others or headcount.left_out
    if is_mixed and headcount.main and len(headcount.main.rows) == 1:
        own = headcount.main.rows[0]
    lesser = [kind.row for kind in headcount.others if kind.row]
    named_in_a_guess = {*lesser, *(kind.row for kind in headcount.left_out)}
    marked: dict[ProfileRow, ProfileRow] = {}
    for part in parts:
        if part.role is Role.HIDDEN or (part.role is Role.CHAMPION and unit.is_vehicle):
            named_in_a_guess.update(part.rows)
        elif part.role is Role.BETTER_PROFILE and part.rows[0] != own:
            guesses.append(f"the profile that {quoted(part.name)} gives")
            named_in_a_guess.add(own)
            own = part.rows[0]
        for row in part.rows:
            if marked.get(row, row) == row:
                marked[row] = _marked_row(row, part)
    if own:
        leader = max((own, *lesser), key=lambda row: cell_value(row, LD))
        if leader is not own:
            guesses.append(f"Leadership {cell_value(leader, LD)}, from {quoted(leader.name)}")
        marked[own] = replace(with_cells(own, {LD: leader.cells[LD]}), is_own=True)
    first = headcount.main.rows if headcount.main else ()
    return tuple(
        marked[row]
        for row in dict.fromkeys((*first, *marked))
        if row == own or row not in named_in_a_guess
    )


def _marked_row(row: ProfileRow, part: Part) -> ProfileRow:
    is_vague = is_one_of(row.name, WORDS.machine_kinds) or (
        is_machine_name(part.name) and name_words(row.name) < name_words(part.name)
    )
    if is_machine(row) and is_vague:
        return replace(row, name=part.name)  # since its own does not say which machine it is
    is_champion = part.role is Role.CHAMPION and row == part.rows[0]
    return replace(row, is_mount=part.role is Role.MOUNT, is_champion=is_champion)


def _guesses_about_parts(unit: UnitParts, headcount: Headcount) -> Iterator[str]:
    """Yield a guess for each part that the unit cannot hold as the list has it."""
    for part in unit.parts:
        name, number = quoted(part.name), part.selection.number
        is_for_some = (
            min(number, headcount.models) > 1 and number != headcount.models and not part.carrier
        )
        if part.role is Role.HIDDEN:
            cells = " ".join(cell.strip()[:10] or "-" for cell in part.rows[0].cells)
            yield f"{number} {name} ({cells}) not among its models"
        elif part.role is Role.CHAMPION and unit.is_vehicle:
            yield f"its {name} fights as the rest of the crew"
        elif part.role is Role.MOUNT and unit.is_character and not _is_plainly_ridden(part):
            yield f"rides {name}, which the list does not call a mount"
        elif part.role is Role.OPTION and part.selection.points and is_for_some:
            yield f"its {number} with {name} not told apart from the rest"


def _is_plainly_ridden(part: Part) -> bool:
    selection = part.selection
    marked = selection.type == "mount" or any_mentions(selection.groups, GROUPS.mounts)
    return marked or mentions(part.name, RIDDEN) or bool(part.carrier and part.carrier.carrier)


def _mount_without_profile(ridden: Sequence[Part], top: Selection) -> str:
    """Return a mount's name if that is all there is to go by."""
    has_row = any(part.rows for part in ridden) or len(top.rows) > 1
    return "" if has_row or not ridden else ridden[0].name


def _with_counts(own: Sequence[Part], top: Selection, headcount: Headcount) -> Iterator[str]:
    """Yield the unit's options, with the number of any magic item that it has several of."""
    items = Counter[str]()
    for part in own:
        if part.role is Role.OPTION and _is_countable(part.selection):
            items[part.name] += part.selection.number
    for part in own:
        is_several = headcount.models == 1 and items[part.name] > 1
        yield from [f"{part.name} x{items[part.name]}"] if is_several else _option_names(part, top)


def _is_countable(option: Selection) -> bool:
    """Return whether an option is a magic item, or may be one in a roster that has no groups."""
    is_equipment = is_gear(option) or _is_known_weapon(option.name)
    return _is_magic_item(option) or bool(option.points and not (option.group or is_equipment))


def _option_names(part: Part, top: Selection) -> list[str]:
    """Return an option's name, or the names of the weapons and armour that come with a model."""
    if part.role is Role.VEHICLE and is_machine_name(part.name) and not is_machine_name(top.name):
        return [part.name]
    if part.role is Role.TROOPS and mentions(part.name, NAMES.bearers):
        return [name for name in NAMES.bearers if mentions(part.name, (name,))]
    if part.role is not Role.OPTION:
        gear = (each for each in part.selection.profiles if each.has_type("weapon", "armour"))
        return [each.name for each in gear if not is_one_of(each.name, GROUPS.mounts)]
    return [_option_name(part.selection)]


def _option_name(option: Selection) -> str:
    """Return an option's name, and in brackets any known weapon that only its profile names."""
    weapons = (each.name for each in option.profiles if each.has_type("weapon"))
    known = next((name for name in weapons if _is_known_weapon(name)), None)
    is_named = any(map(_is_known_weapon, gear_in(option.name))) or traits_spelt(option.name)
    if not known or is_named or _is_magic_item(option) or in_brackets(option.name):
        return option.name
    return f"{option.name} ({known})"


def _is_known_weapon(name: str) -> bool:
    return bool(hand_weapon_named(name) or missile_named(name) or missile_of_a_people(name))


def _extra_names(part: Part) -> Iterator[str]:
    """Yield the options and rules of a champion, a mount or the like, but not what it is called."""
    if part.role in NAMED_ROLES:
        yield part.name
    profiles = (profile.name for profile in part.selection.profiles)
    if part.role is Role.MOUNT and any_mentions((part.name, *profiles), NAMES.barding):
        yield "Barding"
    yield from _rule_names(part)


def _rule_names(part: Part) -> Iterator[str]:
    yield from (rule.name for rule in part.selection.rules)
    for profile in part.selection.profiles:
        if profile.cells:  # some catalogues list a model's rules in a column of its profile
            listed = re.split(r"[,;](?![^(]*\))", (profile.column(WORDS.rule_labels) or "")[:1000])
            yield from (name.strip() for name in listed if name.strip(" -"))
        elif profile.has_type("rule"):
            yield profile.name


def _texts(selection: Selection) -> Iterator[tuple[str, str]]:
    """Yield each rule's and item's name and text, but not of spells, which apply only if cast."""
    yield from ((rule.name, rule.text) for rule in selection.rules)
    for profile in selection.profiles:
        if not (profile.cells or profile.has_type("spell", "command", "base")):
            yield from ((profile.name, cell.text) for cell in profile.characteristics)


def _spells(part: Part) -> Iterator[tuple[str, str]]:
    """Yield each spell that a selection prints, by name, with a text that opens "Cast on"."""
    if part.role is Role.SPELL:
        yield from ((part.name, rule.text) for rule in part.selection.rules[:1])
    for profile in part.selection.profiles:
        cells = {cell.name.lower(): cell.text.strip() for cell in profile.characteristics}
        value = next((cells[name] for name in cells if "cast" in name), None)
        if profile.has_type("spell"):
            others = (f"{name} {text}" for name, text in cells.items() if text != value)
            text = f"Cast on {value} {' '.join(others)}" if value else " ".join(cells.values())
            yield profile.name, text


def _item_kinds(selection: Selection) -> tuple[str, ...]:
    """Return the texts that may say what kind of item an upgrade is. A model has none."""
    if selection.type != "upgrade":
        return ()
    types = (profile.type_name for profile in selection.profiles)
    marks = (
        rule.name for rule in selection.rules if is_one_of(rule.name, WORDS.magic_weapon_kinds)
    )
    return (*selection.groups, in_brackets(selection.name), *types, *marks)


def _is_item(selection: Selection) -> bool:
    """Return whether this is a magic item or a weapon, whose rules are not the unit's."""
    is_missile = selection.type == "upgrade" and ends_with(selection.name, WORDS.missiles)
    is_weapon = is_gear(selection) and any(each.has_type("weapon") for each in selection.profiles)
    return is_missile or is_weapon or _is_magic_item(selection)


def _is_magic_item(selection: Selection) -> bool:
    return any_mentions(_item_kinds(selection), WORDS.magic_items)


def _is_magic_weapon(selection: Selection) -> bool:
    return any_mentions(_item_kinds(selection), WORDS.magic_weapon_kinds)


def _suit_save(profile: Profile) -> int | None:
    """Return the save that a suit of armour states. A shield, helm or barding is not a suit."""
    not_suits = (*WORDS.shield, *NAMES.barding, *GROUPS.mounts, "helm")
    if not profile.has_type("armour") or mentions(profile.name, not_suits):
        return None
    first = profile.characteristics[0].text if profile.characteristics else ""
    return read_save(first) if len(first) <= LIMITS.name_length else None
