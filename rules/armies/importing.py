"""Putting a whole army on the table at once."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from rules.armies.formats.detection import FENCE, read_text_list
from rules.armies.listing import ListedUnit, Listing
from rules.armies.typed_armies import EXAMPLE, read_typed_list
from rules.armies.unit_names import cleaned, table_names
from rules.core.limits import LIMITS, check_room
from rules.core.orders import Event, Order, Play
from rules.core.pieces import Side
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.land.army import army_for, army_limit, army_of, army_points, usual_width
from rules.land.deployment import insist_on_line, unplaced
from rules.parsing.names import fold
from rules.record import Record, replace
from rules.units.custom_weapons import is_crew
from rules.units.unit_spec import joined_to, recruit

# An export's names and notes may hold anything, even what marks another program's list.
EXPORTED = re.compile(r'\s*\d+ "[^"\n]+"(?: \(|\s*$)', re.M)


class Mustered(Record):
    """A unit in brief."""

    name: str
    models: int
    points: int
    arms: tuple[str, ...] = ()
    guessed: bool = False

    @classmethod
    def of(cls, state: State, unit: Unit) -> "Mustered":
        arms = (
            unit.weapon,
            unit.melee,
            unit.best_armour and f"save {unit.best_armour}+",
            unit.joined and f"with {state.units[unit.joined].name}",
        )
        return cls(
            unit.name, unit.models, unit.points, tuple(str(a) for a in arms if a), unit.guessed
        )


class ArmyMustered(Event):
    pictured = "on a land map"
    rules = ("armies", "units")

    side: Side
    units: tuple[Mustered, ...]
    limit: int | None = None
    replaced: int = 0  # units
    renamed: tuple[str, ...] = ()  # as they now are
    guesses: tuple[tuple[str, tuple[str, ...]], ...] = ()  # each unit's
    notes: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()


class MusterArmy(Order):
    """It holds what was read from a list, and not the list, which may be a large file."""

    sets_up = True

    listing: Listing
    side: Side | None = None

    def carry_out(self, play: Play) -> None:
        muster(play, self.listing, *army_for(play, self.side))


def muster(play: Play, listing: Listing, side: Side, owner: str | None) -> None:
    """Before the battle it takes the place of the owner's army, and later it adds to it."""
    if not listing.units:
        raise Refusal(f"That list has no unit in it. Write a unit a line, like {EXAMPLE}.")
    old = [] if play.state.turn else army_of(play.state, side, owner)
    for unit in old:
        play.remove(unit)
    others = sum(not unit.is_gun_crew for unit in play.state.units.values())
    check_room("units", others + len(listing.units), LIMITS.units)
    names = table_names(play.state, side, [listed.name for listed in listing.units])
    pairs = [
        (listed, _enlist(play, listed, name, side, owner))
        for listed, name in zip(listing.units, names, strict=True)
    ]
    hosts = {fold(listed.name): unit for listed, unit in reversed(pairs)}
    for listed, unit in pairs:
        if host := hosts.get(fold(listed.spec.joined or "")):
            play.add(joined_to(unit, play.fresh(host), play.state))
    _check_points(play.state, side, owner)
    if play.state.has_land_map:
        insist_on_line(play, side, unplaced(play.state, [play.fresh(unit) for _, unit in pairs]))
    event = ArmyMustered(
        side,
        tuple(Mustered.of(play.state, play.fresh(unit)) for _, unit in pairs),
        army_limit(play.state),
        len(old),
        tuple(unit.name for listed, unit in pairs if unit.name != listed.name),
        tuple((unit.name, listed.guesses) for listed, unit in pairs if listed.guesses),
        tuple(dict.fromkeys(note for _, unit in pairs for note in unit.notes)),
        listing.skipped,
    )
    play.tell(event, *(unit for _, unit in pairs))


def _enlist(play: Play, listed: ListedUnit, name: str, side: Side, owner: str | None) -> Unit:
    spec = replace(listed.spec, joined=None, side=side)
    with _naming(name):
        blank = recruit(play, name, spec)
        formed = replace(blank, owner=owner, width=usual_width(spec.models or 1), guessed=True)
        unit = spec.applied_to(formed, play.state)
        unknown = unit.weapon not in play.state.weapons
        return play.add(replace(unit, artillery=True) if unknown and is_crew(unit) else unit)


@contextmanager
def _naming(unit: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{unit}: {refusal} Nothing was added.", remedy=refusal.remedy) from refusal


def _check_points(state: State, side: Side, owner: str | None) -> None:
    points, limit = army_points(army_of(state, side, owner)), army_limit(state)
    if limit and points > limit:
        raise Refusal(
            f"That makes the army {points} points, and this game allows {limit}. Take off "
            f"{points - limit} points' worth, or play a larger game."
        )


def read_army(text: str, state: State) -> Listing:
    text = FENCE.sub("", text.replace("'''", "```"))  # as a chat's code block arrives
    made = None if EXPORTED.match(text) else read_text_list(text)
    return cleaned(made or read_typed_list(text, state))
