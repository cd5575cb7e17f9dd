"""Reads rosters from BattleScribe and New Recruit: .ros, .rosz and JSON.

This module finds the units in the tree of `roster_tree`. For each of them, `roster_parts` says what
every selection is, `roster_headcount` counts the models, and `roster_entries` builds the entry.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from rules.armies.editions import edition_of_game
from rules.armies.formats.roster_entries import build_entry
from rules.armies.formats.roster_parts import (
    OWN_UNIT_ROLES,
    Part,
    Role,
    UnitParts,
    assign_part_roles,
    has_models,
    is_in_character_category,
)
from rules.armies.formats.roster_purchases import with_only_what_was_bought
from rules.armies.formats.roster_tree import Cost, Force, Roster, Selection
from rules.armies.formats.zip_xml_json import convert_document
from rules.armies.inference.entries import interpret_entries
from rules.armies.inference.profile_rows import assign_row_roles
from rules.armies.inference.traits import is_monster_sized
from rules.armies.listing import Entry, Listing, shared_entry_guess, total_mismatch
from rules.core.limits import LIMITS, check_game_limit
from rules.core.refusal import Refusal
from rules.core.words import quoted
from rules.data.roster_words import NAMES, ROSTER_WORDS
from rules.record import replace
from rules.units.vocabulary import WORDS, mentions

# Far more than any roster has. These keep a made-up file from taking long.
MOST_SELECTIONS = 3000
MOST_IN_AN_ENTRY = 300
MOST_SIBLINGS = 8
ReadUnit = tuple[UnitParts, Entry]


def read_roster(document: object) -> Listing:
    """Read a parsed roster, and check the result against its own total."""
    roster = convert_document(document, Roster)
    chosen = [top for force in roster.walk() for top in force.selections if top.number]
    _check_size(chosen)
    units = (unit for force in roster.walk() for unit in _force_units(force))
    entries = with_only_what_was_bought(list(islice(units, LIMITS.units + 1)))
    game = roster.game_system_name
    if game and not mentions(game, WORDS.games) and not any(entry.rows for entry in entries):
        raise Refusal(
            f"That roster is for {quoted(game)}, and none of its units has a Warhammer Fantasy "
            "profile. Send a Fantasy list, or type the units."
        )
    settings = (top for top in chosen if _is_setting(top) and not _holds_army_rules(top))
    listing = interpret_entries(entries, map(_write_setting, settings), edition_of_game(game))
    total = sum(unit.spec.points or 0 for unit in listing.units)
    if roster.points and abs(roster.points - total) >= 1:
        return replace(listing, mismatches=(total_mismatch(roster.points, total),))
    return listing


def _check_size(chosen: Sequence[Selection]) -> None:
    check_game_limit("units", len(chosen), LIMITS.units)
    sizes = [sum(1 for _ in top.walk()) for top in chosen]
    if sum(sizes) > MOST_SELECTIONS or max(sizes, default=0) > MOST_IN_AN_ENTRY:
        raise Refusal(
            f"That roster has over {MOST_SELECTIONS:,} selections, or over {MOST_IN_AN_ENTRY} in "
            "one unit. Send the list as text."
        )


def _is_setting(top: Selection) -> bool:
    """Return whether a top-level selection is no unit, like "Allow special characters?"."""
    return not any(each.type != "upgrade" or each.rows for each in top.walk())


def _holds_army_rules(top: Selection) -> bool:
    return _is_setting(top) and mentions(top.name, NAMES.army_rules)


def _write_setting(top: Selection) -> str:
    points = sum(each.points or 0 for each in top.walk())
    return f"{top.name} ({points:g} points)" if points else top.name


def _force_units(force: Force) -> Iterator[ReadUnit]:
    """Yield a force's units, each with any rules that the roster states once for the whole army."""
    chosen = [top for top in force.selections if top.number]
    holders = (each for top in filter(_holds_army_rules, chosen) for each in top.walk())
    texts = tuple((rule.name, rule.text) for each in holders for rule in each.rules)[: LIMITS.notes]
    for top in chosen:
        for unit, entry in () if _is_setting(top) else _units_in(top, force.catalogue_name):
            if texts and entry.army:
                rules = (*entry.rules, *(name for name, _ in texts))
                yield unit, replace(entry, rules=rules, texts=(*entry.texts, *texts))
            else:
                yield unit, entry


