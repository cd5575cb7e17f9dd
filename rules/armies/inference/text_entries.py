"""Interprets entries that may have no profiles, by guessing from their names what each unit is."""

from collections.abc import Iterable, Sequence

from rules.armies.inference.entries import build_listing, interpret_entry
from rules.armies.inference.posted_words import is_item, spelt_out
from rules.armies.inference.stock_profiles import (
    is_character_title,
    is_chariot_name,
    is_mount_name,
    troops_named,
    with_stock_profile,
)
from rules.armies.inference.traits import is_character
from rules.armies.listing import Entry, ListedUnit, Listing, separate_unit_guess
from rules.data.core import CORE
from rules.data.posted_lists import POSTS
from rules.data.roster_words import ROSTER_WORDS
from rules.data.stock_profiles import STOCK
from rules.record import replace
from rules.units.custom_weapons import is_machine_name, known_machine
from rules.units.traits_and_weapons import is_trait
from rules.units.vocabulary import WORDS, any_mentions, is_one_of, without_brackets


def interpret_text_entries(
    entries: Sequence[Entry], skipped: Iterable[str] = (), edition: str = ""
) -> Listing:
    """Return the listing for a builder's entries, with a guess for each missing profile."""
    return build_listing(entries, _builders_units, skipped, edition)


def _builders_units(entry: Entry) -> list[ListedUnit]:
    entry = replace(entry, options=tuple(map(spelt_out, entry.options)))
    if entry.rows:
        return interpret_entry(entry)
    return [
        unit for part in with_teams_apart(with_kind(entry)) for unit in units_with_profiles(part)
    ]


def units_with_profiles(entry: Entry) -> list[ListedUnit]:
    """Return the units of an entry that has no profile, each with a guessed one."""
    units = units_without_profiles(entry)
    return [with_stock_profile(unit, entry.book_name, entry.mount, entry.army) for unit in units]


def units_without_profiles(entry: Entry) -> list[ListedUnit]:
    """Return an entry's units, without the Unit Strength that a guessed profile will settle."""
    return [
        replace(unit, spec=replace(unit.spec, size=None))
        if "monster" in (unit.spec.traits or "")
        else unit
        for unit in interpret_entry(entry)
    ]


def with_kind(entry: Entry) -> Entry:
    """Return an entry marked as the character, cavalry or chariot that its name shows."""
    name = entry.book_name
    if is_machine_name(name):
        return replace(entry, kind=known_machine(name) or entry.kind, is_machine=True)
    if _is_character(entry):
        return _with_mount(replace(entry, categories=(*entry.categories, "character")))
    stock, on_foot = troops_named(name), any_mentions((name, *entry.options), WORDS.on_foot)
    if stock and stock.is_monster:
        return replace(entry, copies=entry.models)
    kinds = {"cavalry", "chariot"}.intersection(stock.traits if stock and not on_foot else ())
    entry = replace(
        entry,
        categories=(*entry.categories, *kinds),
        guesses=(*entry.guesses, *(f"{kind}, from its name" for kind in kinds)),
    )
    return entry if kinds or is_chariot_name(name) else _with_mount(entry)


def _is_character(entry: Entry) -> bool:
    if entry.models > 1:
        return False
    if any(is_one_of(heading, POSTS.character_headings) for heading in entry.categories):
        return True
    titles = (entry.book_name, *(name for name in entry.options if not is_item(name)))
    is_other = troops_named(entry.book_name) or is_chariot_name(entry.book_name)
    is_rider = not is_other and any(map(_is_ridden, entry.options))
    has_title = not entry.categories and (is_rider or any(map(is_character_title, titles)))
    return has_title or is_character(entry)


def _is_ridden(option: str) -> bool:
    return is_mount_name(option) and not is_trait(option)


def _with_mount(entry: Entry) -> Entry:
    """Find what an entry rides among its options. A chariot or an unknown monster is marked."""
    mount = entry.mount or next(filter(_is_ridden, entry.options), "")
    if not mount or ("character" not in entry.categories and is_chariot_name(mount)):
        return entry
    kinds = []
    if is_chariot_name(mount):
        kinds.append("chariot")
    elif entry.mount_points >= STOCK.monster_price and not is_mount_name(mount):
        kinds.append("rides-large-monster")
    return replace(entry, mount=without_brackets(mount), categories=(*entry.categories, *kinds))


def with_teams_apart(entry: Entry) -> list[Entry]:
    """Return an entry and one for each weapon team in it, whose weapon is not the regiment's."""
    machines = [name for name in entry.options if is_machine_name(name)]
    is_crew = entry.is_machine or any_mentions(entry.categories, WORDS.machine_kinds)
    is_regiment = entry.models // entry.copies > CORE.gunnery.crew
    if not machines or is_crew or not (is_regiment or "chariot" in entry.categories):
        return [entry]
    entry = replace(entry, options=tuple(name for name in entry.options if name not in machines))
    if not is_regiment:
        return [replace(entry, extras=(*entry.extras, *machines))]
    teams = (
        Entry(
            name,
            models=entry.copies,
            crew=ROSTER_WORDS.team_crew * entry.copies,
            army=entry.army,
            guesses=(separate_unit_guess(entry.name),),
            is_machine=True,
        )
        for name in machines
    )
    return [entry, *teams]
