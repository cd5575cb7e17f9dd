"""Reads an army list in any format, and adds the whole army to the game."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from rules.armies.formats.detection import read_exported_list
from rules.armies.inference.command import (
    GENERAL_GUESS,
    with_guessed_general,
    without_surplus_command,
)
from rules.armies.inference.stock_profiles import with_stock_profiles
from rules.armies.listing import ListedUnit, Listing
from rules.armies.own_definitions import add_definitions, split_definitions
from rules.armies.review_questions import review_topics
from rules.armies.typed.lines import EXAMPLE
from rules.armies.typed.lists import read_typed_list
from rules.armies.unit_names import clean_listing, unique_names
from rules.core.characters import host_of
from rules.core.limits import LIMITS, check_game_limit
from rules.core.orders import Event, Order, Play
from rules.core.pieces import Side
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE
from rules.land.army import army_for, army_limit, army_of, check_army_points, new_units
from rules.land.deployment import deploy_army, unplaced_units
from rules.parsing.lists import COLOUR_CODE
from rules.parsing.names import fold_name
from rules.record import Record, replace
from rules.units.command_models import ONE_A_SIDE
from rules.units.custom_weapons import is_crew
from rules.units.joining import joined_to
from rules.units.unit_spec import make_blank_unit

# Recognises the bot's own export, whose names and notes might look like another program's list.
OWN_EXPORT = re.compile(r'\s*\d+ "[^"\n]+"(?: \(|\s*$)', re.M)
# The marks round a chat's code block. The bot turns the backticks in a player's text into quotes.
CODE_FENCE = re.compile(r"(?:```|''')(?:xml|json|md|markdown|te?xt)?")


class UnitSummary(Record):
    """A summary of one imported unit, for the reply."""

    name: str
    models: int
    points: int
    arms: tuple[str, ...] = ()
    guessed: bool = False

    @classmethod
    def of(cls, state: State, unit: Unit) -> "UnitSummary":
        arms = (
            *(role for role in ONE_A_SIDE if role in unit.traits),
            unit.weapon,
            unit.melee,
            unit.best_armour and f"save {unit.best_armour}+",
            unit.joined and f"with {state.units[unit.joined].name}",
        )
        return cls(
            unit.name,
            unit.headcount,
            unit.points,
            tuple(str(item) for item in arms if item),
            unit.guessed,
        )


class ArmyMustered(Event):
    """An army was added to the game from a list."""

    secrecy = "lists"
    pictured = "on a land map"
    rules = ("armies", "units")

    side: Side
    units: tuple[UnitSummary, ...]
    limit: int | None = None
    replaced: int = 0  # the number of units in the army that it replaced
    renamed: tuple[str, ...] = ()  # the new names of the units that had to be renamed
    guesses: tuple[tuple[str, tuple[str, ...]], ...] = ()  # pairs of a unit's name and its guesses
    notes: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()
    edition: str = ""
    mismatches: tuple[str, ...] = ()
    # How many of the units have no rule left to the players. Games of format 2 did not record it.
    applied: int | None = None
    to_review: tuple[str, ...] = ()  # what its side's review will ask about


class CharactersJoined(Event):
    """A list put characters with units, which is part of a hidden deployment."""

    pictured = "on a land map"
    rules = ("secrets",)

    pairs: tuple[tuple[str, str], ...]  # each character's name, and his unit's


class MusterArmy(Order):
    """Adds an army from a list that has already been read.

    It does not hold the list itself, because a roster can be megabytes of rules text and every
    order is stored.
    """

    sets_up = True

    listing: Listing
    side: Side | None = None

    def carry_out(self, play: Play) -> None:
        side, owner = army_for(play, self.side)
        add_army(play, self.listing, side, owner)
        joined = [unit for unit in army_of(play.state, side, owner) if unit.joined]
        if joined and play.state.has_land_map and play.state.hides_places(side):
            pairs = tuple((unit.name, host_of(play.state, unit).name) for unit in joined)
            play.tell(CharactersJoined(pairs), *joined)


def add_army(
    play: Play, listing: Listing, side: Side, owner: str | None, is_replacing: bool = True
) -> None:
    """Add a listed army. Before the battle it replaces the owner's, except for any survivors."""
    if not listing.units:
        raise Refusal(f"That list has no unit in it. Write a unit a line, like {EXAMPLE}.")
    old = new_units(play.state, side, owner) if is_replacing and not play.state.turn else []
    for unit in old:
        play.remove(unit)
    others = sum(not unit.is_gun_crew for unit in play.state.units.values())
    check_game_limit("units", others + len(listing.units), LIMITS.units)
    names = unique_names(play.state, side, [listed.name for listed in listing.units])
    definitions = add_definitions(play, listing.own_rules)
    pairs = [
        _add_unit(play, listed, name, side, owner)
        for listed, name in zip(listing.units, names, strict=True)
    ]
    _join_characters(play, pairs)
    check_army_points(play.state, side, owner)
    units = [unit for _, unit in pairs]
    if play.state.has_land_map:
        deploy_army(play, side, unplaced_units(play.state, [play.current(unit) for unit in units]))
    _remember_guesses(play, side, listing, pairs)
    shown = [play.current(unit) for unit in units]
    if play.state.has_land_map and play.state.hides_places(side):
        shown = [replace(unit, joined=None) for unit in shown]
    event = ArmyMustered(
        side,
        units=tuple(UnitSummary.of(play.state, unit) for unit in shown),
        limit=None if play.state.has_survivors else army_limit(play.state, side, owner),
        replaced=len(old),
        renamed=tuple(unit.name for listed, unit in pairs if unit.name != listed.name),
        guesses=tuple((unit.name, listed.guesses) for listed, unit in pairs if listed.guesses),
        notes=tuple(dict.fromkeys(note for unit in units for note in unit.notes)),
        skipped=listing.skipped,
        edition=listing.edition,
        mismatches=listing.mismatches,
        applied=sum(not unit.notes for unit in units),
        to_review=review_topics(play.state, side),
    )
    play.tell(event, *units)
    if definitions:
        play.tell(definitions)


