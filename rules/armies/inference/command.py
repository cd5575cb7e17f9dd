"""Finds a listed army's champions, and settles who is its general and its battle standard."""

from collections.abc import Collection

from rules.armies.inference.profile_rows import RowRoles, champion_rows, write_row
from rules.armies.listing import Entry, ListedUnit, Listing
from rules.core.units import Unit
from rules.data.special_rules import rule_set
from rules.record import replace
from rules.units.command_models import ONE_A_SIDE, why_cannot_be
from rules.units.profiles import USUAL_PROFILE, parse_profile
from rules.units.traits_and_weapons import in_trait_order, parse_traits
from rules.units.vocabulary import WORDS, ends_with, in_brackets, is_one_of, match_key, mentions

GENERAL_GUESS = "the general, since the list names none and no character has better Leadership"


def champion_names(entry: Entry, roles: RowRoles) -> list[str]:
    """Return the names of the options that bought this unit a champion."""
    if entry.models < 2 or roles.chariot or roles.machine:
        return []
    rows = {match_key(row.name) for row in champion_rows(entry, roles.own)} if roles.own else ()
    return [
        name
        for name in (*entry.options, *entry.extras)
        if match_key(name) in rows
        or ends_with(name, WORDS.champions)
        or mentions(in_brackets(name), ("champion",))
    ]


def champion_profile(entry: Entry, roles: RowRoles, guesses: list[str]) -> str | None:
    """Write the profile of a unit's champion, or return None if its list does not print one."""
    rows = champion_rows(entry, roles.own) if roles.own else []
    names = tuple(champion_names(entry, roles))
    his = [
        row
        for row in rows
        if row.is_champion or mentions(row.name, names) or ends_with(row.name, WORDS.champions)
    ]
    if not his and len(rows) == 1 and "Champion" in names:  # as a roster calls one of any title
        his = rows
    return write_row(his[0], guesses) if his else None


def with_guessed_general(listing: Listing) -> Listing:
    """Make the character with the best Leadership the general, if the list names none."""
    traits = {id(unit): parse_traits(unit.spec.traits) for unit in listing.units}
    notes = (note for unit in listing.units for note in unit.spec.notes or ())
    if any("general" in each for each in traits.values()) or any(
        is_one_of(note, ("general",)) for note in notes
    ):
        return listing
    characters = [
        unit
        for unit in listing.units
        if (unit.spec.joined or "character" in traits[id(unit)]) and (unit.spec.models or 1) == 1
        if "battle standard" not in rule_set(traits[id(unit)])
    ]
    if not characters:
        return listing
    best = max(characters, key=_leadership_and_points)
    spec = replace(best.spec, traits=", ".join(in_trait_order({*traits[id(best)], "general"})))
    general = ListedUnit(best.name, spec, (*best.guesses, GENERAL_GUESS))
    return replace(
        listing, units=tuple(general if unit is best else unit for unit in listing.units)
    )


def _leadership_and_points(unit: ListedUnit) -> tuple[int, int]:
    profile = parse_profile(unit.spec.profile)[0] if unit.spec.profile else USUAL_PROFILE
    return profile.leadership, unit.spec.points or 0


def without_surplus_command(unit: Unit, others: Collection[Unit], guesses: list[str]) -> Unit:
    """Take from a unit the role of general or battle standard that it cannot have, and say so.

    A battle standard becomes an ordinary standard.
    """
    for role in ONE_A_SIDE:
        if role in unit.traits and (reason := why_cannot_be(role, unit, others)):
            kept = {*unit.traits, *(() if role == "general" else ("standard",))} - {role}
            unit = replace(unit, traits=in_trait_order(kept))
            if role == "general" and GENERAL_GUESS in guesses:
                guesses.remove(GENERAL_GUESS)
            else:
                guesses.append(f"not the {role}, since {reason}")
    return unit