def _units_in(selection: Selection, army: str) -> Iterator[ReadUnit]:
    """Yield the unit or units that a selection is, each followed by those nested in it."""
    if copies := _identical_copies(selection):
        guess = shared_entry_guess(len(copies))
        for unit, entry in (each for copy in copies for each in _units_in(copy, army)):
            yield unit, replace(entry, guesses=(*entry.guesses, guess))
        return
    whole = assign_part_roles(selection)
    siblings = _siblings(whole)
    for unit in map(assign_part_roles, _split(selection, siblings)) if siblings else [whole]:
        entry = build_entry(unit, army)
        is_each_a_monster = (
            1 < entry.models <= MOST_SIBLINGS
            and selection.number == entry.models
            and is_monster_sized(assign_row_roles(entry, False))
        )
        number_counts_units = (
            selection.type == "unit" or is_each_a_monster
        ) and not unit.is_vehicle
        if number_counts_units and entry.models % selection.number == 0:
            entry = replace(entry, copies=selection.number)
        yield unit, entry
        for part in unit.parts:
            if part.role in OWN_UNIT_ROLES:
                yield from _nested_units(part, entry, army)


def _identical_copies(selection: Selection) -> list[Selection]:
    """Return a selection for each unit of an entry that was taken several times, or else none."""
    copies = selection.number
    is_unit = (
        selection.type == "unit" or has_models(selection) or is_in_character_category(selection)
    )
    is_multiplied = all(each.number % copies == 0 for each in selection.walk())
    if not (1 < copies <= MOST_SIBLINGS and is_unit and is_multiplied):
        return []
    return [_share_of(selection, copies, is_first=index == 0) for index in range(copies)]


def _share_of(selection: Selection, copies: int, is_first: bool) -> Selection:
    """Divide a selection's numbers and points among its copies. The first gets any odd points."""
    points, odd = divmod(selection.points or 0, copies)
    return replace(
        selection,
        number=selection.number // copies,
        costs=() if selection.points is None else (Cost("pts", value=points + odd * is_first),),
        selections=tuple(_share_of(child, copies, is_first) for child in selection.children),
    )


def _nested_units(part: Part, parent: Entry, army: str) -> Iterator[ReadUnit]:
    """Yield a detachment, a bodyguard or a weapon team, which has none of its parent's rules."""
    for unit, entry in _units_in(part.selection, army):
        guesses = [f"a unit of its own, which the list has under {quoted(parent.name)}"]
        nested = replace(entry, rows=entry.rows or part.rows)
        if part.role is Role.TEAM:
            nested = _as_weapon_team(nested, parent, guesses)
        yield unit, replace(nested, guesses=(*guesses, *nested.guesses))


def _as_weapon_team(team: Entry, regiment: Entry, guesses: list[str]) -> Entry:
    """Return a weapon team with a crew, who are like their regiment unless the list says more."""
    crew = team.crew or ROSTER_WORDS.team_crew * team.models
    team = replace(team, crew=crew, is_machine=True)
    own = assign_row_roles(regiment, False).own
    if team.rows or not own:
        return team
    guesses.append(f"a crew of {crew // team.models} with the profile of {quoted(own.name)}")
    return replace(team, rows=(own,))


def _siblings(unit: UnitParts) -> list[Selection]:
    """Return the machines, chariots or units that an entry holds, if it has several."""
    direct = set(map(id, unit.selection.children))
    children = [
        part
        for part in unit.parts
        if part.selection.type != "upgrade" and part.role not in OWN_UNIT_ROLES
        if id(part.selection) in direct
    ]
    is_whole = all(part.role is Role.VEHICLE for part in children) or all(
        part.selection.type == "unit" and part.role in (Role.TROOPS, Role.HOLDER)
        for part in children
    )
    several = is_whole and 1 < len(children) <= MOST_SIBLINGS
    return [part.selection for part in children] if several else []


def _cannot_be_shared(selection: Selection) -> bool:
    """Return whether a selection was paid for or is a model, which siblings cannot share."""
    return bool(selection.points or selection.rows) or selection.type != "upgrade"


def _split(parent: Selection, siblings: Sequence[Selection]) -> Iterator[Selection]:
    """Yield a copy of an entry for each sibling. What was paid for once goes to the first."""
    rest = [child for child in parent.children if not any(child is each for each in siblings)]
    free = [child for child in rest if not any(map(_cannot_be_shared, child.walk()))]
    share = (Cost("pts", value=parent.points / len(siblings)),) if parent.points else ()
    is_alike = len({sibling.name for sibling in siblings}) == 1
    for sibling in siblings:
        yield replace(
            parent,
            label=parent.label if is_alike else sibling.label,
            custom_name=sibling.custom_name or parent.custom_name,
            costs=share,
            selections=(sibling, *(rest if sibling is siblings[0] else free)),
        )
