"""Turns the entries of another program's list into the bot's units, whatever the format."""

import re
from collections.abc import Callable, Iterable, Sequence

from rules.armies.inference.chariots import (
    chariot_name,
    crewman_weapon,
    odd_crewman,
    with_chariot_details,
)
from rules.armies.inference.command import champion_names, champion_profile
from rules.armies.inference.magic import with_magic_read
from rules.armies.inference.named_rules import army_traits_of
from rules.armies.inference.profile_rows import (
    BS,
    A,
    M,
    RowRoles,
    T,
    W,
    assign_row_roles,
    cell_value,
    is_chariot,
    slowed_by_barding,
    split_crew_row,
    unused_rows,
    with_blanks_filled,
    with_cells,
    write_rows,
)
from rules.armies.inference.rules_left import rules_left
from rules.armies.inference.saves import armour_of, ward_of
from rules.armies.inference.suggested_effects import suggested_effects
from rules.armies.inference.traits import is_character, traits_of, unit_strength_of
from rules.armies.inference.weapons import (
    known_hand_weapon_name,
    known_weapon_name,
    machine_of,
    melee_of,
    missile_of,
    usual_crew,
)
from rules.armies.listing import Entry, ListedUnit, Listing, check_unit_count, shared_entry_guess
from rules.armies.unit_names import short_name
from rules.core.limits import LIMITS
from rules.core.refusal import Refusal
from rules.core.words import join_words, quoted
from rules.data.special_rules import TRAITS
from rules.parsing.names import plain_text
from rules.record import replace
from rules.units.custom_weapons import is_machine_name
from rules.units.traits_and_weapons import parse_base, with_repeats_counted, write_base
from rules.units.unit_spec import UnitSpec
from rules.units.vocabulary import WORDS, any_mentions, ends_with

# Far more options or rules than any unit has. It keeps a made-up file from taking long.
MOST_NAMES = 60


def interpret_entries(
    entries: Sequence[Entry], skipped: Iterable[str] = (), edition: str = ""
) -> Listing:
    """Return the listing for these entries.

    `skipped` holds the lines that were not units, and `edition` names any but the sixth.
    """
    tidied = [_tidy_entry(entry) for entry in entries]
    listing = build_listing(tidied, _listed_units, skipped, edition)
    return replace(listing, suggested=suggested_effects(tidied))


def interpret_entry(entry: Entry) -> list[ListedUnit]:
    """Return the unit or units that one entry is."""
    return _listed_units(_tidy_entry(entry))


def build_listing(
    entries: Sequence[Entry],
    interpret: Callable[[Entry], list[ListedUnit]],
    skipped: Iterable[str],
    edition: str,
) -> Listing:
    """Return a listing of each entry's units, or refuse if there are none or too many."""
    if not entries:
        raise Refusal("That list has no units in it. Add some, and export it again.")
    check_unit_count(len(entries))
    units: list[ListedUnit] = []
    for entry in entries:
        units += interpret(entry)
        check_unit_count(len(units))
    return Listing(tuple(units), tuple(filter(None, map(short_name, skipped))), edition)


