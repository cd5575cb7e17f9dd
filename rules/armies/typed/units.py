"""Builds the units of one typed entry, from what it says outright and what it implies."""

import re

from rules.armies.inference.chariots import chariot_name
from rules.armies.inference.posted_words import is_item
from rules.armies.inference.stock_profiles import (
    is_chariot_name,
    is_mount_name,
    with_stock_mount,
    with_stock_profile,
)
from rules.armies.inference.text_entries import (
    units_with_profiles,
    units_without_profiles,
    with_kind,
    with_teams_apart,
)
from rules.armies.inference.weapons import usual_crew
from rules.armies.listing import Entry, ListedUnit, separate_unit_guess
from rules.armies.typed.entries import TypedEntry
from rules.armies.typed.lines import TypedLine
from rules.armies.typed.prices import Priced, is_lone_model
from rules.core.limits import LIMITS, check_number
from rules.core.state import State
from rules.core.words import capitalise, number
from rules.data.core import Machine
from rules.data.posted_lists import POSTS
from rules.data.special_rules import TRAITS
from rules.parsing.names import exact_matches
from rules.record import replace
from rules.units.custom_weapons import is_machine_name, known_machine
from rules.units.handlers import needs_handlers
from rules.units.traits_and_weapons import in_trait_order, parse_traits, weapon_names
from rules.units.typed_lists import cannot_place
from rules.units.unit_spec import UnitSpec
from rules.units.vocabulary import VOCABULARY, is_one_of

# The shape of a line that `/army export` writes.
EXPORTED = re.compile(r'\d+ "[^"]+"(?: \(.*\))?')
UNNAMED = "Unit"  # stands for a name from which nothing may be guessed
# "2 Cannon" is two machines, and not a crew of two, if it costs this many times the usual price.
LEAST_PRICE_OF_TWO = 1.5
# A price for "each" is that of one model if it comes to fewer points a model than this.
CHEAPEST_MODEL = 3


def with_each_counted(price: Priced, line: TypedLine) -> Priced:
    """Return an entry's whole price, where it may give that of each unit, machine or chariot."""
    is_several = not line.is_quoted and is_lone_model(line.name.removesuffix("s"))
    pieces = line.copies * ((line.spec.models or 1) if is_several else 1)
    if price.each and price.points is None:
        least_for_a_unit = max(POSTS.least_price, CHEAPEST_MODEL * (line.spec.models or 1))
        if pieces == 1 or price.each.points < least_for_a_unit or "model" in price.each.typed:
            raise cannot_place(price.each.typed, "Give the price of the whole unit.")
        return price._replace(points=price.each.points * pieces)
    if pieces > 1 and price.points and not price.summed:
        return price._replace(summed=price.points * pieces)
    return price


def typed_units(
    line: TypedLine, price: Priced, typed: TypedEntry, state: State
) -> list[ListedUnit]:
    """Return an entry's units: each machine, chariot and repeat apart, and any weapon team."""
    check_number("Its points", price.points, 0, LIMITS.army_points)
    points = None if price.points is None else round(price.points)
    remarks = [price.remark] if price.remark else []
    if price.points and points != price.points:
        remarks.append(f"{points} points, where the list has {number(price.points)}")
    unit = ListedUnit(line.name, replace(line.spec, points=points), tuple(remarks))
    if EXPORTED.fullmatch(typed.line.text) and not (line.words or typed.more):
        return _split_into_units(unit, 1)
    unit, machines = _as_machine_crew(unit, line, state)
    entry = _entry_for(unit, line, typed)
    entry, chariots = _with_chariot_apart(entry)
    entry, *teams = with_teams_apart(entry)
    unit = _with_implied(unit, entry, bool(line.words))
    if chariots:
        unit = replace(unit, spec=replace(unit.spec, joined=chariots[0].name))
    is_monsters = entry.copies > 1
    teams = [replace(t, models=line.copies, crew=t.crew * line.copies) for t in teams]
    return [
        *(each for chariot in chariots for each in units_with_profiles(chariot)),
        *_split_into_units(unit, line.copies * machines, is_monsters),
        *(each for team in teams for each in units_with_profiles(team)),
    ]


def _split_into_units(unit: ListedUnit, copies: int, is_monsters: bool = False) -> list[ListedUnit]:
    """Return a unit for each copy in an entry, and for each of its chariots or monsters."""
    models = unit.spec.models or 1
    if is_monsters or "chariot" in parse_traits(unit.spec.traits):
        copies, models = copies * models, 1
    if copies == 1:
        return [unit]
    check_number("The number of units", copies, 1, LIMITS.units)
    shared = f", which share {unit.spec.points} points" if unit.spec.points else ""
    remark = f"one of {copies} in its entry{shared}"
    return replace(unit, guesses=(*unit.guesses, remark)).split(copies, models)


def _as_machine_crew(unit: ListedUnit, line: TypedLine, state: State) -> tuple[ListedUnit, int]:
    """Turn a unit named after a war machine into its crew, and return the number of machines."""
    spec, name = unit.spec, line.name
    if line.is_quoted or spec.weapon:
        return unit, 1
    own = [weapon for weapon, figures in state.weapons.items() if isinstance(figures, Machine)]
    machine = next(iter(exact_matches(name, own, weapon_names)), None) or known_machine(name)
    if not (machine or is_machine_name(name)) or "chariot" in parse_traits(spec.traits):
        return unit, 1
    count, figures = spec.models or 1, state.weapons.get(machine or "")
    is_dear = (
        isinstance(figures, Machine)
        and (spec.points or 0) >= max(LEAST_PRICE_OF_TWO, count - 0.5) * figures.points
    )
    is_plural = name.lower().endswith("s")
    machines = count if is_plural or line.is_times or spec.crew_count or is_dear else 1
    machine = machine or name.lower().removesuffix("s")
    crew = spec.crew_count or (usual_crew(machine) if count == machines else count)
    spec = replace(spec, weapon=machine, models=crew, crew_count=None)
    remark = f"one {machine} with a crew of {crew}"
    name = name[:-1] if is_plural and machines > 1 else name
    return ListedUnit(name, spec, (*unit.guesses, remark)), machines