def _join_characters(play: Play, pairs: list[tuple[ListedUnit, Unit]]) -> None:
    """Put each character with the unit that his list names, or the one above him if two match."""
    hosts = {fold_name(listed.name): unit for listed, unit in reversed(pairs)}
    for listed, unit in pairs:
        hosts[fold_name(listed.name)] = unit
        if host := hosts.get(fold_name(listed.spec.joined or "")):
            play.add(joined_to(unit, play.current(host), play.state))


def _remember_guesses(
    play: Play, side: Side, listing: Listing, pairs: list[tuple[ListedUnit, Unit]]
) -> None:
    """Keep a guessed general and any suggested effects, for the player to confirm in the review."""
    review, units = play.state.review, play.state.units
    generals = (unit.id for listed, unit in pairs if GENERAL_GUESS in listed.guesses)
    added = {unit.id for _, unit in pairs}
    others = (unit for unit in units.values() if unit.id not in added)
    others_notes = {(unit.side, fold_name(note)) for unit in others for note in unit.notes}
    notes = {fold_name(note) for _, unit in pairs for note in unit.notes}
    kept = (each for each in review.suggested if each[:2] in others_notes)
    new = (
        (side, key, text) for name, text in listing.suggested if (key := fold_name(name)) in notes
    )
    review = replace(
        review,
        guessed_generals=(
            *(known for known in review.guessed_generals if known in units),
            *generals,
        ),
        suggested=(*kept, *new),
    )
    play.state = replace(play.state, review=review)


def _add_unit(
    play: Play, listed: ListedUnit, name: str, side: Side, owner: str | None
) -> tuple[ListedUnit, Unit]:
    """Add a listed unit. Return it as listed, with any further guesses, and as added."""
    spec = replace(listed.spec, joined=None, side=side)
    with _refusals_naming(name):
        blank = make_blank_unit(play, name, replace(spec, side=None))
        formed = replace(blank, side=side, owner=owner, guessed=True)
        unit = spec.applied_to(formed, play.state)
        if spec.width is None:
            unit = replace(unit, width=unit.usual_width)
        if unit.weapon not in play.state.weapons and is_crew(unit):
            unit = replace(unit, artillery=True)
    guesses = list(listed.guesses)
    unit = without_surplus_command(unit, play.state.units.values(), guesses)
    return replace(listed, guesses=tuple(guesses)), play.add(unit)


@contextmanager
def _refusals_naming(unit: str) -> Iterator[None]:
    """Put the unit's name in front of any refusal raised inside the block."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{unit}: {refusal} Nothing was added.", remedy=refusal.remedy) from refusal


def read_army(text: str, state: State) -> Listing:
    """Read an army list, whether another program exported it or a player typed it."""
    own_rules, text = split_definitions(CODE_FENCE.sub("", COLOUR_CODE.sub("", text)))
    return replace(_read_units(text, state), own_rules=own_rules)


def _read_units(text: str, state: State) -> Listing:
    if OWN_EXPORT.match(text):  # it must read back unchanged, even with no general
        return clean_listing(read_typed_list(text, state))
    exported = read_exported_list(text)
    listing = with_stock_profiles(exported) if exported else read_typed_list(text, state)
    listing = replace(listing, units=tuple(map(_with_machines_limits, listing.units)))
    return clean_listing(listing if state.has_survivors else with_guessed_general(listing))


def _with_machines_limits(unit: ListedUnit) -> ListedUnit:
    """Add to a unit's guesses any part of its war machine's rules that the bot does not play."""
    machine = CORE.land_machines.get(unit.spec.weapon or "")
    if not (machine and machine.left_out):
        return unit
    return replace(unit, guesses=(*unit.guesses, f"it shoots without {machine.left_out}"))