def _tidy_entry(entry: Entry) -> Entry:
    """Return the entry with its names shortened, and without repeated or surplus names."""

    def names(listed: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(filter(None, map(short_name, list(dict.fromkeys(listed))[:MOST_NAMES])))

    return replace(
        entry,
        name=" ".join(plain_text(entry.name[: LIMITS.line_length]).split()) or "Unit",
        kind=short_name(entry.kind),
        categories=names(entry.categories),
        options=names(with_repeats_counted(entry.options)),
        rules=names(entry.rules),
        item_rules=names(entry.item_rules),
        magic_weapons=names(entry.magic_weapons),
        extras=names(entry.extras),
        handlers=entry.handlers and _tidy_entry(entry.handlers),
        command=names(entry.command),
        spells=tuple((short_name(name), text) for name, text in entry.spells[:MOST_NAMES]),
    )


def _listed_units(entry: Entry) -> list[ListedUnit]:
    """Return the entry's unit, or one for each war machine, chariot or regiment in it."""
    guesses = list(entry.guesses)
    character = is_character(entry)
    roles = assign_row_roles(entry, character)
    models = _clamp("models", entry.models, 1, LIMITS.models, guesses)
    points = entry.points and _clamp("points", entry.points, 0, LIMITS.army_points, guesses)
    if unused := [quoted(row.name) for row in unused_rows(entry, roles)]:
        guesses.append(f"no use for the profile of {join_words(unused, 'or')}")
    if character and roles.chariot:
        return _passenger_and_chariot(entry, roles, points, guesses)
    roles = with_blanks_filled(roles, entry, guesses)
    pieces = 1
    if not character and _is_war_machine(entry, roles):
        pieces, weapon = models, machine_of(entry, roles.machine)
        models, roles = _machine_crew(entry, roles, pieces, guesses)
        spec = _unit_spec(entry, roles, False, weapon, guesses)
    else:
        spec = _unit_spec(entry, roles, character, missile_of(entry, guesses), guesses)
    if entry.handlers:
        spec = _with_handlers(spec, entry.handlers, guesses)
    traits = (spec.traits or "").split(", ")
    if "chariot" in traits and not character:
        pieces, models = models, 1
        spec = with_chariot_details(spec, entry, roles, pieces, guesses)
    if "rides-large-monster" in traits and points and 0 < entry.mount_points < points:
        spec = replace(spec, mount_points=int(entry.mount_points))
    if pieces > 1:
        kind = "chariots" if "chariot" in traits else "machines"
        guesses.append(f"one of {pieces} {kind} in its entry, which share its crew and points")
    elif entry.copies > 1:
        pieces, models = entry.copies, max(1, models // entry.copies)
        guesses.append(shared_entry_guess(pieces))
    spec = replace(spec, points=None if points is None else int(points))
    units = ListedUnit(entry.name, spec, tuple(dict.fromkeys(guesses))).split(pieces, models)
    if pieces > 1 and entry.command:
        return [units[0], *_listed_units(_without_command(entry))[1:]]
    return units


def _without_command(entry: Entry) -> Entry:
    """Return an entry without the bearers and banners that it bought only once."""

    def others(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in names if name not in entry.command)

    return replace(
        entry,
        command=(),
        options=others(entry.options),
        rules=others(entry.rules),
        texts=tuple(text for text in entry.texts if text[0] not in entry.command),
    )


def _with_handlers(spec: UnitSpec, handlers: Entry, guesses: list[str]) -> UnitSpec:
    """Add a pack's handlers to it, and to its notes whatever of theirs is not applied."""
    roles, traits = RowRoles(handlers.rows[0]), army_traits_of(handlers, regiment=True)
    number = _clamp("handlers", handlers.models, 1, LIMITS.models, guesses)
    armour = armour_of(handlers, roles, 0, [])
    details = (write_rows(roles, False, guesses), armour and f"armour {armour}+", *sorted(traits))
    notes = dict.fromkeys((*(spec.notes or ()), *rules_left(handlers, (), traits, guesses)))
    typed = " / ".join(str(detail) for detail in details if detail)
    return replace(spec, handlers=f"{number}: {typed}", notes=tuple(notes)[: LIMITS.notes] or None)


def _passenger_and_chariot(
    entry: Entry, roles: RowRoles, points: float | None, guesses: list[str]
) -> list[ListedUnit]:
    """Return a chariot as a unit of its own, and the character who rides in it."""
    assert roles.chariot
    name = chariot_name(roles.chariot.name, entry.name)
    cost = int(min(entry.mount_points, points or 0))
    rows = tuple(row for row in entry.rows if row != roles.own)
    crew_guesses: tuple[str, ...] = ()
    if roles.own and not roles.crew:
        driver = with_cells(roles.own, dict.fromkeys((M, BS, T, W, A), "-"))
        rows += (replace(driver, name="Crew", is_own=False),)
        crew_guesses = ("no attacks from a crew, since the list has no profile for one",)
    vehicle = Entry(
        name,
        roles.chariot.name,
        crew=entry.crew,
        steeds=entry.steeds,
        points=cost,
        army=entry.army,
        options=entry.extras,
        rows=tuple(replace(row, is_mount=is_chariot(row)) for row in rows),
        texts=entry.extra_texts,
        guesses=crew_guesses,
    )
    passenger = replace(
        entry,
        mount="",
        extras=(),
        rows=(roles.own,) if roles.own else (),
        options=tuple(name for name in entry.options if not ends_with(name, WORDS.chariots)),
    )
    spec = _unit_spec(passenger, RowRoles(roles.own), True, missile_of(entry, guesses), guesses)
    spec = replace(
        spec, models=1, points=None if points is None else int(points) - cost, joined=name
    )
    return [*_listed_units(vehicle), ListedUnit(entry.name, spec, tuple(dict.fromkeys(guesses)))]


def _clamp(what: str, listed: float, low: int, high: int, guesses: list[str]) -> int:
    """Round a listed number into its limits, and note a guess if that changes it."""
    taken = round(max(low, min(listed, high)))
    if taken != listed:
        guesses.append(f"{taken} {what}, where the list has {listed:g}")
    return taken


def _is_war_machine(entry: Entry, roles: RowRoles) -> bool:
    if roles.machine or entry.is_machine:
        return True
    if roles.chariot:
        return False
    return is_machine_name(entry.book_name) or (
        any(map(is_machine_name, entry.options))
        and any_mentions(entry.categories, WORDS.machine_kinds)
    )


def _machine_crew(
    entry: Entry, roles: RowRoles, machines: int, guesses: list[str]
) -> tuple[int, RowRoles]:
    """Return the number of crew for each machine, and the rows with one crewman's profile."""
    per_machine = entry.crew // machines
    printed, own = split_crew_row(roles.own) if roles.own else (0, None)
    if own and cell_value(own, W) > 1 and not (roles.machine or entry.crew):
        per_machine = 1
        guesses.append("1 model, since the list has one profile for the machine and its crew")
    elif not printed and per_machine < 2:
        per_machine = usual_crew(entry.book_name)
        guesses.append(f"a crew of {per_machine}")
    return min(printed or per_machine, LIMITS.models), RowRoles(own, machine=roles.machine)


def _unit_spec(
    entry: Entry, roles: RowRoles, character: bool, weapon: str | None, guesses: list[str]
) -> UnitSpec:
    """Return all that describes a unit's models. `weapon` is the list's name for what it shoots."""
    entry, lore = with_magic_read(entry, guesses)
    traits = traits_of(entry, roles, character, guesses)
    monster = "rides-large-monster" in traits
    mounted = monster or "cavalry" in traits
    if {"cavalry", "barding"} <= traits:
        roles = slowed_by_barding(entry, roles, guesses)
    crewman = odd_crewman(entry, roles)
    armed = replace(entry, options=crewman.others_options) if crewman else entry
    his_melee = crewman and crewman_weapon(entry, crewman, guesses)
    melee = melee_of(armed, mounted or "chariot" in traits, guesses)
    applied = (weapon or "", melee or "", his_melee or "", *champion_names(entry, roles))
    return UnitSpec(
        profile=write_rows(roles, monster, guesses),
        traits=", ".join(trait for trait in TRAITS if trait in traits) or None,
        armour=armour_of(entry, roles, mounted + (mounted and "barding" in traits), guesses),
        ward=ward_of(entry, roles, guesses),
        weapon=weapon and known_weapon_name(weapon, guesses),
        melee=melee and known_hand_weapon_name(melee),
        size=unit_strength_of(entry, roles, traits),
        base=_base_size(roles),
        lore=lore,
        notes=rules_left(entry, applied, traits, guesses) or None,
        champion=champion_profile(entry, roles, guesses) if "champion" in traits else None,
    )


def _base_size(roles: RowRoles) -> str | None:
    for row in filter(None, (roles.chariot, roles.mount, roles.own)):
        if stated := re.match(r"\d{2,3}(?: ?[x×] ?\d{2,3})?", row.base.strip()):
            try:
                base = parse_base(stated[0])
            except Refusal:
                return None  # larger than any that the bot lays out, so the usual one serves
            return base and write_base(base)
    return None