def _entry_for(unit: ListedUnit, line: TypedLine, typed: TypedEntry) -> Entry:
    """Return the entry that a builder would have written for this unit.

    Nothing is guessed from its name if that is in quotes, or if its profile is given.
    """
    spec = unit.spec
    is_guessed = not (spec.profile or line.is_quoted or is_machine_name(spec.weapon or ""))
    traits = (*parse_traits(spec.traits), *(("character",) if spec.joined else ()))
    is_under_characters = is_one_of(typed.section, POSTS.character_headings) and not spec.profile
    entry = Entry(
        name=unit.name,
        kind=_kind_after_name(line) if is_guessed else UNNAMED,
        models=spec.models or 1,
        army="" if spec.profile else typed.army,
        categories=(typed.section,) if is_under_characters else (),
        options=(*traits, *([spec.melee] if spec.melee and is_guessed else ()), *line.words),
    )
    return with_kind(entry)


def _kind_after_name(line: TypedLine) -> str:
    """Return what a model with a name of its own is, like the Elf Prince of "Aldo - Elf Prince"."""
    kind = line.words[0] if line.words else ""
    is_option = (
        is_item(kind) or is_mount_name(kind) or is_machine_name(kind) or re.search(r"\d", kind)
    )
    is_kind = is_lone_model(kind) and not (
        is_option or line.spec.models or is_lone_model(line.name)
    )
    return kind if is_kind else ""


def _with_chariot_apart(entry: Entry) -> tuple[Entry, list[Entry]]:
    """Return a character without the chariot that he rides in, and that chariot if there is one."""
    if not is_chariot_name(entry.mount):
        return entry, []
    chariot = Entry(
        chariot_name(capitalise(entry.mount), entry.name),
        entry.mount,
        army=entry.army,
        categories=("chariot",),
        guesses=(separate_unit_guess(entry.name),),
    )
    passenger = replace(
        entry,
        mount="",
        options=tuple(option for option in entry.options if option != entry.mount),
        categories=("character",),
    )
    return passenger, [chariot]


def _with_implied(unit: ListedUnit, entry: Entry, has_words: bool) -> ListedUnit:
    """Add to a unit what its entry implies. Whatever was typed outright stands."""
    typed = unit.spec
    implied = units_without_profiles(replace(entry, copies=1))[0]
    found = implied.spec
    is_complete = bool(typed.profile) and not has_words  # so no trait or note is inferred
    traits, notes = set(parse_traits(typed.traits)), typed.notes
    if not is_complete:
        traits, notes = _merged_traits_and_notes(typed, found)
    spec = replace(
        typed,
        traits=", ".join(in_trait_order(traits)) or None,
        armour=_armour(typed, found, is_complete),
        ward=found.ward if typed.ward is None else typed.ward,
        weapon=typed.weapon or found.weapon,
        melee=typed.melee or found.melee,
        lore=typed.lore or found.lore,
        notes=notes or None,
    )
    remarks = (
        remark for remark in implied.guesses if _is_still_so(remark, typed, spec, is_complete)
    )
    unit = ListedUnit(unit.name, spec, (*unit.guesses, *remarks))
    if typed.profile:
        return with_stock_mount(unit, entry.mount, entry.army) if entry.mount else unit
    return with_stock_profile(unit, entry.book_name, entry.mount, entry.army)


def _armour(typed: UnitSpec, found: UnitSpec, is_complete: bool) -> int | None:
    """Return the save that was typed, or else the one that was found from the unit's equipment.

    A unit that was typed in full does not get the save that its mount alone would give.
    """
    if typed.armour is not None or typed.magic_armour:
        return typed.armour
    is_mounted = {"cavalry", "rides-large-monster"} & {*parse_traits(typed.traits)}
    mounts_save = VOCABULARY.armour.unarmoured - VOCABULARY.armour.step
    return None if is_complete and is_mounted and found.armour == mounts_save else found.armour


def _merged_traits_and_notes(typed: UnitSpec, found: UnitSpec) -> tuple[set[str], tuple[str, ...]]:
    """Return a unit's traits and notes, both typed and found. No note repeats a typed detail."""
    traits = parse_traits(typed.traits)
    unusable = _pack_rules_left(typed, traits)
    said = {name.casefold() for name in (*traits, typed.melee or "", "character")}
    new_notes = (
        note
        for note in found.notes or ()
        if note.casefold().removeprefix("other weapon: ").removeprefix("champion's ") not in said
    )
    merged = set(traits).difference(unusable).union(parse_traits(found.traits))
    return merged, (*(typed.notes or ()), *unusable, *new_notes)


def _pack_rules_left(typed: UnitSpec, traits: tuple[str, ...]) -> tuple[str, ...]:
    """Return the traits that need handlers whom the unit lacks, or that only they would have."""
    return tuple(
        trait
        for trait in traits
        if (needs_handlers(TRAITS[trait]) and not typed.handlers)
        or (TRAITS[trait].has_effect("strikes over beasts") and (typed.models or 1) > 1)
    )


def _is_still_so(remark: str, typed: UnitSpec, spec: UnitSpec, is_complete: bool) -> bool:
    """Return whether a guess about an entry still holds, after what was typed outright."""
    if remark.startswith("armour "):
        return typed.armour is None and bool(spec.armour)
    return not is_complete and not remark.startswith("one of ")
